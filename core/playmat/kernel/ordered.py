"""A zone whose places matter, such as a row of face-down cards."""

from collections.abc import Iterable
from typing import Any, NoReturn

from playmat.kernel.memory import bits
from playmat.kernel.zones import C, Zone


class OrderedZone(Zone[C]):
    """Everyone sees which place a card leaves or enters, so seats remember cards by place.

    Its memory lists places instead of cards, and is all public.
    """

    __slots__ = ()
    is_ordered = True

    def move(self, card: C, to: Zone[C]) -> None:
        self.move_at(self.index(card), to)

    def move_all(self, to: Zone[C], *, turned: bool = False) -> None:
        if turned:
            self.turn_over()
        for _ in range(len(self)):
            self.move_at(0, to)

    def turn_over(self) -> None:
        places, self._memory = self._memory, ()
        super().turn_over()
        self._memory = places

    def show(self, card: C, seats: Iterable[int]) -> None:
        self.show_at(self.index(card), seats)

    def show_at(self, place: int, seats: Iterable[int]) -> None:
        place = range(len(self))[place]
        if lookers := bits(seats) & ~self._watchers:
            self._remember(place, place + 1, lookers)

    def sort(self, **_: Any) -> NoReturn:
        raise TypeError(f"zone {self.name} is ordered, so its cards move only by move_at")

    def reverse(self) -> NoReturn:
        self.sort()

    def _take(self, place: int, to: Zone[C]) -> tuple[C, int]:
        card = self.pop(place)
        if not self._memory:
            return card, self._watchers
        place %= len(self) + 1
        known = dict(self._memory)
        knowers = self._watchers | known.pop(place, 0)
        self._memory = tuple([(other - (other > place), by) for other, by in known.items()])
        return card, knowers

    def _remember(self, start: int, stop: int, seats: int) -> None:
        known = dict(self._memory)
        for place in range(start, stop):
            known[place] = known.get(place, 0) | seats
        self._memory = tuple(known.items())

    def _remember_pile(self, source: Zone[C]) -> None:
        if losing_sight := source._watchers & ~self._watchers:
            self._remember(len(self), len(self) + len(source), losing_sight)

    def _sink_top(self, place: int) -> None:
        places = list(range(len(self)))
        places.insert(place, places.pop())
        super()._sink_top(place)
        self._memory = tuple([(places.index(old), by) for old, by in self._memory])

    def _show_remembered(self, real: Zone[C], bit: int) -> None:
        for place, seats in real._memory:
            if seats & bit:
                self[place] = real[place]
