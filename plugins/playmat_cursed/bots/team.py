"""What one seat can expect of its partners, from the size of their hands and what they say."""

from math import sqrt
from typing import NamedTuple

from playmat import HIDDEN
from playmat_cursed.bots.hands import least_waste, sums_of, total
from playmat_cursed.bots.remarks import little_waste
from playmat_cursed.bots.table import sort_cards
from playmat_cursed.rules import Cursed


class Help(NamedTuple):
    """The chances that partners can fight one creature of a value, or two, and the waste on one."""

    one: float
    two: float
    waste: float

    def chance(self, creatures: int) -> float:
        return self.one if creatures == 1 else self.two ** (creatures - 1)


class Partner:
    """A hidden hand. Its total is taken to lie anywhere between two bounds, with even odds."""

    __slots__ = ("_least", "_most", "asked", "cheap", "items", "talks", "usual_waste")

    def __init__(self, state: Cursed, seat: int, said: dict[int, str], mean_item: float) -> None:
        hand = state.hands[seat]
        self.items, self.talks = len(hand), bool(said)
        self.usual_waste = mean_item / (self.items + 1)
        self.cheap = self.asked = 0
        hidden, least = hand.count(HIDDEN), 0
        if hidden < self.items:  # A house rule has shown some of the hand.
            known = sort_cards(hand)[0]
            least = total(known)
            for card in state.display:
                if 0 <= least_waste(sums_of(known), card.value) <= little_waste(state):
                    self.cheap |= 1 << card.value
        middle, spread = least + hidden * mean_item, sqrt(hidden) * mean_item
        most = middle + spread
        for creature, word in said.items():
            if word in ("cheap", "can"):
                least = max(least, creature)
                self.cheap |= (word == "cheap") << creature
            else:
                most = min(most, creature - 1)
                self.asked |= (word == "please") << creature
        self._least = max(least, min(middle - spread, most))
        self._most = max(self._least, most)

    def can_pay(self, due: float, creatures: int = 1) -> float:
        """How likely it is that the hand can fight so many creatures, worth this much in all."""
        if creatures > self.items:
            return 0.0
        if creatures > 1:
            due += self.usual_waste
        if due <= self._least:
            return 1.0
        return max(0.0, (self._most - due + 1) / (self._most - self._least + 1))


class Team:
    """The partners of a seat, in the order of play."""

    def __init__(self, state: Cursed, seat: int, unseen: int) -> None:
        said: dict[int, dict[int, str]] = {other: {} for other in state.seats_after(seat)}
        covered = [cover.creature for cover in state.covers]
        for speaker, word, subject in state.remarks:
            if (creature := int(subject)) not in covered:
                said[speaker][creature] = word
        del said[seat]
        mean_item = total(unseen) / (unseen.bit_count() or 1) if said else 0
        self.partners = [Partner(state, other, words, mean_item) for other, words in said.items()]
        self.items = self.cheap = self.asked = 0
        for partner in self.partners:
            self.items += partner.items
            self.cheap |= partner.cheap
            self.asked |= partner.asked
        self._little, self._highest = little_waste(state), state.options.highest_value
        self._helps: dict[tuple[int, int], Help] = {}

    def help_with(self, creature: int, helpers: int) -> Help:
        """What the next so many partners can do."""
        if (known := self._helps.get((creature, helpers))) is not None:
            return known
        none, just_one, waste = 1.0, 0.0, float(self._highest)
        for partner in self.partners[:helpers]:
            if one := partner.can_pay(creature):
                two = partner.can_pay(2 * creature, 2)
                just_one, none = just_one * (1 - one) + none * (one - two), none * (1 - one)
                is_cheap = partner.cheap >> creature & 1
                own = self._little / 2 if is_cheap else partner.usual_waste + self._little
                waste = min(waste, own)
        found = self._helps[creature, helpers] = Help(1 - none, max(0, 1 - none - just_one), waste)
        return found
