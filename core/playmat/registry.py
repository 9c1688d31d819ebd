"""Finding and loading plugins. One that fails is noted, and the rest work."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar

import pluggy

from playmat.errors import InputError, quoted, suggestion
from playmat.hooks import API_VERSION, Hooks, Observer
from playmat.kernel.bot import Bot
from playmat.kernel.spec import GameSpec

T = TypeVar("T")
BotFactory = Callable[..., Bot[Any]]

CORE_SEATS = ("human", "random", "search", "exec")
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

    def note(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


class Registry:
    """The games, bots, variants and observers of a set of plugins. The first to a name keeps it."""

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
            if (needs := getattr(module, "PLAYMAT_API", 1)) > API_VERSION:
                plugin.note(f"it needs plugin API {needs}, and this Playmat has {API_VERSION}")
                return
            self._manager.register(module, name)
        except (Exception, SystemExit) as error:
            plugin.note(f"it failed to load: {type(error).__name__}: {error}")
            if self._manager.has_plugin(name):
                self._manager.unregister(name=name)
            return
        plugin.observers = hasattr(module, "playmat_observers")
        for _, specs in self._ask("playmat_games", _specs, only=name):
            for spec in specs:
                if self._claim(plugin, "game", spec.name, self.games):
                    self.games[spec.name] = spec
                    plugin.games.append(spec.name)
        self._bots.clear()
        self._variants.clear()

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
            bots = self._bots[spec] = dict(spec.bots)
            for plugin, offered in self._ask("playmat_bots", dict, game=spec.name):
                for name, factory in offered.items():
                    if self._claim(plugin, f"{spec.name} bot", name, [*bots, *CORE_SEATS]):
                        bots[name] = factory
                        plugin.bots.append(f"{spec.name}/{name}")
        return self._bots[spec]

    def variants(self, spec: GameSpec) -> dict[str, Path]:
        """A game's own variant files, and those that other plugins add."""
        if spec not in self._variants:
            own = sorted(path for path in spec.configs.glob("*.y*ml"))
            variants = self._variants[spec] = {path.stem: path for path in own}
            for plugin, paths in self._ask("playmat_variants", _paths, game=spec.name):
                for path in paths:
                    if self._claim(plugin, f"{spec.name} variant", path.stem, variants):
                        variants[path.stem] = path
                        plugin.variants.append(f"{spec.name}/{path.stem}")
        return self._variants[spec]

    def observers(self, spec: GameSpec) -> list[tuple[Plugin, Observer]]:
        answers = self._ask("playmat_observers", list, game=spec.name)
        return [(plugin, observer) for plugin, observers in answers for observer in observers]

    def _ask(
        self, hook: str, read: Callable[[Any], T], only: str | None = None, **arguments: str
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
                plugin.note(f"its {hook} hook failed: {type(error).__name__}: {error}")
            else:
                yield plugin, answer

    @staticmethod
    def _claim(plugin: Plugin, kind: str, name: str, taken: Any) -> bool:
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            plugin.note(f"the {kind} name {quoted(name)} is not lower-case letters, digits and -")
        elif name in taken:
            plugin.note(f"the {kind} name {name} is in use")
        else:
            return True
        return False


def _specs(answer: Any) -> list[GameSpec]:
    specs = list(answer)
    for spec in specs:
        if not isinstance(spec, GameSpec):
            raise TypeError(f"expected a GameSpec, not {type(spec).__name__}")
        if not (spec.configs / "standard.yaml").is_file():
            raise FileNotFoundError(f"{spec.configs} has no standard.yaml")
    return specs


def _paths(answer: Any) -> list[Path]:
    return sorted(map(Path, answer))


@cache
def installed() -> Registry:
    """The plugins of the ``playmat`` entry-point group. Playmat's own come first."""
    registry = Registry()
    points = [
        (point.dist.name if point.dist else "", point) for point in entry_points(group="playmat")
    ]
    for package, point in sorted(points, key=lambda p: (p[0] != "playmat", p[0], p[1].name)):
        registry.add(point.name, point.load, package)
    return registry
