"""The rules of Hearts."""

from playmat import Rules, Seen, Zone
from playmat_hearts.options import HeartsOptions

Card = str
"""A rank and then a suit, such as ``TD``."""

SUITS = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}
DECK = [rank + suit for suit in SUITS for rank in "23456789TJQKA"]
ORDER = {card: place for place, card in enumerate(DECK)}
SUIT = {card: card[1] for card in DECK}
POINTS = {card: 1 for card in DECK if SUIT[card] == "H"} | {"QS": 13}
MOON = sum(POINTS.values())
OPENER = "2C"
SEATS_ALONG = {"left": 1, "across": 2, "right": 3}


class Hearts(Rules[HeartsOptions, Card]):
    def setup(self) -> None:
        deck = self.zone("deck", Seen.BY_NOBODY, cards=DECK)
        self.trick: Zone[Card] = self.zone("trick", Seen.BY_ALL)
        self.played: Zone[Card] = self.zone("played", Seen.BY_ALL)
        self.hands: dict[int, Zone[Card]] = self.seat_zones("hand", Seen.BY_OWNER)
        self.points = dict.fromkeys(self.seats, 0)
        self.voids = dict.fromkeys(self.seats, "")  # The suits that each seat has shown it lacks.
        # The trick so far: its suit, its highest card, whose that is, and the points in it.
        self.led, self.highest, self.taker, self.stake = "", "", 0, 0
        self.hearts_broken = not self.options.break_hearts
        self.passing = self.options.passing != "none"

        self.shuffle(deck)
        deck.deal(self.hands.values())
        if self.passing:
            self.passed: dict[int, Zone[Card]] = self.seat_zones("passed", Seen.BY_OWNER)
            self._sort_hands()
        else:
            self._begin_play()

    def legal_moves(self) -> list[Card]:
        hand = self.hands[self.seat]
        if led := self.led:
            following = []
            for card in hand:
                if led in card:
                    following.append(card)
            if following:
                return following
            if self.turn == 1 and self.options.safe_first_trick:
                return [card for card in hand if card not in POINTS] or hand.copy()
        elif self.turn == 1:
            return [OPENER]
        elif not self.hearts_broken and not self.passing:
            return [card for card in hand if "H" not in card] or hand.copy()
        return hand.copy()

    def why_illegal(self, move: Card) -> str | None:
        legal = self.legal_moves()
        if move in legal:
            return None
        if move not in self.hands[self.seat]:
            return f"{move} is not in seat {self.seat}'s hand"
        if not self.trick:
            return f"{OPENER} leads the first trick" if self.turn == 1 else "hearts are not broken"
        if self.led in legal[0]:
            return f"{SUITS[self.led]} were led, and seat {self.seat} can follow suit"
        return "no points may be played on the first trick"

    def apply(self, move: Card) -> None:
        if self.passing:
            self._pass(move)
            return
        seat, led = self.seat, self.led
        self.hands[seat].move(move, self.trick)
        if not led:
            self.led, self.highest, self.taker = SUIT[move], move, seat
            if self.led == "H" and not self.hearts_broken:
                self.voids[seat] = "CDS"  # Only a hand of nothing but hearts may lead one so soon.
        elif led not in move:
            if led not in self.voids[seat]:
                self.voids[seat] += led
        elif ORDER[move] > ORDER[self.highest]:
            self.highest, self.taker = move, seat
        if move in POINTS:
            self.stake += POINTS[move]
            self.hearts_broken = True
        self.seat = seat % self.players + 1
        if self.seat == self.active:
            self._take_trick(self.taker)

    def _take_trick(self, winner: int) -> None:
        """The highest card of the suit led takes the trick, and its seat leads the next."""
        self.points[winner] += self.stake
        self.tell("trick", seat=winner, points=self.points[winner])
        self.led, self.highest, self.taker, self.stake = "", "", 0, 0
        self.trick.move_all(self.played)
        if self.hands[winner]:
            self.begin_turn(winner)
        else:
            self._score()

    def _score(self) -> None:
        """The fewest points win. A seat that took them all gives them to each of the others."""
        scores = list(self.points.values())
        ending, reason = "played-out", "the last trick is taken"
        if MOON in scores:
            ending, reason = "moon", f"seat {scores.index(MOON) + 1} shot the moon"
            scores = [MOON - score for score in scores]
        fewest = min(scores)
        winners = [seat for seat in self.seats if scores[seat - 1] == fewest]
        self.finish(ending, reason, winners=winners, scores=scores)

    def _pass(self, card: Card) -> None:
        """Each seat in turn lays its cards face down. Nobody takes any up until all have."""
        self.hands[self.seat].move(card, self.passed[self.seat])
        if len(self.passed[self.seat]) < self.options.cards_passed:
            return
        if self.seat < self.players:
            self.seat += 1
            return
        for giver, cards in self.passed.items():
            taker = self.seat_after(giver, SEATS_ALONG[self.options.passing])
            self.tell("receive", self.hands[taker], seat=taker, owner=giver, cards=cards)
            cards.move_all(self.hands[taker])
        self.passing = False
        self._begin_play()

    def _begin_play(self) -> None:
        """A turn is one trick, and the active seat is the one that leads it."""
        self._sort_hands()
        for seat, hand in self.hands.items():
            if OPENER in hand:
                self.begin_turn(seat)

    def _sort_hands(self) -> None:
        for hand in self.hands.values():
            hand.sort(key=ORDER.__getitem__)

    def misfit(self, zone: Zone[Card]) -> int:
        """A hand has no suit that it has shown it lacks, and the first to lead has the opener."""
        if zone.owner is None:
            return 0
        if self.turn == 1 and not self.trick:
            return zone is self.hands[self.seat] and OPENER not in zone
        return sum(SUIT[card] in self.voids[zone.owner] for card in zone)
