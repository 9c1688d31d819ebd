"""What programs may rely on. A line of surface.txt is a promise: add to it, but never drop it."""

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
from playmat.lab.simulation import SweepRow
from playmat.lab.tuning import Candidate
from playmat.session.hints import Hint, Idea, PlannedMove
from playmat.variants.mistakes import Mistake, Place
from playmat_cli.app import COMMANDS, build

RETURNED = (
    Arm, Candidate, Change, Difference, Example, Finding, GoodMove, Hint, Idea, Mistake, Place,
    PlannedMove, Plugin, RuleUse, SeatSummary, Standing, SweepRow,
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


def signature_of(text):
    """The signature that a line of the surface stands for."""
    scope = {}
    exec(f"def f{text.replace('=', '=0')}: pass", scope)
    return inspect.signature(scope["f"]).parameters


def test_every_call_that_release_1_took_still_binds():
    now = {re.match(r"playmat [a-z ]*|[^(]*", line)[0].strip(): line for line in surface()}
    for old in (Path(__file__).parent / "release_1" / "surface.txt").read_text().splitlines():
        name = re.match(r"playmat [a-z ]*|[^(]*", old)[0].strip()
        new = now[name]
        if old.startswith("playmat "):
            before, after = old.split(), new.split()
            assert [w for w in before if w[0] != "-"] == [w for w in after if w[0] != "-"]
            assert set(before) <= set(after), old
        elif old != new:
            before, after = (signature_of(line[len(name) :]) for line in (old, new))
            for place, (word, was) in enumerate(before.items()):
                assert was.kind == was.KEYWORD_ONLY or list(after)[place] == word, old
                assert after[word].kind == was.kind, old
                assert was.default is was.empty or after[word].default is not was.empty, old
            assert all(after[word].default is not was.empty for word in after.keys() - before), old


def test_the_api_page_lists_the_public_names_and_no_others(root):
    page = (root / "docs" / "api.md").read_text(encoding="utf-8")
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE))
    listed = set(re.findall(r"`(\w+)(?:\(.*?\))?`", cells))
    assert listed == {
        "__version__",
        *playmat.__all__,
        *playmat.testing.__all__,
        *playmat.rl.__all__,
        *(k.__name__ for k in RETURNED),
    }


def test_the_api_page_names_every_public_attribute_in_the_row_of_its_class(root):
    rows = (root / "docs" / "api.md").read_text(encoding="utf-8").splitlines()
    exported = filter(inspect.isclass, (getattr(playmat, name) for name in playmat.__all__))
    missing = []
    for kind in (*exported, *RETURNED):
        own = [row for row in rows if re.match(rf"\| [^|]*`{kind.__name__}`", row)]
        words = {"code", *re.findall(r"[`(. ](\w+)(?=[`(,)])", " ".join(own))}
        missing += [f"{kind.__name__}.{name}" for name in members(kind) if name not in words]
    assert missing == []


def test_every_error_code_is_listed(root):
    source = "".join(
        path.read_text(encoding="utf-8")
        for top in ("core", "cli")
        for path in (root / top).rglob("*.py")
    )
    codes = set(re.findall(r'(?:code ?= ?|emit_error\()"([a-z-]+)"', source))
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
