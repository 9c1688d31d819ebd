"""What a hand of items can pay for."""

from collections.abc import Iterable, Iterator
from itertools import islice

from playmat_cursed.moves import Fight

_EXTRA_WASTE = 6  # A way to pay that wastes this much more than the best is still considered.
_MOST_WAYS = 6


class Hand:
    """Item values, and every total that some of them add up to: bit n of ``sums`` stands for n."""

    __slots__ = ("_sums_of_lowest", "items", "sums", "total")

    def __init__(self, items: Iterable[int]) -> None:
        self.items = sorted(items)
        self.total = sum(self.items)
        sums = 1
        self._sums_of_lowest = [sums]
        for value in self.items:
            sums |= sums << value
            self._sums_of_lowest.append(sums)
        self.sums = sums

    def without(self, spent: tuple[int, ...]) -> "Hand":
        return Hand([value for value in self.items if value not in spent])

    def waste_on(self, creatures: tuple[int, ...]) -> int | None:
        """The least waste in fighting them all; None if the hand cannot.

        For several creatures it is a hopeful guess, as it does not share the items out.
        """
        due = sum(creatures)
        if due > self.total or len(creatures) > len(self.items):
            return None
        apart = sum([least_waste(self.sums, value) for value in creatures])
        return max(apart, least_waste(self.sums, due))

    def fits(self, creatures: int, waste: int) -> int:
        """How many creatures, given as bits, the hand could fight with no more than this waste."""
        within = 0
        for surplus in range(waste + 1):
            within |= self.sums >> surplus
        return (within & creatures).bit_count()

    def good_fights(self, creature: int) -> Iterator[Fight]:
        """A few fights with no item to spare: the least waste first, and then the largest items."""
        if creature > self.total:
            return iter(())
        least = least_waste(self.sums, creature)
        fights = (
            Fight(creature, items)
            for waste in range(least, least + _EXTRA_WASTE + 1)
            if self.sums >> (creature + waste) & 1
            for items in self._adding_up_to(creature + waste, len(self.items))
            if items[0] > waste
        )
        return islice(fights, _MOST_WAYS)

    def _adding_up_to(self, due: int, lowest: int) -> Iterator[tuple[int, ...]]:
        """Choices among a given number of the lowest items. The sums rule out every dead end."""
        for position in reversed(range(lowest)):
            value = self.items[position]
            if value == due:
                yield (value,)
            elif value < due and self._sums_of_lowest[position] >> (due - value) & 1:
                for rest in self._adding_up_to(due - value, position):
                    yield (*rest, value)


def least_waste(sums: int, due: int) -> int:
    """How far above ``due`` the nearest of the sums lies; -1 if none reaches it."""
    enough = sums >> due
    return (enough & -enough).bit_length() - 1
