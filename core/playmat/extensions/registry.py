"""Finding and loading plugins. One that fails is noted, and the rest work."""

import re
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar

import pluggy

from playmat.errors import InputError, quoted, suggestion
from playmat.extensions.hooks import API_VERSION, Hooks, Observer
from playmat.kernel import Bot, GameSpec, PythonRule

T = TypeVar("T")
BotFactory = Callable[..., Bot[Any]]

CORE_SEATS = ("human", "random", "search", "exec", "python")
_NAME = re.compile(r"[a-z][a-z0-9_-]*")
_HOOKS = [name for name in vars(Hooks) if name.startswith("playmat_")]
_loading: ContextVar["Registry | None"] = ContextVar("loading", default=None)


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
    """The games, bots, variants and observers of some plugins. In a name clash the first wins."""

    def __init__(self) -> None:
        self.plugins: dict[str, Plugin] = {}
        self.games: dict[str, GameSpec] = {}
        self._manager = pluggy.PluginManager("playmat")
        self._manager.add_hookspecs(Hooks)
        self._bots: dict[GameSpec, dict[str, BotFactory]] = {}
        self._variants: dict[GameSpec, dict[str, Path]] = {}

    def add(self, name: str, load: Callable[[], object], package: str = "") -> None:
        if name in self.plugins:
            name = f"{name} ({package})"
        plugin = self.plugins[name] = Plugin(name, package)
        try:
            module = load()
            if problem := _api_problem(getattr(module, "PLAYMAT_API", 1)):
                note_problem(plugin, problem)
                return
            self._manager.register(module, name)
        except (Exception, SystemExit) as error:
            note_problem(plugin, _why_not_loaded(error))
            if self._manager.has_plugin(name):
                self._manager.unregister(name=name)
            return
        self._check_hooks(plugin, module)
        for _, specs in self._call_hook("playmat_games", _specs, only=name):
            for spec in specs:
                if _check_name(plugin, "game", spec.name, self.games):
                    self.games[spec.name] = spec
                    plugin.games.append(spec.name)
                    for bot in spec.bots:
                        _check_name(plugin, f"{spec.name} bot", bot, CORE_SEATS)
        self._bots.clear()
        self._variants.clear()

    def survey(self) -> list[Plugin]:
        """Every plugin, once each has been asked what it adds to each game."""
        for spec in self.games.values():
            self.bots(spec)
            self.variants(spec)
            self.rules(spec)
        return list(self.plugins.values())

    def game(self, name: str) -> GameSpec:
        spec = self.games.get(name) or self.games.get(re.sub(r"[ _]+", "-", name.strip().lower()))
        if spec is None:
            message = f"no game called {quoted(name)} is installed; {suggestion(name, self.games)}"
            if failed := [p.name for p in self.plugins.values() if p.problems and not p.games]:
                message += f" (plugins that failed: {', '.join(failed)}; see playmat plugin list)"
            raise InputError(message, code="unknown-game")
        return spec

    def bots(self, spec: GameSpec) -> dict[str, BotFactory]:
        """A game's own bots, and those that other plugins add."""
        if spec not in self._bots:
            usable = [name for name in spec.bots if _is_name(name) and name not in CORE_SEATS]
            bots = self._bots[spec] = {name: spec.bots[name] for name in usable}
            for plugin, offered in self._call_hook("playmat_bots", _factories, game=spec.name):
                for name, factory in offered.items():
                    if _check_name(plugin, f"{spec.name} bot", name, [*bots, *CORE_SEATS]):
                        bots[name] = factory
                        plugin.bots.append(f"{spec.name}/{name}")
        return self._bots[spec]

    def variants(self, spec: GameSpec) -> dict[str, Path]:
        """A game's own variant files, and those that other plugins add."""
        if spec not in self._variants:
            own = sorted(spec.configs.glob("*.y*ml"))
            variants = self._variants[spec] = {path.stem: path for path in own}
            for plugin, paths in self._call_hook("playmat_variants", _paths, game=spec.name):
                for path in paths:
                    if not path.is_file():
                        note_problem(plugin, f"its variant file {path} is missing")
                    elif _check_name(plugin, f"{spec.name} variant", path.stem, variants):
                        variants[path.stem] = path
                        plugin.variants.append(f"{spec.name}/{path.stem}")
        return self._variants[spec]

    def rules(self, spec: GameSpec) -> dict[str, PythonRule]:
        """The house rules in Python that plugins offer for a game."""
        rules: dict[str, PythonRule] = {}
        for plugin, offered in self._call_hook("playmat_rules", _python_rules, game=spec.name):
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

    def _check_hooks(self, plugin: Plugin, module: object) -> None:
        """Record a problem for each hook that pluggy would silently ignore."""
        implemented = [caller.name for caller in self._manager.get_hookcallers(module) or ()]
        plugin.observers = "playmat_observers" in implemented
        for hook in implemented:
            if hook not in _HOOKS:
                note_problem(plugin, f"there is no hook {hook}; {suggestion(hook, _HOOKS)}")
        for hook in _HOOKS:
            if hook not in implemented and hasattr(module, hook):
                note_problem(plugin, f"its {hook} is not marked with @hookimpl")
        if not implemented and not plugin.problems:
            note_problem(plugin, "it has no function marked with @hookimpl")

    def _call_hook(
        self,
        hook: str,
        read: Callable[[Any], T],
        only: str | None = None,
        warn: Callable[[str], None] | None = None,
        **arguments: str,
    ) -> Iterator[tuple[Plugin, T]]:
        """Call each plugin's hook by itself, since pluggy would let one failure stop them all."""
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            plugin = self.plugins[implementation.plugin_name]
            if only not in (None, plugin.name):
                continue
            try:
                given = [arguments[name] for name in implementation.argnames]
                answer = read(implementation.function(*given) or ())
            except (Exception, SystemExit) as error:
                problem = f"its {hook} hook failed: {type(error).__name__}: {error}"
                note_problem(plugin, problem)
                if warn is not None:
                    warn(f"warning: plugin {plugin.name}: {problem}")
            else:
                yield plugin, answer


