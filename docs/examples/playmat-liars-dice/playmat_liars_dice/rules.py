"""The rules of Liar's Dice."""

from functools import cache

from pydantic import Field

from playmat import Options, Rules, Seen

LIAR = "liar"


class LiarsDiceOptions(Options):
    dice: int = Field(ge=1, le=10, description="How many dice each seat has")
    sides: int = Field(ge=2, le=20, description="The sides of a die; the highest is wild")


@cache
def bids(dice: int, sides: int) -> list[str]:
    """Every bid, from the lowest."""
    return [f"bid {count} {face}" for count in range(1, dice + 1) for face in range(1, sides + 1)]


class LiarsDice(Rules[LiarsDiceOptions, str]):
    def setup(self) -> None:
        count, faces = self.options.dice, range(1, self.options.sides + 1)
        self.cups = {
            seat: self.dice_zone(f"cup{seat}", Seen.BY_OWNER, owner=seat, count=count, faces=faces)
            for seat in self.seats
        }
        self.count = self.face = 0  # The standing bid.
        for cup in self.cups.values():
            self.roll(cup)
        self.begin_turn(1)

    def legal_moves(self) -> list[str]:
        sides = self.options.sides
        every_bid = bids(self.players * self.options.dice, sides)
        if not self.count:
            return every_bid.copy()
        return [*every_bid[(self.count - 1) * sides + self.face :], LIAR]

    def apply(self, move: str) -> None:
        if move != LIAR:
            self.count, self.face = map(int, move.split()[1:])
            self.begin_turn()
            return
        found = 0
        for seat, cup in self.cups.items():
            cup.expose()
            self.tell("show", seat=seat, cards=cup)
            found += sum(die in (self.face, self.options.sides) for die in cup)
        bidder, caller = self.seat_after(self.seat, -1), self.seat
        winner, loser = (bidder, caller) if found >= self.count else (caller, bidder)
        scores = [(seat == winner) - (seat == loser) for seat in self.seats]
        reason = f"the bid was {self.count} showing {self.face}, and the dice make {found}"
        self.finish("called", reason, winners=[winner], scores=scores)
