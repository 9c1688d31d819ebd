"""A game whose code and bots fail."""

import time
from pathlib import Path

from playmat import Bot, Face, GameSpec, Group, Notation, Options, Rules, Scene, Seen, hookimpl


class Awkward(Rules):
    def setup(self):
        self.hands = {
            seat: self.zone(f"hand{seat}", Seen.BY_OWNER, cards=[f"ace{seat}"], owner=seat)
            for seat in self.seats
        }

    def legal_moves(self):
        return ["pass", "win"]

    def why_illegal(self, move):
        return ""

    def apply(self, move):
        if move == "raise":
            raise RuntimeError(f"the hands are {self.hands}")
        if move == "exit":
            raise SystemExit(3)
        if move == "win":
            self.finish("won", f"seat {self.seat} said so", winners=[self.seat], scores=None)
        else:
            self.begin_turn(self.seat_after(self.seat))


class Words(Notation):
    def parse(self, state, text):
        """The moves that fail are not listed, so that bots keep away from them."""
        return text if text in ("raise", "exit") else super().parse(state, text)


class Ponderer(Bot):
    def choose(self, view, rng):
        time.sleep(120)
        return "pass"


class Crasher(Bot):
    def choose(self, view, rng):
        raise RuntimeError(f"I hold {view.state.hands[view.you]}")


class Passer(Bot):
    def choose(self, view, rng):
        print("a plugin may print")
        return "pass"


def display(view, names):
    seats = [view.you] if view.you else view.state.seats
    return Scene([], [[Group("", [Face(str(c)) for c in view.state.hands[s]]) for s in seats]])


@hookimpl
def playmat_games():
    bots = {"ponderer": Ponderer, "crasher": Crasher, "passer": Passer}
    here = Path(__file__).parent
    spec = GameSpec(
        name="awkward", title="Awkward", rules=Awkward, options=Options, configs=here, bots=bots,
        display=display, notation=Words(),
    )  # fmt: skip
    return [spec]
