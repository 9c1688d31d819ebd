"""A fixed set of random games, which shows what words and facts a game uses."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playmat.kernel import Game, Setup, Shuffler, View, is_two_ended

# Trained policies rely on these numbers, since they decide the spaces.
_POSITIONS = 1_500
_LONGEST_GAME = 300
_MOST_GAMES = 200


def survey(setup: Setup) -> Iterator[View[Any]]:
    """Views of the seat to move, and at times of another. They depend on the setup alone."""
    positions = 0
    for seed in range(_MOST_GAMES):
        game, rng = Game(setup, setup.deal(Shuffler(seed))), Random(seed)
        while game.seat is not None and game.moves < _LONGEST_GAME:
            yield (view := game.view(game.seat))
            if game.moves % 4 == 0:
                yield game.view(1 + int(rng.random() * game.players))
            game.play(view.legal[int(rng.random() * len(view.legal))])
        yield game.view(1)
        positions += game.moves
        if positions >= _POSITIONS:
            return


def card_texts(view: View[Any]) -> set[str]:
    """The text of every card in the game; of a two-ended one, both ways up."""
    cards = view.state.kernel.cards
    return {str(card) for card in (*cards, *(c.turned() for c in cards if is_two_ended(c)))}
