"""Splitting what a user typed into parts, at separators that stand outside quotes."""

import re
import unicodedata
from collections.abc import Iterable

_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_CURLY = str.maketrans("\u201c\u201d\u201e\u00ab\u00bb\u2018\u2019\u201a", '"' * 5 + "'" * 3)


def split_list(text: str) -> list[str]:
    """The entries of a comma-separated list. Quotes may open anywhere, as in a shell."""
    return [_unquoted(entry) for entry in _split(text, ",", _QUOTED) if entry]


def join_list(entries: Iterable[str]) -> str:
    """The text that ``split_list`` reads as these entries."""

    def listed(entry: str) -> str:
        if split_list(entry) == [entry]:
            return entry
        return f"'{entry}'" if '"' in entry else f'"{entry}"'

    return ",".join(map(listed, entries))


def split_names(text: str) -> list[str]:
    """The seats' names. An empty entry skips a seat, and the ' in O'Brien is not a quote."""
    entries = _split(straight_quotes(text), ",", rf"(?<![^,])\s*{_QUOTED}\s*(?![^,])")
    names = [_unquoted(entry).strip() for entry in entries]
    while names and not names[-1]:
        names.pop()
    return names


def straight_quotes(text: str) -> str:
    """Undo a word processor's curly quotes, but leave the apostrophe within a word."""
    return re.sub(r"(?<!\w)\W|\W(?!\w)", lambda mark: mark[0].translate(_CURLY), text)


def plain_name(name: str) -> str:
    """A seat's name for comparing: letter case, spacing and how accents are stored do not count."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_CURLY).casefold().split())


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split at separators outside quotes and brackets, so that each part may be YAML."""
    return _split(text, separator, rf"(?<![\w.]){_QUOTED}", brackets=True)


def _split(text: str, separator: str, quotation: str, *, brackets: bool = False) -> list[str]:
    parts, depth = [""], 0
    for token in re.findall(f"{quotation}|.", text, re.DOTALL):
        depth += brackets and (token in ("[", "{")) - (token in ("]", "}"))
        if token == separator and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts]


def _unquoted(entry: str) -> str:
    return entry[1:-1] if re.fullmatch(_QUOTED, entry) else entry
