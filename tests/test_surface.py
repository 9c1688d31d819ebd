"""What programs may rely on. Dropping a line of surface.txt takes a step in the changelog."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest
import typer

import playmat
import playmat.testing
from playmat.extensions.registry import Plugin
from playmat.lab.comparison import Arm
from playmat.lab.differences import Change, Difference
from playmat.lab.results import Example, RuleUse, Standing
from playmat.lab.reviews import Finding, GoodMove, SeatSummary
from playmat.lab.reviews.results import Graph
from playmat.lab.simulation import SweepRow
from playmat.lab.tournaments.results import Entry
from playmat.lab.tuning import Candidate
from playmat.session.hints import Hint, Idea, PlannedMove
from playmat.variants.mistakes import Mistake, Place
from playmat_cli.app import COMMANDS, build

RETURNED = (
    Arm, Candidate, Change, Difference, Example, Finding, GoodMove, Hint, Idea, Mistake, Place,
    PlannedMove, Plugin, RuleUse, SeatSummary, Standing, SweepRow, Entry, Graph,
)  # fmt: skip
"""Classes that users are handed, and never need to import."""

SET_ON_INSTANCES = {
    "PlaymatError": ["message", "place"],
    "AmbiguousMoveError": ["choices"],
    "Session": ["game", "humans", "seats"],
}


def parameters(function):
    """A signature without its types, and with a mark for each default."""
    plain = [
        parameter.replace(
            annotation=parameter.empty,
            default=parameter.empty if parameter.default is parameter.empty else ...,
        )
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=")


def members(kind):
    """The public attributes of a class, without those that a public base class has."""
    bases = [b for b in kind.__mro__[1:] if b.__module__.startswith("playmat.")]
    hidden = [name for b in bases if b.__name__ not in playmat.__all__ for name in vars(b)]
    names = {*vars(kind), *hidden, *SET_ON_INSTANCES.get(kind.__name__, ())}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def line(name, thing):
    """A named tuple is pinned with the order of its fields."""
    has_order = inspect.isfunction(thing) or (inspect.isclass(thing) and issubclass(thing, tuple))
    return name + (parameters(thing) if has_order else "")


def python_surface():
    for module in (playmat, playmat.testing, playmat.rl):
        for name in module.__all__:
            thing = getattr(module, name)
            yield line(f"{module.__name__}.{name}", thing)
            for member in members(thing) if inspect.isclass(thing) else ():
                yield line(f"playmat.{name}.{member}", getattr(thing, member, None))
    for kind in RETURNED:
        yield from (
            line(f"{kind.__name__}.{name}", getattr(kind, name, None)) for name in members(kind)
        )


def command_surface(command, name):
    words = [word if word[0] == "-" else word.upper() for p in command.params for word in p.opts]
    yield " ".join([name, *words])
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from command_surface(subcommand, f"{name} {word}")


def surface():
    return [*python_surface(), *command_surface(typer.main.get_command(build(COMMANDS)), "playmat")]


def test_the_surface_is_the_one_that_was_promised():
    assert surface() == Path(__file__).with_name("surface.txt").read_text().splitlines()


def test_the_api_page_has_every_public_name_and_no_other(root):
    page = (root / "docs" / "api.md").read_text(encoding="utf-8")
    modules = playmat, playmat.testing, playmat.rl
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    returned = {f"{kind.__module__}.{kind.__name__}" for kind in RETURNED}
    assert set(re.findall(r"(?m)^::: (\S+)", page)) == (public | returned) - {"playmat.rl"}


def test_every_error_code_is_listed(root):
    source = "".join(
        path.read_text(encoding="utf-8")
        for top in ("core", "cli")
        for path in (root / top).rglob("*.py")
    )
    codes = set(re.findall(r'(?:code ?= ?|"code": |emit_error\()"([a-z-]+)"', source))
    page = (root / "docs" / "commands.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`([a-z-]+)`", page.partition("## Error codes")[2])) == codes


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup", "face-to-face", "quick-and-easy"])
def test_a_games_zones_facts_and_events_are_those_listed(root, name):
    game = playmat.new_game(name, 2 if name == "face-to-face" else 3, seed=1)
    page = (root / "docs" / "formats.md").read_text(encoding="utf-8")
    section = page.partition(f"### {game.spec.title}\n")[2].partition("\n#")[0]

    def listed(label):
        [row] = re.findall(rf"(?m)^\| {label} \|(.*)", section)
        return set(re.findall(r"`([\w-]+)`", re.sub(r"\(.*?\)", "", row)))

    view = game.view(1)
    assert listed("zones") == {re.sub(r"\d", "N", zone) for zone in view.zones}
    assert listed("facts") == view.facts.keys() - {"turn", "active"}
    assert listed("events") == game.spec.notation.sentences.keys()
