"""Simulations or a tournament as a picture."""

import io
import math
import warnings
from collections.abc import Callable, Sequence
from itertools import product
from textwrap import fill

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from playmat.lab import Estimate, Measured, Simulation, Standing, Tournament, row_label
from playmat_cli.output import safe
from playmat_cli.reports.histogram import bins, histogram_data
from playmat_cli.reports.simulation import starter_varies
from playmat_cli.reports.tournament import grids
from playmat_cli.reports.wording import score_order

_MARKERS = "os^Dv<>PX"
_MOST_TICKS = 12
_MOST_IN_LEGEND = 20


def picture(table: Sequence[Measured] | Tournament, title: str, kind: str) -> bytes:
    """The plot as the bytes of a file. ``kind`` is ``png``, ``svg`` or ``pdf``."""
    # Labels hold users' text, in which a dollar sign must not begin a formula.
    as_text = rc_context({"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"})
    with as_text, warnings.catch_warnings(action="ignore", category=UserWarning):
        figure = Figure(figsize=(11, 4.2), dpi=130, layout="constrained")
        figure.suptitle(fill(safe(f"{title}. Whiskers are 95% intervals."), 110))
        if isinstance(table, Tournament):
            _draw_tournament(figure, table)
        elif table[0].row.values:
            _draw_sweep(figure, table)
        else:
            _draw_run(figure, table[0].simulation)
        for axes in (axes for axes in figure.axes if not axes.images):
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", alpha=0.3)
            axes.set_axisbelow(True)
        data = io.BytesIO()
        figure.savefig(data, format=kind)
    return data.getvalue()


def _draw_run(figure: Figure, run: Simulation) -> None:
    groups = [] if len(set(run.seats)) == 1 else [("By bot", run.by_bot)]
    groups.append(("By seat", run.by_seat))
    if starter_varies(run):
        groups.append(("By turn order", run.by_turn_order))
    if run.cooperative:
        groups = [("", (run.by_bot[0]._replace(name="The team"),))]
    widths = [1 + len(standings) for _, standings in groups]
    *panels, last = figure.subplots(1, len(groups) + 1, width_ratios=[*widths, 7])
    for axes, (heading, standings) in zip(panels, groups, strict=True):
        _draw_standings(axes, heading, standings)
    heading, counts = histogram_data(run)
    for each in bins(counts, 50) if counts else ():
        width = each.last - each.first + 1
        last.bar((each.first + each.last) / 2, each.games, 0.9 * width, color="C0")
    if heading == "Score":
        unscored = run.games - run.scored
        heading += f" ({score_order(run)})" + (f"; {unscored:,} had none" if unscored else "")
    last.set(xlabel=heading, ylabel="Games")


def _draw_tournament(figure: Figure, found: Tournament) -> None:
    tables, places = list(grids(found))[:2], range(len(found.entries))
    figure.set_figheight(max(4.2, 1.5 + 0.35 * len(places)))
    first, *others = figure.subplots(1, 1 + len(tables), sharey=True)
    ratings, errors = _points([entry.rating for entry in found.entries], 1)
    first.errorbar(ratings, places, xerr=errors, fmt="o", capsize=4)
    names = (f"{n + 1} {entry.bot}" for n, entry in enumerate(found.entries))
    first.set_yticks(places, [fill(safe(name), 24, max_lines=2) for name in names])
    first.set(xlabel="Rating")
    for axes, (heading, rows, digits) in zip(others, tables, strict=True):
        values = [[math.nan if value is None else value for value in row] for row in rows]
        axes.imshow(values, cmap="Blues", vmin=0, vmax=160, aspect="auto")
        for row, column in product(places, places):
            if (value := rows[row][column]) is not None:
                size = min(10, 110 / len(places))
                axes.text(column, row, f"{value:.{digits}f}", ha="center", va="center", size=size)
        axes.set_xticks(places, [str(n + 1) for n in places])
        axes.set(xlabel=fill(heading, 40))


def _draw_standings(axes: Axes, heading: str, standings: Sequence[Standing]) -> None:
    rates, errors = _points([standing.win_rate for standing in standings], 100)
    places = range(len(standings))
    axes.bar(places, rates, 0.6, yerr=errors, capsize=4)
    axes.set_xticks(places, [fill(safe(each.name), 10, max_lines=4) for each in standings])
    axes.set(xlabel=heading, ylabel="Win rate, %", xlim=(-0.7, len(standings) - 0.3))


def _draw_sweep(figure: Figure, table: Sequence[Measured]) -> None:
    """The first key runs along the bottom, and each combination of the others is a line."""
    run = max((run for _, run in table), key=lambda run: run.players)
    panels: list[tuple[str, int, Callable[[Simulation], Estimate | None]]] = []
    if not all(each.is_mirror for _, each in table):
        whose = "" if run.cooperative else " of the first bot"
        panels.append((f"Win rate{whose}, %", 100, lambda run: run.win_rate))
        panels.append((f"Mean score ({score_order(run)})", 1, lambda run: run.mean_score))
    if not run.cooperative:
        panels.append(("Win rate of seat 1, %", 100, lambda run: run.by_seat[0].win_rate))
    panels.append(("Moves", 1, lambda run: run.mean_moves))

    key, *others = table[0].row.values
    ticks = list(dict.fromkeys(row.values[key] for row, _ in table))
    lines: dict[str, list[Measured]] = {}
    for each in table:
        lines.setdefault(row_label({k: each.row.values[k] for k in others}), []).append(each)
    step = math.ceil(len(ticks) / _MOST_TICKS)
    for axes, (label, scale, pick) in zip(figure.subplots(1, len(panels)), panels, strict=True):
        for number, (name, line) in enumerate(lines.items()):
            places = [ticks.index(row.values[key]) for row, _ in line]
            values, errors = _points([pick(run) for _, run in line], scale)
            marker = _MARKERS[number % len(_MARKERS)]
            axes.errorbar(places, values, errors, marker=marker, capsize=3, label=safe(name))
        labels = [fill(safe(tick), 12, max_lines=3) for tick in ticks[::step]]
        axes.set_xticks(range(0, len(ticks), step), labels)
        axes.set(xlabel=safe(key), ylabel=label)
    if others and len(lines) <= _MOST_IN_LEGEND:
        entries = figure.axes[0].get_legend_handles_labels()
        figure.legend(*entries, loc="outside lower center", ncols=4, frameon=False)


def _points(
    estimates: Sequence[Estimate | None], scale: int
) -> tuple[list[float], list[list[float]]]:
    """Values, and how far their error bars go down and up. Unknown values are not drawn."""
    known = [each or Estimate(math.nan, math.nan, math.nan) for each in estimates]
    margins = [[e.value - e.low for e in known], [e.high - e.value for e in known]]
    errors = [
        [scale * max(0, margin) if math.isfinite(margin) else 0 for margin in side]
        for side in margins
    ]
    return [scale * each.value for each in known], errors
