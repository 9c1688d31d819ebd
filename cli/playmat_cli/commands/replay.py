"""``replay``."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from playmat import InputError, RecordedGame, to_script
from playmat.display import heading, outcome, scene_at
from playmat.inputs import same_file, user_path, write_file
from playmat.logs import find_log, require_position
from playmat_cli import flags
from playmat_cli.output import console, echo, emit
from playmat_cli.saved_games import find_seat, open_log, resume_command
from playmat_cli.streams import stdout


def replay(
    saved: flags.LogName,
    at: Annotated[
        int | None, typer.Option("--at", metavar="N", help="The position after N moves.")
    ] = None,
    who: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Show only what this seat knew."),
    ] = None,
    as_json: flags.Json = False,
    as_script: Annotated[
        bool, typer.Option("--to-script", help="Print a script that plays the same game.")
    ] = False,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write a web page of the game.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Watch a game again, or write it as JSON, a script or a web page."""
    if as_script and (as_json or html is not None):
        raise InputError("--to-script goes with neither --json nor --html", code="usage")
    if as_script and who is not None:
        raise InputError("a script holds every card, so it cannot be --as a seat", code="usage")
    log = find_log(saved)
    game = open_log(log, at)
    seat = find_seat(game, who)
    if at is not None:
        require_position(game, at)
    if as_script:
        if isinstance(stream := stdout(), io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8")  # A file must keep every letter of a name.
        echo(to_script(game if at is None else game.branch(at)).rstrip("\n"))
    elif html is not None:
        page = user_path(html)
        _write_page(game, seat, at or 0, page, log, force=force)
        if as_json:
            emit({"log": str(log), "html": str(page)})
        else:
            echo(f"Wrote {page}. It opens in any browser, and needs no network.")
    elif as_json:
        for moves in range(game.moves + 1) if at is None else [at]:
            made = game.events(seat, moves + 1, moves + 2)
            move = made[0]["move"] if made else None
            emit(game.position(seat, moves) | {"move": move, "log": str(log)})
    elif _has_terminal():
        from playmat_cli.viewer import Viewer

        stopped = Viewer(game, seat, at or 0).run()
        if game.at(stopped).result is None:
            echo(f"Play on from there with: {resume_command(game, log, '--at', stopped)}")
    elif at is None:
        echo("\n".join([heading(game, seat), "", *_narration(game, seat), "", *outcome(game)]))
    else:
        _show_table(game, seat, at)


def _has_terminal() -> bool:
    streams = (sys.stdin, stdout())
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def _narration(game: RecordedGame, seat: int | None, moves: range | None = None) -> Iterator[str]:
    """Each move under the number that ``--at`` takes, and below it what followed."""
    width = len(str(game.moves))
    for number in moves or range(game.moves + 1):
        for event in game.events(seat, number, number + 1):
            yield f"{number if event['kind'] == 'move' else '':>{width}}  {event['text']}"


def _show_table(game: RecordedGame, seat: int | None, moves: int) -> None:
    from playmat_cli.drawing import draw  # It needs Rich.

    then = game.at(moves)
    echo(f"{heading(game, seat)}, after {moves} of {game.moves} moves")
    for line in _narration(game, seat, range(moves, moves + 1)):
        echo(line)
    console().print(draw(scene_at(game, seat, moves)))
    echo("\n".join(outcome(game)) if then.seat is None else f"{game.names[then.seat]} is to move.")


def _write_page(
    game: RecordedGame, seat: int | None, at: int, path: Path, log: Path, *, force: bool
) -> None:
    from playmat.display import to_html

    if same_file(path, log):
        raise InputError("the page would replace the log; choose another name", place=str(path))
    write_file(path, to_html(game, seat, at=at).encode(), "page", force=force)
