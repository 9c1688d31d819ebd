"""Telling from its play that a partner always takes the smallest gap, and foreseeing its turn."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playmat_the_game.bots.masks import Knowledge, ahead, behind, between, mask, scarce
from playmat_the_game.bots.position_costs import Position
from playmat_the_game.bots.stages import has_usual_rows
from playmat_the_game.bots.turn_costs import next_partner
from playmat_the_game.rules import TheGame

_WIDEST_EXTRA_GAP = 3  # Beyond the minimum, a plain player places only cards as near as this.
_PLAIN_TURNS_FOR_EACH_OTHER = 5
_TURNS_TO_TELL = 10  # Where nobody may talk. An expert often looks plain for a few turns on end.
_TURNS_RECALLED = 4
_UNLIKELY = 0.03


class _PastTurn(NamedTuple):
    is_plain: bool
    placed: int
    lacked: int
    """The cards that a plain player would have placed, and so did not hold."""


class Partner:
    """The next seat, if it plays the smallest gap, with the chance that it holds each card."""

    def __init__(self, state: TheGame, known: Knowledge, seat: int, turns: list[_PastTurn]) -> None:
        self._known, self._owes_two = known, bool(state.pile) and state.options.min_play > 1
        held, unseen = len(state.hands[seat]), known.unseen
        self._usual = held / unseen.bit_count()
        self._lacked: list[tuple[int, float]] = []
        drawn = 0
        for turn in turns[: -_TURNS_RECALLED - 1 : -1]:  # It may have drawn them since.
            drawn += turn.placed if state.pile else 1
            chance = min(drawn / known.unseen.bit_count(), self._usual)
            self._lacked.append((turn.lacked & unseen, chance))
            unseen &= ~turn.lacked
        rest = held - sum(cards.bit_count() * chance for cards, chance in self._lacked)
        self._otherwise = min(rest / max(unseen.bit_count(), 1), 1.0)

    def chance(self, card: int) -> float:
        for cards, chance in self._lacked:
            if cards >> card & 1:
                return chance
        return self._otherwise

    def cost(self, position: Position, w: Mapping[str, float]) -> float:
        """What its next turn is likely to do to a position, and what the position denies it."""
        (hand, tops), known = position, self._known
        left, few = hand | known.unseen, scarce(tops, known.directions)
        cost = w["skips_partners_card"] * sum(map(self._denied, known.tops, tops, known.directions))
        none_yet, one_yet = 1.0, 0.0  # The chances that it holds so many of the nearer cards.
        for gap, row, card in self._by_gap(tops):
            holds = self.chance(card)
            if gap < 0:
                cost += w["partner_goes_back"] * holds
            else:
                top, (nowhere_else, one_other, _) = tops[row], few[row]
                passed = between(top, card) & left
                spoils = bool(behind(top, known.directions[row], known.steps) & hand)
                plays = 1.0 if gap <= _WIDEST_EXTRA_GAP else none_yet + one_yet * self._owes_two
                cost += (holds * plays) * (
                    w["partner_skips"] * passed.bit_count()
                    + w["partner_risks"] * (passed & one_other).bit_count()
                    + w["partner_strands"] * (passed & nowhere_else).bit_count()
                    + w["partner_skips_held"] * (passed & hand).bit_count()
                    + w["partner_spoils"] * spoils
                )
            none_yet, one_yet = none_yet * (1 - holds), one_yet * (1 - holds) + none_yet * holds
            if none_yet + one_yet * self._owes_two < _UNLIKELY:
                break
        return cost

    def _denied(self, was: int, top: int, direction: int) -> float:
        """How many more of its cards than usual a row passes, in going from ``was`` to ``top``."""
        passed = between(was, top) & ahead(was, direction) & self._known.unseen
        expected, count = 0.0, passed.bit_count()
        for cards, chance in self._lacked:
            expected += (cards & passed).bit_count() * chance
            passed &= ~cards
        return expected + passed.bit_count() * self._otherwise - count * self._usual

    def _by_gap(self, tops: tuple[int, ...]) -> Iterator[tuple[int, int, int]]:
        """Each unseen card with its smallest gap and that row, the smallest first."""
        known, unseen = self._known, self._known.unseen
        for gap in (*[-step for step in known.steps], *range(1, unseen.bit_length())):
            for row, direction in enumerate(known.directions):
                if (card := tops[row] + gap * direction) > 0 and unseen >> card & 1:
                    unseen ^= 1 << card
                    yield gap, row, card


def plain_partner(state: TheGame, known: Knowledge) -> Partner | None:
    """A model of the next seat, if no partner says anything and that one has played plainly."""
    seat = next_partner(state)
    if not seat or not known.unseen or not has_usual_rows(state):
        return None
    if any(remark.seat != known.seat for remark in state.remarks):
        return None
    turns, doubts = [], 0 if state.may_talk else _TURNS_TO_TELL
    for turn in _turns_of(state, seat, known.steps):
        turns.append(turn)
        doubts += -1 if turn.is_plain else _PLAIN_TURNS_FOR_EACH_OTHER
        if doubts > 2 * _PLAIN_TURNS_FOR_EACH_OTHER:
            return None
    return Partner(state, known, seat, turns) if doubts <= 0 else None


def _turns_of(state: TheGame, seat: int, steps: tuple[int, ...]) -> Iterator[_PastTurn]:
    """Play the game again from its public record."""
    top_card, directions = state.options.highest_card + 1, state.directions
    tops = {row: 1 if direction > 0 else top_card for row, direction in directions.items()}
    cards = {row: iter(zone) for row, zone in state.rows.items()}
    minimum = state.options_for(seat).min_play
    for player, rows in state.past_turns:
        # A card that is no number, such as a joker, leaves a row as it was.
        moves = [(card, row) for row in rows if 1 < (card := next(cards[row], 0)) < top_card]
        if player != seat:
            for card, row in moves:
                tops[row] = card
            continue
        is_plain, lacked = True, 0
        for number, (card, row) in enumerate(moves):
            gap = (card - tops[row]) * directions[row]
            later = mask(card for card, _ in moves[number + 1 :])
            if gap > 0 and not later & behind(card, directions[row], steps):  # It is no jump.
                lacked |= (nearer := _nearer(tops, directions, steps, gap))
                is_plain &= not later & nearer and (number < minimum or gap <= _WIDEST_EXTRA_GAP)
            tops[row] = card
        lacked |= _nearer(tops, directions, steps, _WIDEST_EXTRA_GAP + 1)
        yield _PastTurn(is_plain, len(moves), lacked)


def _nearer(
    tops: dict[str, int], directions: dict[str, int], steps: tuple[int, ...], gap: int
) -> int:
    """The numbers that fit some row with less than this gap."""
    cards = 0
    for row, direction in directions.items():
        top = tops[row]
        cards |= between(top, max(top + gap * direction, 0)) | behind(top, direction, steps)
    return cards
