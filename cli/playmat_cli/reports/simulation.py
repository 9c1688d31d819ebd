"""The report of ``simulate``: one run in full, or a table with a row for each run of a sweep."""

from collections import Counter
from collections.abc import Iterable, Sequence

from playmat.lab import Example, Measured, RunSpec, Simulation, Standing, row_label
from playmat_cli.output import command_line, counted, echo, echo_wrapped, show_table
from playmat_cli.reports.histogram import show_histogram
from playmat_cli.reports.house_rules import show_rule_uses
from playmat_cli.reports.single_games import named_seats, play_command
from playmat_cli.reports.wording import (
    mean,
    percent,
    players_label,
    rules_label,
    score_order,
    seats_label,
)

_INTERVALS = "Brackets and +/- give 95% intervals."


def show_run(measured: Measured) -> None:
    run, run_spec = measured.simulation, measured.row.run_spec
    echo_wrapped(title([measured], run_spec))
    echo_wrapped(
        f"{counted(run.games, 'game')} in {run.seconds:.1f} s, seed {run.seed}. {_INTERVALS}"
    )
    if not run.games:
        return
    echo()
    if run.cooperative:
        some = f", in the {counted(run.scored, 'game')} that had one"
        _show_line("Win rate", percent(run.win_rate))
        score = mean(run.mean_score) + (some if run.scored < run.games else "")
        score += f"; {score_order(run)}"
        _show_line("Mean score", score if run.scored else "no game had one")
    else:
        if len(set(run.seats)) > 1:
            rotated = ", seats rotated" if len(measured.row.run.shifts) > 1 else ""
            _show_standings(f"By bot{rotated}", run.by_bot, run)
        _show_standings("By seat", run.by_seat, run)
        if starter_varies(run) and run_spec.position is None:
            _show_standings("By turn order", run.by_turn_order, run)
        if run.scored < run.games:
            _show_line("Scores", f"from the {counted(run.scored, 'game')} that had one")
    _show_line("Length", f"{mean(run.mean_moves, 1)} moves")
    _show_endings([run])
    show_rule_uses(run)
    show_histogram(run)
    if run.best and run.worst:
        echo()
        whose = "" if run.cooperative or len(set(run.seats)) == 1 else f" for {run.seats[0]}"
        _show_example(f"Best{whose}", run.best, measured)
        _show_example(f"Worst{whose}", run.worst, measured)


def show_sweep(table: Sequence[Measured], run_spec: RunSpec, games: int | None) -> None:
    """``games`` is the number planned for each row, or None if the precision decides."""
    runs = [run for _, run in table]
    largest = max(runs, key=lambda run: run.players)
    echo_wrapped(title(table, run_spec))
    seconds = sum(run.seconds for run in runs)
    played = counted(sum(run.games for run in runs), "game")
    played = f"{counted(games, 'game')} a row" if games else played
    echo_wrapped(f"{played} in {seconds:.1f} s, seed {largest.seed}. {_INTERVALS}")
    columns = {key: [row.values[key] for row, _ in table] for key in table[0].row.values}
    if any(run.games != games for run in runs):
        columns["Games"] = [f"{run.games:,}" for run in runs]
    mirrors = all(run.is_mirror for run in runs)
    show_runs(columns, runs, scores=not mirrors, by_seat=not largest.cooperative)
    echo()
    if not mirrors:
        some = ", from the games that had one" if any(r.scored < r.games for r in runs) else ""
        _show_line("Scores", f"{score_order(largest)}{some}")
        if not largest.cooperative:
            whose = "the first bot" if "seats" in columns else largest.seats[0]
            rotated = "rotated" if len(table[0].row.run.shifts) > 1 else "fixed"
            _show_line("Seats", f"{rotated}; wins and scores are those of {whose}")
    _show_endings(runs)
    for row, run in table:
        show_rule_uses(run, row_label(row.values))
    for row, run in table:
        if run.best and run.worst and run.best.log:
            echo(f"\n{row_label(row.values)}")
            _show_example("Best", run.best, Measured(row, run))
            _show_example("Worst", run.worst, Measured(row, run))


def title(table: Sequence[Measured], run_spec: RunSpec) -> str:
    """The rules and seats that all the rows share."""
    largest = max((run for _, run in table), key=lambda run: run.players)
    seats, players = largest.seats, players_label(largest.teams)
    rules = rules_label(run_spec, largest.variants)
    rules += "" if run_spec.position is None else " from a position"
    if "seats" in table[0].row.values:
        size = "" if "players" in table[0].row.values else f", {players}"
        return rules + size
    if "players" in table[0].row.values:
        return f"{rules}: {', '.join(named_seats(seats))}"
    return f"{rules}, {players}: {seats_label(seats)}"


def show_runs(
    labels: dict[str, list[str]], runs: Sequence[Simulation], *, scores: bool, by_seat: bool
) -> None:
    """Print a table with a row for each run. ``labels`` are its first columns."""
    columns = dict(labels)
    if scores:
        columns["Win rate"] = [percent(run.win_rate) for run in runs]
        columns["Mean score"] = [mean(run.mean_score) for run in runs]
    columns["Moves"] = [mean(run.mean_moves, 1) for run in runs]
    if by_seat:
        columns["Wins by seat, %"] = [_wins(run.by_seat) for run in runs]
        if not scores and any(map(starter_varies, runs)):  # A terminal has no room for both.
            columns["By turn order, %"] = [_wins(run.by_turn_order) for run in runs]
    echo()
    show_table(list(columns), zip(*columns.values(), strict=True))


def starter_varies(run: Simulation) -> bool:
    """Whether the figures by turn order say anything that those by seat do not."""
    return [place[1:] for place in run.by_turn_order] != [seat[1:] for seat in run.by_seat]


def _wins(places: Sequence[Standing]) -> str:
    rates = [place.win_rate for place in places]
    return " ".join("-" if rate is None else f"{100 * rate.value:.0f}" for rate in rates)


def _show_line(label: str, text: str) -> None:
    echo_wrapped(text, f"{label:<12}", " " * 12)


def _show_standings(heading: str, standings: Iterable[Standing], run: Simulation) -> None:
    rows = [(each.name, percent(each.win_rate), mean(each.mean_score)) for each in standings]
    show_table([heading, "Win rate", f"Mean score ({score_order(run)})"], rows)
    echo()


def _show_endings(runs: Sequence[Simulation]) -> None:
    endings = sum((Counter(run.endings) for run in runs), Counter[str]())
    shares = (f"{name} {n:,} ({n / endings.total():.1%})" for name, n in endings.most_common())
    _show_line("Endings", ", ".join(shares))
    if undecided := sum(run.games - run.decided for run in runs):
        _show_line("Undecided", f"{undecided:,} of them, which count as not won and have no score")


def _show_example(heading: str, example: Example, measured: Measured) -> None:
    result, run_spec = example.result, measured.row.run_spec
    assert result is not None
    scored = f", scoring {result.scores[example.seat - 1]}" if result.scores else ""
    where = "" if measured.simulation.cooperative else f" in seat {example.seat}"
    echo_wrapped(f"{heading}: game {example.number}{scored}{where} ({result.reason})", hanging="  ")
    log = example.log
    echo("  " + (command_line("replay", log) if log else play_command(example, run_spec)))
