"""What ending a turn costs the team, as the seat to move sees it: the position, talk and fire."""

from collections.abc import Iterable
from math import prod

from playmat_the_game.bots.marks import Marks
from playmat_the_game.bots.masks import Knowledge, ahead, fitting_fewer, mask
from playmat_the_game.bots.position_costs import Position, Turn, costs_for
from playmat_the_game.bots.remarks import AVOID, BACKWARDS, CAREFUL, heard
from playmat_the_game.bots.stages import Stages
from playmat_the_game.rules import TheGame

LOSS = 1_000.0
"""The cost of losing the game, far above the difference between any ordinary positions."""

_TALK_IN_ENDGAME = 0.3  # Every unseen card is then in a partner's hand, so a remark says less.


class Judge:
    """Computes the cost of the positions that the seat to move could leave.

    A cost must stay linear in the weights: training passes vectors for them, to read off the terms.
    """

    def __init__(
        self,
        state: TheGame,
        known: Knowledge,
        stages: Stages,
        *,
        marks: Marks | None = None,
        plain_partner: bool = False,
        open_hands: Iterable[int] = (),
        drawn_next: int = 0,
    ) -> None:
        self.state, self.known, self.weights = state, known, stages.weights
        self.stage = stages.at(state, marked=bool(marks), plain=plain_partner)
        self.fire = mask(state.options.fire_cards)
        size, unseen = state.options.hand_size + len(known.playable), known.unseen & ~drawn_next
        turn = Turn(self.stage, unseen, known.directions, known.steps, size, len(state.pile), marks)
        self._costs = costs_for(turn, known.hand | mask(state.played) | drawn_next)
        self._drawn_next = drawn_next
        self._wishes = heard(state, known, open_hands)
        self._talk_costs = [{top: 0.0} for top in known.tops]
        self._next_seat = next_partner(state)

    def cost(self, position: Position) -> float:
        """The cost of ending the turn with this hand and these top cards."""
        hand, tops = position
        if not hand and not self.known.unseen:
            return -LOSS
        cost = self._costs[hand | self._drawn_next, tops]
        if self._wishes:
            for row, costs in enumerate(self._talk_costs):
                if (top := tops[row]) not in costs:
                    costs[top] = self._talk_cost(row, top)
                cost = cost + costs[top]
        return cost + self._fire_cost(hand, tops) if self.fire else cost

    def _talk_cost(self, row: int, top: int) -> float:
        """The cost of moving a row to ``top``, given what partners have said about it."""
        known, w = self.known, self.weights["talk"]
        was, direction = known.tops[row], known.directions[row]
        words = self._wishes[known.rows[row]]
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
            is_next = self._next_seat in words[AVOID]
            cost += w["avoid"] + w["avoid_backwards_card"] * spoils
            cost += w["avoid_skipping"] * (skipped > 0)
            cost += w["avoid_next_seat"] * (is_next and (spoils or skipped > 0))
        return cost if self.state.pile else cost * _TALK_IN_ENDGAME

    def _fire_cost(self, hand: int, tops: tuple[int, ...]) -> float:
        state, known, w = self.state, self.known, self.weights["fire"]
        reach = list(map(ahead, tops, known.directions))
        at_risk = fitting_fewer(reach)[1] & (hand | known.unseen)
        cost = w["held"] * (self.fire & hand).bit_count()
        cost += w["at_risk"] * (self.fire & at_risk).bit_count()
        for row, top in enumerate(tops):
            if not self.fire >> top & 1:
                continue
            is_overdue = state.burning.get(known.rows[row], state.turn) < state.turn
            if top == known.tops[row] and is_overdue:
                cost += LOSS
            else:
                covers = reach[row] | known.behind(top, known.directions[row])
                cost += w["burning"] + w["no_cover"] * self._no_cover(hand, covers)
        return cost

    def _no_cover(self, hand: int, covers: int) -> float:
        """Roughly the chance that the seat with the next turn will hold none of ``covers``."""
        state, unseen = self.state, self.known.unseen
        if self._next_seat:
            unknown = len(state.hands[self._next_seat])
        elif hand & covers:
            return 0.0
        else:
            unknown = min(state.options.hand_size - hand.bit_count(), len(state.pile))
        miss = (unseen & ~covers).bit_count() / max(unseen.bit_count(), 1)
        return prod([miss] * unknown)


def next_partner(state: TheGame) -> int | None:
    """The next other seat that holds cards."""
    for seat in state.seats_after(state.seat)[:-1]:
        if state.hands[seat]:
            return seat
    return None
