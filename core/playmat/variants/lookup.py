"""From a variant's name or path to its file."""

import os
from os import PathLike
from pathlib import Path

from playmat.errors import InputError, quoted, suggestion
from playmat.extensions import find_game, installed
from playmat.inputs import is_file, user_folders
from playmat.kernel import GameSpec
from playmat.variants.nodes import folded

STANDARD = "standard"
_SUFFIXES = (".yaml", ".yml")


def standard_file(spec: GameSpec) -> Path:
    return spec.configs / f"{STANDARD}.yaml"


def local_folder(spec: GameSpec) -> Path:
    return Path("configs", spec.name)


def user_folder(spec: GameSpec) -> Path:
    """Where a user's own variants of a game go."""
    return user_folders("config")[0] / spec.name


def variant_names(game: str | GameSpec) -> dict[str, Path]:
    """Each variant that has a name, with the file that the name means; ``standard`` first."""
    spec = find_game(game)
    names = {folded(path.stem) for files in _search_path(spec) for path in files}
    found = {STANDARD: standard_file(spec)}
    for files in _search_path(spec, Path()):  # Other programs' files may lie in this folder.
        for path in files:
            if folded(path.stem) in names:
                found.setdefault(folded(path.stem), path)
    paths = sorted(found.values(), key=lambda path: (path.stem != STANDARD, path.stem.lower()))
    return {path.stem.lower(): path for path in paths}


def origin_of(spec: GameSpec, path: Path) -> str:
    """Where a named variant comes from: ``local``, ``user`` or ``plugin``."""
    if file_id(path) in map(file_id, installed().variants(spec).values()):
        return "plugin"
    return "local" if path.parent in (local_folder(spec), Path()) else "user"


def is_shipped(spec: GameSpec, path: Path) -> bool:
    """Whether a file is one of Playmat's own."""
    return path.parent == spec.configs and installed().ships(spec)


def is_path(reference: str | PathLike[str]) -> bool:
    if not isinstance(reference, str):
        return True
    return reference.lower().endswith(_SUFFIXES) or "/" in reference or "\\" in reference


def find_variant(spec: GameSpec, reference: str | PathLike[str], by: Path | None = None) -> Path:
    """The file that a user means, or that the file ``by`` extends."""
    folder = by.parent if by else Path()
    text = os.fspath(reference)
    if is_path(reference):
        path = folder / os.path.expanduser(text)  # noqa: PTH111  Path's raises on an unknown ~user.
        return path if os.path.lexists(path) else folder / text.replace("\\", "/")
    if folded(text) == STANDARD:
        return standard_file(spec)
    itself = by if by and folded(by.stem) == folded(text) else None
    search_path = _search_path(spec, folder)
    if by is not None:
        holds_it = [file_id(by) in map(file_id, files) for files in search_path]
        if file_id(folder) == file_id(spec.configs):  # Nothing changes a game's own variants.
            search_path = [files_in(folder)]
        elif holds_it[-1]:  # And no file of the user's changes a plugin's.
            search_path = [search_path[-1], files_in(folder), files_in(spec.configs)]
        elif itself and any(holds_it):  # It means the variant that it hides.
            search_path = search_path[holds_it.index(True) + 1 :]
    for files in search_path:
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


def _search_path(spec: GameSpec, *near: Path) -> list[list[Path]]:
    """The files of each place where names are looked up. The user's own come first."""
    folders = [local_folder(spec), *(top / spec.name for top in user_folders("config")), *near]
    own = [folder for folder in folders if file_id(folder) != file_id(spec.configs)]
    return [*map(files_in, own), list(installed().variants(spec).values())]


def files_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError):
        return []
    return [p for p in paths if p.suffix.lower() in _SUFFIXES and p.name[0] != "." and is_file(p)]
