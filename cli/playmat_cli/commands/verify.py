"""``verify``."""

from typing import Annotated

import typer

from playmat import InputError, PlaymatError
from playmat.display import outcome
from playmat.inputs import expand_wildcards
from playmat.logs import find_log, load_log, replay_lines
from playmat_cli import flags
from playmat_cli.output import echo, emit, warn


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
