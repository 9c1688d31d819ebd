"""The rules of Face to Face."""

from typing import Any

from playmat import NamedCard, Seen, Zone
from playmat_face_to_face.options import FaceToFaceOptions
from playmat_the_game.family.rules import RowGame
from playmat_the_game.moves import END, Move, Place

OWNERS = {"up1": 1, "down1": 1, "up2": 2, "down2": 2}
DIRECTIONS = {"up1": +1, "down1": -1, "up2": +1, "down2": -1}


class FaceToFace(RowGame[FaceToFaceOptions, int]):
    def setup(self) -> None:
        highest = self.options.highest_card
        self.tops = {row: 1 if way > 0 else highest + 1 for row, way in DIRECTIONS.items()}
        self.rows = {row: self.zone(row, Seen.BY_ALL) for row in self.tops}
        self.hands = {}
        self.piles: dict[int, Zone[int]] = {}
        for seat in self.seats:
            self.hands[seat] = self.zone(f"hand{seat}", Seen.BY_OWNER, owner=seat, deck=seat)
            self.piles[seat] = pile = self.zone(
                f"draw{seat}", Seen.BY_NOBODY, owner=seat, cards=range(2, highest + 1), deck=seat
            )
            self.shuffle(pile)
            pile.draw(self.hands[seat], self.options_for(seat).hand_size)
        self.last_row: str | None = None
        self.begin_turn(1)

    def load_position(self, given: dict[str, Any]) -> None:
        for row, cards in self.rows.items():
            start = 1 if DIRECTIONS[row] > 0 else self.options.highest_card + 1
            if not self.has_house_rules() or row not in given.get("tops", ()):
                self.tops[row] = next((c for c in cards[::-1] if type(c) is not NamedCard), start)
        self.placed = given.get("placed", len(self.played))
        self.look_again()
        if self.result is None and not self.has_house_rules():
            self._end_if_stuck()

    @property
    def rival(self) -> int:
        return self.seat_after(self.seat)

    def cards_left(self, seat: int) -> int:
        own = [zone for zone in self.added_zones() if zone.owner == seat]
        return len(self.hands[seat]) + len(self.piles[seat]) + sum(map(len, own))

    def gap(self, card: int, row: str) -> int:
        return 0 if type(card) is NamedCard else (card - self.tops[row]) * DIRECTIONS[row]

    def fits(self, card: int, row: str, seat: int | None = None) -> bool:
        """On a rival's row, only a card that wins it room back fits. By default, for the mover."""
        gap, owner = self.gap(card, row), OWNERS[row]
        if owner != (seat or self.seat):
            return gap < 0
        return gap > 0 or -gap in self.options_for(owner).backwards_steps

    def may_use(self, row: str) -> bool:
        return OWNERS[row] == self.seat or self.helped < self.options.max_help

    def may_end(self) -> bool:
        return self.placed >= self.options.min_play

    def legal_moves(self) -> list[Move]:
        cards, seat = sorted(set(self.hand)), self.seat  # A house rule may mix the two decks.
        rows = filter(self.may_use, self.rows)
        moves: list[Move] = [
            Place(c, row) for row in rows for c in cards if self.fits(c, row, seat)
        ]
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
        if not self.may_use(row):
            return f"a turn places at most {self.options.max_help} on the rival's rows"
        if self.fits(card, row):
            return None
        if type(card) is NamedCard:
            return f"{card} goes only where a house rule allows it"
        if OWNERS[row] != self.seat:
            rule = f"it must be {'lower' if DIRECTIONS[row] > 0 else 'higher'} to help the rival"
        elif back := self.backwards_cards(row):
            rule = f"only {' or '.join(map(str, back))} goes back"
        else:
            rule = "no card goes back"
        return f"{card} cannot go on {row}: it shows {self.tops[row]}, and {rule}"

    def backwards_cards(self, row: str) -> list[int]:
        """The numbers that its owner may place on a row against its direction."""
        steps = self.options_for(OWNERS[row]).backwards_steps
        cards = {self.tops[row] - DIRECTIONS[row] * step for step in steps}
        return sorted(card for card in cards if 2 <= card <= self.options.highest_card)

    def apply(self, move: Move) -> None:
        if isinstance(move, Place):
            self.place(move.card, move.row)
        else:
            self.end_turn()
        if self.result is None and not self.has_house_rules():  # Else they say who is stuck.
            self._end_if_stuck()

    def place(self, card: int, row: str) -> None:
        self.hand.move(card, self.rows[row])
        if type(card) is not NamedCard:
            self.tops[row] = card
        self.placed += 1
        self.played += (card,)
        self.last_row = row
        self.helped += OWNERS[row] != self.seat
        self.end_if_all_placed(self.seat)

    def end_turn(self) -> None:
        room = self.options.hand_size - len(self.hand)
        count = room if self.helped else min(room, self.options.draw_count)
        if drawn := self.piles[self.seat].draw(self.hand, count):
            self.tell("draw", self.hand, seat=self.seat, cards=drawn)
        self.begin_turn()

    def begin_turn(self, seat: int | None = None) -> None:
        super().begin_turn(seat)
        self.placed = 0
        self.played: tuple[int, ...] = ()
        self.helped = 0  # How many of this turn's cards went on the rival's rows.

    def look_again(self) -> None:
        """A house rule may have taken a seat's last cards."""
        for seat in (self.seat, self.rival):
            if self.result is None:
                self.end_if_all_placed(seat)

    def end_if_all_placed(self, seat: int) -> None:
        if not self.cards_left(seat):
            self._end_game("all-placed", f"seat {seat} has placed every card", seat)

    def _end_if_stuck(self) -> None:
        if not self.may_end() and not self._can_place():
            self.give_up()

    def _can_place(self) -> bool:
        rows = filter(self.may_use, self.rows)
        return any(self.fits(card, row, self.seat) for row in rows for card in self.hand)

    def give_up(self, lack: str = "cannot place a card") -> None:
        self._end_game("stuck", f"seat {self.seat} {lack}", self.rival)

    def _end_game(self, ending: str, reason: str, winner: int) -> None:
        self.finish(ending, reason, winners=[winner], scores=map(self.cards_left, self.seats))
