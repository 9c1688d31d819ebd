"""What one seat can expect of its partners, from the size of their hands and what they say."""

from math import sqrt
from typing import NamedTuple

from playmat_cursed.bots.hands import Hand
from playmat_cursed.bots.remarks import little_waste, unseen_items
from playmat_cursed.rules import Cursed

Creatures = tuple[int, ...]


class Defence(NamedTuple):
    """The chance that an attack is not repelled, and the waste if it is."""

    risk: float
    waste: float


HOPELESS = Defence(1.0, 0.0)


class Partner:
    """A hidden hand. Its total is taken to lie anywhere between two bounds, with even odds."""

    def __init__(self, state: Cursed, seat: int, mean_item: float) -> None:
        self.items = len(state.hands[seat])
        self.said = {int(r.subject): r.word for r in state.remarks if r.seat == seat}
        self._little = little_waste(state)
        self._usual_waste = mean_item / (self.items + 1)

        middle, spread = self.items * mean_item, sqrt(self.items) * mean_item
        least, most = 0.0, middle + spread
        for creature, word in self.said.items():
            if word == "cannot":
                most = min(most, creature - 1)
            elif word != "please":
                least = max(least, creature)
        self._least = max(least, min(middle - spread, most))
        self._most = max(self._least, most)

    def chance(self, creature: int, others: Creatures) -> float:
        """How likely it is that the hand can fight a creature as well as these others."""
        if len(others) >= self.items or self.said.get(creature) == "please":
            return 0.0
        due = creature + sum(others) + self._usual_waste if others else creature
        return max(0.0, min(1.0, (self._most - due + 1) / (self._most - self._least + 1)))

    def waste(self, creature: int, others: Creatures) -> float:
        """The expected waste. A remark on a neighbour stands in for one on the creature."""
        said = self.said
        word = said.get(creature) or said.get(creature + 1) or said.get(creature - 1)
        if word == "cheap":
            return (self._usual_waste if others else self._little) / 2
        return self._usual_waste + (self._little if word == "can" else 0)


class Team:
    """The partners of the seat to move, in the order of play."""

    def __init__(self, state: Cursed) -> None:
        seats = state.seats_after(state.seat)[:-1]
        unseen = unseen_items(state, state.seat) if seats else []
        mean_item = sum(unseen) / max(len(unseen), 1)
        self.partners = [Partner(state, seat, mean_item) for seat in seats]
        self._seal = state.options.highest_value  # In waste, when choosing between defences.
        self._help: dict[tuple[Creatures, int], Defence] = {}

    def says(self, word: str, creature: int) -> bool:
        return any(partner.said.get(creature) == word for partner in self.partners)

    def defence(
        self, hand: Hand, attackers: Creatures, helpers: int, *, passing: bool = False
    ) -> Defence:
        """The best way to share attackers between a hand and the next ``helpers`` partners.

        A seat that is ``passing`` gets to decide again only if a partner covers an attacker.
        """
        best, lowest_cost = HOPELESS, float("inf")
        for mine, theirs in _splits(attackers) if helpers else [(attackers, ())]:
            if (passing and not theirs) or (own_waste := hand.waste_on(mine)) is None:
                continue
            if (theirs, helpers) not in self._help:
                self._help[theirs, helpers] = self._help_with(theirs, helpers)
            risk, waste = self._help[theirs, helpers]
            cost = own_waste + waste + self._seal * risk
            if risk < 1 and cost < lowest_cost:
                best, lowest_cost = Defence(risk, own_waste + waste), cost
        return best

    def _help_with(self, attackers: Creatures, helpers: int) -> Defence:
        """Each attacker, from the highest down, goes to the partner best placed to fight it."""
        taken: dict[Partner, Creatures] = dict.fromkeys(self.partners[:helpers], ())
        repelled, wasted = 1.0, 0.0
        for creature in reversed(attackers):
            nobody_can, offers = 1.0, []
            for partner, others in taken.items():
                if chance := partner.chance(creature, others):
                    nobody_can *= 1 - chance
                    waste = partner.waste(creature, others)
                    offers.append((waste + self._seal * (1 - chance), waste, partner))
            if not offers:
                return HOPELESS
            _, waste, partner = min(offers, key=lambda offer: offer[0])
            taken[partner] += (creature,)
            repelled *= 1 - nobody_can
            wasted += waste
        return Defence(1 - repelled, wasted)


def _splits(attackers: Creatures) -> list[tuple[Creatures, Creatures]]:
    """Splits in which one side takes one attacker at most. For up to three, that is every split."""
    splits = [(attackers, ()), ((), attackers)]
    for position, value in enumerate(attackers):
        rest = attackers[:position] + attackers[position + 1 :]
        splits += [(rest, (value,)), ((value,), rest)]
    return list(dict.fromkeys(splits))
