"""What the objects in a game's attributes lead to, and which of them are constants."""

import gc
import sys
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from types import FunctionType, ModuleType
from typing import Any


def reachable(start: object, ends: Container[int]) -> Iterator[Any]:
    """All the data that an object leads to. It looks into no class, module, or id in ``ends``."""
    found: dict[int, Any] = {}
    waiting: list[Any] = [start]
    while waiting:
        thing = waiting.pop()
        if id(thing) in found or issubclass(type(thing), (type, ModuleType)):
            continue
        found[id(thing)] = thing
        yield thing
        if id(thing) in ends:
            continue
        if type(thing) is FunctionType:
            waiting += [thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        else:
            waiting += gc.get_referents(thing)


def leads_to(state: Any, value: object, ends: Iterable[int] = ()) -> bool:
    """Whether a value leads to a state or one of its zones, other than through ``ends``."""
    own = {id(state), *map(id, state.kernel.zones)}
    return any(id(thing) in own for thing in reachable(value, {*ends}))


@lru_cache(maxsize=256)
def constants(rules: type, kind: type) -> dict[int, Any]:
    """By id, the objects of a ``kind`` that its module or a class names, such as the game's rules.

    A game may compare them by identity.
    """
    named = list(getattr(sys.modules.get(kind.__module__), "__dict__", {}).values())
    if kind.__module__.partition(".")[0] not in sys.stdlib_module_names:  # Such as a deque.
        classes = [*rules.__mro__, kind, *[each for each in named if issubclass(type(each), type)]]
        named += [member for each in classes for member in vars(each).values()]
    groups = [g.values() if type(g) is dict else g for g in named if type(g) in (dict, list, tuple)]
    return {id(each): each for each in chain(named, *groups) if type(each) is kind}
