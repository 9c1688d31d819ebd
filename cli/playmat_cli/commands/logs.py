"""``logs`` and ``verify``."""

import time
from typing import Annotated, Any

import typer

from playmat import InputError, PlaymatError, read_log, saved_logs
from playmat.display import outcome
from playmat.inputs import expand_wildcards
from playmat.logs import find_log, load_log, replay_lines, short_name
from playmat_cli import flags
from playmat_cli.output import echo, emit, show_table, warn


def logs(
    limit: Annotated[int, typer.Option("--limit", min=1, metavar="N", help="How many.")] = 10,
    as_json: flags.Json = False,
) -> None:
    """List your saved games, newest first."""
    rows = []
    for path in saved_logs()[:limit]:
        saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        row: dict[str, Any] = {"log": str(path), "saved": saved}
        try:
            game = read_log(path)
        except PlaymatError as error:
            row["problem"] = standing = error.message
        else:
            result = None if game.result is None else game.result.to_json()
            row |= {"game": game.spec.name, "seats": game.seats, "moves": game.moves}
            row["result"], standing = result, outcome(game)[0]
        if as_json:
            emit(row)
        rows.append((short_name(path), saved, standing))
    if rows and not as_json:
        show_table(("log", "saved", "how it stands"), rows)
        echo("\nGive one of these names, or last, to resume, replay or review.")
    elif not as_json:
        echo("No game has been saved yet.")


def verify(
    names: Annotated[list[str], typer.Argument(metavar="LOG...", help="Log files, or last.")],
    as_json: flags.Json = False,
) -> None:
    """Check logs against the rules, line by line."""
    status = 0
    for name in expand_wildcards(names):
        try:
            path = find_log(name)
            text = load_log(path)
            game = replay_lines(text.lines)
        except PlaymatError as error:
            status = max(status, 2 if isinstance(error, InputError) else 1)
            warn(f"error: {error}")
            if as_json:
                emit(
                    {"log": name, "ok": False, "error": {"code": error.code, "message": str(error)}}
                )
            continue
        if as_json:
            result = None if game.result is None else game.result.to_json()
            found = {"game": game.spec.name, "moves": game.moves, "result": result}
            emit({"log": str(path), "ok": True, **found, "torn": bool(text.torn)})
        else:
            echo(f"{path}: ok. {outcome(game)[0]}")
        if text.torn:
            warn(text.warning)
    raise typer.Exit(status)
