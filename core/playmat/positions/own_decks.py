"""A position that names only a variant's own decks, such as roles, stacks them in a usual deal."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from playmat.kernel import Setup, Shuffler, StackedDeck
from playmat.positions.text import impossible


def own_stacks(
    setup: Setup, seed: int, wanted: Mapping[str, Sequence[Any]]
) -> dict[int, StackedDeck]:
    """By the number of the shuffle, the stacks that deal each zone the cards ``wanted``."""
    tracer = _Tracer(seed)
    state, decks = setup.deal(cast(Shuffler, tracer)), tracer.decks.items()
    origins = {id(card): (number, at) for number, deck in decks for at, card in enumerate(deck)}
    stacks = {number: ["?"] * len(deck) for number, deck in decks}
    for zone in [zone for zone in state.kernel.zones if zone.name in wanted]:
        if len(wanted[zone.name]) != len(zone):
            raise impossible(f"{zone.name} is dealt {len(zone)}, not {len(wanted[zone.name])}")
        for dealt, card in zip(zone, wanted[zone.name], strict=True):
            number, place = origins[id(dealt)]
            stacks[number][place] = str(card)
    return {number: StackedDeck(tuple(cards), own=True) for number, cards in stacks.items()}


class _Tracer:
    """A shuffler that makes each card of those decks an object of its own, so it can be found."""

    def __init__(self, seed: int) -> None:
        self._shuffler = Shuffler(seed)
        self.roll = self._shuffler.roll
        self.decks: dict[int, list[Any]] = {}

    def arrange(self, cards: list[Any], number: int) -> list[Any]:
        order = self._shuffler.arrange(cards, number)
        if number < 0:
            order = self.decks[number] = [type("Card", (type(c),), {})(c) for c in order]
        return order
