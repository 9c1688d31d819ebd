"""``review``."""

from typing import Annotated

import typer

from playmat import InputError, lab
from playmat.display import to_html
from playmat.inputs import already_exists, same_file, user_path, write_file
from playmat.lab import REVIEW_EFFORT
from playmat.logs import find_log
from playmat_cli import flags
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
    as_json: flags.Json = False,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Also write it as a web page.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Show the chance of winning over a game, and the moves that mattered most."""
    log = find_log(saved)
    game = open_log(log)
    seat = find_seat(game, who)
    page = None if html is None else user_path(html)
    if page and same_file(page, log):
        raise InputError("the page would replace the log; choose another name", place=str(page))
    if page and page.exists() and not force:
        raise already_exists(page)
    with progress_bar(100, "steps") as show:
        verdict = lab.review(
            game, seat, top=top, effort=effort, progress=lambda done: show(round(100 * done))
        )
    if page:
        write_file(page, to_html(game, seat, review=verdict).encode(), "page", force=force)
    if as_json:
        files = {"log": str(log)} | ({"html": str(page)} if page else {})
        emit({"game": game.spec.name, **files, "you": seat, **verdict.to_json()})
    else:
        show_review(verdict, game, seat, log)
        if page:
            echo(f"Wrote {page}. It opens in any browser, and needs no network.")
