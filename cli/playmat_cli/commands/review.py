"""``review``."""

from typing import Annotated

import typer

from playmat import lab
from playmat.lab import REVIEW_EFFORT
from playmat.logs import find_log
from playmat_cli import flags
from playmat_cli.output import emit
from playmat_cli.reports.progress import progress_bar
from playmat_cli.reports.review import show_review
from playmat_cli.saved_games import find_seat, open_log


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
    """Show the chance of winning over a game, and the moves that mattered most."""
    log = find_log(saved)
    game = open_log(log)
    seat = find_seat(game, who)
    with progress_bar(100, "steps") as show:
        verdict = lab.review(
            game, seat, top=top, effort=effort, progress=lambda done: show(round(100 * done))
        )
    if as_json:
        emit({"game": game.spec.name, "log": str(log), "you": seat, **verdict.to_json()})
    else:
        show_review(verdict, game, seat, log)
