"""Checking a plugin's hooks and what they return, and saying what is wrong."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pluggy

from playmat.errors import suggestion
from playmat.extensions.hooks import API_VERSION, Hooks
from playmat.kernel import Bot, GameSpec, PythonRule

BotFactory = Callable[..., Bot[Any]]

_HOOKS = [name for name in vars(Hooks) if name.startswith("playmat_")]


def hook_problems(module: object, marked: dict[str, pluggy.HookImpl]) -> Iterator[str]:
    """A problem for each hook that would otherwise be ignored in silence."""
    for hook, implementation in marked.items():
        if hook not in _HOOKS and not implementation.optionalhook:
            yield f"there is no hook {hook}; {suggestion(hook, _HOOKS)}"
        elif implementation.wrapper or implementation.hookwrapper:
            yield f"its {hook} is a wrapper, but has nothing to wrap: each plugin answers alone"
    unmarked = [hook for hook in _HOOKS if hook not in marked and hasattr(module, hook)]
    for hook in unmarked:
        yield f"its {hook} is not marked with @hookimpl"
    if not marked and not unmarked:
        yield "it has no function marked with @hookimpl"


def api_problem(needs: object) -> str | None:
    if type(needs) is not int:
        return f"its PLAYMAT_API is {needs!r:.40}, and must be a whole number"
    if needs > API_VERSION:
        return f"it needs plugin API {needs}, and this Playmat has {API_VERSION}; upgrade Playmat"
    return None


def why_not_loaded(error: BaseException) -> str:
    problem = f"it failed to load: {type(error).__name__}: {error}"
    is_ours = isinstance(error, ImportError) and error.name == "playmat"
    return f"{problem}; it may need a newer Playmat" if is_ours else problem


def read_bots(answer: Any) -> dict[str, BotFactory]:
    factories = dict(answer)
    for name, factory in factories.items():
        if not callable(factory):
            raise TypeError(f"the bot {name} must be a class, or a function that makes a bot")
    return factories


def read_rules(answer: Any) -> dict[str, PythonRule]:
    rules = dict(answer)
    for name, rule in rules.items():
        if not isinstance(rule, PythonRule):
            raise TypeError(f"the rule {name} must be a PythonRule")
    return rules


def read_specs(answer: Any) -> list[GameSpec]:
    specs = list(answer)
    for spec in specs:
        if not isinstance(spec, GameSpec):
            raise TypeError(f"expected a GameSpec, not {type(spec).__name__}")
        read_bots(spec.bots)
        if not (spec.configs / "standard.yaml").is_file():
            raise FileNotFoundError(f"{spec.configs} has no standard.yaml")
    return specs


def read_paths(answer: Any) -> dict[str, Path]:
    paths = sorted(map(Path, answer))
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(f"the variant file {path} is missing")
    return {path.stem: path for path in paths}
