"""``serve``."""

import json
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from playmat import RecordedGame
from playmat.bots import HUMAN, runs_outside_code
from playmat.scripts import Script, follow, start_script
from playmat.session import Lineup
from playmat_cli import flags
from playmat_cli.output import console, echo, emit, one_line, warn
from playmat_cli.streams import is_unicode, stdout
from playmat_cli.table_flags import DealFlags, TableFlags

if TYPE_CHECKING:
    from playmat_web import Links

PORT = 8452
PACE = 0.9
_MOST_TABLES_LISTED = 10
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@flags.grouped
def serve(
    deal: DealFlags,
    table: TableFlags,
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="Open a table at once.", autocompletion=flags.complete_game
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes any free one.")
    ] = PORT,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that players use, as of a proxy."),
    ] = None,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", help="The least time for a bot's move.")
    ] = PACE,
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints at this table.")] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Deal a new game, even if this one is in progress.")
    ] = False,
) -> None:
    """Put a table on everyone's phone.

    Unless --seats says otherwise, people fill every seat. If the same command began a game that is
    not over, that game goes on. With --json, --script or --move, a new game is always dealt.
    """
    import playmat_web  # It would slow down --help.

    if not 0 <= pace <= 60:
        raise flags.UsageError(f"--pace runs from 0 to 60 seconds, not {pace:g}")
    plan, first = deal.new_plan(game, table), None
    if plan.game is not None:
        dealt = _deal(plan)
        if table.log and table.log.is_char_device():  # As /dev/null is. No keys can lie beside it.
            table.log, table.no_log = None, True
        is_new = new or table.as_json or table.script or table.moves
        log = table.log and table.log.absolute()
        command = "" if is_new else _command(plan, dealt, log, table.no_log, hints)
        first = playmat_web.FirstTable(
            dealt, table.log_path(dealt), hints, table.force, table.move_timeout, command=command
        )
    elif plan != Script() or table.log or table.no_log or hints or new:
        message = "these flags are for a table; name its game, as in playmat serve GAME"
        raise flags.UsageError(message)
    show = _emit_links if table.as_json else _show_links
    playmat_web.serve(host, port, url=url, pace=pace, first=first, ready=show, warn=warn)


def _deal(plan: Script) -> RecordedGame:
    if plan.seed is not None:
        warn("warning: whoever knows or guesses this seed knows every card")
    game = start_script(plan)
    for warning in plan.warnings:
        warn(f"warning: {warning}")
    if plan.steps:  # Outside code starts only with the table, so the opening stops at its move.
        follow(Lineup(game, [HUMAN if runs_outside_code(s) else s for s in game.seats]), plan.steps)
    return game


def _command(plan: Script, game: RecordedGame, *others: object) -> str:
    """All that was asked for, without a seed that was drawn."""
    header = {key: value for key, value in game.records[0].items() if not key.startswith("seed")}
    return json.dumps([header, plan.seed, *others], default=str)


def _emit_links(links: "Links") -> None:
    first = links.first or {"join": None, "watch": None, "seats": []}
    emit({"url": links.lobby} | {key: first[key] for key in ("watch", "seats", "join")})


def _show_links(links: "Links") -> None:
    is_local = urlsplit(links.lobby).hostname in _LOOPBACK
    labelled = []
    if (first := links.first) and (about := links.about):
        if links.goes_on:
            echo(f"Going on with {_described(about)}.")
            echo("Its old links still work. To deal a new game instead, add --new.\n")
        else:
            echo(f"{about['title']} for {len(about['seats'])}.\n")
        if any(seat["free"] for seat in about["seats"]):
            echo("Everyone opens the table's link, types a name and takes a seat.\n")
            labelled.append(("The table", first["join"]))
            if stdout().isatty() and is_unicode() and not is_local:
                _draw_code(first["join"])
        for seat in first["seats"]:
            labelled.append((one_line(about["seats"][seat["seat"] - 1]["name"]), seat["url"]))
        labelled.append(("Onlookers", first["watch"]))
    labelled.append(("Your lobby", links.lobby))
    width = max(len(label) for label, _ in labelled)
    for label, url in labelled:
        echo(f"{label:<{width}}  {url}")
    echo()
    if links.others:
        echo("These games are in progress, and their old links still work:")
        for other in links.others[:_MOST_TABLES_LISTED]:
            echo(f"  {_described(other)}")
        more = len(links.others) - _MOST_TABLES_LISTED
        echo(f"  and {more} more, in your lobby\n" if more > 0 else "")
    if is_local:
        echo("Only this computer can connect. For phones on your network, add --host 0.0.0.0.")
    echo("Ctrl-C stops the server.")


def _described(table: dict[str, Any]) -> str:
    names = ", ".join(seat["name"] for seat in table["seats"])
    return one_line(f"{table['label'] or table['title']} ({names}), at move {table['moves']}")


def _draw_code(url: str) -> None:
    """Black on white whatever the terminal's colours, since some cameras read nothing else."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        line = "".join(" ▄▀█"[2 * a + b] for a, b in zip(upper, lower, strict=True))
        console().print(line, style="#000000 on #ffffff", no_wrap=True)
    echo()
