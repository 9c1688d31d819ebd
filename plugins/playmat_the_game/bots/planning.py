"""Finding the best way to finish a turn, by a beam search over runs of cards."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from playmat_the_game.bots.judging import LOSS, Judge
from playmat_the_game.bots.masks import Knowledge, ahead, between, first
from playmat_the_game.rules import TheGame

_BEAM = 3
_MARGIN = 7  # A whole turn that costs this much more than the best is not taken further.
_WIDEST_EXTRA_SKIP = 6
_MOST_JUMPS = 3

# Judging a position takes time in proportion to cards in hand times rows, so bigger games judge
# fewer. A standard game seldom reaches the limit.
_EFFORT = 10_000
_FEWEST_POSITIONS = 12
_POSITIONS_A_CARD = 20


class Run(NamedTuple):
    """Cards for one row, from the one placed first to the one left on top."""

    row: int
    cards: int
    lead: int
    top: int


class Plan(NamedTuple):
    """Runs to place, the position that they leave, and its cost."""

    cost: float
    runs: tuple[Run, ...]
    hand: int
    tops: tuple[int, ...]


class Planner:
    """The search for the seat to move."""

    def __init__(self, state: TheGame, known: Knowledge, judge: Judge) -> None:
        self._known, self._judge = known, judge
        size = max(len(state.hand), 1) * len(known.rows)
        self._positions = max(_EFFORT // size, _FEWEST_POSITIONS)
        """How many positions one search may judge."""
        horizon = max(self._positions // _POSITIONS_A_CARD, 1)
        self._owed = min(state.minimum - state.placed, len(state.hand), horizon)
        self._shortfall = LOSS if state.options.when_stuck == "end" else LOSS / 10

    def stop(self) -> Plan:
        """The plan of placing nothing more."""
        hand, tops = self._known.hand, self._known.tops
        return Plan(self._judge.cost(hand, tops), (), hand, tops)

    def extend(self, plan: Plan, run: Run) -> Plan:
        hand, tops = _after(plan, run)
        return Plan(self._judge.cost(hand, tops), (*plan.runs, run), hand, tops)

    def finish(self, start: Plan) -> Plan:
        """The cheapest turn that begins with ``start``."""
        return min(self.turns(start), key=lambda plan: plan.cost)

    def turns(self, start: Plan) -> list[Plan]:
        """The turns found that begin with ``start``. Falling short of the minimum is penalised."""
        placed = self._known.hand.bit_count() - start.hand.bit_count()
        found = [self._as_turn(start, placed)] if start.runs or self._owed <= 0 else []
        lowest = found[0].cost if found else inf
        # Only plans that place as many cards compete for the beam.
        by_length, seen, positions = {placed: [start]}, set(), self._positions
        while by_length and positions > 0:
            placed = min(by_length)
            owing = placed < self._owed
            beam = sorted(by_length.pop(placed))[:_BEAM]
            for plan in [plan for plan in beam if owing or plan.cost <= lowest + _MARGIN]:
                for run in self._runs(plan, owing, positions):
                    if (position := _after(plan, run)) in seen:
                        continue
                    seen.add(position)
                    positions -= 1
                    longer = Plan(self._judge.cost(*position), (*plan.runs, run), *position)
                    length = placed + run.cards.bit_count()
                    by_length.setdefault(length, []).append(longer)
                    found.append(self._as_turn(longer, length))
                    lowest = min(lowest, found[-1].cost)
        return found or [self._as_turn(start, placed)]

    def _as_turn(self, plan: Plan, placed: int) -> Plan:
        short = self._owed - placed
        return plan._replace(cost=plan.cost + self._shortfall * short) if short > 0 else plan

    def _runs(self, plan: Plan, owing: bool, most: int) -> list[Run]:
        """The runs worth judging. If they are too many: those that cover fire, then the short."""
        if most <= 0:
            return []
        known, fire = self._known, self._judge.fire
        runs = [run for row in range(len(plan.tops)) for run in self._row_runs(plan, row, owing)]
        if fire:
            runs += self._covered(plan, runs)
        if len(runs) > most:
            runs.sort(
                key=lambda run: (
                    not fire >> plan.tops[run.row] & 1,
                    (run.top - plan.tops[run.row]) * known.directions[run.row],
                )
            )
        return runs[:most]

    def _row_runs(self, plan: Plan, row: int, owing: bool) -> Iterator[Run]:
        """Each backwards card, the nearest card, and the nearest jumps that come straight back."""
        known, hand, top = self._known, plan.hand, plan.tops[row]
        direction = known.directions[row]
        behind = hand & known.behind(top, direction)
        while behind:
            card = first(behind, direction)
            behind ^= 1 << card
            yield Run(row, 1 << card, card, card)
        if not (coming := hand & ahead(top, direction)):
            return
        card = first(coming, direction)
        if owing or known.skipped(top, card) <= _WIDEST_EXTRA_SKIP or self._judge.fire >> top & 1:
            yield Run(row, 1 << card, card, card)

        peaks = 0
        for step in known.steps:
            peaks |= coming & (hand << step if direction > 0 else hand >> step)
        for _ in range(min(peaks.bit_count(), _MOST_JUMPS)):
            peak = card = first(peaks, direction)
            cards = 1 << peak
            peaks ^= cards
            while behind := hand & known.behind(card, direction):
                card = first(behind, direction)
                cards |= 1 << card
            yield Run(row, cards, peak, card)
            # The cards on the way to the peak can go first, since the row comes back past them.
            if on_the_way := hand & ~cards & between(top, peak):
                yield Run(row, cards | on_the_way, first(on_the_way, direction), card)

    def _covered(self, plan: Plan, runs: list[Run]) -> list[Run]:
        """The runs that end on a fire card, each with the nearest card on top."""
        covered = []
        for row, cards, lead, top in runs:
            direction = self._known.directions[row]
            covers = plan.hand & ~cards & ahead(top, direction)
            if covers and self._judge.fire >> top & 1:
                cover = first(covers, direction)
                covered.append(Run(row, cards | 1 << cover, lead, cover))
        return covered


def _after(plan: Plan, run: Run) -> tuple[int, tuple[int, ...]]:
    tops = list(plan.tops)
    tops[run.row] = run.top
    return plan.hand ^ run.cards, tuple(tops)
