"""The words of Hanabi. A move is its own text, which the default notation can read."""

from typing import ClassVar

from playmat import Notation
from playmat_hanabi.rules import Hanabi


class HanabiNotation(Notation[Hanabi, str]):
    moves: ClassVar = {
        "play 1": "add the first card of your hand to its firework",
        "discard 1": "give up that card, and get a clue back",
        "clue 2 red": "show seat 2 which of its cards are red",
        "clue 2 5": "show it which are fives",
    }
    sentences: ClassVar = {
        "clue": "{seat} has {word} at {places}.",
        "fits": "It is {card}, which fits.",
        "misses": "It is {card}, which costs a life.",
        "discarded": "It is {card}.",
        "draw": "{seat} draws {cards}.",
    }

    def describe(self, state: Hanabi, move: str) -> str:
        kind, number, *_ = move.split()
        return "gives a clue" if kind == "clue" else f"{kind}s card {number}"
