"""Reports as CSV: a line for each row of a simulation, or for each bot of a tournament."""

import csv
import io
import re
from collections.abc import Sequence

from playmat.inputs import seed_json
from playmat.kernel import Setup
from playmat.lab import Estimate, Measured, Simulation, Tournament, interval_of, value_of
from playmat_cli.output import safe

_FORMULA_OR_DATE = re.compile(r"(?!-[\d.]+$)\s*[=+\-@]|\d+([/-]\d+)+$")

Line = dict[str, object]


def spreadsheet(found: Sequence[Measured] | Tournament) -> bytes:
    if isinstance(found, Tournament):
        lines = _tournament_lines(found)
    else:
        endings = sorted({ending for _, run in found for ending in run.endings})
        lines = [{**row.values, **_cells(run, endings)} for row, run in found]
    widest = max(lines, key=len)
    columns = dict.fromkeys(key for line in (widest, *lines) for key in line)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writerow({key: _escape(key) for key in columns})
    writer.writerows({key: _escape(cell) for key, cell in line.items()} for line in lines)
    # Without a byte-order mark, Excel takes any other letters for those of a code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _tournament_lines(found: Tournament) -> list[Line]:
    setup, lines = found.setup, []
    for entry in found.entries:
        line: Line = {"bot": entry.bot, **_estimate("rating", entry.rating)}
        for name in ("clear_lead", "games", "win_rate", "mean_score", "forfeits"):
            line[name] = getattr(entry, name)
        for other in (each.bot for each in found.entries):
            line[f"against_{other}"] = entry.against.get(other)
        for other, team in entry.partners.items():
            line |= {f"with_{other}_{name}": value for name, value in team._asdict().items()}
        line |= {"game": setup.spec.name, "players": setup.players, "deals": found.deals}
        lines.append(line | {"seed": found.seed} | _last_cells(setup, found.seed))
    return lines


def _cells(run: Simulation, endings: Sequence[str]) -> Line:
    cells: Line = {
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
    if not run.cooperative:
        kinds = {"bot": run.by_bot, "seat": run.by_seat, "turn": run.by_turn_order}
        for kind, standings in kinds.items():
            for number, standing in enumerate(standings, 1):
                cells |= _estimate(f"{kind}{number}_win_rate", standing.win_rate)
                cells |= _estimate(f"{kind}{number}_mean_score", standing.mean_score)
    for number, (rule, times, games) in enumerate(run.house_rules, 1):
        name = f"rule{number}"
        cells |= {name: rule, f"{name}_times": times, f"{name}_games": games}
    return cells | _last_cells(run, run.seed)


def _last_cells(rules: Simulation | Setup, seed: int) -> Line:
    cells: Line = {"variants": ",".join(rules.variants), "lower_is_better": rules.lower_is_better}
    if "seed_text" in seed_json(seed):  # A spreadsheet would round the number.
        cells["seed_text"] = f"'{seed}"
    return cells


def _estimate(name: str, estimate: Estimate | None) -> Line:
    numbers = [value_of(estimate), *(interval_of(estimate) or (None, None))]
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


def _escape(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a formula, or making a date of ``1/5``."""
    if not isinstance(cell, str):
        return round(cell, 6) if isinstance(cell, float) else cell
    return ("'" if _FORMULA_OR_DATE.match(cell) else "") + safe(cell)
