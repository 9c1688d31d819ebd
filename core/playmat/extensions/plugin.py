"""One plugin: loading it, and calling its hooks. Whatever goes wrong is noted as its problem."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pluggy

from playmat.extensions.checks import api_problem, hook_problems
from playmat.extensions.hooks import Hooks

T = TypeVar("T")


@dataclass
class Plugin:
    """What one plugin adds. Bots, variants and rules are written ``game/name``."""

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


class PluginHooks:
    """Each plugin has a pluggy manager to itself, so that its failure stops no other."""

    def __init__(self, plugin: Plugin, module: object | None) -> None:
        self.plugin = plugin
        self._manager = pluggy.PluginManager("playmat")
        self._manager.add_hookspecs(Hooks)
        self._marked: dict[str, pluggy.HookImpl] = {}
        if problem := api_problem(getattr(module, "PLAYMAT_API", 1)):
            note_problem(plugin, problem)
        elif module is not None:
            self._manager.register(module)
            callers = self._manager.get_hookcallers(module) or ()
            self._marked = {caller.name: caller.get_hookimpls()[0] for caller in callers}
            plugin.problems += hook_problems(module, self._marked)
            plugin.observers = "playmat_observers" in self._marked

    def rank(self, hook: str) -> int:
        """Below 0 if the hook asks to be tried first, and above 0 if last."""
        marks = self._marked.get(hook)
        return bool(marks.trylast) - bool(marks.tryfirst) if marks else 0

    def call(self, hook: str, read: Callable[[Any], T], **arguments: str) -> T:
        """The hook's answer, as ``read`` checks it. A hook that fails gives an empty one."""
        try:
            with redirect_stdout(sys.stderr):  # What a plugin prints is not our output.
                answers = getattr(self._manager.hook, hook)(**arguments)
                return read(answers[0] if answers else ())
        except (Exception, SystemExit) as error:
            note_problem(self.plugin, f"its {hook} hook failed: {type(error).__name__}: {error}")
            return read(())
