"""Reading text in any common encoding, and writing files."""

import codecs
import os
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from playmat.errors import ArgumentNeededError, InputError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def write_file(path: Path, data: bytes, what: str, *, force: bool) -> None:
    """Write a whole file. Only ``force`` replaces one. Errors call it ``what``."""
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise already_exists(path) from None
    except OSError as error:
        message = f"cannot write the {what}: {error.strerror or error}"
        raise InputError(message, code="bad-file", place=str(path)) from None


def already_exists(
    path: Path,
    remedy: str = "choose another name",
    what: str = "this file",
    argument: str = "force",
) -> InputError:
    message = f"{what} exists already; {remedy}"
    return ArgumentNeededError(message, argument, code="file-exists", place=str(path))
