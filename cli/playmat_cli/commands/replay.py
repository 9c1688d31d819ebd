"""``replay``."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import playmat
from playmat import InputError, RecordedGame, to_script
from playmat.display import heading, outcome, require_no_secrets, scene_at, viewer_for
from playmat.inputs import already_exists, same_file, user_path, write_file
from playmat.logs import events_for, find_log, position_for, require_position
from playmat_cli import flags
from playmat_cli.output import console, echo, emit
from playmat_cli.saved_games import find_seat, open_log, resume_command
from playmat_cli.streams import stdout

STILL_GOING = "The game is still going, so hidden cards stay hidden. --open shows all hands."


def replay(
    saved: flags.LogName,
    at: Annotated[
        int | None, typer.Option("--at", metavar="N", help="The position after N moves.")
    ] = None,
    who: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Show only what this seat knew."),
    ] = None,
    open_hands: flags.OpenHands = False,
    as_json: flags.Json = False,
    as_script: Annotated[
        bool, typer.Option("--to-script", help="Print a script that plays the same game.")
    ] = False,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write a web page of the game.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Watch a game again, or write it as JSON, a script or a web page.

    A game that is still going opens as the one person in it, or as an onlooker if there are
    several.
    """
    if as_script and (as_json or html is not None):
        raise flags.UsageError("--to-script goes with neither --json nor --html")
    if as_script and who is not None:
        raise flags.UsageError("a script holds every card, so it cannot be --as a seat")
    log = find_log(saved)
    game = open_log(log, at)
    asked = find_seat(game, who)
    seat = viewer_for(game, asked, open_hands=open_hands)
    has_secrets = viewer_for(game, None, open_hands=open_hands) is not None
    if at is not None:
        require_position(game, at)
    if as_script:
        require_no_secrets(game, "its script", open_hands=open_hands)
        if isinstance(stream := stdout(), io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8")  # A file must keep every letter of a name.
        echo(to_script(game if at is None else game.branch(at)).rstrip("\n"))
    elif page := new_file_beside(log, html, "page", force=force):
        text = playmat.to_html(game, asked, at=at or 0, open_hands=open_hands)
        write_file(page, text.encode(), "page", force=force)
        if as_json:
            emit({"log": str(log), "html": str(page)})
        else:
            echo(f"Wrote {page}. It opens in any browser, and needs no network.")
    elif as_json:
        for moves in range(game.moves + 1) if at is None else [at]:
            made = events_for(game, seat, moves + 1, moves + 2)
            move = made[0]["move"] if made else None
            emit(position_for(game, seat, moves) | {"move": move, "log": str(log)})
    elif _has_terminal():
        from playmat_cli.viewer import Viewer

        stopped = Viewer(game, seat, at or 0, may_switch=not has_secrets).run()
        if game.at(stopped).result is None:
            echo(f"Play on from there with: {resume_command(game, log, '--at', stopped)}")
    elif at is None:
        echo("\n".join([heading(game, seat), "", *_narration(game, seat), "", *outcome(game)]))
    else:
        _show_table(game, seat, at)
    if has_secrets and asked is None and not as_json:
        echo(STILL_GOING)


def new_file_beside(log: Path, name: str | None, what: str, *, force: bool) -> Path | None:
    """The file to write, if one is named. It is checked before any long work begins."""
    path = None if name is None else user_path(name)
    if path and same_file(path, log):
        raise InputError(f"the {what} would replace the log; choose another name", place=str(path))
    if path and path.exists() and not force:
        raise already_exists(path)
    return path


def _has_terminal() -> bool:
    streams = (sys.stdin, stdout())
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def _narration(game: RecordedGame, seat: int | None, moves: range | None = None) -> Iterator[str]:
    """Each move under the number that ``--at`` takes, and below it what followed."""
    width = len(str(game.moves))
    for number in moves or range(game.moves + 1):
        for event in events_for(game, seat, number, number + 1):
            yield f"{number if event['kind'] == 'move' else '':>{width}}  {event['text']}"


def _show_table(game: RecordedGame, seat: int | None, moves: int) -> None:
    from playmat_cli.drawing import draw  # It needs Rich.

    then = game.at(moves)
    echo(f"{heading(game, seat)}, after {moves} of {game.moves} moves")
    for line in _narration(game, seat, range(moves, moves + 1)):
        echo(line)
    draw(scene_at(game, seat, moves), console())
    echo("\n".join(outcome(game)) if then.seat is None else f"{game.names[then.seat]} is to move.")
