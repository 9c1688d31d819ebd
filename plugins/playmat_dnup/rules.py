"""The rules of dnup."""

from string import ascii_lowercase
from typing import Any

from playmat import Rules, Seen, Zone
from playmat_dnup.moves import FLIP, Card, Move, adds, by_number, plays, read_card, take
from playmat_dnup.options import DnupOptions

STALLED_ROUNDS_TO_ABANDON = 3


class Dnup(Rules[DnupOptions, Move]):
    area: str
    out: tuple[int, ...]

    def setup(self) -> None:
        letters = (
            ascii_lowercase[: self.options.play_areas] if self.options.play_areas > 1 else [""]
        )
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=self.cards())
        self.discard: Zone[Card] = self.zone("discard", Seen.BY_ALL)
        self.hands: dict[int, Zone[Card]] = self.seat_zones("hand", Seen.BY_OWNER)
        self.owners = {f"{seat}{letter}": seat for seat in self.seats for letter in letters}
        self._order = tuple(self.owners)  # Each area has a turn of its own.
        self.areas: dict[str, Zone[Card]] = {
            area: self.zone(f"area{area}", Seen.BY_ALL, owner=seat)
            for area, seat in self.owners.items()
        }
        self.points = dict.fromkeys(self.seats, 0)
        self._has_rules = self.has_house_rules()  # It is asked at every move.
        self.round = 0
        self.start_card_unplayed = True
        self.stalled_rounds = 0
        self._begin_round()

    def cards(self) -> list[Card]:
        return [read_card(text) for text in self.options.cards]

    def load_position(self, given: dict[str, Any]) -> None:
        self.owners = {area: self.areas[area].owner or 0 for area in self._order}
        if "area" not in given:
            self.area = [area for area, seat in self.owners.items() if seat == self.active][-1]
        elif self.area not in self.owners:
            raise ValueError(f"area is one of {', '.join(self.owners)}")
        elif given.keys().isdisjoint(["seat", "active"]):
            self.seat = self.active = self.owners[self.area]
        self.starter = given.get("starter", self.active)
        self.start_card_unplayed = given.get("start_card_unplayed", False)
        empty = [s for s in self.seats if not self.hands[s] + self.playable_cards(s, shared=False)]
        if "out" not in given or not (self.has_house_rules() or sorted(self.out) == empty):
            self.out = tuple(empty)
        if not {*self.out, self.starter} <= {*self.seats}:
            raise ValueError(f"out and starter name seats from 1 to {self.players}")
        for cards in self.areas.values():
            if len({card.up for card in cards}) > 1 and not self.has_house_rules():
                raise ValueError(f"the cards in {cards.name} do not show one number")
        if self.awaits_reply():
            return
        if self.owners[self.area] != self.active or self.areas[self.area]:
            raise ValueError(f"area {self.area} has the turn, so it must be the mover's, and empty")
        if self.active in self.out or len(self.out) >= len(self.options.awards):
            raise ValueError(f"seat {self.active} has no turn once hand{self.out[-1]} is empty")
        self._end_if_won()

    @property
    def hand(self) -> Zone[Card]:
        return self.hands[self.seat]

    def to_beat(self) -> dict[int, int]:
        """For each size of set on the table, the number that a new one must beat."""
        best: dict[int, int] = {}
        for cards in self.areas.values():
            if cards:
                size, number = len(cards), cards[0].up
                if size not in best or self.beats(number, best[size]):
                    best[size] = number
        return best

    def beats(self, number: int, other: int) -> bool:
        """Whether a set of one number beats a set of the other."""
        return number < other if self.options.lower_beats_higher else number > other

    def legal_moves(self) -> list[Move]:
        seat, owners, to_beat = self.seat, self.owners, self.to_beat()
        groups, is_lower = by_number(self.hands[seat]), self.options.lower_beats_higher
        moves: list[Move] = []
        for number, group in groups.items():
            for size, sets in plays(group):  # This is beats(), spelled out for speed.
                if size not in to_beat or (
                    number < to_beat[size] if is_lower else number > to_beat[size]
                ):
                    moves += sets
        for area, cards in self.areas.items():
            if cards and owners[area] != seat:
                number, size = cards[0].up, len(cards) + 1
                if number in groups and (
                    size not in to_beat
                    or self.beats(number, to_beat[size])
                    or self.options.free_add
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
        hand = self.hands[self.seat]
        for card in move.cards:
            if move.cards.count(card) <= hand.count(card):
                continue
            if card in hand:
                return f"seat {self.seat} does not hold that many of {card}"
            if card.turned() in hand:
                return f"{card} lies as {card.turned()}, and a single card cannot be turned"
            return f"{card} is not in seat {self.seat}'s hand"
        if not move.cards:
            return None
        cards = [*self.areas.get(move.area, ()), *move.cards]
        number, best = cards[0].up, self.to_beat().get(len(cards))
        if odd := [card for card in cards if card.up != number]:
            return f"a set has one number, so {odd[0]} cannot join a {number}"
        if (
            best is None
            or self.beats(number, best)
            or (move.action == "add" and self.options.free_add)
        ):
            return None
        way = "lower" if self.options.lower_beats_higher else "higher"
        return f"a set of {len(cards)} must be {way} than {best}, and {number} is not"

    def apply(self, move: Move) -> None:
        hand = self.hands[self.seat]
        if move.cards:
            self._lay(move.cards, hand, self.areas[move.area or self.area])
        elif move.action == "take":
            self.areas[move.area].move_all(hand, turned=True)
        else:
            hand.turn_over()
        self.actions += 1
        if not hand and not self.playable_cards(self.seat, shared=False):
            self._go_out(self.seat)
        if self.result is None:
            self._move_on()

    def _lay(self, cards: tuple[Card, ...], hand: Zone[Card], area: Zone[Card]) -> None:
        """A new or grown set beats those of its size, if it tops them all."""
        size, number = len(area) + len(cards), cards[0].up
        beaten: list[str] = []
        for name, rival in self.areas.items():
            if len(rival) == size:
                if not self.beats(number, rival[0].up) or self.options.beaten_set == "stay":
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

    def award(self, seat: int) -> int:
        """The points for the seat that is going out."""
        return self.options.awards[len(self.out)]

    def _go_out(self, seat: int) -> None:
        """Each award is paid at once, and may win the game in mid-round."""
        award = self.award(seat)
        self.out += (seat,)
        self.points[seat] += award
        self.tell("out", seat=seat, award=award, points=self.points[seat])
        self._end_round_if_won()

    def _end_round_if_won(self) -> None:
        self._end_if_won()
        if self.result is not None:
            self.end_round(self._next_round)

    def _end_if_won(self) -> None:
        goals = {seat: self.options_for(seat).points_to_win for seat in self.seats}
        winners = [seat for seat, goal in goals.items() if goal and self.points[seat] >= goal]
        if winners:
            reason = " and ".join(f"seat {s} reached {_points(self.points[s])}" for s in winners)
            self.finish("points", reason, winners=winners, scores=self.points)

    def look_again(self) -> None:
        """A house rule may have changed the points, or emptied a hand."""
        self._end_round_if_won()
        for seat in self.seats_after(self.seat_after(self.active, -1)):
            has_cards = self.hands[seat] or self.playable_cards(seat, shared=False)
            goes_on = self.result is None and not self._is_round_over()
            if goes_on and not has_cards and seat not in self.out:
                self._go_out(seat)
        if self.result is None and (self.active in self.out or self._is_round_over()):
            self._move_on()

    def end_turn(self) -> bool:
        self.actions += 1
        self._move_on()
        return True

    def _is_round_over(self) -> bool:
        return len(self.out) == len(self.options.awards)

    def _move_on(self) -> None:
        if self.out and self._is_round_over():
            self.end_round(self._next_round)
        elif self.actions < self.options.max_round_actions:
            self._next_turn()
        else:
            self.stalled_rounds += 1
            self.tell("stalled", actions=self.actions)
            if self.stalled_rounds >= STALLED_ROUNDS_TO_ABANDON:
                reason = f"{self.stalled_rounds} rounds ran out of actions"
                self.finish("abandoned", reason, winners=(), scores=self.points)
            self.end_round(self._next_round)

    def _next_turn(self) -> None:
        """A set is discarded when its area's turn comes, even if its owner is out or skipped."""
        direction, skips, promised = self.turn_order() if self._has_rules else (1, (), None)
        order = self._order
        place = order.index(self.area)
        while True:
            place = (place + direction) % len(order)
            area = order[place]
            owner = self.owners[area]
            if promised and promised != owner and promised not in self.out:
                continue
            if cards := self.areas[area]:
                self.tell("cleared", owner=owner, cards=cards)
                cards.move_all(self.discard)
            if owner not in self.out and not (
                skips and owner != promised and self.loses_turn(owner)
            ):
                self.area = area
                self.begin_turn(owner)
                return

    def _next_round(self) -> None:
        self._end_if_won()  # A house rule may have given points for the round.
        if self.result is None:
            self._begin_round()

    def _begin_round(self) -> None:
        """The starter begins with the last of its areas."""
        for zone in (*self.hands.values(), *self.areas.values(), self.discard, *self.added_zones()):
            zone.move_all(self.deck)
        self.shuffle(self.deck)
        self.deck.deal(self.hands.values())
        self.round += 1
        self.actions = 0
        self.out = ()
        by_card = self.round == 1 or self.options.starter == "start-card"
        holders = [
            seat for seat in self.seats if by_card and self._has_start_card(self.hands[seat])
        ]
        self.starter = holders[0] if holders else min(self.seats, key=self.points.__getitem__)
        self.start_card_unplayed = bool(holders)
        self.begin_turn(self.starter)
        self.area = [area for area, seat in self.owners.items() if seat == self.seat][-1]
        card: object = read_card(self.options.start_card) if holders else "fewest points"
        card = card if self.seat == self.starter else "first turn"  # By a house rule.
        self.tell("round", round=self.round, seat=self.seat, card=card)

    def _has_start_card(self, cards: Zone[Card] | tuple[Card, ...]) -> bool:
        card = read_card(self.options.start_card)
        return card in cards or card.turned() in cards

    def misfit(self, zone: Zone[Card]) -> int:
        """The starter holds the start card until it is seen to play one."""
        owes_it = self.start_card_unplayed and zone is self.hands[self.starter]
        return owes_it and not self._has_start_card(zone)


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"
