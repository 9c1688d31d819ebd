"""The rules of dnup."""

from collections import Counter
from string import ascii_lowercase

from playmat import Rules, Seen, Zone
from playmat_dnup.moves import FLIP, Card, Move, by_number, plays, read_card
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
        # Areas are listed in the order of their turns.
        self.owners = {f"{seat}{letter}": seat for seat in self.seats for letter in letters}
        self.areas: dict[str, Zone[Card]] = {
            area: self.zone(f"area{area}", Seen.BY_ALL, owner=seat)
            for area, seat in self.owners.items()
        }
        self.points = dict.fromkeys(self.seats, 0)
        self.round = 0
        self.stalled_rounds = 0
        self._begin_round()

    @property
    def hand(self) -> Zone[Card]:
        return self.hands[self.seat]

    def rivals(self, size: int) -> list[str]:
        """The areas that hold a set of this size."""
        return [area for area, cards in self.areas.items() if len(cards) == size]

    def to_beat(self) -> dict[int, int]:
        """For each size of set on the table, the number that a new one must top."""
        highest: dict[int, int] = {}
        for cards in self.areas.values():
            if cards and cards[0].up > highest.get(len(cards), 0):
                highest[len(cards)] = cards[0].up
        return highest

    def legal_moves(self) -> list[Move]:
        groups, to_beat = by_number(self.hand), self.to_beat()
        moves = [
            move
            for number, group in groups.items()
            for move in plays(group)
            if number > to_beat.get(len(move.cards), 0)
        ]
        for area, cards in self.areas.items():
            if cards and self.owners[area] != self.seat:
                number = cards[0].up
                if number in groups and (
                    self.options.free_add or number > to_beat.get(len(cards) + 1, 0)
                ):
                    moves += [Move("add", (card,), area) for card in dict.fromkeys(groups[number])]
                moves.append(Move("take", (), area))
        moves.append(FLIP)
        return moves

    def why_illegal(self, move: Move) -> str | None:
        if move.area and self.owners[move.area] == self.seat:
            return f"area {move.area} is seat {self.seat}'s own; {move.action} needs another's set"
        if move.area and not self.areas[move.area]:
            return f"there is no set in area {move.area}"
        for card in Counter(move.cards) - Counter(self.hand):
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
        if move.action == "flip":
            self.hand.turn_over()
        elif move.action == "take":
            self.areas[move.area].move_all(self.hand, turned=True)
        else:
            self._lay(move.cards, move.area or self.area)
        self.actions += 1
        if not self.hand:
            self._go_out()
        if self.result is None:
            self._move_on()

    def _lay(self, cards: tuple[Card, ...], area: str) -> None:
        """A new or grown set beats those of its size, if it tops them all."""
        size = len(self.areas[area]) + len(cards)
        tops_all = cards[0].up > self.to_beat().get(size, 0)
        beaten = self.rivals(size) if tops_all and self.options.beaten_set != "stay" else []
        for card in cards:
            self.hand.move(card, self.areas[area])
        if self.seat == self.starter and self._has_start_card(cards):
            self.start_card_unplayed = False
        for rival in beaten:
            self._beat(rival)

    def _beat(self, area: str) -> None:
        """A set always enters a hand upside down. A seat that is out takes nothing back."""
        cards, owner = self.areas[area], self.owners[area]
        if self.options.beaten_set == "discard" or owner in self.out:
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
            self.finish("points", reason, winners=[self.seat], scores=self.points.values())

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
                self.finish("abandoned", reason, winners=(), scores=self.points.values())

    def _next_turn(self) -> None:
        """A set is discarded when its area's turn comes, even if its owner is out."""
        order = list(self.areas)
        after = order.index(self.area) + 1
        for area in order[after:] + order[:after]:
            if cards := self.areas[area]:
                self.tell("cleared", owner=self.owners[area], cards=cards)
                cards.move_all(self.discard)
            if self.owners[area] not in self.out:
                self.area: str = area
                self.begin_turn(self.owners[area])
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
