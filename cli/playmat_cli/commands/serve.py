"""``serve``."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from playmat import InputError, RecordedGame
from playmat.bots import HUMAN, runs_outside_code
from playmat.inputs import user_path
from playmat.scripts import Script, follow, start_script
from playmat.session import MOVE_TIMEOUT, Lineup, seed_or_new
from playmat_cli import flags
from playmat_cli.commands.play import (
    LogFile,
    Moves,
    Names,
    NoLog,
    ScriptFile,
    log_path,
    script_from_flags,
)
from playmat_cli.output import console, echo, emit, one_line, warn
from playmat_cli.streams import stdout

if TYPE_CHECKING:
    from playmat_web import Links

PORT = 8452
PACE = 0.9
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="Open a table at once.", autocompletion=flags.complete_game
        ),
    ] = None,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", min=0, max=65_535, metavar="N", help="0 takes any free one.")
    ] = PORT,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that players use, as of a proxy."),
    ] = None,
    pace: Annotated[
        float, typer.Option("--pace", metavar="SECONDS", help="The least time for a bot's move.")
    ] = PACE,
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints at this table.")] = False,
    players: flags.Players = None,
    seats: flags.Seats = None,
    names: Names = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    seed: flags.Seed = None,
    script: ScriptFile = None,
    move: Moves = None,
    log_name: LogFile = None,
    no_log: NoLog = False,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Put a table on everyone's phone.

    Unless --seats says otherwise, people fill every seat.
    """
    from playmat_web import FirstTable
    from playmat_web import serve as run_server

    if not (math.isfinite(pace) and 0 <= pace <= 60):
        raise InputError(f"--pace runs from 0 to 60 seconds, not {pace:g}", code="usage")
    log = None if log_name is None else user_path(log_name)
    plan = script_from_flags(script, move, seats, names, log)
    plan.override(game=game, players=players, seed=seed, variants=variant)
    plan.overrides += flags.overrides(settings)
    first = None
    if plan.game is not None:
        dealt = _deal(plan)
        if log is not None and log.is_char_device():  # As /dev/null is. No keys can lie beside it.
            log, no_log = None, True
        variants = [Path(name).stem for name in plan.variants]
        first = FirstTable(
            dealt, log_path(dealt, log, no_log), variants, hints, force, move_timeout
        )
    elif plan != Script() or log or no_log or hints:
        message = "these flags are for a table; name its game, as in playmat serve GAME"
        raise InputError(message, code="usage")
    show = _emit_links if as_json else partial(_show_links, first.game if first else None)
    run_server(host, port, url=url, pace=pace, first=first, ready=show, warn=warn)


def _deal(plan: Script) -> RecordedGame:
    if plan.seed is not None:
        warn("warning: whoever knows or guesses this seed knows every card")
    plan.seed = seed_or_new(plan.seed, secret=True)
    game = start_script(plan)
    for warning in plan.warnings:
        warn(f"warning: {warning}")
    if plan.steps:  # Outside code starts only with the table, so the opening stops at its move.
        follow(Lineup(game, [HUMAN if runs_outside_code(s) else s for s in game.seats]), plan.steps)
    return game


def _emit_links(links: "Links") -> None:
    seats = [{"seat": seat, "url": url} for seat, url in links.seats.items()]
    emit({"url": links.lobby, "watch": links.watch, "seats": seats})


def _show_links(game: RecordedGame | None, links: "Links") -> None:
    is_local = urlsplit(links.lobby).hostname in _LOOPBACK
    labelled = []
    if game is not None and links.watch is not None:
        echo(f"{game.spec.title} for {game.players}. Give each person their own link.\n")
        labelled = [(one_line(game.names[seat]), url) for seat, url in links.seats.items()]
        labelled.append(("Onlookers", links.watch))
    labelled.append(("Your lobby", links.lobby))
    width = max(len(label) for label, _ in labelled)
    if _can_draw_codes():
        for label, url in labelled[:-1]:
            echo(f"{label}:")
            _draw_code(url)
    for label, url in labelled:
        echo(f"{label:<{width}}  {url}")
    echo()
    if links.reopened:
        echo(f"Tables that were brought back, with their old links: {links.reopened}.")
    if is_local:
        echo("Only this computer can connect. For phones on your network, add --host 0.0.0.0.")
    echo("Ctrl-C stops the server.")


def _can_draw_codes() -> bool:
    return stdout().isatty() and (stdout().encoding or "").lower().startswith("utf")


def _draw_code(url: str) -> None:
    """Black on white whatever the terminal's colours, since some cameras read nothing else."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        line = "".join(" ▄▀█"[2 * a + b] for a, b in zip(upper, lower, strict=True))
        console().print(line, style="#000000 on #ffffff", no_wrap=True)
    echo()
