"""Which moves can be made for a person without asking."""

from collections.abc import Iterable
from random import Random

from playmat.errors import PlaymatError
from playmat.kernel import Game, copy_state, require_to_move, setup_of, state_of

_SAMPLES = 500  # Enough to find the one card in forty that would have given a choice.


def with_seat_to_move(game: Game, seat: int) -> Game:
    """The game itself; or where several seats choose at once, a copy in which this one is next."""
    require_to_move(game, seat)
    if game.seat in (None, seat):
        return game
    state = copy_state(state_of(game))
    state.seat = seat
    return Game(setup_of(game), state, game.moves)


def needs_no_asking(game: Game, humans: Iterable[int]) -> bool:
    """Whether the seat to move has one move, and the other players could tell that for themselves.

    If they could not, an instant move would show them something about a hidden hand.
    """
    if (mover := game.seat) is None or len(game.legal_moves()) != 1:
        return False
    rng = Random(game.moves)
    views = [game.view(seat) for seat in humans if seat != mover]
    try:
        samples = (view.sample(rng) for view in views for _ in range(_SAMPLES))
        return all(len(with_seat_to_move(s, mover).legal_moves()) == 1 for s in samples)
    except PlaymatError:
        return False