def _check_name(plugin: Plugin, kind: str, name: str, taken: Container[str]) -> bool:
    """Whether a name is valid and free. If not, the plugin gets a problem."""
    if _is_name(name) and name not in taken:
        return True
    invalid = f"{quoted(name)} is not lower-case letters, digits and -"
    note_problem(plugin, f"the {kind} name " + (f"{name} is in use" if _is_name(name) else invalid))
    return False


def _is_name(name: object) -> bool:
    return isinstance(name, str) and _NAME.fullmatch(name) is not None


def _api_problem(needs: object) -> str | None:
    if type(needs) is not int:
        return f"its PLAYMAT_API is {needs!r:.40}, and must be a whole number"
    if needs > API_VERSION:
        return f"it needs plugin API {needs}, and this Playmat has {API_VERSION}; upgrade Playmat"
    return None


def _why_not_loaded(error: BaseException) -> str:
    """Describe a load failure.

    A plugin for a newer API may fail on its imports, so ``PLAYMAT_API`` is read from its source.
    """
    import linecache  # Imported late: only a failure needs these.
    import traceback

    for frame, _ in traceback.walk_tb(error.__traceback__):
        source = "".join(linecache.getlines(frame.f_code.co_filename, frame.f_globals))
        if stated := re.search(r"^PLAYMAT_API\b[^=\n]*= *(\d{1,9})", source, re.MULTILINE):
            if problem := _api_problem(int(stated[1])):
                return problem
            break
    return f"it failed to load: {type(error).__name__}: {error}"


def _factories(answer: Any) -> dict[str, BotFactory]:
    factories = dict(answer)
    for name, factory in factories.items():
        if not callable(factory):
            raise TypeError(f"the bot {name} must be a class, or a function that makes a bot")
    return factories


def _python_rules(answer: Any) -> dict[str, PythonRule]:
    rules = dict(answer)
    for name, rule in rules.items():
        if not isinstance(rule, PythonRule):
            raise TypeError(f"the rule {name} must be a PythonRule")
    return rules


def _specs(answer: Any) -> list[GameSpec]:
    specs = list(answer)
    for spec in specs:
        if not isinstance(spec, GameSpec):
            raise TypeError(f"expected a GameSpec, not {type(spec).__name__}")
        _factories(spec.bots)
        if not (spec.configs / "standard.yaml").is_file():
            raise FileNotFoundError(f"{spec.configs} has no standard.yaml")
    return specs


def _paths(answer: Any) -> list[Path]:
    return sorted(map(Path, answer))


@cache
def installed() -> Registry:
    """The plugins of the ``playmat`` entry-point group. Playmat's own come first."""
    if (partial := _loading.get()) is not None:  # A plugin asks for the games as it loads.
        return partial
    registry = Registry()
    points = [(p.dist.name if p.dist else "", p) for p in entry_points(group="playmat")]
    points.sort(key=lambda pair: (pair[0] != "playmat", pair[0], pair[1].name))
    loading = _loading.set(registry)
    try:
        with redirect_stdout(sys.stderr):  # What a plugin prints must not spoil JSON output.
            for package, point in points:
                registry.add(point.name, point.load, package)
    finally:
        _loading.reset(loading)
    return registry


def games() -> dict[str, GameSpec]:
    """The installed games, by name."""
    return dict(installed().games)


def plugins() -> list[Plugin]:
    """The installed plugins, with what each adds and what is wrong with it."""
    return installed().survey()


def find_game(game: str | GameSpec) -> GameSpec:
    return game if isinstance(game, GameSpec) else installed().game(str(game))
