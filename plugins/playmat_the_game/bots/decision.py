"""One decision of the expert: the search that suits the table, and the worth of new moves."""

from collections.abc import Iterable
from functools import partial
from random import Random

from playmat import HIDDEN, Lookahead, View
from playmat_the_game.bots.house_rule_search import HousePlanner
from playmat_the_game.bots.marks import marks_of
from playmat_the_game.bots.masks import Knowledge, deck_of, mask
from playmat_the_game.bots.partners import plain_partner
from playmat_the_game.bots.stages import Stages
from playmat_the_game.bots.turn_costs import LOSS, Judge
from playmat_the_game.bots.turn_search import Planner
from playmat_the_game.bots.whole_turns import idle_rounds, placing_ahead
from playmat_the_game.moves import Move
from playmat_the_game.rules import TheGame


class Decision:
    """Judges the position of a view, and any that it imagines."""

    def __init__(self, view: View[TheGame], stages: Stages) -> None:
        self.view, self._stages, self.marks = view, stages, marks_of(view)
        self._deck = deck_of(view)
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
            drawn_next=_drawn_next(view.state) & known.unseen if view.house_rules else 0,
        )
        second_look = partial(partner.cost, w=judge.stage.weights) if partner else None
        if not view.house_rules:
            return Planner(judge, second_look)
        return HousePlanner(judge, second_look, placing_ahead(view, rng), self.marks, self.price)

    def gains(self, moves: Iterable[Move], rng: Random) -> dict[Move, float]:
        """How much each new move lowers the cost of the turn and the other hands, best first."""
        ahead, seat = Lookahead(self.view, rng), self.view.state.seat

        def value(state: TheGame) -> float:
            if state.result is not None:
                sign, scores = -1 if self.view.lower_is_better else 1, state.result.scores
                score = sign * scores[seat - 1] if scores else 0
                return score + (2 if seat in state.result.winners else -4) * LOSS
            return -self._turn_cost(ahead, state) - self._other_hands_cost(state)

        return ahead.gains(moves, value, reply_value=_ease)

    def _turn_cost(self, ahead: Lookahead[TheGame], state: TheGame) -> float:
        """The cost of the best way to finish the turn, which a new move may have done already."""
        start = self.view.state
        if state.turn != start.turn:
            is_endless = idle_rounds(start) > 1
            return self._standing_cost(state, start.active) + 3 * LOSS * is_endless
        judge = Judge(state, self._knowledge(state, state.seat), self._stages, marks=self.marks)
        planner = HousePlanner(judge, None, ahead.starting_at(state), self.marks, self.price)
        return planner.finish(planner.stop()).cost

    def _other_hands_cost(self, state: TheGame) -> float:
        """What their hands add to the cost of the rows alone."""
        active = self.view.state.active
        others = [seat for seat in state.seats if seat != active]
        rows_alone = self._standing_cost(state, active, with_hand=False) if others else 0.0
        return sum(self._standing_cost(state, seat) - rows_alone for seat in others)

    def _standing_cost(self, state: TheGame, seat: int, *, with_hand: bool = True) -> float:
        known = self._knowledge(state, seat)
        if not with_hand:
            known.hand, known.unseen = 0, known.unplayed
        return Judge(state, known, self._stages, marks=self.marks).cost((known.hand, known.tops))

    def _knowledge(self, state: TheGame, seat: int) -> Knowledge:
        known = Knowledge(state, seat, self._deck)
        if self.marks and self.marks.stiff & mask(known.tops):
            known.steps = self.marks.steps  # They return when that card is covered.
        return known


def _drawn_next(state: TheGame) -> int:
    """The cards that the seat has seen on top of the pile, and is sure to draw after this turn."""
    count = min(max(state.minimum, state.placed), state.options.draw_limit)
    top = state.pile[: -count - 1 : -1] if state.pile.is_ordered else ()
    return mask(card for card in top if card is not HIDDEN)


def _ease(state: TheGame) -> float:
    """A quick measure of how easy the turn is, to foresee the reply of a helpful partner."""
    if state.result:
        return LOSS if state.result.winners else -LOSS * LOSS
    gaps = [
        min((state.gap(card, row) for row in state.tops if state.fits(card, row)), default=LOSS)
        for card in state.hands[state.active]
    ]
    return -sum(sorted(gaps)[: max(state.minimum - state.placed, 1)])
