"""Putting together the judge and the search that suit the table."""

from functools import partial
from random import Random

from playmat import HIDDEN, View
from playmat_the_game.bots.house_rule_search import HousePlanner
from playmat_the_game.bots.marks import marks_of
from playmat_the_game.bots.masks import Knowledge, boxed, mask
from playmat_the_game.bots.partners import plain_partner
from playmat_the_game.bots.stages import Stages
from playmat_the_game.bots.trying import Trial
from playmat_the_game.bots.turn_costs import LOSS, Judge
from playmat_the_game.bots.turn_search import Planner
from playmat_the_game.rules import TheGame


class Decision:
    """One decision's way of judging its own position, and any that it imagines."""

    def __init__(self, view: View[TheGame], stages: Stages) -> None:
        self.view, self._stages, self.marks = view, stages, marks_of(view)
        self._boxed = boxed(view)
        self._open_hands = [
            seat
            for seat, hand in (view.state.hands.items() if view.house_rules else ())
            if seat != view.state.seat and hand and HIDDEN not in hand and view.you is not None
        ]

    @property
    def price(self) -> float:
        """What a move that may never come again must save. Late on, there is no need to keep it."""
        state, w = self.view.state, self._stages.weights["house"]
        share = len(state.pile) / (state.options.highest_card - 1)
        return w["new_move_late"] + (w["new_move_early"] - w["new_move_late"]) * share

    def planner(self, rng: Random) -> Planner:
        """The search in the position of the view."""
        view = self.view
        known = self._knowledge(view.state, view.state.seat)
        partner = None if self.marks or self._open_hands else plain_partner(view.state, known)
        judge = Judge(
            view.state,
            known,
            self._stages,
            marks=self.marks,
            plain_partner=partner is not None,
            open_hands=self._open_hands,
        )
        second_look = partial(partner.cost, w=judge.stage.weights) if partner else None
        if not view.house_rules:
            return Planner(judge, second_look)
        trial = Trial.of(view, rng)
        return HousePlanner(judge, second_look, trial, self.marks, self._pass_price(view.state))

    def turn_cost(self, state: TheGame) -> float:
        """The cost of the best way to finish the turn in an imagined position."""
        if state.result is not None:
            return (
                -LOSS
                if state.result.winners
                else self.standing_cost(state, state.active) + 2 * LOSS
            )
        trial = Trial(state.allowed_moves(), lambda: state)
        judge = self._judge(state, state.seat)
        planner = HousePlanner(judge, None, trial, self.marks, self._pass_price(state))
        return planner.finish(planner.stop()).cost

    def standing_cost(self, state: TheGame, seat: int) -> float:
        """The cost of an imagined position as it stands, to one seat."""
        judge = self._judge(state, seat)
        return judge.cost((judge.known.hand, judge.known.tops))

    def _judge(self, state: TheGame, seat: int) -> Judge:
        return Judge(state, self._knowledge(state, seat), self._stages, marks=self.marks)

    def _knowledge(self, state: TheGame, seat: int) -> Knowledge:
        known = Knowledge(state, seat, self._boxed)
        if self.marks and self.marks.stiff & mask(known.tops):
            known.steps = self.marks.steps  # They return when that card is covered.
        return known

    def _pass_price(self, state: TheGame) -> float:
        """After a whole round of passes it places if it can, or the game might never end."""
        if state.placed or not state.hand:
            return 0.0
        last_round = state.past_turns[-state.players - 1 : -1]
        all_passed = len(last_round) == state.players and not any(rows for _, rows in last_round)
        return 3 * LOSS if all_passed else self.price
