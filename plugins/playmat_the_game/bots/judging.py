"""What a position costs the team, as the seat to move sees it. Each term has a named weight."""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

from playmat_the_game.bots.masks import Knowledge, ahead, between, first
from playmat_the_game.bots.remarks import AVOID, BACKWARDS, CAREFUL, heard
from playmat_the_game.rules import TheGame

Weights = Mapping[str, Mapping[str, float]]
"""Named terms in sections: the stages of a game, other numbers of rows, talk and fire."""

LOSS = 1_000.0
"""The cost of losing the game, far above that of any ordinary position."""

_DAMPED = [12 * count / (count + 6) for count in range(1_000)]  # The first few count for most.
_NO_FIT = 1_000_000  # The skip of a card that a row does not take.
_TALK_IN_ENDGAME = 0.3  # Every unseen card is then in a partner's hand, so a remark says less.


class _Row(NamedTuple):
    """Cached facts about one row with a given top card."""

    ahead: int
    behind: int
    reopened: int
    skips: list[int]  # For each card in hand, the unseen cards that it would skip.
    cost: float


class Judge:
    """Computes the cost of the positions that the seat to move could leave.

    A cost must stay linear in the weights: training passes vectors for them, to read off the terms.
    """

    def __init__(self, state: TheGame, known: Knowledge, weights: Weights) -> None:
        self._state, self._known = state, known
        self._weights, self._talk = _stage(state, weights), weights["talk"]
        self._fire_weights = weights["fire"]
        self.fire = sum({1 << card for card in state.options.fire_cards})
        # A rank counts the unseen cards below, so that a skip is a difference of ranks.
        self._held = [(card, self._rank(card)) for card in sorted(state.hand)]
        self._bits = [1 << card for card, _ in self._held]
        self._rows: list[dict[int, _Row]] = [{} for _ in known.rows]
        self._hands: dict[int, float] = {}
        self._deck = state.options.highest_card - 1
        partners = (state.hands[seat] for seat in state.seats_after(state.seat)[:-1])
        self._next_hand = next(filter(None, partners), None)
        # Silence about a row means something only among partners who are heard to talk.
        self._partners_talk = any(remark.seat != state.seat for remark in state.remarks)

    def cost(self, hand: int, tops: tuple[int, ...]) -> float:
        """The cost of ending the turn with this hand and these top cards."""
        w, known = self._weights, self._known
        left = hand | known.unseen
        if not left:
            return -LOSS
        if hand not in self._hands:
            self._hands[hand] = self._hand_cost(hand)

        cost = 0.0
        up = up_twice = down = down_twice = behind = 0
        columns = []
        for number, top in enumerate(tops):
            row = self._rows[number].get(top) or self._row(number, top)
            coming, back, reopened, skips, row_cost = row
            coming &= left
            if known.directions[number] > 0:
                up_twice |= up & coming
                up |= coming
            else:
                down_twice |= down & coming
                down |= coming
            room = coming.bit_count()
            cost += row_cost + w["room_squared"] * room * room / self._deck
            cost += w["room"] * _DAMPED[room]
            if back := back & left:
                behind |= back
                if back & hand:
                    cost += w["backwards_held"]
                else:
                    cost += w["backwards_unseen"] + w["reopened"] * (reopened & left).bit_count()
            columns.append(skips)

        nearest = _NO_FIT if hand else 0
        for bit, skip in zip(self._bits, map(min, zip(*columns, strict=True)), strict=True):
            if hand & bit:
                cost += w["held_not_next"] * skip / (skip + 3) + w["held_far"] * skip / (skip + 12)
                if skip < nearest:
                    nearest = skip
        cost += w["nearest_held"] * nearest / (nearest + 6) + self._hands[hand]

        one_way, both_ways, twice = up ^ down, up & down, up_twice | down_twice
        stranded = left ^ (up | down)
        one_row = one_way & ~twice
        at_risk = one_row | stranded
        rescuable = behind
        for step in known.steps:
            rescuable |= up >> step | down << step
        if stranded:
            cost += w["any_stranded"] + w["stranded"] * stranded.bit_count()
            cost += w["stranded_rescuable"] * (stranded & rescuable).bit_count()
        cost += (
            w["at_risk"] * at_risk.bit_count()
            + w["at_risk_held"] * (at_risk & hand).bit_count()
            + w["at_risk_rescuable"] * (at_risk & rescuable).bit_count()
            + w["one_row"]
            * (_DAMPED[(one_row & up).bit_count()] + _DAMPED[(one_row & down).bit_count()])
            + w["two_rows_one_way"] * (one_way & twice).bit_count()
            + w["one_row_each_way"] * (both_ways & ~twice).bit_count()
            + w["three_rows"] * (both_ways & (up_twice ^ down_twice)).bit_count()
        )
        return cost + self._fire_cost(hand, tops, at_risk) if self.fire else cost

    def overdue(self, row: int) -> bool:
        """Whether a row's fire card must be covered in this turn."""
        state = self._state
        return state.burning.get(self._known.rows[row], state.turn) < state.turn

    def _rank(self, card: int) -> int:
        return (self._known.unseen & (1 << card) - 1).bit_count()

    def _row(self, number: int, top: int) -> _Row:
        known = self._known
        direction, rank = known.directions[number], self._rank(top)
        coming, behind = ahead(top, direction), known.behind(top, direction)
        skips = [
            abs(own - rank) if coming >> card & 1 else 0 if behind >> card & 1 else _NO_FIT
            for card, own in self._held
        ]
        unseen_behind = behind & known.unseen
        reopened = between(top, first(unseen_behind, direction)) if unseen_behind else 0
        row = _Row(coming, behind, reopened, skips, self._talk_cost(number, top))
        self._rows[number][top] = row
        return row

    def _hand_cost(self, hand: int) -> float:
        w, known = self._weights, self._known
        held_above = unseen_above = unseen_below = 0
        for step in known.steps:
            held_above |= hand >> step
            unseen_above |= known.unseen >> step
            unseen_below |= known.unseen << step
        half_pairs = (hand & unseen_above).bit_count() + (hand & unseen_below).bit_count()
        ranks = [rank for card, rank in self._held if hand >> card & 1]
        kept = len(ranks)
        return (
            w["kept"] * kept
            + w["kept_squared"] * kept * kept / self._state.options.hand_size
            + w["pair"] * (hand & held_above).bit_count()
            + w["half_pair"] * half_pairs
            + w["neighbours"] * (kept - len(set(ranks)))
        )

    def _talk_cost(self, number: int, top: int) -> float:
        """The cost of moving a row to ``top``, given what partners have said about it."""
        state, known, w = self._state, self._known, self._talk
        was, direction = known.tops[number], known.directions[number]
        if top == was or not self._partners_talk:
            return 0.0
        words = heard(state, known.rows[number])
        forwards = (top - was) * direction > 0
        skipped = known.skipped(was, top) if forwards else 0
        spoils = bool(known.behind(was, direction) & known.unseen)
        cost = w["backwards"] * (BACKWARDS in words and not forwards)
        if CAREFUL in words:
            cost += w["careful"] * skipped / (skipped + 3)
        if AVOID not in words:  # Silence suggests that the cards at stake are in the draw pile.
            cost += w["silence_backwards_card"] * spoils
            cost += w["silence_skipping"] * (CAREFUL not in words) * skipped / (skipped + 3)
        elif forwards:
            is_next = any(state.hands[seat] is self._next_hand for seat in words[AVOID])
            cost += w["avoid"] + w["avoid_backwards_card"] * spoils
            cost += w["avoid_skipping"] * (skipped > 0)
            cost += w["avoid_next_seat"] * (is_next and (spoils or skipped > 0))
        return cost if state.pile else cost * _TALK_IN_ENDGAME

    def _fire_cost(self, hand: int, tops: tuple[int, ...], at_risk: int) -> float:
        w = self._fire_weights
        cost = w["held"] * (self.fire & hand).bit_count()
        cost += w["at_risk"] * (self.fire & at_risk).bit_count()
        for number, top in enumerate(tops):
            if not self.fire >> top & 1:
                continue
            if top == self._known.tops[number] and self.overdue(number):
                cost += LOSS
            else:
                row = self._rows[number][top]
                cost += w["burning"] + w["no_cover"] * self._no_cover(hand, row.ahead | row.behind)
        return cost

    def _no_cover(self, hand: int, covers: int) -> float:
        """Roughly the chance that the seat with the next turn will hold none of ``covers``."""
        state, unseen = self._state, self._known.unseen
        if self._next_hand is not None:
            unknown = len(self._next_hand)
        elif hand & covers:
            return 0.0
        else:
            unknown = min(state.options.hand_size - hand.bit_count(), len(state.pile))
        miss = (unseen & ~covers).bit_count() / max(unseen.bit_count(), 1)
        return prod([miss] * unknown)


def _stage(state: TheGame, weights: Weights) -> Mapping[str, float]:
    """The weights slide from early to late as the draw pile shrinks."""
    options = state.options
    # The terms trade off against each other quite differently without two rows each way.
    if (options.ascending_rows, options.descending_rows) != (2, 2):
        return weights["other_rows"]
    if not state.pile:
        return weights["endgame"]
    table = "solo" if state.players == 1 else "team"
    early, late = weights[f"{table}_early"], weights[f"{table}_late"]
    share = len(state.pile) / max(options.highest_card - 1 - state.players * options.hand_size, 1)
    return {name: weight + (early[name] - weight) * share for name, weight in late.items()}
