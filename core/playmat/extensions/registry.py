"""The installed plugins, and who gets a name that several of them want."""

import re
import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from playmat.errors import InputError, quoted, suggestion
from playmat.extensions.checks import (
    BotFactory,
    read_bots,
    read_paths,
    read_rules,
    read_specs,
    why_not_loaded,
)
from playmat.extensions.discovery import PLAYMAT, Found, find_plugins
from playmat.extensions.hooks import Observer
from playmat.extensions.plugin import Plugin, PluginHooks, note_problem
from playmat.kernel import GameSpec, PythonRule

T = TypeVar("T")

CORE_SEATS = ("human", "random", "search", "exec", "python")
_NAME = re.compile(r"[a-z][a-z0-9_-]*")


class Registry:
    """The games, bots, variants, rules and observers of some plugins, which load on first use.

    A game, bot or variant that Playmat ships gives way to another plugin's of the same name.
    Among the others, the first wins. Each of Playmat's own plugins offers only the game that it
    is named for, so one game does not wait for the others to load.
    """

    def __init__(self, found: Sequence[Found]) -> None:
        self._found = found
        self._waiting = list(found)
        self._loading = RLock()
        self._loaded: dict[Found, PluginHooks] = {}
        self._offered: dict[PluginHooks, list[GameSpec]] = {}
        self._games: dict[str, GameSpec] = {}
        self._gathered: dict[tuple[str, GameSpec], dict[str, Any]] = {}

    @property
    def games(self) -> dict[str, GameSpec]:
        self.load()
        return self._games

    def load(self, game: str | None = None, *, even_half_run: bool = False) -> None:
        """Load the plugins that may bear on a ``game``, or else all.

        A plugin that asks for the games as it is imported comes here too, and gets the rest.
        """
        with self._loading:
            for found in list(self._waiting):
                is_needed = found.package != PLAYMAT or game in (None, found.name)
                is_ready = is_needed and (even_half_run or not found.is_being_imported)
                if is_ready and found in self._waiting:
                    self._waiting.remove(found)
                    self._load_one(found)

    def _load_one(self, found: Found) -> None:
        is_first = next(each for each in self._found if each.name == found.name) is found
        name = found.name if is_first else f"{found.name} ({found.package})"
        plugin = Plugin(name, found.package, problems=[found.problem] if found.problem else [])
        try:
            with redirect_stdout(sys.stderr):  # What a plugin prints is not our output.
                hooks = PluginHooks(plugin, found.point and found.point.load())
        except (Exception, SystemExit) as error:
            if any(other.is_being_imported for other in self._found):  # It may need that one.
                self._waiting.append(found)
                return
            note_problem(plugin, why_not_loaded(error))
            hooks = PluginHooks(plugin, None)
        self._loaded[found] = hooks
        self._offered[hooks] = hooks.call("playmat_games", read_specs)
        self._list_games()

    def _list_games(self) -> None:
        """Settle the names afresh, since the plugin just loaded may come before the others."""
        games: dict[str, GameSpec] = {}
        for hooks in self._in_order("playmat_games"):
            plugin = hooks.plugin
            plugin.games.clear()
            for spec in self._offered.get(hooks, ()):
                taken = [name for name, other in games.items() if not self.ships(other)]
                if _check_name(plugin, "game", spec.name, taken):
                    games[spec.name] = spec
                    plugin.games.append(spec.name)
                    for bot in spec.bots:
                        _check_name(plugin, f"{spec.name} bot", bot, CORE_SEATS)
        self._games = games
        self._gathered.clear()

    def _in_order(self, hook: str = "") -> list[PluginHooks]:
        loaded = [self._loaded[found] for found in self._found if found in self._loaded]
        return sorted(loaded, key=lambda each: (each.plugin.package != PLAYMAT, each.rank(hook)))

    def ships(self, spec: GameSpec) -> bool:
        """Whether a game is one of Playmat's own."""
        offered = list(self._offered.items())
        return any(spec in specs for hooks, specs in offered if hooks.plugin.package == PLAYMAT)

    def survey(self) -> list[Plugin]:
        """Every plugin, once each has been asked what it adds to each game."""
        for spec in self.games.values():
            self.bots(spec)
            self.variants(spec)
            self.rules(spec)
        return [hooks.plugin for hooks in self._in_order()]

    def game(self, name: str) -> GameSpec:
        self.load(name)
        if name in self._games:
            return self._games[name]
        tidied = re.sub(r"[ _]+", "-", name.strip().lower())
        self.load(even_half_run=tidied not in self.games)  # A plugin may play its game as it loads.
        if (spec := self._games.get(name, self._games.get(tidied))) is None:
            message = f"no game called {quoted(name)} is installed; {suggestion(name, self.games)}"
            if failed := [p.name for p in self.survey() if p.problems and not p.games]:
                message += f" (plugins that failed: {', '.join(failed)}; see playmat plugin list)"
            raise InputError(message, code="unknown-game")
        return spec

    def bots(self, spec: GameSpec) -> dict[str, BotFactory]:
        """A game's own bots, and those that other plugins add."""
        own = ((n, bot) for n, bot in spec.bots.items() if _is_name(n) and n not in CORE_SEATS)
        return self._gather("bot", spec, read_bots, own, CORE_SEATS)

    def variants(self, spec: GameSpec) -> dict[str, Path]:
        """A game's own variant files, and those that other plugins add."""
        own = ((path.stem, path) for path in sorted(spec.configs.glob("*.y*ml")))
        return self._gather("variant", spec, read_paths, own, ["standard"])

    def rules(self, spec: GameSpec) -> dict[str, PythonRule]:
        """The house rules in Python that plugins offer for a game."""
        return self._gather("rule", spec, read_rules, (), ())

    def _gather(
        self,
        kind: str,
        spec: GameSpec,
        read: Callable[[Any], Mapping[str, T]],
        own: Iterable[tuple[str, T]],
        reserved: Sequence[str],
    ) -> dict[str, T]:
        self.load(spec.name)
        with self._loading:
            if (things := self._gathered.get((kind, spec))) is None:
                things = self._gathered[kind, spec] = dict(own)
                taken = {*reserved, *(() if self.ships(spec) else things)}
                for hooks in self._in_order(hook := f"playmat_{kind}s"):
                    listed = getattr(hooks.plugin, f"{kind}s")
                    for name, thing in hooks.call(hook, read, game=spec.name).items():
                        if _check_name(hooks.plugin, f"{spec.name} {kind}", name, taken):
                            taken.add(name)
                            things[name] = thing
                            listed[:] = sorted({*listed, f"{spec.name}/{name}"})
        return things

    def observers(
        self, spec: GameSpec, warn: Callable[[str], None]
    ) -> list[tuple[Plugin, Observer]]:
        """Observers for a game about to run. Failures go to ``warn``, as no listing shows them."""
        self.load(spec.name)
        observers: list[tuple[Plugin, Observer]] = []
        for hooks in self._in_order("playmat_observers"):
            plugin, known = hooks.plugin, len(hooks.plugin.problems)
            offered: list[Observer] = hooks.call("playmat_observers", list, game=spec.name)
            observers += [(plugin, observer) for observer in offered]
            for problem in plugin.problems[known:]:
                warn(f"warning: plugin {plugin.name}: {problem}")
        return observers


def _check_name(plugin: Plugin, kind: str, name: str, taken: Container[str]) -> bool:
    """Whether a name is valid and free. If not, the plugin gets a problem."""
    if _is_name(name) and name not in taken:
        return True
    invalid = f"{quoted(name)} is not lower-case letters, digits and -"
    note_problem(plugin, f"the {kind} name " + (f"{name} is in use" if _is_name(name) else invalid))
    return False


def _is_name(name: object) -> bool:
    return isinstance(name, str) and _NAME.fullmatch(name) is not None


@cache
def installed() -> Registry:
    """The plugins of the ``playmat`` entry-point group."""
    return Registry(find_plugins())


def games() -> dict[str, GameSpec]:
    """The installed games, by name."""
    return dict(installed().games)


def plugins() -> list[Plugin]:
    """The installed plugins, with what each adds and what is wrong with it."""
    return installed().survey()


def find_game(game: str | GameSpec) -> GameSpec:
    return game if isinstance(game, GameSpec) else installed().game(str(game))
