"""The rules of The Game."""

from copy import copy
from typing import Any

from playmat import NamedCard, Seen, Zone
from playmat_the_game.family.rules import RowGame
from playmat_the_game.moves import END, PASS, START, Move, Place, placements_by_row
from playmat_the_game.options import TheGameOptions

EXCELLENT = 10
"""Leaving fewer cards than this is an excellent result."""

_UP, _DOWN = ([f"{way}{number}" for number in range(1, 10)] for way in ("up", "down"))


class TheGame(RowGame[TheGameOptions, int]):
    def setup(self) -> None:
        options = self.options
        up, down = _UP[: options.ascending_rows], _DOWN[: options.descending_rows]
        self.directions = dict.fromkeys(up, +1) | dict.fromkeys(down, -1)
        self.tops = dict.fromkeys(up, 1) | dict.fromkeys(down, options.highest_card + 1)
        self._row_names = " ".join(self.tops)
        self.rows = {row: self.zone(row, Seen.BY_ALL) for row in self.tops}
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.pile = self.zone("draw", Seen.BY_NOBODY, cards=self.deck())
        self.burning: dict[str, int] = {}  # Rows topped by a fire card, and the turn it came.
        self.placed = 0
        self.played: tuple[int, ...] = ()  # This turn's cards.
        self.last_row: str | None = None
        self.minimum = options.min_play
        self._trace = ""  # For past_turns. As text, it costs a copy nothing.
        self._is_plain = not self.has_house_rules()
        self._has_usual_cards = self._is_plain or self._are_cards_usual()
        self._is_table_stuck = False

        self.shuffle(self.pile)
        self._deal()
        self.choosing_starter = options.start == "volunteer"
        if not self.choosing_starter:
            self._begin_turn(1)
            self._settle_alone()

    def deck(self) -> list[int]:
        return list(range(2, self.options.highest_card + 1))

    def _are_cards_usual(self) -> bool:
        """False where a variant or a rule in Python changes what the quick listing assumes."""
        own, usual = type(self), (TheGame.deck, TheGame.fits, TheGame.gap)
        return (own.deck, own.fits, own.gap) == usual and NamedCard not in map(type, self.pile)

    def _deal(self) -> None:
        """One card at a time round the table, passing over hands that are full."""
        if self._is_plain:
            self.pile.deal(self.hands.values(), each=self.options.hand_size)
            return
        sizes = {seat: self.options_for(seat).hand_size for seat in self.seats}
        dealt = 0
        for size in sorted(set(sizes.values())):
            self.pile.deal([self.hands[s] for s in sizes if sizes[s] >= size], each=size - dealt)
            dealt = size

    def load_position(self, given: dict[str, Any]) -> None:
        for row, cards in self.rows.items():
            self.directions[row] = +1 if row.startswith("up") else -1
            start = 1 if self.directions[row] > 0 else self.options.highest_card + 1
            if not self.has_house_rules() or row not in given.get("tops", ()):
                self.tops[row] = next((c for c in cards[::-1] if type(c) is not NamedCard), start)
            if "burning" not in given and cards and cards[-1] in self.options.fire_cards:
                self.burning[row] = self.turn - (cards[-1] not in self.played)
        if not {*self.burning, self.last_row} <= {*self.rows, None}:
            raise ValueError(f"burning and last_row name the rows {', '.join(self.rows)}")
        if "choosing_starter" not in given and ("seat" in given or any(self.rows.values())):
            self.choosing_starter, self.turn = False, max(self.turn, 1)
        self.placed = given.get("placed", len(self.played))
        self.minimum = given.get("minimum", 0)
        laid = [row for row, cards in self.rows.items() for _ in cards]
        self._trace = f",0 {' '.join(laid)}" + f",{self.active}" * (not self.choosing_starter)
        if not self.choosing_starter:
            self.end_if_all_placed()
            self._settle_alone()

    @property
    def cards_left(self) -> int:
        left = sum(map(len, self.hands.values()), len(self.pile))
        added = () if self._is_plain else self.added_zones()
        return sum(map(len, added), left) if added else left

    @property
    def past_turns(self) -> list[tuple[int, list[str]]]:
        """Every turn so far, with this one last: its seat, and the row of each card placed.

        The cards of a position that the game began in count as a turn of seat 0.
        """
        turns = map(str.split, self._trace.split(",")[1:])
        return [(int(seat), rows) for seat, *rows in turns]

    @property
    def may_talk(self) -> bool:
        return self.options.talk

    def gap(self, card: int, row: str) -> int:
        return 0 if type(card) is NamedCard else (card - self.tops[row]) * self.directions[row]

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
        if not self.has_house_rules() or self.awaits_reply():
            return self._fitting(seat)
        return self._allowed_placements(seat, anew=seat != self.seat)

    def _fitting(self, seat: int) -> list[Place]:
        hand = sorted(set(self.hands[seat]))
        return [Place(card, row) for row in self.tops for card in hand if self.fits(card, row)]

    def _allowed_placements(self, seat: int, *, anew: bool) -> list[Place]:
        trial = copy(self)
        trial.choosing_starter = False
        if anew:
            trial.seat, trial.active, trial.turn = seat, seat, self.turn + 1
            trial.placed, trial.played = 0, ()
        return [move for move in trial.allowed_moves() if isinstance(move, Place)]

    def may_end(self) -> bool:
        if self.placed >= self.minimum or not self.hands[self.seat]:
            return True
        may_skip = self.options.when_stuck == "skip" and self._is_plain
        return may_skip and not self.can_place(self.hand)

    def legal_moves(self) -> list[Move]:
        if self.choosing_starter:
            return [START, PASS] if self.seat < self.players else [START]
        if not self._has_usual_cards:
            return [*self._fitting(self.seat), *[END] * self.may_end()]
        cards = sorted(self.hands[self.seat])
        options, directions = self.options, self.directions
        steps = options.backwards_steps
        by_row = placements_by_row(self._row_names, options.highest_card)
        moves: list[Move] = []
        for row, top in self.tops.items():  # This is fits(), spelled out for speed.
            on_row = by_row[row]
            if directions[row] > 0:
                for card in cards:
                    if card > top or top - card in steps:
                        moves.append(on_row[card])
            else:
                for card in cards:
                    if card < top or card - top in steps:
                        moves.append(on_row[card])
        if self.placed >= self.minimum or ((not cards or self._is_plain) and self.may_end()):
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
        if type(card) is NamedCard:
            return f"{card} goes only where a house rule allows it"
        back = " or ".join(map(str, self.backwards_cards(row)))
        exception = f"only {back} goes back" if back else "no card goes back"
        return f"{card} cannot go on {row}: it shows {self.tops[row]}, and {exception}"

    def backwards_cards(self, row: str) -> list[int]:
        """The numbers that may go on a row against its direction."""
        top, direction = self.tops[row], self.directions[row]
        cards = {top - direction * step for step in self.options.backwards_steps}
        return sorted(card for card in cards if 2 <= card <= self.options.highest_card)

    def apply(self, move: Move) -> None:
        if type(move) is Place:
            self.place(move.card, move.row)
        elif move == END:
            self.end_turn()
        elif move == START:
            self.choosing_starter = False
            self._begin_turn(self.seat)
        else:
            self.seat += 1
            return
        if self._is_plain:
            self._settle_alone()

    def place(self, card: int, row: str) -> None:
        self.hands[self.seat].move(card, self.rows[row])
        if type(card) is not NamedCard:
            self.tops[row] = card
        self.placed += 1
        self.played += (card,)
        self.last_row = row
        self._trace += " " + row
        if self.remarks:
            self.lapse(subject=row)
        if row in self.burning:
            del self.burning[row]
        if card in self.options.fire_cards:
            self.burning[row] = self.turn
            self.tell("fire", row=row)
        if not self.pile:
            self.end_if_all_placed()

    def end_turn(self) -> None:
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

    def is_out(self, seat: int) -> bool:
        """A seat is passed over if it has no cards and can draw none."""
        return not (self.pile or self.hands[seat] or self.playable_cards(seat))

    def next_seat(self) -> int:
        after = self.seat_after(self.seat)
        if self.pile:
            return after
        return next((seat for seat in self.seats_after(self.seat) if not self.is_out(seat)), after)

    def _begin_turn(self, seat: int) -> None:
        self.begin_turn(seat)
        self.placed, self.minimum, self.played = 0, 0, ()
        self._trace += f",{self.seat}"

    def usual_minimum(self) -> int:
        return self.options.min_play if self.pile else self.options.min_play_endgame

    def _settle_alone(self) -> None:
        """See whether the seat is stuck. With house rules that must wait for ``look_again``."""
        if self.result is not None or not self._is_plain:
            return
        if not self.minimum:
            self.minimum = self.usual_minimum()
            may_skip = self.options.when_stuck == "skip"
            if may_skip and not any(map(self.can_place, self.hands.values())):
                self._end_game("stuck", "no seat can place a card")
                return
        if (
            self.placed < self.minimum
            and not self.can_place(self.hands[self.seat])
            and not self.may_end()
        ):
            self._end_game("stuck", f"seat {self.seat} cannot place a card")

    def look_again(self) -> None:
        """House rules have acted. They list the moves, and call ``give_up`` if there is none."""
        if not self.pile:
            self.end_if_all_placed()
            if self.result is None and all(map(self._is_empty_handed, self.seats)):
                self._end_if_left_lying()
        if self.result is not None or self.choosing_starter:
            return
        if not self.minimum:
            if not self.pile and self.is_out(self.seat) and not all(map(self.is_out, self.seats)):
                self._begin_turn(self.next_seat())
            self.minimum = self.usual_minimum()
        may_skip = not self.placed and self.options.when_stuck == "skip"
        self._is_table_stuck = may_skip and not any(map(self.placements_for, self.seats))

    def _is_empty_handed(self, seat: int) -> bool:
        return not self.hands[seat] and not self.playable_cards(seat, shared=False)

    def _end_if_left_lying(self) -> None:
        """Only a variant's zones still have cards, and nobody is obliged to place those."""
        fits = (self._allowed_placements(seat, anew=True) for seat in self.seats)
        last_round = self.past_turns[-self.players - 1 :]
        if self.playable_cards(self.seat) and not any(fits):
            self._end_game("stuck", "the hands are empty, and no open card fits")
        elif len(last_round) > self.players and not any(rows for _, rows in last_round):
            self._end_game("stuck", "the hands are empty, and a whole round has placed no card")

    def stuck_moves(self) -> list[Move]:
        is_passed_over = self.options.when_stuck == "skip" and not self._is_table_stuck
        return [END] if is_passed_over and self.turn else []

    def give_up(self) -> None:
        lack = "no seat can place a card" if self._is_table_stuck else f"seat {self.seat} is stuck"
        self._end_game("stuck", lack)

    def end_if_all_placed(self) -> None:
        if not self.cards_left:
            which = "card in play" if self.has_house_rules() else "card"  # A rule may box some.
            self._end_game("all-placed", f"every {which} is placed")

    def _end_game(self, ending: str, reason: str, *, may_win: bool = True) -> None:
        left = self.cards_left
        if 0 < left < EXCELLENT and may_win:
            reason += f"; {left} left is an excellent result"
        winners = self.seats if may_win and left <= self.options.win_at else ()
        self.finish(ending, reason, winners=winners, scores=[left] * self.players)
