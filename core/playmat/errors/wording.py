"""Phrases that many messages share."""

from collections.abc import Iterable, Sequence


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest spelling, or else the choices."""
    from difflib import get_close_matches  # Imported late: only errors need it.

    names = list(choices)
    if close := get_close_matches(str(word).lower()[:100], names, n=1):
        return f"did you mean {close[0]}?"
    return f"choose from {listing(names)}" if names else "there are none"


def listing(things: Sequence[object], most: int = 12) -> str:
    """A list for a message, cut short if it is long."""
    shown = ", ".join(map(str, things[:most]))
    return shown if len(things) <= most else f"{shown} and {len(things) - most:,} more"


def quoted(text: object, most: int = 60) -> str:
    """A user's text for a message: in quotes, cut short, with control characters spelled out."""
    text = str(text)
    return repr(text if len(text) <= most else text[:most] + "...")
