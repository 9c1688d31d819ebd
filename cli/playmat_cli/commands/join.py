"""``join``."""

from collections.abc import Iterable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, cast

import typer

from playmat import Game, IllegalMoveError, InputError, MoveError, Result, SeatError
from playmat.bots import HUMAN, PROGRAM, canonical, is_program
from playmat.errors import listing, located
from playmat.logs import Record
from playmat.scripts import Script, Step, check_expectations, under_headings
from playmat.session import Program, SeatFailureError, check_timeout
from playmat_cli import flags
from playmat_cli.output import console, echo, emit, warn
from playmat_cli.streams import input_is_empty
from playmat_cli.table_flags import MoveFlags, NoInput

if TYPE_CHECKING:
    from playmat_cli.prompt import RemoteTable


@flags.grouped
def join(
    given: MoveFlags,
    link: Annotated[str, typer.Argument(metavar="URL", help="The table's link, or a seat's.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What to call you.")] = "",
    player: Annotated[
        str, typer.Option("--seats", metavar="exec:COMMAND", help="Let a program here play.")
    ] = HUMAN,
    no_input: NoInput = False,
) -> None:
    """Take a seat at a table that is being served.

    The table's link takes a free seat, and prints the link that comes back to it.
    """
    from playmat_cli.prompt import RemoteTable, run_prompt  # These would slow down --help.
    from playmat_cli.screen import Screen
    from playmat_web import Client

    plan, player, as_json = given.plan, canonical(player), given.as_json
    if player != HUMAN and not is_program(player):
        message = "join seats a person or exec:COMMAND; the host can give the seat to a bot"
        raise InputError(message, code="bad-seats")
    if is_program(player) and plan.steps:
        raise flags.UsageError("a program makes its own moves; leave out --script and --move")
    check_timeout(given.move_timeout)
    asks = player == HUMAN and given.script is None and not (given.moves or no_input)
    with Client(link, name) as client:
        if client.own_link:
            warn(f"You have seat {client.welcome['you']}. Come back by {client.own_link}")
        elif name:
            client.ask("name", text=name)
        asks = asks and not (client.welcome["you"] and input_is_empty())
        table = RemoteTable(client, Screen(stderr=as_json) if asks else None)
        _require_same_game(plan, client.welcome)
        plan.number_seats(table.names)
        try:
            if is_program(player):
                _let_program_play(table, player, given.move_timeout)
            elif asks:
                run_prompt(table, quiet=as_json)
            else:
                _follow(table, plan.steps, waits_for_people=given.script is not None)
            _check_result(table, plan)
        except (MoveError, SeatError):
            _report(table, as_json=as_json, narrate=not asks)
            raise
        _report(table, as_json=as_json, narrate=not asks)


def _require_same_game(plan: Script, welcome: Record) -> None:
    for key in ("game", "players"):
        given, actual = getattr(plan, key), welcome[key]
        if given is not None and str(given).lower() != str(actual):
            message = f"the table has {key} {actual}, not {given}"
            raise InputError(message, code="bad-script", place=plan.places.get(key, ""))
    changes = plan.variants or plan.overrides or plan.decks or plan.hands or plan.draws
    if changes or plan.seed is not None or plan.move_cap is not None:
        raise InputError("only the host sets a table's rules and cards", code="bad-script")
    for step in plan.steps:
        if step.check is not None or step.must_be_refused:
            message = "check: and refuse: need the whole game, which only the host has"
            raise InputError(message, code="bad-script", place=step.place)


def _follow(table: "RemoteTable", steps: Iterable[Step], *, waits_for_people: bool) -> None:
    """Take each step at the seat's next decision, and let the bots play on after the last."""
    is_legal = partial(table.is_legal, table.you)
    for step in (part for line in under_headings(steps) for part in line.as_played(is_legal)):
        try:
            if step.seat not in (None, table.you):
                raise IllegalMoveError(
                    f"this is for seat {step.seat}, but you are seat {table.you}"
                )
            for part in [*filter(None, map(str.strip, step.text.split(";")))] or [""]:
                _wait(table, for_people=waits_for_people)
                word, _, remark = part.partition(" ")
                if word.lower() == "say":
                    table.say(table.you, remark)
                    continue
                for text in table.split(table.you, part) or [part]:
                    table.play(table.you, text)
        except MoveError as error:
            if legal := table.legal(table.you):
                error.message += f"\nLegal moves: {listing(legal, 20)}"
            raise located(error, step.place) from None
    _wait(table, for_people=False)


def _wait(table: "RemoteTable", *, for_people: bool) -> None:
    """Until this seat is to move. Without ``for_people``, only while bots are playing."""
    table.advance()
    while (movers := table.to_move()) and table.you not in movers:
        bots_play = not all(map(table.is_person, table.now["to_move"]))
        if not for_people and (not bots_play or table.now["undo"] or table.now["problem"]):
            return
        if table.is_asked_to_undo():
            table.answer_undo(allows=False)  # A script's later moves rest on those made.
        table.wait()
        table.advance()


def _let_program_play(table: "RemoteTable", seat: str, timeout: float) -> None:
    if not table.you:
        raise InputError("this link is for onlookers, who have no moves", code="bad-link")
    program = Program(seat.removeprefix(PROGRAM), table.client.welcome["greeting"], timeout)
    last_position = None
    try:
        while table.to_move():
            if table.is_asked_to_undo():
                table.answer_undo(allows=True)  # As a bot would.
            elif table.you in table.to_move() and not table.now["undo"]:
                _ask_program(table, program)
            else:
                table.wait()
            table.advance()
        last_position = table.client.ask("position")["position"]
    except SeatFailureError as failure:
        raise SeatError(f"seat {table.you} ({seat}) {failure.detail}") from None
    finally:
        program.close(last_position)


def _ask_program(table: "RemoteTable", program: Program) -> None:
    def play(text: str) -> None:
        table.ask_unless_late("move", text=text, version=asked["version"])

    asked = table.client.ask("position")
    if asked["position"]["legal"]:
        program.move(asked["position"], play, partial(table.say, table.you))


def _check_result(table: "RemoteTable", plan: Script) -> None:
    ending, movers = table.now["ending"], table.now["to_move"]
    standing = SimpleNamespace(
        result=ending and Result(**ending["result"]), seat=min(movers or [0])
    )
    check_expectations(cast(Game, standing), plan.expectations)


def _report(table: "RemoteTable", *, as_json: bool, narrate: bool) -> None:
    if as_json:
        emit(table.client.ask("position")["position"] | {"log": None})
        return
    if narrate:
        from playmat_cli.drawing import draw

        if news := table.news(table.you):
            echo("\n".join(news))
        if table.to_move():
            draw(table.scene(table.you), console())
    if ending := table.now["ending"]:
        echo("\n".join(ending["lines"]))
    else:
        echo(f"The table waits for {table.awaited}. Your seat's link comes back to it.")
