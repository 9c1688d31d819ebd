"""Bots that fall short of the expert as people do. They model styles, and are fitted to nobody."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import ClassVar

from playmat import Bot, Lookahead, View
from playmat_the_game.bots.masks import Knowledge, between, first, is_number, scarce
from playmat_the_game.bots.remarks import AVOID, CAREFUL, remarks
from playmat_the_game.bots.whole_turns import (
    idle_rounds,
    placing_ahead,
    whole_turn,
    without_placing,
    worst_move,
)
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

Costs = dict[Place, float]

_FIRE, _OVERDUE_FIRE = 20.0, 2_000.0  # What covering a fire card is worth.
_LONG_JUMP = 10.0  # Only this cost makes a level take a short turn that a house rule allows.
_MOST_TRIED = 16
_DEAREST_EXTRA_ALONE = 1.0  # With no partner to spare, there is little reason to hurry.


class Beginner(Bot[TheGame]):
    """Places the cards with the smallest gaps, one at a time, and says nothing.

    Once it has met the minimum it looks only for the next numbers, and misses backwards plays.
    """

    dearest_extra = 2.0
    """The most that a card beyond the minimum may cost."""
    heeds: ClassVar[Mapping[str, float]] = {AVOID: 4.0}
    """What a partner's word about a row adds to the cost of going forwards on it."""

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        state, legal = view.state, view.legal
        placements = [move for move in legal if type(move) is Place]
        if not placements:
            return without_placing(legal, rng)
        if view.goals and Lookahead(view, rng).wants_to_lose():
            return worst_move(view, rng)
        costs = self.costs(view, placements)
        for card, row in placements if view.house_rules else ():
            if not is_number(state, card):  # A joker is saved for a long jump, and the fullest row.
                room = state.gap(
                    state.options.highest_card if state.directions[row] > 0 else 2, row
                )
                costs[Place(card, row)] = _LONG_JUMP + room / state.options.highest_card
        if state.burning:
            for move in costs:
                if since := state.burning.get(move.row):
                    costs[move] -= _OVERDUE_FIRE if since < state.turn else _FIRE
        liked: list[Move] = [*sorted(costs, key=costs.__getitem__)]
        if state.placed and END in legal:
            limit = self.dearest_extra if state.players > 1 else _DEAREST_EXTRA_ALONE
            limit = limit if state.placed >= state.minimum else _LONG_JUMP
            liked.insert(sum([cost <= limit for cost in costs.values()]), END)
        return _first_safe(view, liked, rng) if view.house_rules else liked[0]

    def costs(self, view: View[TheGame], placements: list[Place]) -> Costs:
        """How much it dislikes each placement."""
        state = view.state
        pleas, done = self.pleas(state), state.placed >= state.minimum
        costs: Costs = {}
        for move in placements:
            gap = state.gap(*move)
            costs[move] = gap + pleas[move.row] if gap > 0 else -gap if done else gap
        return costs

    def pleas(self, state: TheGame) -> dict[str, float]:
        """What going forwards costs on each row, for what partners have said."""
        costs = dict.fromkeys(state.tops, 0.0)
        for seat, word, row in state.remarks:
            if seat != state.seat and row:
                costs[row] = max(costs[row], self.heeds.get(word, 0.0))
        return costs


class Casual(Beginner):
    """Also jumps ahead to come straight back, and asks for rows. It counts no cards."""

    dearest_extra = 4.5
    heeds: ClassVar = {AVOID: 16.0}
    _COMEBACK = 2.5

    def costs(self, view: View[TheGame], placements: list[Place]) -> Costs:
        state = view.state
        pleas, comebacks = self.pleas(state), _comebacks(state)
        costs: Costs = {}
        for move in placements:
            card, row = move
            direction = state.directions[row]
            chain = comebacks.get((card, direction))
            gap = ((chain[-1] if chain else card) - state.tops[row]) * direction
            costs[move] = gap + pleas[row] * (gap > 0) - self._COMEBACK * bool(chain)
        return _fill_the_way(state, costs, comebacks)

    def speak(self, view: View[TheGame]) -> Iterable[str]:
        """It asks for a row if it holds the next number, or one that goes backwards."""
        state = view.state
        if view.you is None or not state.may_talk:
            return []
        hand, gaps = state.hands[view.you], [1, *(-step for step in state.options.backwards_steps)]
        return [
            f"{AVOID} {row}"
            for row, direction in state.directions.items()
            if any(state.tops[row] + gap * direction in hand for gap in gaps)
        ]


