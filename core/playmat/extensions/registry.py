"""Finding and loading plugins. One that fails is noted, and the rest work."""

import re
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

import pluggy

from playmat.errors import InputError, quoted, suggestion
from playmat.extensions.checks import (
    BotFactory,
    api_problem,
    hook_problems,
    is_wrapper,
    read_bots,
    read_paths,
    read_rules,
    read_specs,
    why_not_loaded,
)
from playmat.extensions.discovery import Found, find_plugins
from playmat.extensions.hooks import Hooks, Observer
from playmat.extensions.later_names import is_later_bot, is_later_game, is_later_variant
from playmat.kernel import GameSpec, PythonRule

T = TypeVar("T")

CORE_SEATS = ("human", "random", "search", "exec", "python")
_NAME = re.compile(r"[a-z][a-z0-9_-]*")


@dataclass
class Plugin:
    """What one plugin adds. Bots and variants are written ``game/name``."""

    name: str
    package: str = ""
    games: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    observers: bool = False
    problems: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)


def note_problem(plugin: Plugin, problem: str) -> None:
    if problem not in plugin.problems:
        plugin.problems.append(problem)


class Registry:
    """The games, bots, variants and observers of some plugins, which load on first use.

    Plugins are asked in the order given, but for ``tryfirst`` and ``trylast``. In a name clash
    the first wins, unless it is one of the ``later_names``. Each of Playmat's own offers only the
    game that it is named for, so one game does not wait for the others to load.
    """

    def __init__(self, found: Sequence[Found]) -> None:
        self._found = found
        self._waiting = {n: each for n, each in enumerate(found) if each.package != "playmat"}
        self._unasked = {each.name: n for n, each in enumerate(found) if n not in self._waiting}
        self._loading = RLock()
        self._plugins: dict[int, Plugin] = {}
        self._named: dict[str, Plugin] = {}
        self._games: dict[str, GameSpec] = {}
        self._offered: dict[int, list[GameSpec]] = {}
        self._manager = pluggy.PluginManager("playmat")  # It knows each plugin by its number.
        self._manager.add_hookspecs(Hooks)
        self._bots: dict[GameSpec, dict[str, BotFactory]] = {}
        self._variants: dict[GameSpec, dict[str, Path]] = {}

    @property
    def plugins(self) -> dict[str, Plugin]:
        self._load_waiting()
        return self._named

    @property
    def games(self) -> dict[str, GameSpec]:
        self._load_waiting()
        return self._games

    def load_outside_plugins(self) -> None:
        self._load_waiting(game="")

    def _load_waiting(self, game: str | None = None, *, even_half_run: bool = False) -> None:
        """Load the plugins that may bear on a ``game``, or else all.

        A plugin that asks for the games as it is imported comes here too, and gets the rest.
        """
        with self._loading:
            for name in list(self._unasked) if game is None else [game]:
                if (number := self._unasked.pop(name, None)) is not None:
                    self._waiting[number] = self._found[number]
            for number in sorted(self._waiting):
                found = self._waiting.get(number)
                if found is not None and (even_half_run or not found.is_being_imported):
                    with redirect_stdout(sys.stderr):  # What a plugin prints is not our output.
                        self._load(number, self._waiting.pop(number))
                    self._named = {p.name: p for _, p in sorted(self._plugins.items())}

    def _load(self, number: int, found: Found) -> None:
        is_taken = any(earlier.name == found.name for earlier in self._found[:number])
        name = f"{found.name} ({found.package})" if is_taken else found.name
        plugin = Plugin(name, found.package, problems=[found.problem] if found.problem else [])
        self._plugins[number] = plugin
        if found.point is None:
            return
        try:
            module = found.point.load()
            if problem := api_problem(getattr(module, "PLAYMAT_API", 1)):
                note_problem(plugin, problem)
                return
            self._manager.register(module, str(number))
            marked = self._hooks_of(number, module)
            plugin.problems += hook_problems(module, marked)
        except (Exception, SystemExit) as error:
            if self._manager.has_plugin(str(number)):
                self._manager.unregister(name=str(number))
            if any(other.is_being_imported for other in self._found):  # It may need that one.
                self._waiting[number] = found
                del self._plugins[number]
            else:
                note_problem(plugin, why_not_loaded(error))
            return
        plugin.observers = "playmat_observers" in marked
        answers = self._call_hook("playmat_games", read_specs, only=number)
        self._offered[number] = [spec for _, specs in answers for spec in specs]
        self._list_games()

    def _hooks_of(self, number: int, module: object) -> dict[str, pluggy.HookImpl]:
        return {
            caller.name: implementation
            for caller in self._manager.get_hookcallers(module) or ()
            for implementation in caller.get_hookimpls()
            if implementation.plugin_name == str(number)
        }

    def _list_games(self) -> None:
        """Settle the names afresh, since the plugin just loaded may come before the others."""
        games: dict[str, GameSpec] = {}
        outside = [n for n in self._offered if self._found[n].package != "playmat"]
        displaced = [s.name for n in outside for s in self._offered[n] if is_later_game(s.name)]
        for number in dict.fromkeys(n for n, _ in self._in_order("playmat_games")):
            plugin = self._plugins[number]
            plugin.games.clear()
            for spec in self._offered.get(number, ()):
                if plugin.package == "playmat" and spec.name in displaced:
                    continue
                if _check_name(plugin, "game", spec.name, games):
                    games[spec.name] = spec
                    plugin.games.append(spec.name)
                    for bot in spec.bots:
                        _check_name(plugin, f"{spec.name} bot", bot, CORE_SEATS)
        self._games = games
        self._bots.clear()
        self._variants.clear()
        for plugin in self._plugins.values():
            plugin.bots.clear()
            plugin.variants.clear()

    def survey(self) -> list[Plugin]:
        """Every plugin, once each has been asked what it adds to each game."""
        for spec in self.games.values():
            self.bots(spec)
            self.variants(spec)
            self.rules(spec)
        return list(self.plugins.values())

    def game(self, name: str) -> GameSpec:
        self._load_waiting(name)
        if name in self._games:
            return self._games[name]
        tidied = name if name in self.games else re.sub(r"[ _]+", "-", name.strip().lower())
        if tidied not in self._games:
            self._load_waiting(even_half_run=True)  # A plugin may play its own game as it loads.
        if (spec := self._games.get(tidied)) is None:
            message = f"no game called {quoted(name)} is installed; {suggestion(name, self.games)}"
            if failed := [p.name for p in self.plugins.values() if p.problems and not p.games]:
                message += f" (plugins that failed: {', '.join(failed)}; see playmat plugin list)"
            raise InputError(message, code="unknown-game")
        return spec

    def bots(self, spec: GameSpec) -> dict[str, BotFactory]:
        """A game's own bots, and those that other plugins add."""
        self._load_waiting(spec.name)
        if spec not in self._bots:
            usable = [name for name in spec.bots if _is_name(name) and name not in CORE_SEATS]
            bots = self._bots[spec] = {name: spec.bots[name] for name in usable}
            taken = {*CORE_SEATS, *(name for name in bots if not is_later_bot(spec.name, name))}
            for plugin, offered in self._call_hook("playmat_bots", read_bots, game=spec.name):
                for name, factory in offered.items():
                    if _check_name(plugin, f"{spec.name} bot", name, taken):
                        taken.add(name)
                        bots[name] = factory
                        plugin.bots.append(f"{spec.name}/{name}")
        return self._bots[spec]

    def variants(self, spec: GameSpec) -> dict[str, Path]:
        """A game's own variant files, and those that other plugins add."""
        self._load_waiting(spec.name)
        if spec not in self._variants:
            own = sorted(spec.configs.glob("*.y*ml"))
            variants = self._variants[spec] = {path.stem: path for path in own}
            taken = {name for name in variants if not is_later_variant(spec.name, name)}
            for plugin, paths in self._call_hook("playmat_variants", read_paths, game=spec.name):
                for path in paths:
                    if not path.is_file():
                        note_problem(plugin, f"its variant file {path} is missing")
                    elif _check_name(plugin, f"{spec.name} variant", path.stem, taken):
                        taken.add(path.stem)
                        variants[path.stem] = path
                        plugin.variants.append(f"{spec.name}/{path.stem}")
        return self._variants[spec]

    def rules(self, spec: GameSpec) -> dict[str, PythonRule]:
        """The house rules in Python that plugins offer for a game."""
        rules: dict[str, PythonRule] = {}
        for plugin, offered in self._call_hook("playmat_rules", read_rules, game=spec.name):
            for name, rule in offered.items():
                if _check_name(plugin, f"{spec.name} rule", name, rules):
                    rules[name] = rule
                    plugin.rules = sorted({*plugin.rules, f"{spec.name}/{name}"})
        return rules

    def observers(
        self, spec: GameSpec, warn: Callable[[str], None]
    ) -> list[tuple[Plugin, Observer]]:
        """Observers for a game about to run. Failures go to ``warn``, as no listing shows them."""
        answers = self._call_hook("playmat_observers", list, warn=warn, game=spec.name)
        return [(plugin, observer) for plugin, observers in answers for observer in observers]

    def _in_order(self, hook: str) -> list[tuple[int, pluggy.HookImpl]]:
        def rank(entry: tuple[int, pluggy.HookImpl]) -> tuple[bool, int, int]:
            number, marks = entry
            is_outside = self._found[number].package != "playmat"
            return is_outside, bool(marks.trylast) - bool(marks.tryfirst), number

        marked = getattr(self._manager.hook, hook).get_hookimpls()
        return sorted([(int(m.plugin_name), m) for m in marked if not is_wrapper(m)], key=rank)

    def _call_hook(
        self,
        hook: str,
        read: Callable[[Any], T],
        only: int | None = None,
        warn: Callable[[str], None] | None = None,
        **arguments: str,
    ) -> Iterator[tuple[Plugin, T]]:
        """Call each plugin's hook by itself, since pluggy would let one failure stop them all."""
        if only is None:
            self._load_waiting(arguments["game"])
        for number, implementation in self._in_order(hook):
            plugin = self._plugins[number]
            if only not in (None, number):
                continue
            try:
                with redirect_stdout(sys.stderr):
                    answer = read(_call(implementation, arguments) or ())
            except (Exception, SystemExit) as error:
                problem = f"its {hook} hook failed: {type(error).__name__}: {error}"
                note_problem(plugin, problem)
                if warn is not None:
                    warn(f"warning: plugin {plugin.name}: {problem}")
            else:
                yield plugin, answer


def _call(implementation: pluggy.HookImpl, arguments: dict[str, str]) -> Any:
    """Unlike pluggy, this also fills an argument that has a default or is keyword-only."""
    named = signature(implementation.function).parameters.keys() - implementation.argnames
    keywords = {name: value for name, value in arguments.items() if name in named}
    return implementation.function(*map(arguments.get, implementation.argnames), **keywords)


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
