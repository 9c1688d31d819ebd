"""What the rows and the hand that a turn leaves cost the team. Each term has a named weight.

A cost must stay linear in the weights: training passes vectors for them, to read off the terms.
"""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from playmat_the_game.bots.marks import COMPANY, Marks
from playmat_the_game.bots.masks import ahead, behind, between, cards_in, first
from playmat_the_game.bots.stages import DAMPED, Stage

Position = tuple[int, tuple[int, ...]]
"""The hand that is kept, and the top cards."""


class Turn(NamedTuple):
    """All that the cost of a position depends on. None of it changes as a seat places cards."""

    stage: Stage
    unseen: int
    directions: tuple[int, ...]
    steps: tuple[int, ...]
    hand_size: int
    pile: int
    marks: Marks | None


class _Row(NamedTuple):
    """One row with a given top card."""

    ahead: int
    behind: int
    reopened: int  # The numbers that an unseen backwards card would let the row take again.
    skips: list[int]  # For each card in hand, the unseen cards that it would skip.


class Costs(dict[Position, float]):
    """The cost of each position that a turn could leave, worked out when first asked for."""

    def __init__(self, turn: Turn, hand: int) -> None:
        self._turn = turn
        self._no_fit = len(turn.stage.held) - 1
        # A rank counts the unseen cards below, so that a skip is a difference of ranks.
        self._held = [(card, self._rank(card)) for card in cards_in(hand)]
        self._rows: list[dict[int, _Row]] = [{} for _ in turn.directions]
        self._hands: dict[int, tuple[float, list[int]]] = {}

    def __missing__(self, position: Position) -> float:
        hand, tops = position
        stage, unseen, directions, steps, _, _, marks = self._turn
        w, room, left = stage.weights, stage.room, hand | unseen
        hand_cost, kept = self._hands.get(hand) or self._hand(hand)

        cost = 0.0
        up = up_twice = down = down_twice = backwards = 0
        columns = []
        for rows, direction, top in zip(self._rows, directions, tops, strict=True):
            if (row := rows.get(top)) is None:
                row = rows[top] = self._row(top, direction)
            coming, back, reopened, column = row
            coming &= left
            if direction > 0:
                up_twice |= up & coming
                up |= coming
            else:
                down_twice |= down & coming
                down |= coming
            cost += room[coming.bit_count()]
            if back := back & left:
                backwards |= back
                if back & hand:
                    cost += w["backwards_held"]
                else:
                    cost += w["backwards_unseen"] + w["reopened"] * (reopened & left).bit_count()
            columns.append(column)

        if hand:
            skips = [*map(min, compress(zip(*columns, strict=True), kept))]
            nearest = min(skips)
            cost += sum(map(stage.held.__getitem__, skips))
            cost += w["nearest_held"] * nearest / (nearest + 6)

        one_way, both_ways, twice = up ^ down, up & down, up_twice | down_twice
        stranded = left ^ (up | down)
        one_row = one_way & ~twice
        if at_risk := one_row | stranded:
            rescuable = backwards
            for step in steps:
                rescuable |= up >> step | down << step
            if stranded:
                cost += w["any_stranded"] + w["stranded"] * stranded.bit_count()
                cost += w["stranded_rescuable"] * (stranded & rescuable).bit_count()
            cost += (
                w["at_risk"] * at_risk.bit_count()
                + w["at_risk_held"] * (at_risk & hand).bit_count()
                + w["at_risk_rescuable"] * (at_risk & rescuable).bit_count()
                + w["one_row"]
                * (DAMPED[(one_row & up).bit_count()] + DAMPED[(one_row & down).bit_count()])
            )
        cost += (
            hand_cost
            + w["two_rows_one_way"] * (one_way & twice).bit_count()
            + w["one_row_each_way"] * (both_ways & ~twice).bit_count()
            + w["three_rows"] * (both_ways & (up_twice ^ down_twice)).bit_count()
        )
        if marks:
            cost += self._showing(marks, hand, tops) + self._marked(marks, hand, up, down)
        self[position] = cost
        return cost

    def _rank(self, card: int) -> int:
        return (self._turn.unseen & (1 << card) - 1).bit_count()

    def _row(self, top: int, direction: int) -> _Row:
        rank, no_fit = self._rank(top), self._no_fit
        coming, back = ahead(top, direction), behind(top, direction, self._turn.steps)
        skips = [
            (own - rank) * direction if coming >> card & 1 else 0 if back >> card & 1 else no_fit
            for card, own in self._held
        ]
        unseen_back = back & self._turn.unseen
        reopened = between(top, first(unseen_back, direction)) if unseen_back else 0
        return _Row(coming, back, reopened, skips)

    def _hand(self, hand: int) -> tuple[float, list[int]]:
        """The cost of a hand by itself, and which of the cards held now it keeps."""
        w, unseen = self._turn.stage.weights, self._turn.unseen
        held_above = unseen_above = unseen_below = 0
        for step in self._turn.steps:
            held_above |= hand >> step
            unseen_above |= unseen >> step
            unseen_below |= unseen << step
        half_pairs = (hand & unseen_above).bit_count() + (hand & unseen_below).bit_count()
        kept, count = [hand >> card & 1 for card, _ in self._held], hand.bit_count()
        cost = (
            w["kept"] * count
            + w["kept_squared"] * count * count / self._turn.hand_size
            + w["pair"] * (hand & held_above).bit_count()
            + w["half_pair"] * half_pairs
            + w["neighbours"] * (count - len({rank for _, rank in compress(self._held, kept)}))
        )
        self._hands[hand] = cost, kept
        return cost, kept

    def _showing(self, marks: Marks, hand: int, tops: tuple[int, ...]) -> float:
        """The cost of the marked cards that are left showing. A row with little room keeps one."""
        turn, showing, lasting = self._turn, 0, marks.quiet | marks.stiff | marks.slow | marks.tight
        w, cost = turn.stage.weights, 0.0
        stays: dict[str, float] = {}
        for row, top in enumerate(tops):
            if lasting >> top & 1:
                showing |= 1 << top
                room = (ahead(top, turn.directions[row]) & (hand | turn.unseen)).bit_count()
                for effect in marks.effects(top):
                    stays[effect] = max(stays.get(effect, 0.0), 6 / (room + 6))
        for effect, chance in stays.items():
            cost += w[f"{effect}_showing"] + w[f"{effect}_staying"] * chance
        limit = marks.fewer_drawn if showing & marks.slow else marks.most_drawn
        if turn.pile and (undrawn := turn.hand_size - hand.bit_count() - limit) > 0:
            cost += w["undrawn"] * undrawn
        return cost

    def _marked(self, marks: Marks, hand: int, up: int, down: int) -> float:
        """The cost of the marked cards that are still to be placed."""
        turn = self._turn
        w = turn.stage.weights
        cost = w["lasting_held"] * (hand & (marks.stiff | marks.slow | marks.tight)).bit_count()
        cost += w["needs_cover_one_way"] * ((up ^ down) & marks.needs_cover).bit_count()
        for card in cards_in(hand & marks.needs_cover):
            skip = self._no_fit
            for direction, takes in (+1, up), (-1, down):
                if takes >> card & 1 and hand & behind(card, direction, turn.steps):
                    skip = 0
                elif takes >> card & 1 and (covers := hand & ahead(card, direction)):
                    passed = between(card, first(covers, direction))
                    skip = min(skip, (passed & turn.unseen).bit_count())
            cost += w["needs_cover_held"] + w["far_from_cover"] * skip / (skip + 6)
        if held := hand & marks.needs_company:
            next_hand = min(hand.bit_count() + turn.pile, turn.hand_size)
            cost += w["needs_company_held"] * held.bit_count()
            cost += w["too_little_company"] * (next_hand < COMPANY)
        return cost


costs_for = lru_cache(maxsize=8)(Costs)
"""Given the hand that the turn began with, it has the costs that were found earlier in the turn."""
