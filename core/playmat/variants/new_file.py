"""A new variant file: it changes nothing yet, and lists every option in comments."""

import re
import textwrap
from os import PathLike
from pathlib import Path

from playmat.errors import InputError, quoted
from playmat.extensions import find_game, installed
from playmat.inputs import user_path, write_file
from playmat.kernel import GameSpec
from playmat.variants.counts import runs
from playmat.variants.lookup import STANDARD, file_id, files_in, is_path, local_folder, user_folder
from playmat.variants.nodes import folded
from playmat.variants.shapes import is_list, option_shapes, wanted, written
from playmat.variants.stack import Stack

_WIDTH = 80
_HEAD = """\
# House rules for {title}. To change an option, remove the "# " before its name
# and edit the value. An option may be a table by player count: {{2: A, 3+: B}}.
{lists}game: {game}
description: {description}
{extends}
# players: {players}
options:"""
_EXTENDS = "# extends: standard    # or another variant's name or path, or a list of them"
_HIDES = "extends: {name}    # the variant of the same name, whose place this file takes"
_SEATS = """
# Options for one seat:
# seats:
#   1: {{{option}: VALUE}}
"""
_RULES = """
# Rules change what may be done and what happens. Each has a sentence, and one of
# forbid, allow, set, when, before, move, label, score, win and use. The keys
# zones, deck and teams add to the table. For the terms that rules may use:
#   playmat rules {game} --terms
# parameters:    # named values, which can be set and swept like options
#   most_moves: 60
# counters:      # whole numbers that rules change, and everyone sees
#   moves_made: 0
# rules:
#   - rule: Every move is counted
#     when: move
#     do: moves_made += 1
#   - rule: The game is lost after {{most_moves}} moves
#     when: move
#     if: moves_made >= most_moves
#     do: lose()
"""
_LISTS = "# To change a list and not replace it, write {add: [A], remove: [B]}.\n"


def new_variant(
    game: str | GameSpec, name: str | PathLike[str], *, user: bool = False, force: bool = False
) -> Path:
    """Write a file to edit, where its name will be found; or at ``name``, if that is a path.

    It goes under ``./configs``. With ``user``, or where that is the game's own folder, it goes in
    the user's config folder.
    """
    spec = find_game(game)
    path = variant_file(spec, name, user=user)
    text = _template(spec, path.stem, hides=not is_path(name) and _hides_another(spec, path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot write the variant file: {error.strerror}"
        raise InputError(message, code="bad-file", place=str(path)) from None
    write_file(path, text.encode(), "variant file", force=force)
    return path


def variant_file(spec: GameSpec, name: str | PathLike[str], *, user: bool = False) -> Path:
    """Where a new variant goes: at ``name`` if that is a path, or where the name will be found."""
    return user_path(name) if is_path(name) else _named_file(spec, str(name), user=user)


def _named_file(spec: GameSpec, name: str, *, user: bool) -> Path:
    if folded(name) == STANDARD:
        raise InputError("standard always means the game's own file; choose another name")
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        message = f"{quoted(name)} is not valid as a name; use up to 60 letters, digits, - and _"
        raise InputError(message)
    in_checkout = file_id(local_folder(spec)) == file_id(spec.configs)
    folder = user_folder(spec) if user or in_checkout else local_folder(spec)
    same_name = (path for path in files_in(folder) if folded(path.stem) == folded(name))
    return next(same_name, folder / f"{name.lower()}.yaml")


def _hides_another(spec: GameSpec, path: Path) -> bool:
    others = [*files_in(user_folder(spec)), *installed().variants(spec).values()]
    return any(folded(other.stem) == folded(path.stem) and other != path for other in others)


def _template(spec: GameSpec, name: str, *, hides: bool) -> str:
    stack, options = Stack(spec), option_shapes(spec.options)
    head = _HEAD.format(
        title=spec.title,
        lists=_LISTS if any(map(is_list, options.values())) else "",
        game=spec.name,
        description=written(name),
        extends=_HIDES.format(name=written(name)) if hides else _EXTENDS,
        players=", ".join(runs(stack.counts)),
    )
    blocks = []
    for option, shape in options.items():
        about = shape.get("description", "").rstrip(".")
        lines = _comment(f"{about + '. ' if about else ''}Use {wanted(shape)}.", "")
        setting = stack.layers[0].settings.get(option)
        value = written(setting.written.plain() if setting else shape.get("default"))
        blocks.append("\n".join(lines + _comment(f"{option}: {value}", "    ")))
    own = next(iter(spec.terms.seat_options if spec.terms else ()), None)
    seats = _SEATS.format(option=own) if own else ""
    return head + "\n" + "\n\n".join(blocks) + "\n" + seats + _RULES.format(game=spec.name)


def _comment(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent="  # ",
        subsequent_indent="  # " + indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
