"""What a game gets that has no notation of its own."""

from pathlib import Path

import pytest

import playmat
from playmat import GameSpec, IllegalMoveError, Options, Rules, Seen


class Discarding(Rules):
    def setup(self):
        self.pile = self.zone("pile", Seen.BY_NOBODY, cards=["9H", "QS"])
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.pile.move("QS", self.hands[1])
        self.begin_turn(1)

    def legal_moves(self):
        return [f"discard {card}" for card in self.hands[self.seat]]

    def apply(self, move):
        self.finish("done", "a card is discarded", winners=[1], scores=None)


def test_a_refusal_spells_a_card_as_the_game_does():
    configs = Path(__file__).with_name("configs")
    spec = GameSpec(name="toy", title="Toy", rules=Discarding, options=Options, configs=configs)
    with pytest.raises(IllegalMoveError, match="discard 9H is not possible now"):
        playmat.new_game(spec, 2, seed=1).play("Discard 9h")
