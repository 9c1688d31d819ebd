"""The rules of Quick & Easy."""

from typing import Any

from playmat import Seen
from playmat_quick_and_easy.cards import COLOURS, Card
from playmat_quick_and_easy.options import QuickAndEasyOptions
from playmat_the_game.family.rules import RowGame
from playmat_the_game.moves import END, Move, Place

DIRECTIONS = {"up": +1, "down": -1}


class QuickAndEasy(RowGame[QuickAndEasyOptions, Card]):
    def setup(self) -> None:
        numbers = range(1, self.options.highest_card + 1)
        cards = [Card(number, colour) for number in numbers for colour in self.colours]
        self.rows = {row: self.zone(row, Seen.BY_ALL) for row in DIRECTIONS}
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.pile = self.zone("draw", Seen.BY_NOBODY, cards=cards)

        self.shuffle(self.pile)
        for dealt in range(max(self.options_for(seat).hand_size for seat in self.seats)):
            for seat, hand in self.hands.items():
                if dealt < self.options_for(seat).hand_size:
                    self.pile.draw(hand)
        self.last_row: str | None = None
        self._last_placed = 0  # The turn of the latest placement.
        self.begin_turn(1)

    def load_position(self, given: dict[str, Any]) -> None:
        self.placed, self._last_placed = given.get("placed", len(self.played)), self.turn
        self.end_if_all_placed()
        if self.result is None and not self.has_house_rules():
            self._end_if_stuck()

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS[: self.options.colours]

    @property
    def cards_left(self) -> int:
        return len(self.pile) + sum(map(len, [*self.hands.values(), *self.added_zones()]))

    @property
    def may_talk(self) -> bool:
        return self.options.talk

    def top(self, row: str) -> Card | None:
        """A card that a variant has added leaves the row as it was."""
        for card in reversed(self.rows[row]):
            if card.colour:
                return card
        return None

    def gap(self, card: Card, row: str) -> int:
        """An empty row counts from just outside the deck's numbers."""
        if not card.colour:
            return 0
        start = 0 if row == "up" else self.options.highest_card + 1
        top = self.top(row)
        return (card.number - (top.number if top else start)) * DIRECTIONS[row]

    def fits(self, card: Card, row: str) -> bool:
        if self.gap(card, row) > 0:
            return True
        top = self.top(row)
        return top is not None and card.colour == top.colour

    def may_end(self) -> bool:
        return self.placed >= self.options.min_play or not self.hand

    def legal_moves(self) -> list[Move]:
        cards = sorted(self.hand) if self.placed < self.options.max_play else []
        moves: list[Move] = [Place(c, row) for row in self.rows for c in cards if self.fits(c, row)]
        if self.may_end():
            moves.append(END)
        return moves

    def why_illegal(self, move: Move) -> str | None:
        if not isinstance(move, Place):
            least = self.options.min_play
            reason = f"a turn takes at least {least}, and this one has placed {self.placed}"
            return None if self.may_end() else reason
        card, row = move
        if card not in self.hand:
            return f"{card} is not in seat {self.seat}'s hand"
        if self.placed >= self.options.max_play:
            return f"a turn takes at most {self.options.max_play}, so this one can only end"
        if self.fits(card, row):
            return None
        if not card.colour or (top := self.top(row)) is None:
            return f"{card} goes only where a house rule allows it"
        way = "higher" if row == "up" else "lower"
        return f"{card} cannot go on {row}: it shows {top}, so a card must be {way} or {top.colour}"

    def apply(self, move: Move) -> None:
        if isinstance(move, Place):
            self.place(move.card, move.row)
        else:
            self.end_turn()
        if self.result is None and not self.has_house_rules():  # Else they say who is stuck.
            self._end_if_stuck()

    def place(self, card: Card, row: str) -> None:
        self.hand.move(card, self.rows[row])
        self.placed += 1
        self.played += (card,)
        self.last_row, self._last_placed = row, self.turn
        self.lapse(subject=row)
        self.end_if_all_placed()

    def end_turn(self) -> None:
        if drawn := self.pile.draw(self.hand, self.options.hand_size - len(self.hand)):
            self.tell("draw", self.hand, seat=self.seat, cards=drawn)
        self.begin_turn(next((s for s in self.seats_after(self.seat) if not self.is_out(s)), None))

    def is_out(self, seat: int) -> bool:
        """A seat is passed over if it has no cards and can draw none."""
        return not (self.pile or self.hands[seat] or self.playable_cards(seat))

    def begin_turn(self, seat: int | None = None) -> None:
        super().begin_turn(seat)
        self.placed = 0
        self.played: tuple[Card, ...] = ()

    def look_again(self) -> None:
        """A variant's zones may have the last cards, and nobody is obliged to place those."""
        self.end_if_all_placed()
        held = (self.hands[s] or self.playable_cards(s, shared=False) for s in self.seats)
        if self.result is not None or self.pile or any(held):
            return
        may_place = self.placed or any(isinstance(move, Place) for move in self.allowed_moves())
        if self.playable_cards(self.seat) and not may_place:
            self._end_game("stuck", "the hands are empty, and no open card fits")
        elif self.turn - self._last_placed > self.players:
            self._end_game("stuck", "the hands are empty, and a whole round has placed no card")

    def end_if_all_placed(self) -> None:
        if not self.pile and not self.cards_left:
            which = "card in play" if self.has_house_rules() else "card"  # A rule may box some.
            self._end_game("all-placed", f"every {which} is placed")

    def _end_if_stuck(self) -> None:
        if not self.may_end() and not self.legal_moves():
            self.give_up()

    def give_up(self, lack: str = "cannot place a card") -> None:
        self._end_game("stuck", f"seat {self.seat} {lack}")

    def _end_game(self, ending: str, reason: str) -> None:
        left = self.cards_left
        winners = self.seats if left <= self.options.win_at else ()
        self.finish(ending, reason, winners=winners, scores=[left] * self.players)
