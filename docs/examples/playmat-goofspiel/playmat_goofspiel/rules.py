"""The rules of Goofspiel."""

from pydantic import Field

from playmat import Options, Rules, Seen, Zone


class GoofspielOptions(Options):
    cards: int = Field(ge=2, le=50, description="The cards in each hand, and the prizes")


class Goofspiel(Rules[GoofspielOptions, int]):
    def setup(self) -> None:
        cards = range(1, self.options.cards + 1)
        self.prizes = self.zone("prizes", Seen.BY_NOBODY, cards=cards, deck="prizes")
        self.prize: Zone[int] = self.zone("prize", Seen.BY_ALL)
        self.spent: Zone[int] = self.zone("spent", Seen.BY_ALL)
        self.bids: Zone[int] = self.zone("bids", Seen.BY_ALL)
        self.hands = {
            seat: self.zone(f"hand{seat}", Seen.BY_OWNER, owner=seat, cards=cards, deck=seat)
            for seat in self.seats
        }
        self.points = dict.fromkeys(self.seats, 0)
        self.shuffle(self.prizes)
        self._offer_prize()

    def legal_moves(self) -> list[int]:
        return self.hands[self.seat].copy()

    def apply(self, move: int) -> None:
        self.hands[self.seat].move(move, self.bids)
        if len(self.bids) == self.players:
            self._award_prize()

    def _offer_prize(self) -> None:
        self.tell("prize", cards=self.prizes.draw(self.prize))
        self.begin_turn(1)
        if self.prizes:
            self.choose_together()
        else:  # The last cards bid themselves.
            for hand in self.hands.values():
                hand.move_all(self.bids)
            self._award_prize()

    def _award_prize(self) -> None:
        highest, prize = max(self.bids), self.prize[0]
        if self.bids.count(highest) == 1:
            winner = self.bids.index(highest) + 1
            self.points[winner] += prize
            self.tell("won", seat=winner, prize=prize, bid=highest)
        else:
            self.tell("tied", prize=prize)
        self.bids.move_all(self.spent)
        self.prize.move_all(self.spent)
        if self.prizes:
            self._offer_prize()
        else:
            most = max(self.points.values())
            winners = [seat for seat in self.seats if self.points[seat] == most]
            self.finish("played-out", "no prize is left", winners=winners, scores=self.points)
