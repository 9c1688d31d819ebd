"""Copying a game's zones and attributes, with no code from the game."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from enum import Enum
from functools import lru_cache
from re import Pattern
from types import BuiltinFunctionType, CellType, FunctionType, MethodType, ModuleType
from typing import Any, TypeVar

from playmat.kernel.cards import HIDDEN, NamedCard
from playmat.kernel.chance import Shuffler
from playmat.kernel.choices import seen_by
from playmat.kernel.options import Options
from playmat.kernel.parts import KernelParts
from playmat.kernel.references import constants, leads_to, reachable
from playmat.kernel.result import Result
from playmat.kernel.values import SCALARS
from playmat.kernel.zones import Zone

IMMUTABLE = SCALARS | {bytes, range, object, type(HIDDEN), NamedCard, Result}
_SHARED = (Enum, type, ModuleType, Pattern, Options)
_CachedFunction = type(lru_cache(abs))

_ORIGINAL, _KEPT = 0, 1
"""Keys of ``copies`` that are no ``id``: the state being copied, and what must be kept alive."""

_NO_SEED = Shuffler(0)

Zones = list[Zone[Any]]
StateT = TypeVar("StateT")


def copy_state(original: StateT, viewer: int | None = None) -> StateT:
    """An independent copy of a ``Rules``. For a ``viewer``, it has no hidden card and no seed."""
    state: Any = original
    clone: Any = object.__new__(type(state))
    clone.options = state.options
    clone.players = state.players
    clone.rules_version = state.rules_version
    clone.turn = state.turn
    clone.active = state.active
    clone.seat = state.seat
    clone.result = state.result
    clone.remarks = state.remarks
    old = state.kernel
    new = clone.kernel = object.__new__(KernelParts)
    new.zones = copy_zones(old.zones, viewer)
    new.cards = old.cards
    new.has_several_decks = old.has_several_decks
    new.choices = old.choices and (old.choices if viewer is None else seen_by(old.choices, viewer))
    new.shuffler = old.shuffler if viewer is None else _NO_SEED
    new.shuffles = old.shuffles
    new.own_shuffles = old.own_shuffles
    new.journal = None
    new.order = old.order
    new.referee = old.referee and old.referee.copy(clone)
    new.after_round = old.after_round
    copy_attributes(state, clone)
    return clone  # type: ignore[no-any-return]


def copy_zones(zones: Sequence[Zone[Any]], viewer: int | None) -> Zones:
    """Copy zones. For a ``viewer``, cards that it neither sees nor remembers become ``HIDDEN``."""
    bit = 0 if viewer is None else 1 << viewer
    copies = []
    for zone in zones:
        clone = type(zone)()
        clone._declared = zone._declared
        clone._watchers = zone._watchers
        clone._memory = zone._memory
        copies.append(clone)
        if not zone:
            continue
        if viewer is None or zone._watchers & bit:
            clone += zone
        else:
            clone.append(HIDDEN)
            clone *= len(zone)
            if zone._memory:
                clone._show_remembered(zone, bit)
    return copies


def copy_attributes(state: Any, clone: Any) -> None:
    """Give the ``clone`` of a state, which has its zones, copies of the game's own attributes.

    Bots spend much of their time here, so zones and dicts are spelled out from ``copy_value``.
    """
    clone.__dict__ = attributes = state.__dict__.copy()
    zones, copies = clone.kernel.zones, {_ORIGINAL: state}
    for name, value in attributes.items():
        kind = type(value)
        if kind is int or kind is bool or kind is str:
            continue
        if kind is dict and (address := id(value)) not in copies:
            attributes[name] = copies[address] = copied = value.copy()
            for key in value:
                if type(key) is not int and type(key) is not str:
                    _copy_entries(value, copied, clone, copies)
                    break
                item = value[key]
                if type(item) is Zone:
                    copied[key] = zones[item._declared.number]
                elif type(item) is not int and type(item) not in IMMUTABLE:
                    copied[key] = copy_value(item, clone, copies)
        elif kind is Zone:
            attributes[name] = zones[value._declared.number]
        elif kind in IMMUTABLE:
            continue
        elif kind is not tuple or (value and not IMMUTABLE.issuperset(map(type, value))):
            attributes[name] = copy_value(value, clone, copies)
    for name in state._game_slots:
        if hasattr(state, name):
            setattr(clone, name, copy_value(getattr(state, name), clone, copies))


def copy_value(value: Any, clone: Any, copies: dict[int, Any]) -> Any:
    """A value for the ``clone`` of a state, which leads to its zones and not the original's.

    ``copies`` holds by ``id`` all that has been copied so far, so that what was one thing stays so.
    """
    kind = type(value)
    if kind in IMMUTABLE:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if isinstance(value, Zone):
        return clone.kernel.zones[value._declared.number]
    if kind is dict:
        copies[id(value)] = {}
        return _copy_entries(value, copies[id(value)], clone, copies)
    if kind is list or kind is set:
        items: Any = kind()
        copies[id(value)] = items
        add = items.extend if kind is list else items.update
        add([copy_value(item, clone, copies) for item in value])
        return items
    if kind is frozenset or (isinstance(value, tuple) and not hasattr(value, "__dict__")):
        if IMMUTABLE.issuperset(map(type, value)):
            return value
        items = [copy_value(item, clone, copies) for item in value]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return frozenset(items) if kind is frozenset else tuple.__new__(kind, items)
    return _copy_object(value, clone, copies)


def _copy_entries(value: Any, into: Any, clone: Any, copies: dict[int, Any]) -> Any:
    into.clear()
    for key, item in value.items():
        into[copy_value(key, clone, copies)] = copy_value(item, clone, copies)
    return into


def _copy_object(value: Any, clone: Any, copies: dict[int, Any]) -> Any:
    """As ``deepcopy``, which would leave methods and closures tied to the original state."""

    def copied(part: Any) -> Any:
        return copy_value(part, clone, copies)

    original = copies[_ORIGINAL]
    if value is original:
        return clone
    copies.setdefault(_KEPT, []).append(value)  # So that its id is not used again.
    if isinstance(value, _SHARED) or any(value is card for card in clone.kernel.cards):
        return value
    kinds: tuple[Any, Any] = type(clone), type(value)
    if id(value) in constants(*kinds) and not leads_to(original, value):
        return value
    if isinstance(value, MethodType):
        return MethodType(value.__func__, copied(value.__self__))
    if isinstance(value, BuiltinFunctionType):
        owner = copied(value.__self__)
        return value if owner is value.__self__ else getattr(owner, value.__name__)
    if isinstance(value, FunctionType):
        return _copy_function(value, clone, copies)
    if type(value) is _CachedFunction:
        return _copy_cached(value, clone, copies)
    if hasattr(value, "__deepcopy__") and not _holds_closures(value, clone, copies):
        return _copy_by_its_own_method(value, clone, copies)
    try:
        recipe = value.__reduce_ex__(4)
    except TypeError as error:
        raise _refusal(value, clone, "which cannot be copied") from error
    if isinstance(recipe, str):
        return value
    make, arguments, state, items, pairs = (recipe + (None,) * 3)[:5]
    copies[_KEPT].append(recipe)
    new = copies[id(value)] = make(*map(copied, arguments))
    if state is not None and hasattr(new, "__setstate__"):
        new.__setstate__(copied(state))
    elif state is not None:
        for attributes in state if isinstance(state, tuple) else [state]:
            for name, part in (attributes or {}).items():
                object.__setattr__(new, name, copied(part))
    for item in items or ():
        new.append(copied(item))
    for key, item in pairs or ():
        new[copied(key)] = copied(item)
    return new


def _holds_closures(value: Any, clone: Any, copies: dict[int, Any]) -> bool:
    """Whether it holds a function that must be copied. ``deepcopy`` would share that."""
    kinds = FunctionType, BuiltinFunctionType, _CachedFunction
    known = {*copies, id(copies[_ORIGINAL])}
    functions = [part for part in reachable(value, known) if type(part) in kinds]
    return any(copy_value(function, clone, copies) is not function for function in functions)


def _copy_by_its_own_method(value: Any, clone: Any, copies: dict[int, Any]) -> Any:
    original = copies[_ORIGINAL]
    copies.update(zip(map(id, original.kernel.zones), clone.kernel.zones, strict=True))
    copies[id(original)] = clone
    copied_before = list(map(id, copies.values()))
    new = deepcopy(value, copies)
    if leads_to(original, new, copied_before):
        raise _refusal(value, clone, "whose copy still leads to the game")
    return new


def _refusal(value: Any, clone: Any, why: str) -> TypeError:
    problem = f"an attribute of {type(clone).__name__} holds a {type(value).__name__}"
    return TypeError(f"{problem}, {why}; keep plain data instead")


def _copy_cached(function: Any, clone: Any, copies: dict[int, Any]) -> Any:
    """The copy of a ``functools.cache`` begins empty, as its answers came from the real cards."""
    home = sys.modules.get(function.__module__)
    if getattr(home, getattr(function, "__name__", ""), None) is function:
        return function  # A module's own, which every game shares anyway.
    inner = copy_value(function.__wrapped__, clone, copies)
    return copies.setdefault(id(function), lru_cache(**function.cache_parameters())(inner))


def _copy_function(function: FunctionType, clone: Any, copies: dict[int, Any]) -> FunctionType:
    holds = function.__closure__, function.__defaults__, function.__kwdefaults__, vars(function)
    is_global = "<locals>" not in function.__code__.co_qualname
    if not any(holds) or (is_global and not leads_to(copies[_ORIGINAL], function)):
        return function
    fresh = [cell for cell in function.__closure__ or () if id(cell) not in copies]
    copies.update({id(cell): CellType() for cell in fresh})
    cells = tuple(copies[id(cell)] for cell in function.__closure__ or ())
    new = FunctionType(function.__code__, function.__globals__, function.__name__, None, cells)
    copies[id(function)] = new
    new.__defaults__ = copy_value(function.__defaults__, clone, copies)
    new.__kwdefaults__ = copy_value(function.__kwdefaults__, clone, copies)
    new.__dict__ = _copy_entries(vars(function), {}, clone, copies)
    new.__qualname__, new.__doc__ = function.__qualname__, function.__doc__
    for cell in fresh:
        with suppress(ValueError):  # The variable has no value yet.
            copies[id(cell)].cell_contents = copy_value(cell.cell_contents, clone, copies)
    return new
