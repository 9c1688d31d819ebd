"""A plugin as it was written for release 1. Never edit it to make a test pass.

Its attributes and methods have the ordinary names that a later kernel could be tempted to take.
"""

from pathlib import Path

from pydantic import Field

from playmat import Bot, Face, GameSpec, Group, Options, Rules, Scene, Seen, hookimpl

PLAYMAT_API = 1


class SnapOptions(Options):
    hand_size: int = Field(ge=1, le=5, description="Cards in a hand")


class Snap(Rules):
    def setup(self):
        self.cards = self.zone("deck", Seen.BY_NOBODY, cards=range(1, 21))
        self.box = self.zone("box", Seen.BY_ALL)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.counters = dict.fromkeys(self.seats, 0)
        self.roll = self.dice = self.choices = self.waiting = self.house_rules = self.zones = 0
        self.shuffle(self.cards)
        self.cards.deal(self.hands.values(), each=self.options.hand_size)
        self.begin_turn(1)

    def legal_moves(self):
        return sorted(self.hands[self.seat])

    def apply(self, move):
        self.hands[self.seat].move(move, self.box)
        self.settle(self.seat, move)

    def settle(self, seat, card):
        self.counters[seat] += card
        if any(self.hands.values()):
            self.begin_turn()
        else:
            best = [s for s in self.seats if self.counters[s] == max(self.counters.values())]
            self.finish("out", "the hands are empty", winners=best, scores=self.counters)


class Highest(Bot):
    def choose(self, view, rng):
        return max(view.legal)


def display(view, names):
    hand = view.state.hands[view.you or 1]
    return Scene(["Snap"], [[Group("Hand", [Face(str(card), "", "plain", ()) for card in hand])]])


@hookimpl
def playmat_games():
    folder = Path(__file__).parent
    spec = GameSpec(
        name="snap",
        title="Snap",
        rules=Snap,
        options=SnapOptions,
        configs=folder,
        bots={"greedy": Highest},
        display=display,
    )
    return [spec]
