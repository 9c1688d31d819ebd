"""The report of ``tournament``."""

from collections.abc import Iterator
from typing import NamedTuple

from playmat.lab import RunSpec, Tournament
from playmat_cli.output import counted, echo, echo_wrapped, show_table, warn
from playmat_cli.reports.single_games import warn_of_failure
from playmat_cli.reports.wording import players_label, rules_label, score_order


class Grid(NamedTuple):
    """A figure for each pair of bots, in the order of the ranking."""

    heading: str
    rows: list[list[float | None]]
    digits: int = 0


def title(found: Tournament, run_spec: RunSpec) -> str:
    return f"{rules_label(run_spec)}, {players_label(found.setup.teams)}"


def grids(found: Tournament) -> Iterator[Grid]:
    """Who beats whom, and in a team game who plays well with whom."""
    entries, has_rivals = found.entries, len(found.setup.teams) > 1
    how = "at the same table" if has_rivals else "with the same cards"
    shares = [[_percent(one.against.get(other.bot)) for other in entries] for one in entries]
    yield Grid(f"Who beats whom: the % of meetings {how} that the row won", shares)
    teams = [[one.partners.get(other.bot) for other in entries] for one in entries]
    if any(map(any, teams)):
        rates = [[team and _percent(team.win_rate) for team in row] for row in teams]
        yield Grid("Who plays well with whom: the % of games that the two won as a team", rates)
    scores = [[team and team.mean_score for team in row] for row in teams]
    if not has_rivals and any(score is not None for row in scores for score in row):
        yield Grid(f"The mean score of the two as a team ({score_order(found.setup)})", scores, 1)


def show_tournament(found: Tournament, run_spec: RunSpec) -> None:
    entries = found.entries
    echo_wrapped(title(found, run_spec))
    played = f"{counted(found.games, 'game')} on {counted(found.deals, 'deal')}"
    echo_wrapped(f"{played} in {found.seconds:.1f} s, seed {found.seed}.")
    names = [f"{place} {entry.bot}" for place, entry in enumerate(entries, 1)]
    columns = {
        "Bot": names,
        "Rating": ["{:.0f} ({:.0f} to {:.0f})".format(*entry.rating) for entry in entries],
        "Lead": [*("clear" if entry.clear_lead else "unsure" for entry in entries[:-1]), ""],
        "Games": [f"{entry.games:,}" for entry in entries],
        "Won, %": [_figure(_percent(entry.win_rate), 1) for entry in entries],
        "Score": [_figure(entry.mean_score, 2) for entry in entries],
    }
    if any(entry.forfeits for entry in entries):
        columns["Forfeits"] = [f"{entry.forfeits:,}" for entry in entries]
    echo()
    show_table(list(columns), zip(*columns.values(), strict=True))
    for heading, rows, digits in grids(found):
        echo()
        echo_wrapped(heading)
        cells = ([_figure(value, digits) for value in row] for row in rows)
        numbers = map(str, range(1, len(entries) + 1))
        show_table(["", *numbers], ([name, *row] for name, row in zip(names, cells, strict=True)))
    echo()
    echo_wrapped(
        "Brackets give 95% intervals. A lead is clear if the gap to the next bot is more than "
        f"noise. For scores, {score_order(found.setup)}."
    )
    if found.unfinished:
        echo_wrapped(f"A game that does not finish is a draw, and {found.unfinished:,} did not.")


def warn_of_faults(found: Tournament, run_spec: RunSpec, planned: int) -> None:
    if found.deals < planned:
        warn(f"\nStopped after {found.deals:,} of {counted(planned, 'deal')}.")
    for entry in found.entries if found.games else ():
        if entry.forfeits:
            warn(f"{entry.bot} forfeited {counted(entry.forfeits, 'game')}.")
    if found.failed:
        warn(f"\nerror: {counted(found.failed, 'game')} failed, through no fault of any seat.")
    for failure in found.failures:
        warn_of_failure("Deal", failure, run_spec)


def _percent(share: float | None) -> float | None:
    return None if share is None else 100 * share


def _figure(value: float | None, digits: int) -> str:
    return "-" if value is None else f"{value:.{digits}f}"
