"""What programs may rely on. A line of surface.txt is a promise: add to it, but never drop it."""

import dataclasses
import inspect
import re
from pathlib import Path

import typer

import playmat
import playmat.testing
from playmat_cli.app import COMMANDS, build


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
    """The public attributes that a class does not merely inherit."""
    names = set(vars(kind))
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def line(name, thing):
    return name + (parameters(thing) if inspect.isfunction(thing) else "")


def python_surface():
    for module in (playmat, playmat.testing):
        for name in module.__all__:
            thing = getattr(module, name)
            yield line(f"{module.__name__}.{name}", thing)
            for member in members(thing) if inspect.isclass(thing) else ():
                yield line(f"playmat.{name}.{member}", getattr(thing, member, None))


def command_surface(command, name):
    words = [word if word[0] == "-" else word.upper() for p in command.params for word in p.opts]
    yield " ".join([name, *words])
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from command_surface(subcommand, f"{name} {word}")


def surface():
    return [*python_surface(), *command_surface(typer.main.get_command(build(COMMANDS)), "playmat")]


def test_the_surface_is_the_one_that_was_promised():
    assert surface() == Path(__file__).with_name("surface.txt").read_text().splitlines()


def test_the_api_page_lists_the_public_names_and_no_others(root):
    page = (root / "docs" / "api.md").read_text(encoding="utf-8")
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE))
    listed = set(re.findall(r"`(\w+)(?:\(.*?\))?`", cells))
    assert listed == {*playmat.__all__, *playmat.testing.__all__}


def test_the_api_page_names_every_public_attribute(root):
    words = set(re.findall(r"\w+", (root / "docs" / "api.md").read_text(encoding="utf-8")))
    classes = filter(inspect.isclass, (getattr(playmat, name) for name in playmat.__all__))
    assert {member for kind in classes for member in members(kind)} - words == set()
