"""The rules of dnup."""

from string import ascii_lowercase

from playmat import Rules, Seen, Zone
from playmat_dnup.moves import FLIP, Card, Move, adds, by_number, plays, read_card, take
from playmat_dnup.options import DnupOptions

STALLED_ROUNDS_TO_ABANDON = 3


class Dnup(Rules[DnupOptions, Move]):
    def setup(self) -> None:
        letters = (
            ascii_lowercase[: self.options.play_areas] if self.options.play_areas > 1 else [""]
        )
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=map(read_card, self.options.cards))
        self.discard: Zone[Card] = self.zone("discard", Seen.BY_ALL)
        self.hands: dict[int, Zone[Card]] = self.seat_zones("hand", Seen.BY_OWNER)
        self.owners = {f"{seat}{letter}": seat for seat in self.seats for letter in letters}
        self._order = tuple(self.owners)  # Each area has a turn of its own.
        self.areas: dict[str, Zone[Card]] = {
            area: self.zone(f"area{area}", Seen.BY_ALL, owner=seat)
            for area, seat in self.owners.items()
        }
        self.points = dict.fromkeys(self.seats, 0)
        self.round = 0
        self.start_card_unplayed = True
        self.stalled_rounds = 0
        self._begin_round()

    @property
    def hand(self) -> Zone[Card]:
        return self.hands[self.seat]

    def to_beat(self) -> dict[int, int]:
        """For each size of set on the table, the number that a new one must top."""
        highest: dict[int, int] = {}
        for cards in filter(None, self.areas.values()):
            size, number = len(cards), cards[0].up
            if size not in highest or number > highest[size]:
                highest[size] = number
        return highest

    def legal_moves(self) -> list[Move]:
        groups, to_beat = by_number(self.hands[self.seat]), self.to_beat()
        moves: list[Move] = []
        for number, group in groups.items():
            for size, sets in plays(group):
                if size not in to_beat or number > to_beat[size]:
                    moves += sets
        for area, cards in self.areas.items():
            if cards and self.owners[area] != self.seat:
                number = cards[0].up
                if number in groups and (
                    self.options.free_add or number > to_beat.get(len(cards) + 1, 0)
                ):
                    moves += adds(groups[number], area)
                moves.append(take(area))
        moves.append(FLIP)
        return moves

    def why_illegal(self, move: Move) -> str | None:
        if move.area and self.owners[move.area] == self.seat:
            return f"area {move.area} is seat {self.seat}'s own; {move.action} needs another's set"
        if move.area and not self.areas[move.area]:
            return f"there is no set in area {move.area}"
        for card in move.cards:
            if move.cards.count(card) <= self.hand.count(card):
                continue
            if card in self.hand:
                return f"seat {self.seat} does not hold that many of {card}"
            if card.turned() in self.hand:
                return f"{card} lies as {card.turned()}, and a single card cannot be turned"
            return f"{card} is not in seat {self.seat}'s hand"
        if not move.cards:
            return None
        cards = [*self.areas.get(move.area, ()), *move.cards]
        number, highest = cards[0].up, self.to_beat().get(len(cards), 0)
        if odd := [card for card in cards if card.up != number]:
            return f"a set has one number, so {odd[0]} cannot join a {number}"
        if number <= highest and not (move.action == "add" and self.options.free_add):
            return f"a set of {len(cards)} must be higher than {highest}, and {number} is not"
        return None

    def apply(self, move: Move) -> None:
        hand = self.hands[self.seat]
        if move.cards:
            self._lay(move.cards, hand, self.areas[move.area or self.area])
        elif move.action == "take":
            self.areas[move.area].move_all(hand, turned=True)
        else:
            hand.turn_over()
        self.actions += 1
        if not hand:
            self._go_out()
        if self.result is None:
            self._move_on()

    def _lay(self, cards: tuple[Card, ...], hand: Zone[Card], area: Zone[Card]) -> None:
        """A new or grown set beats those of its size, if it tops them all."""
        size, number = len(area) + len(cards), cards[0].up
        beaten: list[str] = []
        for name, rival in self.areas.items():
            if len(rival) == size:
                if rival[0].up >= number or self.options.beaten_set == "stay":
                    beaten.clear()
                    break
                beaten.append(name)
        for card in cards:
            hand.move(card, area)
        for name in beaten:
            self._beat(name)
        if self.start_card_unplayed and self.seat == self.starter:
            self.start_card_unplayed = not self._has_start_card(cards)

    def _beat(self, area: str) -> None:
        """A set always enters a hand upside down. A seat that is out takes nothing back."""
        owner, cards = self.owners[area], self.areas[area]
        if owner in self.out or self.options.beaten_set == "discard":
            self.tell("beaten-out", owner=owner, cards=cards)
            cards.move_all(self.discard)
        else:
            self.tell("beaten", owner=owner, cards=cards)
            cards.move_all(self.hands[owner], turned=True)

    def _go_out(self) -> None:
        """Each award is paid at once, and may win the game in mid-round."""
        award = self.options.awards[len(self.out)]
        self.out += (self.seat,)
        self.points[self.seat] += award
        self.tell("out", seat=self.seat, award=award, points=self.points[self.seat])
        if self.points[self.seat] >= self.options.points_to_win:
            reason = f"seat {self.seat} reached {self.points[self.seat]} points"
            self.finish("points", reason, winners=[self.seat], scores=self.points)

    def _move_on(self) -> None:
        if len(self.out) == len(self.options.awards):
            self._begin_round()
        elif self.actions < self.options.max_round_actions:
            self._next_turn()
        else:
            self.stalled_rounds += 1
            self.tell("stalled", actions=self.actions)
            if self.stalled_rounds < STALLED_ROUNDS_TO_ABANDON:
                self._begin_round()
            else:
                reason = f"{self.stalled_rounds} rounds ran out of actions"
                self.finish("abandoned", reason, winners=(), scores=self.points)

    def _next_turn(self) -> None:
        """A set is discarded when its area's turn comes, even if its owner is out."""
        while True:
            self.area: str = self._order[(self._order.index(self.area) + 1) % len(self._order)]
            owner = self.owners[self.area]
            if cards := self.areas[self.area]:
                self.tell("cleared", owner=owner, cards=cards)
                cards.move_all(self.discard)
            if owner not in self.out:
                self.begin_turn(owner)
                return

    def _begin_round(self) -> None:
        """Whoever is dealt the start card begins, with the last of its areas."""
        for zone in (*self.hands.values(), *self.areas.values(), self.discard):
            zone.move_all(self.deck)
        self.shuffle(self.deck)
        self.deck.deal(self.hands.values())
        self.round += 1
        self.actions = 0
        self.out: tuple[int, ...] = ()
        self.starter = next(seat for seat in self.seats if self._has_start_card(self.hands[seat]))
        self.start_card_unplayed = True
        self.area = [area for area, seat in self.owners.items() if seat == self.starter][-1]
        self.begin_turn(self.starter)
        self.tell("round", round=self.round, seat=self.starter, card=self.options.start_card)

    def _has_start_card(self, cards: Zone[Card] | tuple[Card, ...]) -> bool:
        card = read_card(self.options.start_card)
        return card in cards or card.turned() in cards

    def misfit(self, zone: Zone[Card]) -> int:
        """The starter holds the start card until it is seen to play one."""
        owes_it = self.start_card_unplayed and zone is self.hands[self.starter]
        return owes_it and not self._has_start_card(zone)
