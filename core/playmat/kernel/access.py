"""The private parts of games, states and zones, for Playmat's other packages.

They are functions because a method would be public, and could clash with a plugin's own names.
"""

from collections.abc import Callable
from typing import Any

from playmat.kernel.chance import Shuffler
from playmat.kernel.events import Journal
from playmat.kernel.rules import Rules, RulesT
from playmat.kernel.zones import Zone


def copy_state(state: RulesT, viewer: int | None = None) -> RulesT:
    return state._copy(viewer)


def zones_of(state: Rules[Any, Any]) -> list[Zone[Any]]:
    return state._zones


def cards_of(state: Rules[Any, Any]) -> tuple[Any, ...]:
    """Every card of the game, in the order declared."""
    return state._cards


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
