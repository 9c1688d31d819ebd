"""Which moves can be made for a person without asking."""

from collections.abc import Iterable
from random import Random

from playmat.errors import PlaymatError
from playmat.kernel import Game

_SAMPLES = 500  # Enough to find the one card in forty that would have given a choice.


def needs_no_asking(game: Game, humans: Iterable[int]) -> bool:
    """Whether the seat to move has one move, and the other players could tell that for themselves.

    If they could not, an instant move would show them something about a hidden hand.
    """
    if len(game.legal_moves()) != 1:
        return False
    rng = Random(game.moves)
    views = [game.view(seat) for seat in humans if seat != game.seat]
    try:
        samples = (view.sample(rng) for view in views for _ in range(_SAMPLES))
        return all(len(sample.legal_moves()) == 1 for sample in samples)
    except PlaymatError:
        return False
