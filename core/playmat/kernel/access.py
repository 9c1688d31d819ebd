"""The private parts of games, states and zones, for Playmat's other packages.

They are functions because a method would be public, and could clash with a plugin's own names.
"""

from collections.abc import Callable, Hashable
from typing import Any

from playmat.kernel.chance import Shuffler
from playmat.kernel.choices import Choices
from playmat.kernel.events import Journal
from playmat.kernel.ordered import OrderedZone
from playmat.kernel.rules import Rules, RulesT
from playmat.kernel.zones import Zone


def copy_state(state: RulesT, viewer: int | None = None) -> RulesT:
    return state._copy(viewer)


def zones_of(state: Rules[Any, Any]) -> list[Zone[Any]]:
    return state._zones


def cards_of(state: Rules[Any, Any]) -> tuple[Any, ...]:
    """Every card of the game, in the order declared. Dice are not among them."""
    return state._cards


def dice_of(state: Rules[Any, Any]) -> int:
    """How many dice the game began with."""
    return sum(zone._declared.dice for zone in state._zones)


def outcomes_of(state: Rules[Any, Any]) -> tuple[Any, ...]:
    """All that a stacked deck may name: every card, and each face once for each die."""
    dice = [zone._declared for zone in state._zones]
    return (*state._cards, *[face for zone in dice for face in zone.faces * zone.dice])


def choices_of(state: Rules[Any, Any]) -> Choices | None:
    """Who is ``waiting`` and what choices are ``made``, while seats choose together."""
    return state._held_choices


def shuffles_made(state: Rules[Any, Any]) -> int:
    return state._shuffles


def set_shuffler(state: Rules[Any, Any], shuffler: Shuffler) -> None:
    state._shuffler = shuffler


def start_journal(state: Rules[Any, Any]) -> Journal:
    """Collect the events and shuffles from here on."""
    state._journal = Journal()
    return state._journal


def journal_of(state: Rules[Any, Any]) -> Journal | None:
    return state._journal


def holds_of(zone: Zone[Any]) -> Callable[[Any], bool] | None:
    return zone._declared.holds


def deck_of(zone: Zone[Any]) -> Hashable:
    return zone._declared.deck


def faces_of(zone: Zone[Any]) -> tuple[Any, ...]:
    """The faces of one of its dice. A zone of cards has none."""
    return zone._declared.faces


def kept_from(zone: Zone[Any]) -> frozenset[int]:
    """The seats that, by the game's own word, never know its cards."""
    return zone._declared.kept_from


def is_ordered(zone: Zone[Any]) -> bool:
    return isinstance(zone, OrderedZone)


def sees(seat: int, zone: Zone[Any]) -> bool:
    return bool(zone._watchers >> seat & 1)


def is_face_down(zone: Zone[Any]) -> bool:
    return not zone._watchers


def is_private(zone: Zone[Any]) -> bool:
    """Whether its owner sees it, and nobody else."""
    return zone.owner is not None and zone._watchers == 1 << zone.owner


def is_remembered(zone: Zone[Any]) -> bool:
    """Whether a seat that cannot see it knows one of its cards."""
    return bool(zone._memory)
