"""What is wrong with a set of house rules, and where."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from playmat.errors import InputError, MistakesError
from playmat.variants.counts import name_players

_MOST_SHOWN = 50


class Place(NamedTuple):
    """A file and a line, or something that has no lines, such as a flag."""

    source: str
    line: int | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}:{self.line}"


class Mistake(NamedTuple):
    """``players`` holds the counts that it concerns, and is empty if it concerns them all."""

    place: Place
    key: str
    message: str
    players: tuple[int, ...] = ()
    code: str = "bad-options"

    def __str__(self) -> str:
        when = f"with {name_players(self.players)}, " if self.players else ""
        return ": ".join(filter(None, (str(self.place), self.key, when + self.message)))

    def to_json(self) -> dict[str, Any]:
        where = {"file": self.place.source, "line": self.place.line, "key": self.key or None}
        return {**where, "message": self.message, "players": list(self.players), "code": self.code}


class Mistakes(list[Mistake]):
    def note(self, place: Place, key: str, message: str, code: str = "bad-options") -> None:
        self.append(Mistake(place, key, message, code=code))


def in_order(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Sort by source and line, and merge a mistake that recurs for several player counts."""
    counts: dict[Mistake, set[int]] = {}
    sources: dict[str, int] = {}
    for mistake in mistakes:
        counts.setdefault(mistake._replace(players=()), set()).update(mistake.players)
        sources.setdefault(mistake.place.source, len(sources))
    merged = [mistake._replace(players=tuple(sorted(counts[mistake]))) for mistake in counts]
    return sorted(merged, key=lambda m: (sources[m.place.source], m.place.line or 0))


def refusal(mistakes: Iterable[Mistake]) -> InputError:
    """One error that lists the mistakes, one a line."""
    found = in_order(mistakes)
    lines = [str(mistake) for mistake in found[:_MOST_SHOWN]]
    if len(found) > _MOST_SHOWN:
        lines.append(f"and {len(found) - _MOST_SHOWN:,} more")
    codes = {mistake.code for mistake in found}
    error = MistakesError if found[0].place.source else InputError
    return error("\n".join(lines), code=codes.pop() if len(codes) == 1 else "bad-options")
