"""``play`` and ``resume``."""

from typing import Annotated

import typer

from playmat import RecordedGame, Session
from playmat.bots import HUMAN, canonical
from playmat.display import require_no_secrets
from playmat.inputs import same_file, split_list
from playmat.logs import find_log, history_of, reopen_log
from playmat.scripts import Script, continue_script, guess_again, start_script
from playmat_cli import flags
from playmat_cli.output import warn
from playmat_cli.play_run import PlayRun
from playmat_cli.saved_games import open_log
from playmat_cli.table_flags import DealFlags


@flags.grouped
def play(
    deal: DealFlags,
    run: PlayRun,
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="See playmat games.", autocompletion=flags.complete_game
        ),
    ] = None,
) -> None:
    """Play a game, with people, bots, scripts or outside programs."""
    plan = deal.new_plan(game, run)
    if plan.game is None:
        plan.number_seats()  # The line may be misspelt.
        lack = "" if run.script is None else "the script has no game: line; add one, or "
        message = f"{lack}name a game, as in playmat play GAME; playmat games lists them"
        raise flags.UsageError(message)
    started = start_script(plan, with_bots=run.script is None and not run.real, is_real=run.real)
    with Session(started, started.seats, move_timeout=run.move_timeout) as session:
        run.play_new(session, 0)


@flags.grouped
def resume(
    run: PlayRun,
    saved: flags.LogName,
    at: Annotated[
        int | None, typer.Option(metavar="N", help="Branch after N moves, into a new log.")
    ] = None,
    open_hands: flags.OpenHands = False,
) -> None:
    """Go on with a saved game, or branch from one of its moves."""
    source, plan = find_log(saved), run.plan
    in_place = run.log is not None and same_file(run.log, source)
    if in_place and at is not None:
        raise flags.UsageError("a branch needs a log of its own; give --log another name")
    if at is None and not run.no_log and (run.log is None or in_place):
        with reopen_log(source, warn) as saved_game:
            game = guess_again(saved_game, plan)
            if game is saved_game and not run.real:
                with continue_script(game, plan, run.move_timeout, run.own_seat) as session:
                    run.play_on(session, game.moves + 1, source)
                return
        run.log, run.force = source, True  # Its guesses have changed, so it is written anew.
    else:
        game = open_log(source, at)
        if _would_play_out(game, plan):
            require_no_secrets(game, "bots playing out a copy", open_hands=open_hands)
        game = guess_again(game if at is None else game.branch(at), plan)
    if run.real and not history_of(game).marks:
        raise flags.UsageError("Playmat dealt this game's cards, so it has none to ask for")
    with continue_script(game, plan, run.move_timeout) as session:
        run.play_new(session, game.moves + 1)


def _would_play_out(game: RecordedGame, plan: Script) -> bool:
    """Whether no person keeps a seat. At a real table, the unseen cards are only guesses."""
    is_real = history_of(game).marks and set(game.seats) == {HUMAN}
    return not is_real and HUMAN not in map(canonical, split_list(plan.seats or HUMAN))
