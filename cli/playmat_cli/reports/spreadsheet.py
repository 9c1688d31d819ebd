"""A table of simulations as CSV: a line for each row."""

import csv
import io
import re
from collections.abc import Sequence

from playmat.inputs import seed_json
from playmat.lab import Estimate, Simulation, interval_of, value_of
from playmat_cli.output import safe
from playmat_cli.reports.simulation import Measured

_FORMULA_OR_DATE = re.compile(r"(?!-[\d.]+$)\s*[=+\-@]|\d+([/-]\d+)+$")


def spreadsheet(table: Sequence[Measured]) -> bytes:
    endings = sorted({ending for _, run in table for ending in run.endings})
    lines = [{**row.values, **_cells(run, endings)} for row, run in table]
    widest = max(lines, key=len)
    columns = dict.fromkeys(key for line in (widest, *lines) for key in line)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows({key: _escape(cell) for key, cell in line.items()} for line in lines)
    # Without a byte-order mark, Excel takes any other letters for those of a code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _cells(run: Simulation, endings: Sequence[str]) -> dict[str, object]:
    cells: dict[str, object] = {
        "game": run.spec.name,
        "players": run.players,
        "seats": ",".join(run.seats),
        "seed": run.seed,
        "games": run.games,
        "decided": run.decided,
        "scored": run.scored,
        "failed": run.failed,
        **_estimate("win_rate", run.win_rate),
        **_estimate("mean_score", run.mean_score),
        **_estimate("mean_moves", run.mean_moves),
        **{f"ending_{ending}": run.endings.get(ending, 0) for ending in endings},
    }
    if not run.spec.cooperative:
        for kind, standings in (("bot", run.by_bot), ("seat", run.by_seat)):
            for number, standing in enumerate(standings, 1):
                cells |= _estimate(f"{kind}{number}_win_rate", standing.win_rate)
                cells |= _estimate(f"{kind}{number}_mean_score", standing.mean_score)
        for number, place in enumerate(run.by_turn_order, 1):
            cells |= _estimate(f"turn{number}_win_rate", place.win_rate)
            cells |= _estimate(f"turn{number}_mean_score", place.mean_score)
    for number, (rule, times, games) in enumerate(run.house_rules, 1):
        name = f"rule{number}"
        cells |= {name: rule, f"{name}_times": times, f"{name}_games": games}
    if "seed_text" in seed_json(run.seed):  # A spreadsheet would round the number.
        cells["seed_text"] = f"'{run.seed}"
    return cells


def _estimate(name: str, estimate: Estimate | None) -> dict[str, object]:
    numbers = [value_of(estimate), *(interval_of(estimate) or (None, None))]
    rounded = [None if number is None else round(number, 6) for number in numbers]
    return dict(zip((name, f"{name}_low", f"{name}_high"), rounded, strict=True))


def _escape(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a formula, or making a date of ``1/5``."""
    if not isinstance(cell, str):
        return cell
    return ("'" if _FORMULA_OR_DATE.match(cell) else "") + safe(cell)
