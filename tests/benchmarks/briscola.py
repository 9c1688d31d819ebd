"""Briscola for two, with a rule of thumb. The trainer's design has never been tuned on it."""

from pathlib import Path

from playmat import Bot, GameSpec, Options, Rules, Seen

RANKS, SUITS = "24567JNK3A", "BCDS"
POINTS = {"J": 2, "N": 3, "K": 4, "3": 10, "A": 11}


def worth(card):
    return POINTS.get(card[0], 0)


def beats(card, led, trump):
    if card[1] == led[1]:
        return RANKS.index(card[0]) > RANKS.index(led[0])
    return card[1] == trump


class Briscola(Rules):
    """No suit need be followed. The card that shows the trump suit is the last to be drawn."""

    def setup(self):
        self.stock = self.zone("stock", Seen.BY_NOBODY, cards=[r + s for s in SUITS for r in RANKS])
        self.turned = self.zone("turned", Seen.BY_ALL)
        self.trick = self.zone("trick", Seen.BY_ALL)
        self.taken = self.zone("taken", Seen.BY_ALL)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.points = dict.fromkeys(self.seats, 0)
        self.shuffle(self.stock)
        self.stock.deal(self.hands.values(), each=3)
        self.trump = self.stock.draw(self.turned)[0][1]
        self.begin_turn(1)

    def legal_moves(self):
        return sorted(self.hands[self.seat])

    def apply(self, move):
        self.hands[self.seat].move(move, self.trick)
        if len(self.trick) == 1:
            self.begin_turn()
            return
        winner = self.seat if beats(move, self.trick[0], self.trump) else 3 - self.seat
        self.points[winner] += sum(map(worth, self.trick))
        self.trick.move_all(self.taken)
        for seat in winner, 3 - winner:
            (self.stock or self.turned).draw(self.hands[seat])
        if self.hands[winner]:
            self.begin_turn(winner)
        else:
            winners = [seat for seat in self.seats if self.points[seat] > 60]
            self.finish("played-out", "all is played", winners=winners, scores=self.points)


class Thumb(Bot):
    """Takes a trick in its suit, trumps one that has points, and else plays its cheapest card."""

    def choose(self, view, rng):
        trump, trick = view.state.trump, view.state.trick
        cards = sorted(
            view.legal, key=lambda c: (worth(c) + 5 * (c[1] == trump), RANKS.index(c[0]))
        )
        winning = [card for card in cards if trick and beats(card, trick[0], trump)]
        if plain := [card for card in winning if card[1] != trump]:
            return plain[-1]
        return winning[0] if winning and worth(trick[0]) else cards[0]


BRISCOLA = GameSpec(
    name="toy",
    title="Briscola",
    rules=Briscola,
    options=Options,
    configs=Path(__file__).parents[1] / "kernel" / "configs",
    bots={"thumb": Thumb},
)
