"""The pluggy hooks through which a plugin adds games, bots, variants and observers."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pluggy

from playmat.kernel import Bot, Game, GameSpec, PythonRule

API_VERSION = 1
"""A plugin states the version it needs as ``PLAYMAT_API``. Playmat runs all up to this one."""

Observer = Callable[[Game, Mapping[str, Any]], None]
"""Called with the game and each line of its log, the header first."""

hookspec = pluggy.HookspecMarker("playmat")
hookimpl = pluggy.HookimplMarker("playmat")


class Hooks:
    @hookspec
    def playmat_games(self) -> Iterable[GameSpec] | None:
        """The games that this plugin adds."""

    @hookspec
    def playmat_bots(self, game: str) -> Mapping[str, Callable[..., Bot[Any]]] | None:
        """Bots for the game of that name, each as a class or function that makes one."""

    @hookspec
    def playmat_variants(self, game: str) -> Iterable[Path] | None:
        """Variant files for the game of that name. Each is known by its file name."""

    @hookspec
    def playmat_rules(self, game: str) -> Mapping[str, PythonRule] | None:
        """House rules in Python for the game of that name, which a file turns on with ``use``."""

    @hookspec
    def playmat_observers(self, game: str) -> Iterable[Observer] | None:
        """Observers for one game that ``play`` or ``resume`` is about to run."""
