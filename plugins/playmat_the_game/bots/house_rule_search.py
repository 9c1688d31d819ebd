"""Planning a turn under house rules: the search proposes, and the real rules have the last word.

Making a move by the real rules takes as long as judging ten positions. So the search goes by what
it has read of the marked cards, and plays out only the turn that it is about to choose.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from playmat import Lookahead
from playmat_the_game.bots.marks import COMPANY, Marks
from playmat_the_game.bots.masks import ahead, cached_mask, cards_in, mask
from playmat_the_game.bots.position_costs import Position
from playmat_the_game.bots.turn_costs import LOSS, Judge
from playmat_the_game.bots.turn_search import SHORTLIST, Plan, Planner, Run
from playmat_the_game.bots.whole_turns import Moves, idle_rounds, is_whole_turn, whole_turn
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

_MOST_TURNS_TRIED = 30
_NO_MARKS = Marks((), 0)


class HousePlanner(Planner):
    """``pass_price`` is added for a turn of no cards, where the rules allow one."""

    def __init__(
        self,
        judge: Judge,
        second_look: Callable[[Position], float] | None,
        lookahead: Lookahead[TheGame],
        marks: Marks | None,
        pass_price: float,
    ) -> None:
        super().__init__(judge, second_look)
        self._lookahead, self._legal, self._state = lookahead, lookahead.legal_after(), judge.state
        self._marks = marks = marks or _NO_MARKS
        self._awkward = marks.closing | marks.needs_cover | marks.needs_company
        self._binding = marks.closing | marks.needs_company | marks.one_row | marks.stiff
        if self._awkward or self._binding:
            self.beam, self.margin = 3, 6.0
        self._played = mask(judge.state.played)
        # After a round of passes it places if it can, and after two even if that loses.
        self._idle = idle_rounds(judge.state) if END in self._legal and not self._played else 0
        self._pass_price = LOSS / 2 if self._idle else pass_price

    def best_turns(self, start: Plan, most: int) -> list[Plan]:
        turns = self.turns(start)
        # A rule may allow a short turn. The likeliest one is enough to find that out.
        short = [plan for plan in turns if len(plan.moves) < self.owed]
        turns += [self.ended(plan) for plan in ([min(short)] if short else [])]
        if not start.moves and END in self._legal:
            turns = [*(plan for plan in turns if plan.moves), self.ended(start)]
        turns.sort()
        ways = filter(self._may_end, turns[:_MOST_TURNS_TRIED])
        if best := [*islice(ways, max(most, SHORTLIST) if self._second_look else most)]:
            return sorted(self.looked_at(plan._replace(is_stuck=False)) for plan in best)[:most]
        if way := whole_turn(self._lookahead, self._state, start.moves):
            return [self._planned(way)]
        doomed = next((p for p in turns if p.moves and p.first_move in self._legal), start)
        return [doomed._replace(cost=self.judge.cost(doomed.position) + LOSS * 2, is_stuck=True)]

    def ended(self, plan: Plan) -> Plan:
        """A plan as a turn that the rules allow, however short."""
        cost = self.judge.cost(plan.position)
        if not self._state.placed and not plan.moves and (self.owed > 0 or self._idle):
            cost += self._pass_price
        elif len(plan.moves) < self.owed:
            cost += self.judge.weights["house"]["short_turn"]
        return Plan(cost, plan.moves, plan.position)

    def key(self, moves: Moves, position: Position) -> object:
        """A row that binds the turn, or a card that closes it, makes the order matter."""
        (card, row), marks = moves[-1], self._marks
        is_bound = cached_mask(position[1]) & marks.one_row
        return position, is_bound and row, marks.closing >> card & 1

    def as_turn(self, plan: Plan) -> Plan:
        if plan.moves and self._awkward & (self._played | self.known.hand ^ plan.position[0]):
            if self._looks_unfinished(plan):
                return plan._replace(cost=plan.cost + LOSS)
            if self._marks.closing >> plan.moves[-1].card & 1:
                return self.ended(plan)
        return super().as_turn(plan)

    def runs(self, plan: Plan, *, must_go_on: bool = False) -> list[Run]:
        if plan.moves and self._marks.closing >> plan.moves[-1].card & 1:
            return []
        must_go_on = self._looks_unfinished(plan) if plan.moves else END not in self._legal
        runs = self._with_next_nearest(plan, super().runs(plan, must_go_on=must_go_on))
        runs = self._obeying_marks(plan, runs) if self._binding else runs
        if plan.moves:
            return runs
        legal, rows = set(self._legal), self.known.rows
        allowed = [run for run in runs if (run[1][0], rows[run[0]]) in legal]
        return allowed + self._instead(self._legal, {row for row, _ in set(runs) - set(allowed)})

    def _with_next_nearest(self, plan: Plan, runs: list[Run]) -> list[Run]:
        """An awkward card that is nearest to a row may be better passed over."""
        hand, _ = plan.position
        for row, (card, *rest) in runs[:] if hand & self._awkward else ():
            if not rest and self._awkward >> card & 1:
                direction = self.known.directions[row]
                beyond = cards_in(hand & ahead(card, direction) & ~self._awkward, direction)
                runs += [(row, (other,)) for other in islice(beyond, 1)]
        return runs

    def _obeying_marks(self, plan: Plan, runs: list[Run]) -> list[Run]:
        (hand, tops), marks, known = plan.position, self._marks, self.known
        placed, showing = self._played | known.hand ^ hand, cached_mask(tops)
        if placed and showing & marks.one_row:
            last_row = plan.moves[-1].row if plan.moves else self._state.last_row
            runs = [run for run in runs if known.rows[run[0]] == last_row]
        if (placed | hand) & marks.needs_company:
            turns = [(run, placed | cached_mask(run[1])) for run in runs]
            runs = [r for r, t in turns if t.bit_count() <= COMPANY or not t & marks.needs_company]
        if showing & marks.stiff:
            return [run for run in runs if self._is_possible(tops, *run)]
        return [run for run in runs if len(run[1]) == 1 or self._is_possible(tops, *run)]

    def _is_possible(self, tops: tuple[int, ...], row: int, cards: tuple[int, ...]) -> bool:
        """Whether a run neither goes back while that is barred, nor on after a closing card."""
        top, others, marks = tops[row], cached_mask(tops) ^ 1 << tops[row], self._marks
        for card in cards:
            if (card - top) * self.known.directions[row] < 0 and (others | 1 << top) & marks.stiff:
                return False
            top = card
        return not mask(cards[:-1]) & marks.closing

    def _instead(self, legal: Sequence[Move], refusing: set[int]) -> list[Run]:
        """What only a house rule allows, and the nearest legal card on rows that refused one."""
        known, runs, nearest = self.known, list[Run](), dict[int, tuple[int, int]]()
        for move in legal:
            if type(move) is Place and known.hand >> move.card & 1:
                row = known.rows.index(move.row)
                gap = (move.card - known.tops[row]) * known.directions[row]
                if gap <= 0 and -gap not in known.steps:
                    runs.append((row, (move.card,)))
                elif row in refusing and gap > 0:
                    nearest[row] = min(nearest.get(row, (gap, move.card)), (gap, move.card))
        return runs + [(row, (card,)) for row, (_, card) in nearest.items()]

    def _looks_unfinished(self, plan: Plan) -> bool:
        (hand, tops), marks = plan.position, self._marks
        placed = self._played | self.known.hand ^ hand
        if placed & marks.needs_company and placed.bit_count() < COMPANY:
            return True
        return bool(placed & marks.needs_cover and placed & marks.needs_cover & cached_mask(tops))

    def _may_end(self, plan: Plan) -> bool:
        if not plan.moves and self._idle > 1:
            return False
        return is_whole_turn(self._lookahead, self._state, plan.moves)

    def _planned(self, moves: Moves) -> Plan:
        """The plan for a turn that the search did not think of."""
        plan = self.stop()
        for move in moves:
            if plan.position[0] >> move.card & 1:
                plan = self.extend(plan, move)
        # The dearer it is, the sooner a new move is preferred, as it should be in such straits.
        return Plan(plan.cost + LOSS / 20, moves, plan.position)
