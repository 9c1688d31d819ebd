"""Taking a script's steps in a game: its moves, remarks and checks."""

import re
from collections.abc import Iterable
from functools import partial

from playmat.errors import (
    IllegalMoveError,
    MoveError,
    UnreadableMoveError,
    listing,
    located,
    quoted,
)
from playmat.kernel import Game, require_unfinished, state_of
from playmat.logs import RecordedGame, rests_on_guesses
from playmat.scripts.expectations import failure
from playmat.scripts.steps import Step, under_headings
from playmat.session import Lineup, is_readable, moves_in

_FULL_STOP = re.compile(r"\.(?!\S)")


def follow(lineup: Lineup, steps: Iterable[Step], only: int | None = None) -> None:
    """Take each step when a person is next to move, and let the bots play on after the last.

    With ``only``, every step must be by that seat, and nothing is told that it may not know.
    """
    lineup.advance()
    for line in under_headings(steps):
        for written in line.as_played(partial(is_readable, lineup.game)):
            step = written._replace(seat=only) if written.seat is None else written
            if only not in (None, step.seat):
                message = f"this is for seat {step.seat}, but you play as seat {only}"
                raise IllegalMoveError(message, place=step.place)
            if line.check is not None:
                from playmat.positions import check_position

                check_position(lineup.game.view(only or _checker(lineup)), line.check, line.place)
            elif line.must_be_refused:
                _require_refusal(lineup.game, step)
            else:
                for part in _parts(lineup.game, step):
                    _take_turn(lineup, step._replace(text=part))


def _checker(lineup: Lineup) -> int | None:
    """Whose view a check is made on. A script that plays every seat, or none, sees all."""
    game, humans = lineup.game, lineup.humans
    if len(humans) in (0, game.players):
        return None
    return game.seat if game.seat in humans else humans[0]


def _is_remark(game: Game, step: Step) -> bool:
    if (remark := _remark(step)) is None:
        return False
    try:
        game.copy().say(step.seat or state_of(game).seat, remark)
    except MoveError:
        return False
    return True


def _parts(game: Game, step: Step) -> list[str]:
    """What stands between a line's semicolons, unless the line as a whole is a move or remark."""
    if ";" not in step.text or game.is_legal(step.text) or _is_remark(game, step):
        return [step.text]
    return [part.strip() for part in step.text.split(";") if part.strip()] or [step.text]


def _take_turn(lineup: Lineup, step: Step) -> None:
    """Make a move, or several by one seat that stand side by side, with or without full stops."""
    game = lineup.game
    try:
        take_step(lineup, step)
    except UnreadableMoveError:
        text = _FULL_STOP.sub("", step.text)
        try:
            moves = moves_in(game, text)
        except MoveError:
            moves = []
        if (len(moves) < 2 and text == step.text) or not moves:
            raise
        seat = step.seat or game.seat
        for move in moves:
            take_step(lineup, step._replace(seat=seat, text=move))
            if game.seat == seat:
                lineup.advance()  # The bots may have something to say about it.
    lineup.advance()


def take_step(lineup: Lineup, step: Step) -> None:
    """Make one written move or remark. A refusal names the place, and the seat's legal moves."""
    game, remark = lineup.game, _remark(step)
    seat = state_of(game).seat if step.seat is None else step.seat
    try:
        require_unfinished(game)
        if not 1 <= seat <= game.players:
            raise IllegalMoveError(f"there is no seat {seat}")
        if remark is None:
            lineup.play(seat, step.text)
        else:
            lineup.say(seat, remark)
    except MoveError as error:
        if step.refusal and isinstance(error, IllegalMoveError):
            error.message = step.refusal
        if remark is None and seat in lineup.humans and (legal := lineup.legal_moves(seat)):
            guesses = isinstance(game, RecordedGame) and rests_on_guesses(game, seat, game.moves)
            title = "Legal moves, if Playmat's guesses are right" if guesses else "Legal moves"
            error.message += f"\n{title}: {listing(legal, 20)}"
        located(error, step.place)
        raise


def _remark(step: Step) -> str | None:
    word, *rest = step.text.replace(",", " ").split(maxsplit=1) or [""]
    return "".join(rest) if word.lower() == "say" else None


def _require_refusal(game: Game, step: Step) -> None:
    """A move that cannot be read does not count, or any typo would pass."""
    trial = Lineup(game.copy(), "human")
    try:
        take_step(trial, step)
    except UnreadableMoveError as error:
        reason = error.message.partition("\n")[0]
        message = f"a move that the rules refuse is expected, but {reason}"
        raise failure(message, step.place) from None
    except MoveError:
        return
    raise failure(f"{quoted(step.text)} should be refused, but it is allowed", step.place)
