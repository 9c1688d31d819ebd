"""Features for games in which rows of cards climb or fall, so that a move passes cards by."""

from bisect import bisect_left, bisect_right
from math import asinh
from typing import Any, NamedTuple

from playmat.bots.trained.network import Features

_MOST_ROWS = 4
_NEARBY = range(1, 13)


class Step(NamedTuple):
    """A value at the deal, before a move, and after it."""

    first: Any
    old: Any
    new: Any


class Rows:
    """``own`` and ``unseen`` are cards' values, sorted. A span is all that one row has covered."""

    def __init__(self, own: list[int], unseen: list[int], spans: list[list[int]]) -> None:
        self._own, self._unseen = own, unseen
        self._groups: list[list[int]] = []
        """The values still to come that no row has passed, then those that one has, and so on."""
        if spans:
            starts, ends = map(sorted, zip(*spans, strict=True))
            self._groups = [[] for _ in range(_MOST_ROWS + 1)]
            for value in sorted(own + unseen):
                rows = bisect_left(starts, value) - bisect_right(ends, value)
                self._groups[min(rows, _MOST_ROWS)].append(value)

    def position(self) -> Features:
        sizes = list(map(len, self._groups))
        return {"the cards that rows have passed": (*sizes, *map(asinh, sizes))} if sizes else {}

    def step(self, step: Step) -> Features:
        """Where a card's value replaces another: what it passes, and what lies near it."""
        first, old, new = step
        way = 1 if (old > first if type(first) is int and first != old else new >= old) else -1
        low, high = sorted((old, new))

        def between(values: list[int]) -> int:
            return bisect_left(values, high) - bisect_right(values, low) if low < high else 0

        unseen, passed = self._unseen, between(self._unseen)
        beyond = len(unseen) - bisect_right(unseen, new) if way > 0 else bisect_left(unseen, new)
        offsets = [(value - new) * way for value in self._own]
        ahead = min([offset for offset in offsets if offset > 0], default=0)
        action = "passing cards" if (new - old) * way >= 0 else "going back"
        row: Features = {
            action: (1, asinh(high - low), passed, asinh(passed), between(self._own)),
            f"the room after {action}": (beyond, asinh(beyond), ahead and 1 / ahead, not ahead),
        }
        if groups := self._groups:
            row[f"{action} where other rows have been"] = tuple(map(between, groups))
            row["being rid of a card that rows have passed"] = tuple([new in g for g in groups])
        for offset in offsets:
            if -offset in _NEARBY:
                row[f"holding the card {-offset} back from it"] = (1,)
        return row
