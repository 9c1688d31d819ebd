"""Paths as users give them, text in any common encoding, and writing a file all or nothing."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from playmat.errors import ArgumentNeededError, InputError


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path from a flag, a file, the environment or a call. A leading ``~`` is the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's raises on an unknown ~user.


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """Arguments with ``*`` and ``?`` replaced by the files that match, as Windows shells do not."""
    if sys.platform != "win32":
        return list(names)
    from glob import glob

    expanded = []
    for name in names:
        pattern = str(user_path(name)).replace("[", "[[]")  # A bracket is no wildcard there.
        matches = glob(pattern) if "*" in name or "?" in name else []  # noqa: PTH207
        expanded += sorted(matches) or [name]
    return expanded


def read_bytes(source: Path | BinaryIO, what: str, limit: int, place: str = "") -> bytes:
    """The whole of a file or stream, up to ``limit`` bytes. Errors call it ``what``."""
    place = place or str(source)
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read the {what}: {cause}", code="bad-file", place=place) from None
    if len(data) > limit:
        message = f"a {what} can hold {limit:,} bytes at most, and this is larger"
        raise InputError(message, code="too-large", place=place)
    return data


def encoding_of(data: bytes, place: str) -> str:
    """The encoding in which someone saved a text. Finding out takes about a tenth of a second."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    if found is None:
        raise InputError("this is not a text file; save it as UTF-8", code="bad-file", place=place)
    return found


def decode(data: bytes, place: str) -> str:
    """A user's file as text, with plain line ends and no byte-order mark."""
    text = data.decode(encoding_of(data, place), "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  Path's raises on a name that is too long.


def same_file(one: str | Path, other: str | Path) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def write_file(path: Path, data: bytes, what: str, *, force: bool) -> None:
    """Write a whole file, or else leave things as they were. Only ``force`` replaces one.

    Errors name the file, and call it ``what``.
    """
    try:
        if not force:
            _create(path, data)
        elif path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd")):
            path.write_bytes(data)  # A device, a pipe or an open stream cannot be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except FileExistsError:
        raise already_exists(path) from None
    except (OSError, ValueError) as error:
        message = f"cannot write the {what}: {getattr(error, 'strerror', None) or error}"
        raise InputError(message, code="bad-file", place=str(path)) from None


def _create(path: Path, data: bytes, like: Path | None = None) -> None:
    """Write a new file. One that is to take the place of ``like`` gets its permissions."""
    file = path.open("xb")
    try:
        with file:
            if like:
                with suppress(OSError):  # Some file systems have no permissions.
                    path.chmod(stat.S_IMODE(like.stat().st_mode))
            file.write(data)
            if like:  # The old contents must not go before the new are on the disk.
                file.flush()
                os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".playmat-{os.urandom(6).hex()}.tmp")
    _create(draft, data, like=path if path.exists() else None)
    try:
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def already_exists(
    path: Path,
    remedy: str = "choose another name",
    what: str = "this file",
    argument: str = "force",
) -> InputError:
    message = f"{what} exists already; {remedy}"
    return ArgumentNeededError(message, argument, code="file-exists", place=str(path))
