"""What the commands that open a saved game share: reading it, naming a seat, and going on."""

from collections.abc import Sequence
from pathlib import Path

from playmat import InputError, RecordedGame
from playmat.bots import OBJECT, runs_outside_code, strongest_bot
from playmat.errors import quoted, suggestion
from playmat.inputs import join_list, plain_name
from playmat.kernel import setup_of
from playmat.logs import finish_times, history_of, load_log, note_finish, replay_good_part
from playmat_cli.output import command_line, warn


def open_log(log: Path, at: int | None = None) -> RecordedGame:
    """The game in a log. A bad line is only a warning if it comes after position ``at``."""
    text = load_log(log)
    game, error = replay_good_part(text.lines)
    if error is not None and (at is None or at > game.moves):
        error.message += f"\nAll before it can be used: replay or resume with --at {game.moves}"
        raise error
    if error is not None:
        warn(f"warning: {error}\nThe log is read only up to there.")
    elif text.torn:
        warn(text.warning)
    note_finish(game, log, finish_times())  # A copy of it is then no newer.
    return game


def find_seat(game: RecordedGame, who: str | None, new_names: Sequence[str] = ()) -> int | None:
    """The seat that ``--as`` means, by its number or its name, which it may be about to get."""
    if who is None:
        return None
    word, names = plain_name(who), dict(enumerate(new_names, 1)) or game.names
    if numbered := [seat for seat in game.names if word in (str(seat), f"seat {seat}")]:
        return numbered[0]
    named = [seat for seat, name in names.items() if word and plain_name(name) == word]
    if len(named) == 1:
        return named[0]
    if named:
        message = f"{len(named)} seats are called {quoted(who)}; give a number"
    else:
        choices = [*map(str, game.names), *filter(None, history_of(game).names)]
        message = f"this game has no seat {quoted(who)}; {suggestion(who, choices)}"
    raise InputError(message, code="unknown-seat")


def resume_command(game: RecordedGame, log: Path, *words: object, own_seats: bool = False) -> str:
    """The command that goes on with a game.

    A log starts no outside code, so a bot takes such a seat, unless these are the user's
    ``own_seats``. A friend's log must not put its commands where they are likely to be copied.
    """
    outside = [runs_outside_code(seat) or seat.startswith(OBJECT) for seat in game.seats]
    if any(outside):
        stand_in = strongest_bot(setup_of(game))
        seats = [
            stand_in if is_outside and not own_seats else seat
            for seat, is_outside in zip(game.seats, outside, strict=True)
        ]
        words = (*words, "--seats", join_list(seats))
    return command_line("resume", log, *words)
