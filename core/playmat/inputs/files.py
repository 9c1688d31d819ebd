"""Paths as users give them, text in any common encoding, and writing a file all or nothing."""

import codecs
import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from playmat.errors import ArgumentNeededError, InputError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def decode(data: bytes, place: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with plain line ends and no BOM."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not a text file; save it as UTF-8", code="bad-file", place=place)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    if data[:2].count(0) == 1:  # UTF-16 with no BOM: one byte of the first letter is zero.
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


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
        if not force and os.path.lexists(path):
            raise FileExistsError
        if path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd")):
            # A device, a pipe or an open stream cannot be replaced.
            path.write_bytes(data)
        else:
            _write_and_rename(Path(os.path.realpath(path)), data, force=force)
    except FileExistsError:
        raise already_exists(path) from None
    except (OSError, ValueError) as error:
        message = f"cannot write the {what}: {getattr(error, 'strerror', None) or error}"
        raise InputError(message, code="bad-file", place=str(path)) from None


def _write_and_rename(path: Path, data: bytes, *, force: bool) -> None:
    replaces = path.exists()
    if replaces and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".playmat-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if replaces:
                with suppress(OSError):  # Some file systems have no permissions.
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            if replaces:  # The old contents must not go before the new are on the disk.
                file.flush()
                os.fsync(file.fileno())
        if force or not _link(draft, path):
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _link(draft: Path, path: Path) -> bool:
    """Name a file, unless the name has been taken meanwhile. False where there are no links."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        return False
    return True


def already_exists(
    path: Path,
    remedy: str = "choose another name",
    what: str = "this file",
    argument: str = "force",
) -> InputError:
    message = f"{what} exists already; {remedy}"
    return ArgumentNeededError(message, argument, code="file-exists", place=str(path))