class Skilled(Beginner):
    """Counts cards, saves its pairs, sheds cards with few rows left, and talks as the expert does.

    It weighs one row at a time, reads nothing into silence, and gives no thought to its next turn.
    """

    dearest_extra = 4.0
    heeds: ClassVar = {AVOID: 6.0, CAREFUL: 2.0}
    _SKIPPING = 4.6, 2.8, 1.8  # Added for a card that fits fewer than one, two, three other rows.
    _STRANDING_AT_THE_END = 20.0
    _SHEDDING, _SPLITTING_A_PAIR, _SPOILING_A_WAY_BACK = 2.1, 6.0, 5.6

    def costs(self, view: View[TheGame], placements: list[Place]) -> Costs:
        state, known = view.state, Knowledge.of(view, view.state.seat)
        pleas, comebacks = self.pleas(state), _comebacks(state)
        few = dict(zip(known.rows, scarce(known.tops, known.directions), strict=True))
        paired = {card for card, _ in comebacks}
        (for_none, for_one, for_two), costs = self._SKIPPING, Costs()
        if not state.pile:
            for_none += self._STRANDING_AT_THE_END
        for move in placements:
            card, row = move
            top, direction, (none, one, two) = state.tops[row], state.directions[row], few[row]
            placed, landing = 1 << card, card
            for landing in comebacks.get((card, direction), ()):
                placed |= 1 << landing
            passed = between(top, landing) & known.unplayed & ~placed
            cost = passed.bit_count() + for_none * (passed & none).bit_count()
            cost += for_one * (passed & one).bit_count() + for_two * (passed & two).bit_count()
            if (landing - top) * direction < 0:
                cost = -cost - 1
            elif landing == card:
                cost += pleas[row] + self._SPLITTING_A_PAIR * (card in paired)
                cost += self._SPOILING_A_WAY_BACK * bool(known.behind(top, direction))
            else:
                cost += pleas[row]
            shed = (placed & none).bit_count() + (placed & one).bit_count()
            costs[move] = cost - self._SHEDDING * (shed + (placed & two).bit_count())
        return _fill_the_way(state, costs, comebacks)

    def speak(self, view: View[TheGame]) -> Iterable[str]:
        return remarks(view)


def _first_safe(view: View[TheGame], liked: list[Move], rng: Random) -> Move:
    """The first move after which the turn can be finished. Failing that it passes, if it may."""
    ahead, state = placing_ahead(view, rng), view.state
    for move in liked[:_MOST_TRIED] if len(view.legal) > 1 else ():
        if not isinstance(move, Place) or whole_turn(ahead, state, (move,)):
            return move
    return END if END in view.legal and idle_rounds(state) < 2 else liked[0]


_Comebacks = dict[tuple[int, int], list[int]]


def _comebacks(state: TheGame) -> _Comebacks:
    """By a card in hand and a direction: the cards in hand that can follow it backwards in turn."""
    hand, chains = sorted(state.hand + state.playable_cards(state.seat)), _Comebacks()
    for direction in (+1, -1):
        for card in hand[::direction]:
            for step in state.options.backwards_steps:
                if card and (back := card - step * direction) and back in hand:
                    chains[card, direction] = [back, *chains.get((back, direction), ())]
    return chains


def _fill_the_way(state: TheGame, costs: Costs, comebacks: _Comebacks) -> Costs:
    """If a jump is best, the cards on the way go first, since the row comes back past them."""
    if comebacks:
        peak, row = best = min(costs, key=costs.__getitem__)
        direction = state.directions[row]
        if (chain := comebacks.get((peak, direction))) and state.gap(peak, row) > 0:
            spare = sum({1 << card for card, on in costs if on == row and card not in chain})
            if way := spare & between(state.tops[row], peak):
                costs[Place(first(way, direction), row)] = costs[best] - 1
    return costs
