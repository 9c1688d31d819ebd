"""What the expert measures in a position: the terms that weights.json names.

Card values count as fractions of the highest value, so that the weights suit any deck.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import sqrt

from playmat import HIDDEN
from playmat_cursed.bots.hands import lowest, rough_price, total, up_to, values_of, ways
from playmat_cursed.bots.table import highest_item, sort_cards
from playmat_cursed.bots.team import Team
from playmat_cursed.moves import is_item
from playmat_cursed.rules import Cursed

# In the order of Position.terms. "Spare" is what the team's items have over the creatures left.
TERMS = (
    "base", "alone", "solo", "talk", "large_groups", "partial_defence", "voluntary_seal", "narrow",
    "no_seal", "peril", "seals",
    "early", "late", "mean_creature", "dense", "items_to_come",
    "spare_value", "spare_at_the_end", "spare_items", "spare_low", "spare_high", "spare_top",
    "no_exact_item", "no_close_item",
    "display_value", "safe_value", "safe", "full", "room_for_one", "room_for_two", "room_for_three",
    "lone_risk", "lone_waste",
    "threats", "threat_value", "threat_risk", "threat_waste", "threats_not_offered",
    "items", "strength", "exact_fits", "close_fits", "fits_on_display",
    "partners_items", "next_items", "offered", "offered_by_next",
    "attack", "left_to_partners", "partners_waste", "risk",
    "wasteful", "lavish", "talking", "silent", "neighbours", "fight",
)  # fmt: skip

# Beside a creature that it has seen coming, the others count for less. The network has never met a
# sure attack, so that counts only as a likely one.
_SEEN, _NOT_NEXT = 0.25, 0.3


@dataclass(slots=True)
class Outlook:
    """The table that a plan is expected to leave."""

    to_come: int
    display: int
    hand: int
    unseen: int
    """The items in the pool and with partners."""
    seals: int
    partners_items: int
    spare: float
    left_to_partners: int = 0
    partners_waste: float = 0
    risk: float = 0
    fight: bool = False


class Position:
    """What one seat knows. ``in_play`` has the items and the creatures that the game has."""

    def __init__(self, state: Cursed, seat: int, in_play: tuple[int, int] = (-1, -1)) -> None:
        self.state, self.seat, self.in_play = state, seat, in_play
        options = state.options
        self.highest = options.highest_value
        self.item_cost = self.highest // 6
        """What one more item in a fight is usually worth, as waste."""
        self._spent, self._beaten = sort_cards(state.discard)
        self.hand = sort_cards(state.hands[seat] + state.playable_cards(seat))[0]
        self.aside = sort_cards(state.aside[seat])[0] if state.covers else 0
        self.display = sort_cards(state.display)[1]
        self.to_come = up_to(self.highest) & ~self._beaten & ~self.display if state.pool else 0
        self.unseen = up_to(highest_item(state)) & ~(self._spent | self.hand | self.aside)
        self.unseen, self.to_come = self.unseen & in_play[0], self.to_come & in_play[1]
        self.spare = total(self.hand | self.unseen) - total(self.to_come | self.display)
        """The value of the team's items, less that of the creatures not yet beaten."""
        self.room = options.display_limit - 1 - len(state.display)
        """How many more creatures the display takes without a lone attack."""
        self.next_creature = _next_creature(state) if state.pool.is_ordered else None
        self.is_attack = bool(state.attackers)
        self.if_broken: float | None = None
        """The chance of winning if the attack gets through, once it has been worked out."""
        self.ways: Callable[[int, int], tuple[int, ...]] = ways
        """The items worth spending on a creature, from a hand."""

    @cached_property
    def team(self) -> Team:
        return Team(self.state, self.seat, self.unseen)

    @cached_property
    def habits(self) -> tuple[float, float, float, float]:
        """How the team plays: the waste and the items in its fights so far, and who is talking."""
        state, partners = self.state, self.team.partners
        fights = self._beaten.bit_count()
        waste = (total(self._spent) - total(self._beaten)) * 10 / self.highest / (fights + 4)
        items = (self._spent.bit_count() - fights) * 3 / (fights + 4)
        talking = silent = 0.0
        for partner in partners:
            if partner.talks:
                talking += 1
            elif state.may_talk and partner.items:  # An expert might well have spoken by now.
                is_asked = state.phase == "group-attack"
                silent += 1 if is_asked else min(1, partner.items * len(state.display) / 20)
        count = len(partners) or 1
        return _soft(waste), _soft(items), talking / count, silent / count

    def helpers(self, *, after_a_fight: bool = False) -> int:
        """How many partners may still take on what the seat leaves. After a fight, all may."""
        if self.state.phase == "lone-attack":
            return 0
        return len(self.team.partners) - (0 if after_a_fight else self.state.passes)

    def terms(self, outlook: Outlook) -> tuple[float, ...]:
        """The amount of each of ``TERMS``, scaled to be about 1."""
        come, display, hand = outlook.to_come, outlook.display, outlook.hand
        high, seals, team = self.highest, outlook.seals, self.team
        options, players, partners = self.state.options, self.state.players, team.partners
        limit = options.display_limit
        creatures, items = come | display, hand | outlook.unseen
        near = hand | hand >> 1 | hand >> 2 | hand >> 3
        left, room = come.bit_count(), limit - 1 - display.bit_count()
        share, crowded = 3 / (left + 2), left > room
        threats, value, risk, waste, not_offered, threatened = self._dangers(outlook)
        safe = display & ~threatened
        full = max(1 - threats / left, 0.0) if room <= 0 else 0.0
        lone_risk, lone_waste = self._lone_attack(outlook) if full and display else (0, 0)
        quarter = high // 4
        low, half, top = (2 << quarter) - 1, 2 * quarter + 1, 3 * quarter + 1
        return (
            1.0, 1 / players, players == 1, players > 1 and self.state.may_talk,
            options.group_size > 2, options.partial_defence, options.voluntary_seal,
            6 / max(limit, 3),
            seals == 0, 2 / (seals + 1), min(seals, 9) / 3,
            left / 20, 4 / (left + 4), total(come) / high / (left + 1) * 2,
            (come & come >> 1).bit_count() / (left + 1) * 2,
            _soft((outlook.unseen.bit_count() - outlook.partners_items - left) / 4),
            _soft(outlook.spare / high / 2),
            _soft((outlook.spare + _most_left_standing(creatures, limit)) / high / 2),
            _soft((items.bit_count() - creatures.bit_count()) / 3),
            _soft(((items & low).bit_count() - (creatures & low).bit_count()) / 3),
            _soft(((items >> half).bit_count() - (creatures >> half).bit_count()) / 3),
            _soft(((items >> top).bit_count() - (creatures >> top).bit_count()) / 3),
            (creatures & ~items).bit_count() / 5,
            (creatures & ~(items | items >> 1 | items >> 2)).bit_count() / 3,
            _soft(total(display) / high / 2), _soft(total(safe) / high),
            _soft(safe.bit_count() / 2),
            full, crowded and room <= 1, crowded and room <= 2, crowded and room <= 3,
            full * lone_risk, full * lone_waste / high * 4,
            threats * share, value * share / high, risk * share, waste * share / high * 3,
            not_offered * share,
            sqrt(hand.bit_count()) / 2, sqrt(total(hand) / high), (hand & come).bit_count() * share,
            (near & come).bit_count() * share / 2, _soft((near & display).bit_count() / 2),
            sqrt(outlook.partners_items) / 2, sqrt(partners[0].items) / 2 if partners else 0,
            _soft((team.cheap & display).bit_count() / 2),
            bool(partners and partners[0].cheap & display),
            self.is_attack, min(outlook.left_to_partners, 3), outlook.partners_waste / high * 4,
            outlook.risk,
            *self.habits, (creatures & creatures >> 1).bit_count() / 15, outlook.fight,
        )  # fmt: skip

    def threats(self, to_come: int, display: int) -> list[tuple[int, int]]:
        """Each creature that would set off a group attack, and its group."""
        found, least = [], self.state.options.group_size
        for value in values_of(to_come & (display << 1 | display >> 1)):
            group, before = 1 << value, 0
            while group != before:
                group, before = group | (group << 1 | group >> 1) & display, group
            if group.bit_count() >= least:
                found.append((value, group))
        return found

    def _dangers(self, outlook: Outlook) -> tuple[float, float, float, float, float, int]:
        """Totals over the group attacks that the next creature could set off."""
        team, high, item_cost = self.team, self.highest, self.item_cost
        threats, helpers = self.threats(outlook.to_come, outlook.display), len(team.partners)
        count = value = not_offered = risks = wastes = 0.0
        threatened, odds = 0, 1.0
        for newcomer, group in threats:
            if self.next_creature is not None:
                is_next = newcomer == self.next_creature
                odds = _SEEN * outlook.to_come.bit_count() if is_next else _NOT_NEXT
            left, first = group.bit_count(), lowest(group)
            count += odds
            value += odds * (left * first + left * (left - 1) // 2)
            not_offered += odds * (not group & team.cheap)
            threatened |= group
            highest = (group ^ 1 << newcomer).bit_length() - 1
            offer = team.help_with(highest, helpers)
            hand, paid, risk, waste, least = outlook.hand, 0, 1.0, 0.0, 1e9
            while True:  # The hand takes one attacker after another, and partners the rest.
                if chance := offer.chance(left) if left else 1:
                    cost = paid + left * offer.waste
                    if (in_all := cost + (1 - chance) * high) < least:
                        least, risk, waste = in_all, 1 - chance, cost * chance
                if not left or not hand:
                    break
                left -= 1
                price, hand = rough_price(hand, first + left, item_cost)
                if price < 0:
                    break
                paid += price
            risks += odds * risk
            wastes += odds * waste
        return count, value, risks, wastes, not_offered, threatened

    def _lone_attack(self, outlook: Outlook) -> tuple[float, float]:
        """The risk and the expected waste, if the highest creature attacks the next seat."""
        attacker = outlook.display.bit_length() - 1
        if self.team.partners:
            offer = self.team.help_with(attacker, 1)
            return 1 - offer.one, offer.one * offer.waste
        price = rough_price(outlook.hand, attacker, self.item_cost)[0]
        return (1, 0) if price < 0 else (0, price)


def _next_creature(state: Cursed) -> int | None:
    """What the seat has seen to come before its next turn: 0 for no creature, None if unknown."""
    for card in state.pool[: -state.players - 1 : -1]:
        if card is HIDDEN or not is_item(card):
            return None if card is HIDDEN else card.value
    return 0


@lru_cache(maxsize=256)
def _most_left_standing(creatures: int, limit: int) -> int:
    """The value of the highest creatures that could stand on display together, never paid for."""
    value = 0
    for _ in range(limit - 1):
        if not creatures:
            break
        top = creatures.bit_length() - 1
        value += top
        creatures &= ((1 << top) - 1) >> 1
    return value


@lru_cache(maxsize=4096)
def _soft(amount: float) -> float:
    """Nearly the same for small amounts, and never past 3, so that no variant is far out."""
    return amount / sqrt(1 + amount * amount / 9)
