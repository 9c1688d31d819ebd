"""Planning a turn under house rules: the search proposes, and the real rules have the last word.

Making a move by the real rules takes as long as judging ten positions. So the search tries a plan
before building on it only where a marked card is involved. It tries every turn before choosing it.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from playmat_the_game.bots.marks import Marks
from playmat_the_game.bots.masks import ahead, cards_in, mask
from playmat_the_game.bots.position_costs import Position
from playmat_the_game.bots.trying import Moves, Trial, is_number, loses_by_ending
from playmat_the_game.bots.turn_costs import LOSS, Judge
from playmat_the_game.bots.turn_search import SHORTLIST, Plan, Planner, Run
from playmat_the_game.moves import END, Move, Place

_MOST_TURNS_TRIED = 30
_NO_MARKS = Marks((), 0)


class HousePlanner(Planner):
    """``pass_price`` is added for a turn of no cards, where the rules allow one."""

    def __init__(
        self,
        judge: Judge,
        second_look: Callable[[Position], float] | None,
        trial: Trial,
        marks: Marks | None,
        pass_price: float,
    ) -> None:
        super().__init__(judge, second_look)
        self._trial, self._pass_price = trial, pass_price
        self._marks = marks = marks or _NO_MARKS
        self._awkward = marks.closing | marks.needs_cover | marks.needs_company
        self._binding = marks.tight | marks.stiff
        if self._awkward or self._binding:
            self.beam, self.margin = 3, 9.0
        self._played = mask(getattr(judge.state, "played", ()))

    def best_turns(self, start: Plan, most: int) -> list[Plan]:
        turns = self.turns(start)
        # A rule may allow a short turn. The likeliest one is enough to find that out.
        short = [plan for plan in turns if len(plan.moves) < self.owed]
        turns += [self.ended(plan) for plan in ([min(short)] if short else [])]
        if not start.moves and END in self._trial.legal_after(()):
            turns.append(self.ended(start))
        turns.sort()
        ways = filter(self._may_end, turns[:_MOST_TURNS_TRIED])
        if best := [*islice(ways, max(most, SHORTLIST) if self._second_look else most)]:
            return sorted(self.looked_at(plan._replace(is_stuck=False)) for plan in best)[:most]
        if way := self._trial.way_to_end(start.moves):
            return [self._planned(way)]
        legal = self._trial.legal_after(())
        doomed = next((plan for plan in turns if plan.first_move in legal), start)
        return [doomed._replace(cost=self.judge.cost(doomed.position) + LOSS * 2, is_stuck=True)]

    def ended(self, plan: Plan) -> Plan:
        """A plan as a turn that the rules allow, however short."""
        state, cost = self.judge.state, self.judge.cost(plan.position)
        if len(plan.moves) < self.owed:
            is_pass = not state.placed and not plan.moves
            cost += self._pass_price if is_pass else self.judge.weights["house"]["short_turn"]
        return Plan(cost, plan.moves, plan.position)

    def key(self, moves: Moves, position: Position) -> object:
        return (moves[-1], position) if self._is_doubtful(moves, position) else position

    def as_turn(self, plan: Plan) -> Plan:
        if self._awkward and plan.moves:
            if self._looks_unfinished(plan):
                return plan._replace(cost=plan.cost + LOSS)
            if self._marks.closing >> plan.moves[-1].card & 1:
                return self.ended(plan)
        return super().as_turn(plan)

    def runs(self, plan: Plan, *, must_go_on: bool = False) -> list[Run]:
        if plan.moves and self._marks.closing >> plan.moves[-1].card & 1:
            return []
        if plan.moves and not self._is_doubtful(plan.moves, plan.position):
            return self._with_next_nearest(plan, super().runs(plan))
        legal = self._trial.legal_after(plan.moves)
        runs = self._with_next_nearest(plan, super().runs(plan, must_go_on=END not in legal))
        rows = self.known.rows
        allowed = [run for run in runs if (run[1][0], rows[run[0]]) in legal]
        return allowed + self._instead(plan, legal, {row for row, _ in set(runs) - set(allowed)})

    def _with_next_nearest(self, plan: Plan, runs: list[Run]) -> list[Run]:
        """An awkward card that is nearest to a row may be better passed over."""
        hand, _ = plan.position
        for row, (card, *rest) in runs[:] if hand & self._awkward else ():
            if not rest and self._awkward >> card & 1:
                direction = self.known.directions[row]
                beyond = cards_in(hand & ahead(card, direction) & ~self._awkward, direction)
                runs += [(row, (other,)) for other in islice(beyond, 1)]
        return runs

    def _instead(self, plan: Plan, legal: Sequence[Move], refusing: set[int]) -> list[Run]:
        """What only a house rule allows, and the nearest legal card on rows that refused one."""
        (hand, tops), known = plan.position, self.known
        runs, nearest = list[Run](), dict[int, tuple[int, int]]()
        for move in legal:
            if type(move) is Place and hand >> move.card & 1:
                row = known.rows.index(move.row)
                gap = (move.card - tops[row]) * known.directions[row]
                if gap <= 0 and -gap not in known.steps:
                    runs.append((row, (move.card,)))
                elif row in refusing and gap > 0:
                    nearest[row] = min(nearest.get(row, (gap, move.card)), (gap, move.card))
        return runs + [(row, (card,)) for row, (_, card) in nearest.items()]

    def _is_doubtful(self, moves: Moves, position: Position) -> bool:
        hand, tops = position
        placed = self._played | self.known.hand ^ hand
        return bool(placed & self._awkward or mask(tops) & self._binding)

    def _looks_unfinished(self, plan: Plan) -> bool:
        (hand, tops), marks = plan.position, self._marks
        placed = self._played | self.known.hand ^ hand
        if placed & marks.needs_company and placed.bit_count() < marks.company:
            return True
        return bool(placed & marks.needs_cover and placed & marks.needs_cover & mask(tops))

    def _may_end(self, plan: Plan) -> bool:
        if END not in self._trial.legal_after(plan.moves):
            return False
        return bool(plan.moves) or not loses_by_ending(self._trial.state_after(()))

    def _planned(self, moves: Moves) -> Plan:
        """The plan for a turn that the search did not think of."""
        plan = self.stop()
        for move in moves:
            if is_number(self.judge.state, move.card) and plan.position[0] >> move.card & 1:
                plan = self.extend(plan, move)
        # The dearer it is, the sooner a new move is preferred, as it should be in such straits.
        return Plan(plan.cost + LOSS / 20, moves, plan.position)
