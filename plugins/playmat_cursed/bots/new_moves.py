"""Moves that house rules add. A bot learns what one does by making it in a guessed deal."""

from random import Random

from playmat import Game, PlaymatError, View
from playmat_cursed.moves import END, PASS, Fight, Move, is_item
from playmat_cursed.rules import Cursed

_MOST_TRIED = 40


def new_moves(view: View[Cursed], rng: Random) -> list[str]:
    """Those that are legal now, or some of them if they are very many."""
    moves = [move for move in view.legal if isinstance(move, str) and move not in (END, PASS)]
    return moves if len(moves) <= _MOST_TRIED else rng.sample(moves, _MOST_TRIED)


def guess(view: View[Cursed], rng: Random) -> Game | None:
    try:
        return view.sample(rng)
    except PlaymatError:
        return None


def after(game: Game | None, move: Move) -> Game | None:
    """A copy of the game with the move made; None if a rule fails or refuses it in this deal."""
    if game is None:
        return None
    game = game.copy()
    try:
        game.play(move)
        game.legal_moves()
    except PlaymatError:
        return None
    return game


def can_stop(game: Game) -> bool:
    """Whether the game is over, or the seat to move may end or pass."""
    return game.result is not None or not {END, PASS}.isdisjoint(game.legal_moves())


def way_out(view: View[Cursed], rng: Random) -> Move | None:
    """For a seat that may not stop: the new move that frees it and leaves the team most items.

    If none frees it, any move is drawn by chance, so that no seat goes round in a circle.
    None if there are only fights.
    """
    if all(isinstance(move, Fight) for move in view.legal):
        return None
    deal, kept = guess(view, rng), {}
    for move in new_moves(view, rng):
        if (game := after(deal, move)) and can_stop(game):
            hands = game.view(None).state.hands.values()
            lost = game.result is not None and not game.result.winners
            kept[move] = not lost, sum(c.value for hand in hands for c in hand if is_item(c))
    return max(kept, key=kept.__getitem__) if kept else rng.choice(view.legal)
