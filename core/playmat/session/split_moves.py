"""Finding several moves in a line that has no semicolon between them."""

from random import Random

from playmat.errors import AmbiguousMoveError, MoveError, UnreadableMoveError
from playmat.kernel import Game, state_of, tidy

_MOST_WORDS = 24


def moves_in(game: Game, text: str) -> list[str]:
    """The moves that a text holds, each as long as it can be.

    Unless every word is part of a move, the text is left whole, so that a typo plays nothing.
    """
    if is_readable(game, text):
        return [text]
    moves, words = [], tidy(text).split()
    while words:
        lengths = range(min(len(words), _MOST_WORDS), 0, -1)
        length = next((n for n in lengths if is_readable(game, " ".join(words[:n]))), None)
        if length is None:
            return [text]
        moves.append(" ".join(words[:length]))
        del words[:length]
    return moves if moves and not _is_cut_short(game, moves[0]) else [text]


def is_readable(game: Game, text: str) -> bool:
    """Whether the game reads the text as one move, legal or not."""
    try:
        game.parse_move(text)
    except MoveError as error:
        return not isinstance(error, UnreadableMoveError)
    return True


def _is_cut_short(game: Game, text: str) -> bool:
    """Whether the text is a short form that ends the turn.

    Any words after it are then a mistyped end of that move, and not further moves.
    """
    try:
        move = game.parse_move(text)
    except AmbiguousMoveError as error:
        move = error.choices[0]
    except MoveError:
        return False
    if str(move).lower() == text or not game.is_legal(move):
        return False
    if state_of(game).kernel.choices is not None:
        return True
    trial = game.view(game.seat).sample(Random(0))
    trial.play(move)
    return trial.seat not in (None, game.seat)
