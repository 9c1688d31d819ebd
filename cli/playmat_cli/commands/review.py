"""``review``."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from playmat import RecordedGame, lab, read_log
from playmat.display import outcome
from playmat.lab import REVIEW_EFFORT, Finding, Review
from playmat.logs import find_log
from playmat_cli import flags
from playmat_cli.commands.replay import find_seat
from playmat_cli.output import command_line, echo, echo_wrapped, emit
from playmat_cli.reports.progress import progress_bar

_INDENT = "   "


def review(
    saved: flags.LogName,
    who: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help="Review only this seat.")
    ] = None,
    top: Annotated[int, typer.Option("--top", metavar="N", help="How many to list at most.")] = 3,
    effort: Annotated[
        int, typer.Option("--effort", metavar="N", help="More takes longer, and is more exact.")
    ] = REVIEW_EFFORT,
    as_json: flags.Json = False,
) -> None:
    """List the decisions that cost most, and what a strong bot would have done."""
    log = find_log(saved)
    game = read_log(log)
    seat = find_seat(game, who)
    with progress_bar(100, "steps") as show:
        verdict = lab.review(
            game, seat, top=top, effort=effort, progress=lambda done: show(round(100 * done))
        )
    if as_json:
        emit({"game": game.spec.name, "log": str(log), "you": seat, **verdict.to_json()})
        return
    whose = "" if seat is None else f" by {game.names[seat]}"
    echo_wrapped(f"{game.spec.title} for {game.players}. {' '.join(outcome(game))}")
    echo_wrapped(
        f"Decisions{whose}: {verdict.decisions}. The {verdict.adviser} bot would have made "
        f"{verdict.disputed or 'none'} of them differently."
    )
    if verdict.disputed and not verdict.findings:
        echo_wrapped("The playouts found no cost in those that looked worst.")
    for finding in verdict.findings:
        _show(finding, verdict, game, log)
    if verdict.findings:
        echo()
        echo_wrapped(
            "Both moves were played out in the same guesses at the cards that the seat could not "
            f"see, with the {verdict.playout_bot} bot in every seat after that turn. The range "
            "around a cost is its 95% interval; a higher --effort narrows it."
        )


def _show(finding: Finding, verdict: Review, game: RecordedGame, log: Path) -> None:
    seat, number = finding.seat, finding.at + 1
    echo()
    echo_wrapped(f"Move {number}: {game.events(seat, number, number + 1)[0]['text']}")
    for line in _finding_lines(finding, verdict.measure, game):
        echo_wrapped(line, _INDENT)
    echo(f"{_INDENT}Look:  {command_line('replay', log, '--at', finding.at, '--as', seat)}")
    echo(f"{_INDENT}Retry: {command_line('resume', log, '--at', finding.at)}")


def _finding_lines(finding: Finding, measure: str, game: RecordedGame) -> Iterator[str]:
    yield f"{'Perhaps' if finding.within_noise else 'Better'}: {finding.better}."
    yield f"About that move: {finding.reason}."
    if measure == "wins":
        scale, unit = 100, "percentage points of the chance to win"
    else:
        alone = game.spec.cooperative or game.players == 1
        scale, unit = 1, "points" if alone else "points against the other seats' average"
    places = 1 if finding.cost.value * scale >= 1 else 2
    cost, low, high = (f"{scale * number:z.{places}f}" for number in finding.cost)
    noise = ", which is within noise" if finding.within_noise else ""
    yield f"Cost: {cost} {unit} ({low} to {high}){noise}."
    played, better = finding.win_rates
    if played or better:
        rates = f"{played:.1%} as played, {better:.1%} with {finding.better}"
        yield f"Wins in {finding.playouts:,} playouts of each: {rates}."
