"""From a variant's name or path to its file."""

import os
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from playmat.errors import InputError, quoted, suggestion
from playmat.extensions import find_game, installed, is_later_variant
from playmat.inputs import is_file, user_path
from playmat.kernel import GameSpec
from playmat.variants.nodes import folded

STANDARD = "standard"
_SUFFIXES = (".yaml", ".yml")


def standard_file(spec: GameSpec) -> Path:
    return spec.configs / f"{STANDARD}.yaml"


def local_folder(spec: GameSpec) -> Path:
    return Path("configs", spec.name)


def user_folder(spec: GameSpec) -> Path:
    """Where a user's own variants of a game are. ``PLAYMAT_CONFIG`` names another parent."""
    if chosen := os.environ.get("PLAYMAT_CONFIG"):
        return user_path(chosen) / spec.name
    from platformdirs import user_config_path  # Slow, and a standard game never needs it.

    return user_config_path("playmat", appauthor=False) / spec.name


def variant_names(game: str | GameSpec) -> dict[str, Path]:
    """Each name that lookup would find, with its file; ``standard`` first."""
    spec = find_game(game)
    found = {STANDARD: standard_file(spec)}
    here = {folded(path.stem) for path in files_in(Path())}
    for files in _search_path(spec):
        for path in files:
            if folded(path.stem) not in here or not gives_way(spec, path):
                found.setdefault(folded(path.stem), path)
    paths = sorted(found.values(), key=lambda path: (path.stem != STANDARD, path.stem.lower()))
    return {path.stem.lower(): path for path in paths}


def origin_of(spec: GameSpec, path: Path) -> str:
    """Where a named variant comes from: ``local``, ``user`` or ``plugin``."""
    if file_id(path) in map(file_id, installed().variants(spec).values()):
        return "plugin"
    return "local" if path.parent == local_folder(spec) else "user"


def is_path(reference: str | PathLike[str]) -> bool:
    if not isinstance(reference, str):
        return True
    return reference.lower().endswith(_SUFFIXES) or "/" in reference or "\\" in reference


def find_variant(spec: GameSpec, reference: str | PathLike[str], by: Path | None = None) -> Path:
    """The file that a user means, or that the file ``by`` extends.

    A name that is not on the search path may be a file in the current folder, or beside ``by``.
    """
    folder = by.parent if by else Path()
    text = os.fspath(reference)
    if is_path(reference):
        path = folder / os.path.expanduser(text)  # noqa: PTH111  Path's raises on an unknown ~user.
        return path if os.path.lexists(path) else folder / text.replace("\\", "/")
    if folded(text) == STANDARD:
        return standard_file(spec)
    search_path = _search_path(spec) if by is None else _search_path_for(spec, text, by)
    itself = by if by and folded(by.stem) == folded(text) else None
    for files in _places(spec, search_path, folder):
        matches = [path for path in files if folded(path.stem) == folded(text)]
        if len(matches) > 1:
            message = f"{quoted(text)} could mean {matches[0]} or {matches[1]}; rename one"
            raise InputError(message, code="unknown-variant")
        if matches and not (by and file_id(matches[0]) == file_id(by)):
            return matches[0]
    if itself or is_file(folder / text):
        return itself or folder / text
    hint = "give several one at a time" if "," in text else suggestion(text, variant_names(spec))
    raise InputError(f"{spec.name} has no variant {quoted(text)}; {hint}", code="unknown-variant")


def file_id(path: Path) -> str:
    """An identifier that is the same for every path to one file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return str(path)
    return f"{status.st_dev}:{status.st_ino}" if status.st_ino else os.path.realpath(path)


def _search_path(spec: GameSpec) -> list[list[Path]]:
    """The files of each place where names are looked up, in order."""
    shipped = list(installed().variants(spec).values())
    return [files_in(local_folder(spec)), files_in(user_folder(spec)), shipped]


def gives_way(spec: GameSpec, path: Path) -> bool:
    """Whether it is a shipped variant that any file of the same name is preferred to."""
    return is_later_variant(spec.name, path.stem) and file_id(path.parent) == file_id(spec.configs)


def _places(spec: GameSpec, search_path: list[list[Path]], folder: Path) -> Iterator[list[Path]]:
    """The search path, the folder (listed only if it is needed), and last what gives way."""
    for files in search_path:
        yield [path for path in files if not gives_way(spec, path)]
    yield files_in(folder)
    for files in search_path:  # In a clone of Playmat, they are in two places.
        yield [path for path in files if gives_way(spec, path)]


def _search_path_for(spec: GameSpec, name: str, by: Path) -> list[list[Path]]:
    """Where the file ``by`` looks for a name that it extends.

    A user's files never change what a shipped variant means. A file that extends its own name
    means the variant that it hides.
    """
    search_path = _search_path(spec)
    found_in = [
        number for number, files in enumerate(search_path) if file_id(by) in map(file_id, files)
    ]
    if len(search_path) - 1 in found_in:
        return search_path[-1:]
    extends_itself = found_in and folded(by.stem) == folded(name)
    return search_path[found_in[-1] + 1 :] if extends_itself else search_path


def files_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError):
        return []
    return [p for p in paths if p.suffix.lower() in _SUFFIXES and p.name[0] != "." and is_file(p)]
