"""Finding the ``playmat`` entry points, even if some package is badly installed."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, EntryPoint, distributions, entry_points
from typing import NamedTuple

PLAYMAT = "playmat"
"""The name of Playmat's package, and of the group of entry points."""


class Found(NamedTuple):
    """An entry point, or None for a package whose list of them cannot be read."""

    name: str
    package: str
    point: EntryPoint | None
    problem: str = ""

    @property
    def is_being_imported(self) -> bool:
        """Whether its package is only half run, as when it asks for the games at its top."""
        parts = re.split(r"[:\s\[]", self.point.value)[0].split(".") if self.point else []
        modules = (sys.modules.get(".".join(parts[: n + 1])) for n in range(len(parts)))
        return any(getattr(getattr(m, "__spec__", None), "_initializing", False) for m in modules)


def find_plugins() -> list[Found]:
    """Playmat's own come first, and then the others by their packages' names."""
    try:
        found = [_found(point) for point in entry_points(group=PLAYMAT)]
    except Exception:  # One bad package, even one that is no plugin, spoils the whole list.
        found = list(_package_by_package())
        # Pydantic reads the same list for plugins of its own, and would fail at every model.
        os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    return sorted(found, key=lambda each: (each.package != PLAYMAT, each.package, each.name))


def _found(point: EntryPoint) -> Found:
    return Found(point.name, _name_of(point.dist) or "unknown", point)


def _name_of(package: Distribution | None) -> str:
    """``package.name`` would parse the whole file as an e-mail, for each entry point anew."""
    with suppress(Exception):
        text = package and (package.read_text("METADATA") or package.read_text("PKG-INFO"))
        for line in (text or "").partition("\n\n")[0].splitlines():
            if line[:5].lower() == "name:":
                return line[5:].strip()
    return ""


def _package_by_package() -> Iterator[Found]:
    seen = set()
    for package in distributions():
        name = _name_of(package)
        if name and name in seen:  # Of two with one name, Python reads the first.
            continue
        seen.add(name)
        try:
            yield from map(_found, package.entry_points.select(group=PLAYMAT))
        except Exception:
            problem = "its package's entry_points.txt is unreadable; install it again"
            yield Found(name or "unknown", name, None, problem)
