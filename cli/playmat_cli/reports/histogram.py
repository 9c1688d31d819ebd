"""Histograms of scores or game lengths."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from playmat.lab import Simulation
from playmat_cli.output import echo
from playmat_cli.streams import is_unicode

_MOST_BINS = 14
_LONGEST_BAR = 44


class Bin(NamedTuple):
    first: int
    last: int
    games: int

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def histogram_data(simulation: Simulation) -> tuple[str, Mapping[int, int]]:
    """The heading and counts to draw: a team's scores, or else the games' lengths."""
    if simulation.cooperative and simulation.score_counts:
        return "Score", simulation.score_counts
    return "Moves", simulation.move_counts


def bins(counts: Mapping[int, int], most: int = _MOST_BINS) -> list[Bin]:
    """Bins of one round width, from the lowest value to the highest."""
    low, high = min(counts), max(counts)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < most)
    games: Counter[int] = Counter()
    for value, times in counts.items():
        games[value // width] += times
    places = range(int(low // width), int(high // width) + 1)
    return [Bin(place * width, (place + 1) * width - 1, games[place]) for place in places]


def show_histogram(simulation: Simulation) -> None:
    heading, counts = histogram_data(simulation)
    if not counts:
        return
    rows, total = {row.label: row.games for row in bins(counts)}, simulation.games
    if unscored := total - sum(rows.values()):
        rows["none"] = unscored
    tallest, left = max(rows.values()), max(map(len, [heading, *rows]))
    right = max(len("Games"), len(f"{tallest:,}"))
    block = "█" if is_unicode() else "#"
    echo(f"\n{heading:>{left}}  {'Games':>{right}}")
    for label, games in rows.items():
        bar = block * round(_LONGEST_BAR * games / tallest)
        line = f"{label:>{left}}  {games:>{right},} {games / total:>6.1%}  {bar}"
        echo(line.rstrip())
