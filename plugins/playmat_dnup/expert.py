"""The strong bot for dnup."""

from collections.abc import Iterable
from random import Random

from playmat import Advice, Bot, View
from playmat_dnup.moves import Card, Move
from playmat_dnup.rules import Dnup


class Expert(Bot[Dnup]):
    """Makes the move that leaves a hand needing the fewest turns."""

    def choose(self, view: View[Dnup], rng: Random) -> Move:
        move: Move = self.rank(view, rng)[0].move
        return move

    def rank(self, view: View[Dnup], rng: Random) -> list[Advice]:
        return sorted((_judge(view.state, move) for move in view.legal), key=lambda a: -a.score)


def _judge(state: Dnup, move: Move) -> Advice:
    hand = list(state.hand)
    for card in move.cards:
        hand.remove(card)
    if move.action == "flip":
        hand = [card.turned() for card in hand]
    elif move.action == "take":
        hand += [card.turned() for card in state.areas[move.area]]
    turns = _turns(hand)
    if move.action == "play" and hand:
        risk = 0.5 / len(move.cards) / move.cards[0].up ** 0.5
        turns += risk * (_turns([*hand, *(card.turned() for card in move.cards)]) - turns)
    return Advice(move, 0.01 * len(move.cards) - turns, f"leaves about {turns:.0f} turns to go")


def _turns(hand: Iterable[Card]) -> float:
    return min(len({card.up for card in hand}), 1 + len({card.down for card in hand}))
