"""The strongest bot for Cursed!"""

from collections.abc import Iterator
from heapq import nlargest
from random import Random

from playmat import Advice, Bot, View
from playmat_cursed.moves import END, Fight, Move, fights
from playmat_cursed.rules import Cursed


class Expert(Bot[Cursed]):
    """Weighs the waste of each fight against the danger of leaving the creature."""

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        move: Move = self.rank(view, rng)[0].move
        return move

    def rank(self, view: View[Cursed], rng: Random) -> list[Advice]:
        advice = (_judge(view, move) for move in view.legal)
        return nlargest(12, advice, key=lambda entry: entry.score)

    def speak(self, view: View[Cursed]) -> Iterator[str]:
        hand = view.state.hands[view.you or view.state.seat]
        items = tuple(sorted([card.value for card in hand]))
        if 1 < len(items) < 8:
            for value in view.state.creatures():
                waste = min((fight.waste for fight in fights(value, items)), default=None)
                yield f"{'cannot' if waste is None else 'cheap' if waste < 3 else 'can'} {value}"


def _judge(view: View[Cursed], move: Move) -> Advice:
    state = view.state
    if not isinstance(move, Fight):
        return Advice(
            move, 0.0, "keeps the items for a better fight" if move == END else "spends nothing"
        )
    urgency = 2 * len(state.display) if state.phase == "turn" else 40
    offered = any(r.text == f"cheap {move.creature}" and r.seat != view.you for r in view.remarks)
    score = urgency + move.creature / 10 - move.waste - len(move.items) - 3 * offered
    return Advice(move, score, f"wastes {move.waste}")
