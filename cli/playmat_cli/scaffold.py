"""Writing a new plugin: a small working game, to be changed into the author's own."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from string import Template

from playmat import InputError, games
from playmat.errors import quoted
from playmat.inputs import already_exists, write_file

_TEMPLATES = Path(__file__).with_name("templates") / "plugin"
_LONGEST_NAME = 40


def game_name(typed: str) -> str:
    """The name that a user means, if it can name a game and a package, and is free."""
    name = re.sub(r"[\s_-]+", "-", typed.strip().lower()).removeprefix("playmat-")
    if len(name) > _LONGEST_NAME or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        form = f"up to {_LONGEST_NAME} letters a to z, digits and dashes, a letter first"
        raise InputError(f"{quoted(typed)} cannot name a game: use {form}", code="bad-name")
    if name in games():
        raise InputError(f"a game called {name} is installed already", code="name-in-use")
    if find_spec(package := _package(name)) is not None:
        raise InputError(f"a package called {package} is installed already", code="name-in-use")
    return name


def write_plugin(name: str) -> Path:
    """Write the folder ``playmat-NAME`` here, whole or not at all."""
    folder, words = Path(f"playmat-{name}"), [word.capitalize() for word in name.split("-")]
    package = _package(name)
    fields = {"name": name, "package": package, "Name": "".join(words), "title": " ".join(words)}
    try:
        folder.mkdir()
    except FileExistsError:
        raise already_exists(folder, "move it, or choose another name", "this", "") from None
    try:
        for template in _TEMPLATES.rglob("*.tmpl"):
            parts = template.relative_to(_TEMPLATES).with_suffix("").parts
            path = folder.joinpath(*(package if part == "package" else part for part in parts))
            path.parent.mkdir(parents=True, exist_ok=True)
            text = Template(template.read_text(encoding="utf-8")).substitute(fields)
            write_file(path, text.encode(), "file", force=False)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _package(name: str) -> str:
    return "playmat_" + name.replace("-", "_")
