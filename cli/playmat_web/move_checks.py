"""What a seat is told of a move before it is made: why not, or that it loses at once."""

from collections.abc import Sequence
from random import Random
from typing import Any

from playmat import MoveError, Part, RecordedGame, UnreadableMoveError, View
from playmat.display import outlines_json, players_words
from playmat.kernel import checked_move, view_for
from playmat.session import with_seat_to_move
from playmat_web.protocol import Message

_GUESSES = 40


def check_move(game: RecordedGame, seat: int, text: str, parts: Sequence[Any]) -> Message:
    """The move that a text, or some tapped things, would make; or else the rules' ``refusal``."""
    view = view_for(game, seat)
    try:
        mover = with_seat_to_move(game, seat)
        meant = text or game.spec.look.move_for(view, [Part(*part) for part in parts])
        move = checked_move(mover, meant)
    except MoveError as error:
        has_no_reason = isinstance(error, UnreadableMoveError) or view.state.awaits_reply()
        return {"refusal": "" if has_no_reason else players_words(error.message, game)}
    (outline,) = outlines_json(mover, seat, [move], game.names)
    answer = {"move": str(move), "outline": outline}
    if (loss := _certain_loss(view, move)) and not all(_certain_loss(view, m) for m in view.legal):
        answer["warning"] = players_words(loss, game)
    return answer


def _certain_loss(view: View[Any], move: Any) -> str:
    """Why a move loses at once in every guess at the hidden cards. It uses the view alone."""
    rng, reasons = Random(view.moves), set()
    for _ in range(_GUESSES):
        guess = view.sample(rng)
        if not guess.is_legal(move):
            return ""
        guess.play(move)
        if (result := guess.result) is None or not result.decided or view.you in result.winners:
            return ""
        reasons.add(result.reason)
    return reasons.pop() if len(reasons) == 1 else "the game ends"
