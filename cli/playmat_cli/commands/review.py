"""``review``."""

from typing import Annotated

import typer

from playmat import lab
from playmat.display import to_html
from playmat.inputs import write_file
from playmat.lab import REVIEW_EFFORT
from playmat.logs import find_log
from playmat_cli import flags
from playmat_cli.commands.replay import STILL_GOING, new_file_beside
from playmat_cli.output import echo, emit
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
    open_hands: flags.OpenHands = False,
    as_json: flags.Json = False,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Also write it as a web page.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Show how a game was won or lost, and the moves that mattered most.

    A game that is still going is reviewed as the one person in it, or as an onlooker if there are
    several.
    """
    log = find_log(saved)
    game = open_log(log)
    seat = find_seat(game, who)
    page = new_file_beside(log, html, "page", force=force)
    with progress_bar(100, "steps") as show:
        verdict = lab.review(
            game,
            seat,
            top=top,
            effort=effort,
            open_hands=open_hands,
            progress=lambda done: show(round(100 * done)),
        )
    if page:
        text = to_html(game, seat, review=verdict, open_hands=open_hands)
        write_file(page, text.encode(), "page", force=force)
    if as_json:
        files = {"log": str(log)} | ({"html": str(page)} if page else {})
        emit({"game": game.spec.name, **files, **verdict.to_json()})
    else:
        show_review(verdict, game, log)
        if verdict.you != seat:
            echo(STILL_GOING)
        if page:
            echo(f"Wrote {page}. It opens in any browser, and needs no network.")
