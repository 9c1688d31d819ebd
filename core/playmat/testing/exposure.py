"""Checks that a view plainly holds nothing that it should not."""

import gc
from types import FunctionType, ModuleType
from typing import Any

from playmat.kernel import HIDDEN, Game, View, setup_of, state_of
from playmat.testing.game_under_test import FaultError

_PLAIN = (type(None), int, float, str, bytes, type, ModuleType)


def check_kept_zones(game: Game) -> None:
    """No seat knows a card of a zone that is ``never_known_to`` it, unless a house rule says so."""
    if setup_of(game).house_rules:
        return
    for zone in state_of(game).kernel.zones:
        for seat in sorted(zone.kept_from) if zone else ():
            if known := [card for card in game.view(seat).zones[zone.name] if card is not HIDDEN]:
                raise FaultError(
                    f"seat {seat} must never know the cards of {zone.name}, but knows {known[0]}; "
                    "it sees that zone, was shown the card, or watched it go there"
                )


def check_nothing_shared(game: Game, view: View[Any]) -> None:
    """No attribute of a view leads, by any chain of references, to the real game or its zones."""
    real = state_of(game)
    secrets = {id(zone): f"the real {zone.name}" for zone in real.kernel.zones}
    secrets[id(real)] = "the real game"
    visited = {id(view.state), id(real.options), *map(id, real.kernel.cards)}
    attributes = vars(view.state)
    paths = [(f"self.{name}", value) for name, value in attributes.items()]
    paths += [("a slot", part) for part in gc.get_referents(view.state) if part is not attributes]
    for name, value in paths:
        pending = [value]
        while pending:
            if id(thing := pending.pop()) in secrets:
                raise FaultError(
                    f"in seat {view.you}'s view, {name} leads to {secrets[id(thing)]}; "
                    "keep zones in plain objects and containers, which can be copied"
                )
            if id(thing) not in visited and not isinstance(thing, _PLAIN):
                visited.add(id(thing))
                pending += _parts(thing)


def _parts(thing: object) -> list[Any]:
    if isinstance(thing, FunctionType):  # Its globals lead to the whole program.
        return [thing.__closure__, thing.__defaults__, thing.__kwdefaults__]
    return gc.get_referents(thing)
