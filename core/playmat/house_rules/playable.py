"""Zones whose cards may be used as though they were in the hand of the seat to move.

The game knows nothing of them. While it is asked about moves, their cards are lent to the hand, and
those that a move uses really go there just before it is made.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from playmat.house_rules.expressions import Scope
from playmat.kernel import Outline, Zone

T = TypeVar("T")


class Lender:
    def __init__(self, scope: Scope) -> None:
        self._ledger, self._vocabulary, self._state = scope.ledger, scope.vocabulary, scope.state
        self._is_lent = False

    def hand(self, seat: int) -> Zone[Any]:
        return self._state.kernel.zones[self._vocabulary.hand_numbers[seat]]

    def zones(self, seat: int) -> list[Zone[Any]]:
        """The seat's own come first."""
        zones = [z for z in self._state.kernel.zones if z.is_playable and z.owner in (seat, None)]
        return sorted(zones, key=lambda zone: zone.owner is None)

    def lent(self, ask: Callable[..., T], *arguments: Any) -> T:
        """The answer that the game gives while the cards are in the hand."""
        if self._is_lent:
            return ask(*arguments)
        hand = self.hand(self._state.seat)
        held, self._is_lent = hand[:], True
        hand += [card for zone in self.zones(self._state.seat) for card in zone]
        try:
            return ask(*arguments)
        finally:
            hand[:], self._is_lent = held, False

    def is_empty_handed(self) -> bool:
        """A shared zone never obliges such a seat to play."""
        seat = self._state.seat
        return not self.hand(seat) and not any(z for z in self.zones(seat) if z.owner is not None)

    def outline(self, move: Any) -> Outline:
        """A move's outline, in which each card lies where it really does."""
        state, hand = self._state, self.hand(self._state.seat)
        outline = self.lent(self._vocabulary.spec.notation.outline, state, move)
        usable = [
            (str(card), zone.name) for zone in (hand, *self.zones(state.seat)) for card in zone
        ]
        parts = list(outline.parts)
        for number, part in enumerate(parts):
            found = next((pair for pair in usable if pair[0] == part.text), None)
            if part.zone == hand.name and found:
                usable.remove(found)
                parts[number] = part._replace(zone=found[1])
        return outline._replace(parts=tuple(parts))

    def take(self, move: Any) -> None:
        """Bring the cards that a move uses into the hand."""
        seat = self._state.seat
        zones = {zone.name: zone for zone in self.zones(seat)}
        for part in self.outline(move).parts:
            if zone := zones.get(part.zone):
                zone.move(next(card for card in zone if str(card) == part.text), self.hand(seat))
                self._ledger.touch(self.hand(seat))
        if self._vocabulary.spec.terms is None:
            self._fill_empty_hands(move)

    def _fill_empty_hands(self, move: Any) -> None:
        """A game that declares no terms takes a seat whose hand is empty to have no cards left."""
        used = sum(part.kind == "card" for part in self.outline(move).parts)
        for zone in self._state.kernel.zones:
            if zone.is_playable and zone.owner is not None:
                hand = self.hand(zone.owner)
                if len(hand) <= (used if zone.owner == self._state.seat else 0):
                    self._ledger.touch(hand)
                    zone.move_all(hand)
