"""The rules of Cursed!"""

from itertools import islice
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args

from playmat import Rules, Seen, Zone
from playmat_cursed.moves import END, PASS, Card, Fight, Move, creature, fights, is_item, item
from playmat_cursed.options import CursedOptions

Phase = Literal["turn", "group-attack", "lone-attack", "last-round"]

_VALUE = attrgetter("value")
_MOST_SEALS = 10_000


class Cover(NamedTuple):
    """A seat has set a number of items aside, face down, against one attacker of a group."""

    creature: int
    seat: int
    items: int


class Cursed(Rules[CursedOptions, Move]):
    lists_every_move = False  # A fight with items to spare is legal too.

    def setup(self) -> None:
        self.pool = self.zone("pool", Seen.BY_NOBODY, cards=self.deck())
        self.display: Zone[Card] = self.zone("display", Seen.BY_ALL)
        self.discard: Zone[Card] = self.zone("discard", Seen.BY_ALL)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER, holds=is_item)
        self.aside = self.seat_zones("aside", Seen.BY_OWNER, holds=is_item)
        self.seals = self.options.seals
        self.phase: Phase = "turn"
        self.attackers: tuple[int, ...] = ()
        self.covers: tuple[Cover, ...] = ()
        self.passes = 0

        self.shuffle(self.pool)
        self.begin_turn(1)
        self.draw_card()

    def deck(self) -> list[Card]:
        creatures = range(1, self.options.highest_value + 1)
        items = range(1, (self.options.highest_item or self.options.highest_value) + 1)
        return [*map(creature, creatures), *map(item, items)]

    def load_position(self, given: dict[str, Any]) -> None:
        if "phase" not in given and self.attackers:
            self.phase = "group-attack" if self.attackers[1:] else "lone-attack"
        if self.phase not in get_args(Phase):
            raise ValueError(f"phase is one of {', '.join(get_args(Phase))}")
        if self.phase.endswith("attack") != bool(self.attackers):
            raise ValueError("there are attackers just when the phase is an attack")
        if not 0 <= self.seals <= _MOST_SEALS:
            raise ValueError(f"seals run from 0 to {_MOST_SEALS}")
        for card in filter(is_item, self.display):
            raise ValueError(f"display cannot hold {card}, which is no creature")
        for value in set(self.attackers).difference(self.creatures()):
            raise ValueError(f"attacker {value} is not on display")
        for cover in self.covers:
            if cover.creature not in self.attackers or cover.seat not in self.seats:
                raise ValueError("each of the covers names an attacker and a seat")
        for seat, items in self.aside.items():
            if len(items) != sum(cover.items for cover in self.covers if cover.seat == seat):
                raise ValueError(f"{items.name} must hold just the items of that seat's covers")
        if self.phase == "last-round" and self.pool and not self.has_house_rules():
            raise ValueError("the last round comes only when the pool is empty")

    @property
    def hand(self) -> Zone[Card]:
        return self.hands[self.seat]

    @property
    def may_talk(self) -> bool:
        return self.options.talk

    def creatures(self) -> list[int]:
        """The values on display, ascending."""
        return sorted(map(_VALUE, self.display))

    def targets(self) -> list[int]:
        """The creatures that may be fought now: in an attack, only attackers not yet covered."""
        if not self.attackers:
            return self.creatures()
        covered = [cover.creature for cover in self.covers]
        return [value for value in self.attackers if value not in covered]

    def must_fight(self) -> bool:
        """A lone attacker must be fought by a hand that can."""
        if self.phase != "lone-attack" or self.options.voluntary_seal:
            return False
        return sum(map(_VALUE, self.hand)) >= self.attackers[0]

    def legal_moves(self) -> list[Move]:
        moves: list[Move] = []
        if (hand := self.hands[self.seat]) and (self.display or self.attackers):
            items = tuple(sorted(map(_VALUE, hand)))
            for target in self.targets():
                moves += fights(target, items)
        if not self.attackers:
            moves.append(END)
        elif not self.must_fight():
            moves.append(PASS)
        return moves

    def why_illegal(self, move: Move) -> str | None:
        if isinstance(move, Fight):
            return (
                self.why_not_target(move.creature) or self.why_not_spend(move) or _too_little(move)
            )
        if move == END and self.attackers:
            return "the turn cannot end during an attack: fight, or pass"
        if move == PASS and not self.attackers:
            return "nothing is attacking, so there is nothing to pass on: fight, or end"
        if move == PASS and self.must_fight():
            return f"{self.attackers[0]} attacks alone, and a hand that can fight it must"
        return None

    def why_not_target(self, value: int) -> str | None:
        if creature(value) not in self.display:
            return f"creature {value} is not on display"
        if value in self.targets():
            return None
        if value in self.attackers:
            return f"attacker {value} is covered already"
        return f"{value} is not attacking, and the attack comes first"

    def why_not_spend(self, fight: Fight) -> str | None:
        for value in fight.items:
            if item(value) not in self.hand:
                return f"item {value} is not in seat {self.seat}'s hand"
            if fight.items.count(value) > self.hand.count(item(value)):
                return f"item {value} can be spent only once"
        return None

    def apply(self, move: Move) -> None:
        if isinstance(move, Fight):
            if self.remarks:
                self.lapse(seat=self.seat)
            if self.phase == "group-attack":
                self._cover(move)
            else:
                self._fight(move)
        elif move == PASS:
            self._pass()
        else:
            self.end_turn()

    def end_turn(self) -> None:
        if self.pool and self.phase != "last-round":
            self.begin_turn()
            self.draw_card()
        else:
            self._offer_last_fights()

    def draw_card(self) -> None:
        """A turn begins with a draw: an item to the hand, a creature to the display."""
        card = self.pool[-1]
        if is_item(card):
            hand = self.hands[self.seat]
            self.pool.draw(hand)
            self.tell("item", hand, seat=self.seat, cards=[card])
            return
        self.pool.draw(self.display)
        self.tell("creature", seat=self.seat, creature=card.value)
        run = self.run_around(card.value)
        if len(run) >= self.options.group_size:
            self._attack("group-attack", run)
        elif len(self.display) >= self.options.display_limit:
            self._attack("lone-attack", (max(self.display).value,))

    def run_around(self, value: int) -> tuple[int, ...]:
        """The consecutive values on display that a creature joins, or would join."""
        low = high = value
        while creature(low - 1) in self.display:
            low -= 1
        while creature(high + 1) in self.display:
            high += 1
        return tuple(range(low, high + 1))

    def _attack(self, phase: Phase, attackers: tuple[int, ...]) -> None:
        self.phase, self.attackers = phase, attackers
        self.tell(phase, seat=self.seat, attackers=attackers)

    def _fight(self, fight: Fight) -> None:
        for value in fight.items:
            self.hands[self.seat].move(item(value), self.discard)
        self._remove(fight.creature, self.discard)
        if self.has_house_rules():
            self.signal("defeated", seat=self.seat, creature=fight.creature, waste=fight.waste)
        if self.phase == "lone-attack":
            self._end_attack()
        elif self.phase == "last-round" and not self.display:
            self._finish()

    def _cover(self, fight: Fight) -> None:
        """A group is repelled as soon as every attacker is covered."""
        for value in fight.items:
            self.hand.move(item(value), self.aside[self.seat])
        self.covers += (Cover(fight.creature, self.seat, len(fight.items)),)
        self.passes = 0
        if not self.targets():
            self.tell("repelled")
            self._discard_covered()
            self._end_attack()

    def _pass(self) -> None:
        """A group succeeds when every seat has passed in a row, a lone attacker at once."""
        self.passes += 1
        if self.phase == "group-attack" and self.passes < self.players:
            self.seat = self.seat_after(self.seat)
        elif self.seals:
            self._break_seal()
        else:
            self.finish("no-seal", "an attack found no seal to break", winners=(), scores=None)

    def _break_seal(self) -> None:
        self.seals -= 1
        returning = self.targets() if self.options.partial_defence else self.attackers
        self.tell("seal", attackers=returning, seals=self.seals)
        if self.options.partial_defence:
            self._discard_covered()
        for seat, items in self.aside.items():
            if items:
                self.tell("take-back", items, seat=seat, cards=items)
                items.move_all(self.hands[seat])
        for value in returning:
            self._remove(value, self.pool)
        self.shuffle(self.pool)
        self._end_attack()

    def _discard_covered(self) -> None:
        if self.has_house_rules():
            values = {seat: map(_VALUE, items) for seat, items in self.aside.items()}
            for value, seat, count in self.covers:
                waste = sum(islice(values[seat], count)) - value
                self.signal("defeated", seat=seat, creature=value, waste=waste)
        for seat, items in self.aside.items():
            if items:
                self.tell("spent", seat=seat, cards=items)
                items.move_all(self.discard)
        for cover in self.covers:
            self._remove(cover.creature, self.discard)

    def _end_attack(self) -> None:
        self.phase, self.attackers, self.covers, self.passes = "turn", (), (), 0
        self.seat = self.active

    def _remove(self, value: int, to: Zone[Card]) -> None:
        self.display.move(creature(value), to)
        if self.remarks:
            self.lapse(subject=value)

    def _offer_last_fights(self) -> None:
        """The game is won. Each seat may fight once more, the one that played last at the end."""
        everyone_has = self.phase == "last-round" and self.seat == self.active
        if everyone_has or not self.display:
            self._finish()
            return
        if self.phase != "last-round":
            self.phase = "last-round"
            self.tell("last-round")
        self.seat = self.seat_after(self.seat)

    def score(self) -> int:
        return sum(self.creatures())

    def _finish(self) -> None:
        """Each unbroken seal removes one creature, lowest first. The rest are the score."""
        for value in self.creatures()[: self.seals]:
            self._remove(value, self.discard)
            self.tell("banished", creature=value)
        score = self.score()
        reason = f"the pool is empty, and the creatures left are worth {score}"
        self.finish("survived", reason, winners=self.seats, scores=[score] * self.players)

    def misfit(self, zone: Zone[Card]) -> int:
        """Items set aside cover their creature."""
        shortfall = start = 0
        for cover in self.covers:
            if zone is self.aside[cover.seat]:
                paid = sum(card.value for card in zone[start : start + cover.items])
                shortfall += max(0, cover.creature - paid)
                start += cover.items
        return shortfall


def _too_little(fight: Fight) -> str | None:
    if fight.waste < 0:
        return f"{sum(fight.items)} in items is too little for creature {fight.creature}"
    return None
