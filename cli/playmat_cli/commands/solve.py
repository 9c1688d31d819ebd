"""``solve``."""

from typing import Annotated

import typer

from playmat import lab, save_log
from playmat.display import outcome, title_of
from playmat.logs import find_log
from playmat_cli import flags
from playmat_cli.commands.replay import new_file_beside
from playmat_cli.output import command_line, echo, echo_wrapped, emit
from playmat_cli.reports.progress import progress_bar
from playmat_cli.saved_games import open_log


def solve(
    saved: flags.LogName,
    effort: Annotated[
        int, typer.Option("--effort", metavar="N", help="How many moves the search may make.")
    ] = lab.SOLVE_EFFORT,
    out: Annotated[
        str | None, typer.Option("--log", metavar="FILE", help="Save the winning line as a log.")
    ] = None,
    open_hands: flags.OpenHands = False,
    as_json: flags.Json = False,
    force: flags.Force = False,
) -> None:
    """Find out whether a deal could have been won, with every card known, and until which move.

    It is for a game that is played alone or as one team. It says no only when it has tried every
    line of play.
    """
    log = find_log(saved)
    game, file = open_log(log), new_file_beside(log, out, "winning line", force=force)
    with progress_bar(100, "steps") as show:
        solution = lab.solve(
            game, effort=effort, open_hands=open_hands, progress=lambda done: show(int(100 * done))
        )
    written = None
    if file and solution.line:
        save_log(solution.line, written := file, force=force)
    if as_json:
        files = {"log": str(log), "line": written and str(written)}
        emit({"game": game.spec.name, **files, **solution.to_json()})
        return
    echo_wrapped(f"{title_of(game)}. {' '.join(outcome(game))}")
    echo_wrapped(" ".join(solution.sentences))
    if written:
        echo(f"Watch the win with: {command_line('replay', written, '--at', solution.until)}")
    elif file:
        echo(f"With no winning line, {file} was not written.")
    elif solution.line and solution.line is not game:
        echo("Add --log FILE to save the winning line.")
