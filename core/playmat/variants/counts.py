"""Player counts as people write them: ``2``, ``3-5`` or ``3+``."""

import re
from collections.abc import Iterable

MOST_PLAYERS = 20
ANY_COUNT = frozenset(range(1, MOST_PLAYERS + 1))

_DASH = r"[-\u2010-\u2015\u2212]+|\.\.+|to"
_COUNTS = re.compile(rf"(\d{{1,9}}) ?(?:(\+)|(?:{_DASH}) ?(\d{{1,9}}))?", re.IGNORECASE)


def match_counts(text: str) -> re.Match[str] | None:
    return _COUNTS.fullmatch(" ".join(text.split()))


def read_counts(text: str, top: int = MOST_PLAYERS) -> range:
    """The counts that a text names, where ``3+`` runs to ``top``. Raises ``ValueError``."""
    match = match_counts(text)
    if match is None:
        raise ValueError("is no player count; write 2, 3-5 or 3+")
    low = int(match[1])
    high = max(low, top) if match[2] else int(match[3] or low)
    if high < low:
        raise ValueError(f"runs backwards; write {high}-{low}")
    if low < 1 or high > MOST_PLAYERS:
        raise ValueError(f"is out of range; a game has from 1 to {MOST_PLAYERS} players")
    return range(low, high + 1)


def runs(counts: Iterable[int]) -> list[str]:
    """Group counts into ranges: 1, 2, 3 and 5 are ``1-3`` and ``5``."""
    chosen = set(counts)
    lows = sorted(count for count in chosen if count - 1 not in chosen)
    highs = sorted(count for count in chosen if count + 1 not in chosen)
    return [f"{a}-{b}" if a < b else str(a) for a, b in zip(lows, highs, strict=True)]


def name_players(counts: Iterable[int]) -> str:
    named = " or ".join(runs(counts))
    return "1 player" if named == "1" else f"{named} players"
