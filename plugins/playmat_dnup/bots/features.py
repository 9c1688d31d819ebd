"""What a move does, as the named terms that the expert weighs."""

from collections import Counter, defaultdict
from math import inf
from typing import NamedTuple

from playmat import View, once_for_rules
from playmat_dnup.bots.goals import teammates
from playmat_dnup.bots.odds import Dangers, read_rivals
from playmat_dnup.bots.plans import Plan, plan, without
from playmat_dnup.moves import FLIP, Card, Move
from playmat_dnup.rules import Dnup

Terms = dict[str, float]
_Table = dict[str, tuple[int, int]]
"""The size and the number of the set in each area that has one."""


class Outcome(NamedTuple):
    terms: Terms
    plan: Plan
    beaten: list[str]
    """The areas whose sets the move beats."""


class Position:
    """One decision, with all that its moves have in common worked out once."""

    def __init__(self, view: View[Dnup]) -> None:
        self.state = state = view.state
        ends, self._relative_ranks = _numbers(view)[state.options.lower_beats_higher]
        self._rivals = read_rivals(view, ends)
        self.teammates = teammates(view)
        self._friends = {s: self._rivals.pop(s) for s in self.teammates if s in self._rivals}
        self._dangers = Dangers(list(self._rivals.values()), list(ends))
        self._table = {area: (len(s), s[0].up) for area, s in state.areas.items() if s}
        self._to_beat, self._beats = state.to_beat(), state.beats
        self._own = state.hand + state.playable_cards(state.seat, shared=False)
        self._returns = state.options.beaten_set == "return"
        own = [area for area, seat in state.owners.items() if seat == state.seat]
        self._later_areas = own[own.index(state.area) + 1 :] if state.area in own else []
        self._could_win = {
            seat
            for seat in self._rivals
            if state.points[seat] + state.award(seat)
            >= (state.options_for(seat).points_to_win or inf)
        }
        self._may_flip = not view.house_rules or FLIP in view.legal
        self._still_there: dict[int, list[str]] = {}
        self._lets_add: dict[int, float] = {}

    def plan(self, hand: list[Card]) -> Plan:
        return plan(hand, self._dangers, may_flip=self._may_flip)

    def after(self, move: Move) -> Outcome:
        hand, table, beaten = self._make(move)
        left = self.plan(hand)
        if not hand:
            return Outcome({"out": 1.0}, left, beaten)
        terms: Terms = defaultdict(float)
        if move.action != "play":
            terms[move.action] = 1.0
        self._weigh_hand(terms, left)
        if move.action == "play":
            self._weigh_new_set(terms, move.cards, hand, left)
        if self._later_areas:
            self._weigh_next_move(terms, left, table)
        self._weigh_rivals(terms, left, table, beaten)
        return Outcome(terms, left, beaten)

    def _make(self, move: Move) -> tuple[list[Card], _Table, list[str]]:
        """The hand and the table after a move, and the areas that it beats."""
        state, table = self.state, self._table.copy()
        if move.action == "flip":
            return _turned(state.hand) + self._own[len(state.hand) :], table, []
        if move.action == "take":
            del table[move.area]
            return [*self._own, *_turned(state.areas[move.area])], table, []
        hand, area = without(self._own, move.cards), move.area or state.area
        size, number = len(state.areas[area]) + len(move.cards), move.cards[0].up
        beats = self._beats(number, self._to_beat.get(size, number))
        beats = beats and state.options.beaten_set != "stay"
        beaten = [other for other, shown in table.items() if shown[0] == size] if beats else []
        for other in beaten:
            del table[other]
            if self._returns and state.owners[other] == state.seat:
                hand += _turned(state.areas[other])
        table[area] = size, number
        return hand, table, beaten

    def _weigh_hand(self, terms: Terms, left: Plan) -> None:
        terms["turns"] = left.turns
        terms["sets"] = len(left.sets)
        ranks, height, largest = self._relative_ranks, 0.0, 0
        for number, cards in left.sets.items():  # The smaller a set, the more its number matters.
            size = len(cards)
            height += ranks[number] / size
            if size > largest:
                largest = size
        terms["largest_set"], terms["height"] = largest, height
        if len(left.sets) == 1:
            terms["one_set_left"] = 1.0
        elif len(left.sets) == 2:
            risks = [self._dangers.topped_at_all(len(cards), n) for n, cards in left.sets.items()]
            terms["safe_set_of_two"] = 1 - min(risks)

    def _weigh_new_set(
        self, terms: Terms, cards: tuple[Card, ...], hand: list[Card], left: Plan
    ) -> None:
        number = cards[0].up
        if number not in self._lets_add:
            chances = [rival.holds(number, 1) / rival.turns for rival in self._rivals.values()]
            self._lets_add[number] = sum(chances)
        terms["lets_rival_add"] = self._lets_add[number]
        if self._returns:
            at_all, cleanly = self._dangers.topped(len(cards), number)
            terms["could_be_beaten"] = at_all
            if not at_all:
                return
            back = self.plan(hand + _turned(cards))
            eagerly = self._dangers.topped_eagerly(len(cards), number)
            terms["turns_if_beaten_eagerly"] = eagerly * (back.turns - left.turns)
            terms["turns_if_beaten_cleanly"] = cleanly * (back.turns - left.turns)
            terms["sets_if_beaten_cleanly"] = cleanly * (len(back.sets) - len(left.sets))

    def _weigh_next_move(self, terms: Terms, left: Plan, table: _Table) -> None:
        """The seat moves again at once, so what it can shed then is certain."""
        owners, seat = self.state.owners, self.state.seat
        table = {area: shown for area, shown in table.items() if area != self._later_areas[0]}
        sizes = {size for size, _ in table.values()}
        own_sizes = {size for area, (size, _) in table.items() if owners[area] == seat}
        numbers = [shown for _, shown in table.values()]
        for number, cards in left.sets.items():
            size = len(cards)
            can_play = size not in own_sizes and self._tops(size, number, table)  # Not its own set.
            if size == 1 and number in numbers and self._can_add(number, table, seat):
                safety = 1.0
            elif can_play:
                safety = 1 - self._dangers.topped_at_all(size, number)
            else:
                continue
            terms["next_goes_out"] = len(left.sets) == 1
            if safety > terms["next_is_safe"]:
                terms["next_is_safe"] = safety
            if can_play and size in sizes:
                terms["next_beats"] = max(terms["next_beats"], size)

    def _weigh_rivals(self, terms: Terms, left: Plan, table: _Table, beaten: list[str]) -> None:
        state = self.state
        returned: dict[int, list[Card]] = {}
        for area in beaten if self._returns else ():
            returned.setdefault(state.owners[area], []).extend(state.areas[area])
        for seat, friend in self._friends.items():
            if seat in returned:
                delay = friend.delay(returned[seat])
                terms["rival_delayed"] -= delay
                terms["rival_slowed"] -= 1 / friend.turns - 1 / (friend.turns + delay)
        pace = 0.0
        for seat, rival in self._rivals.items():
            turns = rival.turns
            if seat in returned:
                delay = rival.delay(returned[seat])
                turns += delay
                slowed = 1 / rival.turns - 1 / turns
                terms["rival_delayed"] += delay
                terms["rival_slowed"] += slowed
                terms["winner_slowed"] += slowed * (seat in self._could_win)
            elif rival.last_sets:
                chance = self._chance_to_go_out(seat, table)
                terms["rival_goes_out"] += chance
                terms["rival_wins"] += chance * (seat in self._could_win)
            pace += 1 / (turns * turns * turns)
        terms["race"] = 1 / (1 + pace * left.turns * left.turns * left.turns / 2)

    def _chance_to_go_out(self, seat: int, table: _Table) -> float:
        """On a rival's next turn, when the areas from here to there have been cleared."""
        if seat not in self._still_there:
            order = self.state.seats_after(self.state.seat)
            later = order[order.index(seat) + 1 :]
            self._still_there[seat] = [a for a, by in self.state.owners.items() if by in later]
        table = {area: table[area] for area in self._still_there[seat] if area in table}
        rival, chance = self._rivals[seat], 0.0
        for number, likelihood in rival.last_sets.items():
            if self._tops(rival.size, number, table) or (
                rival.size == 1 and self._can_add(number, table, seat)
            ):
                chance += likelihood
        return chance

    def _can_add(self, number: int, table: _Table, seat: int) -> bool:
        return any(
            self.state.options.free_add or self._tops(size + 1, number, table)
            for area, (size, shown) in table.items()
            if shown == number and self.state.owners[area] != seat
        )

    def _tops(self, size: int, number: int, table: _Table) -> bool:
        for other, shown in table.values():
            if other == size and not self._beats(number, shown):
                return False
        return True


def _turned(cards: list[Card] | tuple[Card, ...]) -> list[Card]:
    return [*map(Card.turned, cards)]


@once_for_rules
def _numbers(view: View[Dnup]) -> list[tuple[dict[int, int], dict[int, float]]]:
    """For the deck's numbers, weakest first: how many ends show each, and its relative rank.

    That is given for where higher sets win, and then for where lower ones do. The ranks are spread
    evenly up to 1, since only the order of the numbers counts.
    """
    zones = [zone for zone in view.zones.values() if not zone.is_own_deck]
    ends = sorted(Counter(number for zone in zones for card in zone for number in card).items())
    return [
        (dict(order), {number: place / len(ends) for place, (number, _) in enumerate(order, 1)})
        for order in (ends, ends[::-1])
    ]
