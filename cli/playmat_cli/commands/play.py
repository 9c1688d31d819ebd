"""``play`` and ``resume``."""

from pathlib import Path
from typing import Annotated

import typer

from playmat import InputError, RecordedGame, Session
from playmat.bots import runs_outside_code
from playmat.inputs import same_file, user_path
from playmat.logs import find_log, fresh_log_path, history_of, reopen_log
from playmat.scripts import (
    Script,
    continue_script,
    guess_again,
    parse_step,
    read_script,
    start_script,
)
from playmat.session import MOVE_TIMEOUT, SECRET_SEED_DIGITS
from playmat_cli import flags
from playmat_cli.output import warn
from playmat_cli.play_run import PlayRun
from playmat_cli.saved_games import open_log

ScriptFile = Annotated[
    str | None,
    typer.Option(
        "--script", metavar="FILE", help="Moves for the human seats; - is standard input."
    ),
]
Moves = Annotated[
    list[str] | None, typer.Option("--move", metavar="TEXT", help="One such move. Repeats.")
]
NoInput = Annotated[bool, typer.Option("--no-input", help="Stop when a human is to move.")]
Names = Annotated[
    list[str] | None, typer.Option("--names", metavar="A,B", help="Names for the seats.")
]
LogFile = Annotated[
    str | None, typer.Option("--log", metavar="FILE", help="Save here, not in your data folder.")
]
NoLog = Annotated[bool, typer.Option("--no-log", help="Save nothing.")]
Who = Annotated[
    str | None,
    typer.Option("--as", metavar="SEAT", help="Play only this seat, and see only what it knows."),
]
Hint = Annotated[
    bool, typer.Option("--hint", help="Ask for no moves, and add a hint for the seat to move.")
]
Real = Annotated[
    bool,
    typer.Option("--real", help="Follow a game with real cards, as seat 1 or the one given --as."),
]


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="See playmat games.", autocompletion=flags.complete_game
        ),
    ] = None,
    players: flags.Players = None,
    seats: flags.Seats = None,
    names: Names = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    seed: flags.Seed = None,
    position: flags.Position = None,
    script: ScriptFile = None,
    move: Moves = None,
    no_input: NoInput = False,
    log_name: LogFile = None,
    no_log: NoLog = False,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
    who: Who = None,
    hint: Hint = False,
    real: Real = False,
) -> None:
    """Play a game, with people, bots, scripts or outside programs."""
    log = None if log_name is None else user_path(log_name)
    plan = script_from_flags(script, move, seats, names, log)
    asks = script is None and not (move or no_input or hint)
    play_run = PlayRun(plan, asks, script is not None, as_json, who, hint, move_timeout, real)
    plan.override(game=game, players=players, seed=seed, variants=variant)
    plan.overrides += flags.overrides(settings)
    if position == script == "-":
        raise InputError("only one of --position and --script can be standard input", code="usage")
    flags.start_from(plan, position)
    if plan.game is None:
        plan.number_seats()  # The line may be misspelt.
        lack = "" if script is None else "the script has no game: line; add one, or "
        message = f"{lack}name a game, as in playmat play GAME; playmat games lists them"
        raise InputError(message, code="usage")
    started = start_script(plan, with_bots=script is None and not real, is_real=real)
    if real:
        play_run.follow_real(started, log_path(started, log, no_log), force=force)
        return
    with Session(started, started.seats, move_timeout=move_timeout) as session:
        play_run.play_new(session, 0, log_path(started, log, no_log), force=force)


def resume(
    saved: flags.LogName,
    at: Annotated[
        int | None, typer.Option("--at", metavar="N", help="Branch after N moves, into a new log.")
    ] = None,
    seats: flags.Seats = None,
    names: Names = None,
    script: ScriptFile = None,
    move: Moves = None,
    no_input: NoInput = False,
    log_name: LogFile = None,
    no_log: NoLog = False,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
    who: Who = None,
    hint: Hint = False,
    real: Real = False,
) -> None:
    """Go on with a saved game, or branch from one of its moves."""
    source = find_log(saved)
    log = None if log_name is None else user_path(log_name)
    plan = script_from_flags(script, move, seats, names, log)
    asks = script is None and not (move or no_input or hint)
    play_run = PlayRun(plan, asks, script is not None, as_json, who, hint, move_timeout, real)
    in_place = log is not None and same_file(log, source)
    if in_place and at is not None:
        raise InputError("a branch needs a log of its own; give --log another name", code="usage")
    if at is None and not no_log and (log is None or in_place):
        with reopen_log(source, warn) as saved_game:
            game = guess_again(saved_game, plan)
            if game is saved_game and not real:
                with continue_script(game, plan, move_timeout, play_run.own_seat) as session:
                    _warn_of_short_seed(session)
                    play_run.play_on(session, game.moves + 1, source)
                return
        log, force = source, True  # Its guesses have changed, so it is written anew.
    else:
        game = open_log(source) if at is None else open_log(source, at).branch(at)
        game = guess_again(game, plan)
    if real and not history_of(game).marks:
        raise InputError("Playmat dealt this game's cards, so it has none to ask for", code="usage")
    with continue_script(game, plan, move_timeout) as session:
        if real:
            play_run.follow_real(game, log_path(game, log, no_log), force=force)
            return
        _warn_of_short_seed(session)
        play_run.play_new(session, game.moves + 1, log_path(game, log, no_log), force=force)


def _warn_of_short_seed(session: Session) -> None:
    """A seed that somebody chose, or that an old log holds, has dealt its cards for good."""
    game = session.game
    is_short = len(str(abs(game.seed))) < SECRET_SEED_DIGITS
    if is_short and game.result is None and any(map(runs_outside_code, session.seats)):
        warn(
            "warning: this game's seed is short, so a program could find it from its own hand and "
            "know every card; a new game with no --seed gets a secret one"
        )


def script_from_flags(
    path: str | None,
    moves: list[str] | None,
    seats: list[str] | None,
    names: list[str] | None,
    log: Path | None,
) -> Script:
    script = Script() if path is None else read_script(flags.source(path))
    if path not in (None, "-") and log is not None and same_file(log, user_path(path or "")):
        raise InputError("the log would replace the script; give --log another name", code="usage")
    script.steps += [parse_step(text, f"--move {n}") for n, text in enumerate(moves or (), 1)]
    script.override(seats=",".join(seats or ()) or None, names=",".join(names) if names else None)
    return script


def log_path(game: RecordedGame, log: Path | None, no_log: bool) -> Path | None:
    if no_log and log is not None:
        raise InputError("give --log or --no-log, not both", code="usage")
    return None if no_log else log or fresh_log_path(game.spec.name)
