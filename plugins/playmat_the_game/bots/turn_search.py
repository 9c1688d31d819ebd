"""Finding the best way to finish a turn, by a beam search over runs of cards."""

from collections.abc import Callable
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from playmat_the_game.bots.masks import ahead, behind, between, cards_in, first
from playmat_the_game.bots.position_costs import Position
from playmat_the_game.bots.turn_costs import LOSS, Judge
from playmat_the_game.moves import END, Move, Place, placements

_WIDEST_EXTRA_SKIP = 6
_MOST_JUMPS = 3
SHORTLIST = 8
"""How many of the cheapest turns get a second look."""

# Judging a position takes time in proportion to cards in hand times rows, so bigger games judge
# fewer. A standard game seldom reaches the limit.
_EFFORT = 10_000
_FEWEST_POSITIONS = 12
_POSITIONS_A_CARD = 20

Run = tuple[int, tuple[int, ...]]
"""The number of a row, and cards to place on it in order."""


class Plan(NamedTuple):
    """Placements, the position that they leave, and its cost."""

    cost: float
    moves: tuple[Place, ...]
    position: Position
    is_stuck: bool = False

    @property
    def first_move(self) -> Move:
        return self.moves[0] if self.moves else END


class Planner:
    """The search for the seat to move. ``second_look`` adds a cost that is slow to work out."""

    def __init__(
        self, judge: Judge, second_look: Callable[[Position], float] | None = None
    ) -> None:
        state, known = judge.state, judge.known
        self.judge, self.known, self._second_look = judge, known, second_look
        # A turn that costs the margin more than the best is not taken further. Talk takes time
        # too, so a table that talks searches less widely.
        self.beam, self.margin = (2, 5.0) if state.may_talk and state.players > 1 else (3, 7.0)
        self._places = [placements(row, state.options.highest_card) for row in known.rows]
        size = max(len(state.hand), 1) * len(known.rows)
        self._most_positions = max(_EFFORT // size, _FEWEST_POSITIONS)
        horizon = max(self._most_positions // _POSITIONS_A_CARD, 1)
        usable = len(state.hand) and len(state.hand) + len(known.playable)
        self.owed = min(state.minimum - state.placed, usable, horizon)
        self._shortfall = LOSS if state.options.when_stuck == "end" else LOSS / 10

    def stop(self) -> Plan:
        """The plan of placing nothing more."""
        position = self.known.hand, self.known.tops
        return Plan(self.judge.cost(position), (), position)

    def extend(self, plan: Plan, move: Place) -> Plan:
        moves, position = self._after(plan, (self.known.rows.index(move.row), (move.card,)))
        return Plan(self.judge.cost(position), moves, position)

    def finish(self, start: Plan) -> Plan:
        """The cheapest turn that begins with ``start``."""
        return self.best_turns(start, 1)[0]

    def best_turns(self, start: Plan, most: int) -> list[Plan]:
        """The cheapest turns that begin with ``start``, in order. There is at least one."""
        turns = self.turns(start)
        if self._second_look:
            turns = [self.looked_at(plan) for plan in nsmallest(SHORTLIST, turns)]
        return nsmallest(most, turns)

    def looked_at(self, plan: Plan) -> Plan:
        if self._second_look is None:
            return plan
        return plan._replace(cost=plan.cost + self._second_look(plan.position))

    def turns(self, start: Plan) -> list[Plan]:
        """The turns found that begin with ``start``. Falling short of the minimum is penalised."""
        found = [self.as_turn(start)] if start.moves or self.owed <= 0 else []
        lowest, cost_of = found[0].cost if found else inf, self.judge.cost
        # Only plans that place as many cards compete for the beam.
        by_length, positions = {len(start.moves): [start]}, self._most_positions
        seen: set[object] = set()
        while by_length and positions > 0:
            placed, width = min(by_length), self.beam
            for plan in sorted(by_length.pop(placed)):
                if not width or (placed >= self.owed and plan.cost > lowest + self.margin):
                    break
                runs = self.runs(plan)
                width -= bool(runs)
                for run in (
                    runs if len(runs) <= positions else self._likeliest(plan, runs, positions)
                ):
                    moves, position = self._after(plan, run)
                    if (key := self.key(moves, position)) not in seen:
                        seen.add(key)
                        positions -= 1
                        longer = Plan(cost_of(position), moves, position)
                        by_length.setdefault(len(moves), []).append(longer)
                        found.append(turn := self.as_turn(longer))
                        if turn.cost < lowest:
                            lowest = turn.cost
        return found or [self.as_turn(start)]

    def ended(self, plan: Plan) -> Plan:
        """A plan as a turn that is known to be legal."""
        return plan

    def key(self, moves: tuple[Place, ...], position: Position) -> object:
        """What two plans share if it does not matter which is played."""
        return position

    def as_turn(self, plan: Plan) -> Plan:
        """A plan with the cost of placing nothing after it."""
        if (short := self.owed - len(plan.moves)) > 0:
            return Plan(plan.cost + self._shortfall * short, plan.moves, plan.position, True)
        return plan

    def runs(self, plan: Plan, *, must_go_on: bool = False) -> list[Run]:
        """On each row: backwards cards, the nearest card, and jumps that come straight back."""
        (hand, tops), known, fire = plan.position, self.known, self.judge.fire
        must_go_on = must_go_on or len(plan.moves) < self.owed
        runs: list[Run] = []
        for row, direction in enumerate(known.directions):
            top = tops[row]
            if back := hand & behind(top, direction, known.steps):
                runs += [(row, (card,)) for card in cards_in(back, direction)]
            if not (coming := hand & ahead(top, direction)):
                continue
            card = first(coming, direction)
            if must_go_on or known.skipped(top, card) <= _WIDEST_EXTRA_SKIP or fire >> top & 1:
                runs.append((row, (card,)))
            peaks = 0
            for step in known.steps:
                peaks |= coming & (hand << step if direction > 0 else hand >> step)
            if peaks:
                runs += self._jumps(hand, row, top, peaks)
        return runs + self._covered(hand, runs) if fire else runs

    def _jumps(self, hand: int, row: int, top: int, peaks: int) -> list[Run]:
        direction, runs = self.known.directions[row], list[Run]()
        for _, peak in zip(range(_MOST_JUMPS), cards_in(peaks, direction), strict=False):
            cards, rest = [peak], hand ^ 1 << peak
            while back := rest & behind(cards[-1], direction, self.known.steps):
                cards.append(first(back, direction))
                rest ^= 1 << cards[-1]
            runs.append((row, tuple(cards)))
            # The cards on the way to the peak can go first, since the row comes back past them.
            if on_the_way := rest & between(top, peak):
                runs.append((row, (*cards_in(on_the_way, direction), *cards)))
        return runs

    def _covered(self, hand: int, runs: list[Run]) -> list[Run]:
        """The runs that end on a fire card, each with the nearest card on top."""
        covered: list[Run] = []
        for row, cards in runs:
            if self.judge.fire >> cards[-1] & 1:
                direction = self.known.directions[row]
                covers = cards_in(hand & ahead(cards[-1], direction), direction)
                covered += [(row, (*cards, card)) for card in covers if card not in cards][:1]
        return covered

    def _likeliest(self, plan: Plan, runs: list[Run], most: int) -> list[Run]:
        """Of too many runs, those that cover fire, and then the short."""
        _, tops = plan.position

        def doubt(run: Run) -> tuple[bool, int]:
            row, cards = run
            gap = (cards[-1] - tops[row]) * self.known.directions[row]
            return not self.judge.fire >> tops[row] & 1, gap

        return sorted(runs, key=doubt)[:most]

    def _after(self, plan: Plan, run: Run) -> tuple[tuple[Place, ...], Position]:
        (_, moves, (hand, tops), _), (row, cards) = plan, run
        places, changed = self._places[row], [*tops]
        for card in cards:
            hand ^= 1 << card
            moves += (places[card],)
        changed[row] = card
        return moves, (hand, tuple(changed))
