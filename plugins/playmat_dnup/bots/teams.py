"""Finding out who wins together under house rules, by playing a few games by them."""

from contextlib import suppress
from random import Random
from weakref import WeakKeyDictionary

from playmat import PlaymatError, View
from playmat_dnup.bots.greedy import best_shed
from playmat_dnup.rules import Dnup

_GAMES, _MOST_MOVES = 10, 2_000
_FEWEST_SHARED_WINS = 2  # One may be a tie.

_WINNERS: WeakKeyDictionary[type, list[set[int]]] = WeakKeyDictionary()  # House rules make a class.


def teammates(view: View[Dnup]) -> set[int]:
    """The seats that won whenever the seat to move did, and never without it."""
    if not view.house_rules:
        return set()
    rules, seat = type(view.state), view.state.seat
    if rules not in _WINNERS:
        _WINNERS[rules] = _winners(view)
    own = [winners for winners in _WINNERS[rules] if seat in winners]
    if len(own) < _FEWEST_SHARED_WINS or len(own[0]) == view.state.players:
        return set()
    others = [winners for winners in _WINNERS[rules] if seat not in winners]
    return set.intersection(*own).difference([seat], *others)


def _winners(view: View[Dnup]) -> list[set[int]]:
    found, left, rng = [], _MOST_MOVES, Random(0)
    for seed in range(_GAMES):
        with suppress(PlaymatError):  # A rule may fail in one deal.
            game = view.new_deal(seed)
            while game.result is None and (left := left - 1) > 0:
                legal = game.legal_moves()
                game.play(best_shed(legal) or rng.choice(legal))
            if game.result is not None:
                found.append(set(game.result.winners))
    return found
