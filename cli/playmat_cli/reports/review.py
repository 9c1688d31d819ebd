"""A review in the terminal: the graph, the findings, and a summary for each seat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from playmat import Estimate, RecordedGame
from playmat.bots import is_team
from playmat.display import outcome, title_of
from playmat.errors import listing
from playmat.lab import Finding, Graph, Review, SeatSummary
from playmat_cli.output import command_line, counted, echo, echo_wrapped, terminal_width
from playmat_cli.saved_games import resume_command
from playmat_cli.streams import is_unicode

_INDENT = "   "
_MARGIN = 6  # The labels and the axis, to the left of a graph.
_NARROWEST, _WIDEST = 24, 72
_TEAM_ROWS, _SEAT_ROWS = 8, 3
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"


def show_review(verdict: Review, game: RecordedGame, log: Path) -> None:
    echo_wrapped(f"{title_of(game)}. {' '.join(outcome(game))}")
    echo_wrapped(verdict.summary)
    if verdict.graphs:
        _show_graph(verdict.graphs[0], verdict.findings, game)
    for finding in verdict.findings:
        _show_finding(finding, verdict, game, log)
    for summary in verdict.seats:
        if summary.decisions:
            _show_summary(summary, verdict, game)
    echo()
    if verdict.seats:
        _show_counts(verdict, game)
    if verdict.findings or verdict.graphs:
        alike = len(set(verdict.levels)) == 1
        bots = f"{verdict.playout_bot} in every seat" if alike else listing(verdict.levels)
        echo_wrapped(
            f"The figures come from playing on with bots ({bots}), in guesses at the cards that "
            "could not be seen. A range is a 95% interval; a higher --effort narrows it."
        )
    if is_team(game) and game.result and not game.result.winners:
        echo(f"Could this deal have been won? Ask: {command_line('solve', log)}")


def _show_counts(verdict: Review, game: RecordedGame) -> None:
    whose = f" by {game.names[verdict.you]}" if verdict.you else ""
    counts = f"Decisions{whose}: {verdict.decisions}."
    if verdict.skipped:
        counts += f" Not judged: {verdict.skipped}, made while holding a card that nobody noted."
    if verdict.decisions > verdict.skipped:
        which = f"{verdict.disputed or 'none'} of {'the rest' if verdict.skipped else 'them'}"
        counts += f" The {verdict.adviser} bot would have made {which} differently."
    echo_wrapped(counts)
    if verdict.unexamined:
        moves = counted(verdict.unexamined, "move")
        echo_wrapped(f"Not reached: {moves}. A higher --effort reaches more.")
    elif verdict.disputed and not verdict.findings:
        echo_wrapped("The playouts found no cost in those that looked worst.")


def _show_graph(drawn: Graph, findings: Sequence[Finding], game: RecordedGame) -> None:
    width = max(_NARROWEST, min(terminal_width() - _MARGIN - 1, _WIDEST))
    form, span = ".0%" if drawn.measure == "wins" else "z.0f", drawn.best - drawn.worst
    labels = [format(drawn.worst + part * span, form) for part in (0, 0.5, 1)]
    for line in drawn.lines:
        values, whose = line["values"], f" for {line['name']}" if drawn.lines[1:] else ""
        marks = [finding.at + 1 for finding in findings if finding.seat in line["seats"]]
        heights = [(value - drawn.worst) / span for value in values]
        echo()
        echo_wrapped(f"The {drawn.title.lower()}{whose}, from {values[0]:{form}} at the deal:")
        for row in graph(heights, marks, width, _SEAT_ROWS if whose else _TEAM_ROWS, labels):
            echo(row)
    note = "^ marks a move listed below" if findings and width > 50 else ""
    last = f"move {game.moves}"
    echo(f"{'':{_MARGIN}}deal{note:^{width - 4 - len(last)}}{last}")
    echo_wrapped(drawn.note)


def graph(
    values: Sequence[float], marks: Sequence[int], width: int, rows: int, labels: Sequence[str]
) -> Iterator[str]:
    """Columns from 0 to 1, with a ``^`` under each marked position. Three labels run upwards."""
    blocks, count = _BLOCKS if is_unicode() else _PLAIN_BLOCKS, len(values)
    starts = [column * count // width for column in range(width + 1)]
    spans = [range(start, max(stop, start + 1)) for start, stop in pairwise(starts)]
    heights = [rows * fmean(values[at] for at in span) for span in spans]
    heights[-1] = rows * values[-1]
    for row in reversed(range(rows)):
        label = {rows - 1: labels[2], (rows - 1) // 2: labels[1]}.get(row, "")
        filled = (min(max(height - row, 0), 1) for height in heights)
        cells = "".join(blocks[round(part * (len(blocks) - 1))] for part in filled)
        yield f"{label:>4} |{cells}".rstrip()
    marked = {next(n for n, span in enumerate(spans) if at in span) for at in marks}
    yield f"{labels[0]:>4} +" + "".join("^" if column in marked else "-" for column in range(width))


def _show_finding(finding: Finding, verdict: Review, game: RecordedGame, log: Path) -> None:
    seat, number = finding.seat, finding.at + 1
    echo()
    echo_wrapped(f"Move {number}: {game.events(seat, number, number + 1)[0]['text']}")
    for line in _finding_lines(finding, verdict, game):
        echo_wrapped(line, _INDENT)
    echo(f"{_INDENT}Look:  {command_line('replay', log, '--at', finding.at, '--as', seat)}")
    echo(f"{_INDENT}Retry: {resume_command(game, log, '--at', finding.at)}")


def _finding_lines(finding: Finding, verdict: Review, game: RecordedGame) -> Iterator[str]:
    yield f"{'Perhaps' if finding.within_noise else 'Better'}: {finding.better}."
    yield f"About that move: {finding.reason}."
    if finding.exact:
        yield "Cost: a sure win."
        return
    noise = ", which is within noise" if finding.within_noise else ""
    yield f"Cost: {_amount(finding.cost, verdict, game)}{noise}."
    if verdict.measure == "wins":
        places = _places(100 * finding.cost.value)
        played, better = (f"{rate:.{places}%}" for rate in finding.win_rates)
        yield f"Chance to win: {played} as played, {better} with {finding.better}."


def _show_summary(summary: SeatSummary, verdict: Review, game: RecordedGame) -> None:
    agreed, level = summary.decisions - summary.disputed, summary.level
    echo()
    echo_wrapped(
        f"{game.names[summary.seat]} agreed with the {verdict.adviser} bot in {agreed} of "
        f"{counted(summary.decisions, 'decision')}, and is judged at the level of {level}."
    )
    for move in summary.best:
        gain = _amount(move.gain, verdict, game)
        praise = "Well played" if move.gain.excludes_zero else "Perhaps well played"
        text = f"{praise}, move {move.at + 1}: {move.played}, and not {move.instead}."
        echo_wrapped(f"{text} Gain: {gain}.", _INDENT)


def _amount(estimate: Estimate, verdict: Review, game: RecordedGame) -> str:
    scale, unit = 100 if verdict.measure == "wins" else 1, verdict.unit
    if verdict.measure == "score" and not is_team(game):
        unit += " against the rivals' average"
    places = _places(estimate.value * scale)
    value, low, high = (f"{scale * number:z.{places}f}" for number in estimate)
    return f"{value} {unit} ({low} to {high})"


def _places(number: float) -> int:
    return 1 if number >= 1 else 2
