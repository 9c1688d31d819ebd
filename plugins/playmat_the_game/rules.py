"""The rules of The Game."""

from playmat import Rules, Seen, Zone
from playmat_the_game.moves import END, PASS, START, Move, Place, placements
from playmat_the_game.options import TheGameOptions

EXCELLENT = 10
"""Leaving fewer cards than this is an excellent result."""


class TheGame(Rules[TheGameOptions, Move]):
    def setup(self) -> None:
        options = self.options
        up = [f"up{n}" for n in range(1, options.ascending_rows + 1)]
        down = [f"down{n}" for n in range(1, options.descending_rows + 1)]
        self.directions = dict.fromkeys(up, +1) | dict.fromkeys(down, -1)
        self.tops = dict.fromkeys(up, 1) | dict.fromkeys(down, options.highest_card + 1)
        self.rows: dict[str, Zone[int]] = {row: self.zone(row, Seen.BY_ALL) for row in self.tops}
        self.hands: dict[int, Zone[int]] = self.seat_zones("hand", Seen.BY_OWNER)
        self.pile = self.zone("draw", Seen.BY_NOBODY, cards=self.deck())
        self.burning: dict[str, int] = {}  # Rows topped by a fire card, and the turn it came.
        self.placed = 0
        self.minimum = options.min_play
        self._trace = ""  # For past_turns. As text, it costs a copy nothing.

        self.shuffle(self.pile)
        self._deal()
        self.choosing_starter = options.start == "volunteer"
        if not self.choosing_starter:
            self._begin_turn(1)

    def deck(self) -> list[int]:
        return list(range(2, self.options.highest_card + 1))

    def _deal(self) -> None:
        """One card at a time round the table, passing over hands that are full."""
        sizes = {seat: self.options_for(seat).hand_size for seat in self.seats}
        dealt = 0
        for size in sorted(set(sizes.values())):
            self.pile.deal([self.hands[s] for s in sizes if sizes[s] >= size], each=size - dealt)
            dealt = size

    @property
    def hand(self) -> Zone[int]:
        return self.hands[self.seat]

    @property
    def cards_left(self) -> int:
        return len(self.pile) + sum(map(len, self.hands.values()))

    @property
    def past_turns(self) -> list[tuple[int, list[str]]]:
        """Every turn so far, with this one last: its seat, and the row of each card placed."""
        turns = map(str.split, self._trace.split(",")[1:])
        return [(int(seat), rows) for seat, *rows in turns]

    @property
    def may_talk(self) -> bool:
        return self.options.talk

    def gap(self, card: int, row: str) -> int:
        """How far a card would move a row along; negative if against its direction."""
        return (card - self.tops[row]) * self.directions[row]

    def fits(self, card: int, row: str) -> bool:
        gap = self.gap(card, row)
        return gap > 0 or -gap in self.options.backwards_steps

    def can_place(self, hand: Zone[int]) -> bool:
        steps = self.options.backwards_steps
        for row, top in self.tops.items():
            direction = self.directions[row]
            for card in hand:
                gap = (card - top) * direction
                if gap > 0 or -gap in steps:  # This is fits(), spelled out for speed.
                    return True
        return False

    def placements_for(self, seat: int) -> list[Place]:
        """What a seat can place: now if it is to move, and otherwise as it begins a turn."""
        hand = sorted(self.hands[seat])
        return [Place(card, row) for row in self.tops for card in hand if self.fits(card, row)]

    def anyone_can_place(self) -> bool:
        return any(map(self.can_place, self.hands.values()))

    def may_end(self) -> bool:
        if self.placed >= self.minimum or not self.hands[self.seat]:
            return True
        return self.options.when_stuck == "skip" and not self.can_place(self.hand)

    def legal_moves(self) -> list[Move]:
        if self.choosing_starter:
            return [START, PASS] if self.seat < self.players else [START]
        cards = sorted(self.hands[self.seat])
        steps, highest_card = self.options.backwards_steps, self.options.highest_card
        moves: list[Move] = []
        for row, top in self.tops.items():  # This is fits(), spelled out for speed.
            on_row = placements(row, highest_card)
            if self.directions[row] > 0:
                for card in cards:
                    if card > top or top - card in steps:
                        moves.append(on_row[card])
            else:
                for card in cards:
                    if card < top or card - top in steps:
                        moves.append(on_row[card])
        if self.may_end():
            moves.append(END)
        return moves

    def why_illegal(self, move: Move) -> str | None:
        if self.choosing_starter:
            if move == PASS and self.seat == self.players:
                return "everyone else has passed, so the last seat must start"
            return None if move in (START, PASS) else "first choose who begins: start or pass"
        if isinstance(move, Place):
            return self._why_not_place(move.card, move.row)
        if move != END:
            return f"{move} is only for choosing who begins, and play has begun"
        if not self.may_end():
            return f"a turn takes at least {self.minimum}, and this one has placed {self.placed}"
        return None

    def _why_not_place(self, card: int, row: str) -> str | None:
        if card not in self.hand:
            return f"{card} is not in seat {self.seat}'s hand"
        if self.fits(card, row):
            return None
        back = " or ".join(map(str, self.backwards_cards(row)))
        exception = f"only {back} goes back" if back else "no card goes back"
        return f"{card} cannot go on {row}: it shows {self.tops[row]}, and {exception}"

    def backwards_cards(self, row: str) -> list[int]:
        """The numbers that may go on a row against its direction."""
        top, direction = self.tops[row], self.directions[row]
        cards = {top - direction * step for step in self.options.backwards_steps}
        return sorted(card for card in cards if 2 <= card <= self.options.highest_card)

    def apply(self, move: Move) -> None:
        if isinstance(move, Place):
            self.place(move.card, move.row)
            self.settle()
        elif move == END:
            self._end_turn()
        elif move == START:
            self.choosing_starter = False
            self._begin_turn(self.seat)
        else:
            self.seat += 1

    def place(self, card: int, row: str) -> None:
        self.hands[self.seat].move(card, self.rows[row])
        self.tops[row] = card
        self.placed += 1
        self._trace += " " + row
        if self.remarks:
            self.lapse(subject=row)
        self.burning.pop(row, None)
        if card in self.options.fire_cards:
            self.burning[row] = self.turn
            self.tell("fire", row=row)
        if not self.pile:
            self.end_if_all_placed()

    def _end_turn(self) -> None:
        """A fire card has until the end of the turn after the one that placed it."""
        for row, since in self.burning.items():
            if since < self.turn:
                reason = f"fire card {self.tops[row]} on {row} was not covered"
                self._end_game("fire", reason, may_win=False)
                return
        hand, options = self.hands[self.seat], self.options
        if drawn := self.pile.draw(hand, min(options.hand_size - len(hand), options.draw_limit)):
            self.tell("draw", hand, seat=self.seat, cards=drawn)
            if not self.pile:
                self.tell("endgame", minimum=self.options.min_play_endgame)
        self._begin_turn(self.next_seat())

    def next_seat(self) -> int:
        """A seat is skipped if it has no cards and can draw none."""
        seat = self.seat_after(self.seat)
        while not self.pile and not self.hands[seat]:
            seat = self.seat_after(seat)
        return seat

    def _begin_turn(self, seat: int) -> None:
        self.begin_turn(seat)
        self.placed = self.minimum = 0
        self._trace += f",{seat}"
        self.settle()

    def settle(self) -> None:
        """Read the minimum of a turn that has just begun, and see whether the seat is stuck."""
        if not self.minimum:
            self.minimum = self.options.min_play if self.pile else self.options.min_play_endgame
            if self.options.when_stuck == "skip" and not self.anyone_can_place():
                self._end_game("stuck", "no seat can place a card")
        if self.placed < self.minimum and self.result is None and not self.has_move():
            self.give_up()

    def has_move(self) -> bool:
        return self.can_place(self.hands[self.seat]) or self.may_end()

    def give_up(self, lack: str = "cannot place a card") -> None:
        """The seat to move is stuck."""
        self._end_game("stuck", f"seat {self.seat} {lack}")

    def end_if_all_placed(self) -> None:
        if not self.cards_left:
            self._end_game("all-placed", "every card is placed")

    def _end_game(self, ending: str, reason: str, *, may_win: bool = True) -> None:
        left = self.cards_left
        if 0 < left < EXCELLENT and may_win:
            reason += f"; {left} left is an excellent result"
        winners = self.seats if may_win and left <= self.options.win_at else ()
        self.finish(ending, reason, winners=winners, scores=[left] * self.players)
