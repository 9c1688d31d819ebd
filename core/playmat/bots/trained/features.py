"""A position and its moves as named numbers, with no code from the game.

Seats count on from the mover, so ``hand+0`` is its own hand. Names are phrases, since they also
serve as the reasons for a move.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from enum import Enum
from math import asinh
from operator import attrgetter, sub
from random import Random
from typing import Any

from playmat.bots.trained.deck import SUIT_SIZE, Card
from playmat.bots.trained.layout import Layout, State, attributes_of, facts_of
from playmat.bots.trained.network import Features
from playmat.bots.trained.rows import Rows, Step
from playmat.errors import PlaymatError
from playmat.kernel import HIDDEN, Outline, View, copy_state, is_two_ended, state_of

_NUMBERS = (int, bool, float)
_LARGEST = 1_000
_MOST_KINDS = 24  # In a deck with more different cards, none gets a feature of its own.
_VALUE, _PLACE = attrgetter("value"), attrgetter("place")


class Reader:
    """Describes one decision. Moves are tried in one guess at the hidden cards."""

    def __init__(self, layout: Layout, view: View[Any], rng: Random) -> None:
        self._view, self._guess = view, state_of(view.sample(rng))
        self._seat = seat = view.state.seat
        self._deck = deck = layout.deck
        self._names, self._tables = layout.names[seat], layout.tables
        self._facts, self._first_facts = facts_of(view.state), layout.first_facts
        zones = view.state.kernel.zones
        self._zone_names = [self._names.get(zone.name, zone.name) for zone in zones]
        self._known = [tuple([card for card in zone if card is not HIDDEN]) for zone in zones]
        self._seen = {card for cards in self._known for card in cards}
        if deck.has_two_ends:
            self._seen.update([card.turned() for card in self._seen if is_two_ended(card)])
        held = (cards for z, cards in zip(zones, self._known, strict=True) if z.owner == seat)
        own = [deck[card] for cards in held for card in cards]
        hand = next((zone for zone in zones if zone.owner == seat), None)
        cards = view.unseen_in(hand.deck) if hand is not None else view.unseen
        unseen = list(map(deck.__getitem__, cards))
        self._own_values = sorted(map(_VALUE, own))
        self._unseen_values = sorted(map(_VALUE, unseen))
        self._own_places = sorted(map(_PLACE, own))
        self._unseen_places = sorted(map(_PLACE, unseen))
        self._unseen_set = set(self._unseen_places)
        self._summaries = list(map(self._summary, self._known))
        self._cards: dict[str, Features] = {}
        self._changes: dict[tuple[int, tuple[Any, ...]], tuple[float, ...]] = {}
        self._rows = Rows(self._own_values, self._unseen_values, self._spans())

    def _spans(self) -> list[list[int]]:
        """A row shows as an entry in a fact, which has moved to the value of a top card."""
        zones = [zone for zone in self._view.state.kernel.zones if zone and not zone.is_private]
        tops = {self._deck[zone[-1]].value for zone in zones if zone[-1] is not HIDDEN}
        spans, has_one_deck = [], not self._view.state.kernel.has_several_decks
        for name, table in self._facts.items():
            for key, now in _entries(table).items():
                is_own = has_one_deck or self._names.get(key, "+0").endswith("+0")
                if type(now) is int and now in tops and is_own:
                    first = _entries(self._first_facts.get(name)).get(key)
                    if type(first) is int and first != now:
                        spans.append(sorted((first, now)))
        return spans

    def position(self) -> Features:
        state, seat = self._view.state, self._seat
        row: Features = {
            "the turn": (min(state.turn, _LARGEST), state.active == seat, len(self._view.legal)),
            f"seat {seat}": (1,),
        }
        for zone, name, summary in zip(
            state.kernel.zones, self._zone_names, self._summaries, strict=True
        ):
            row[f"size of {name}"] = (len(zone), not zone)
            if summary[0]:
                row[f"cards in {name}"] = summary
                if zone[-1] is not HIDDEN and not zone.is_private:
                    top = self._deck[zone[-1]]
                    row[f"top of {name}"] = (top.value, *top.marks)
        for name, value in self._facts.items():
            self._add_fact(row, name, value)
        return row | self._rows.position()

    def secrets(self, state: State) -> Features:
        """The hands that the mover cannot see, from the true state or a guess. Only for values."""
        return {
            name: self._summary(tuple(zone))
            for zone, name in zip(state.kernel.zones, self._zone_names, strict=True)
            if zone and not zone.is_face_down and not zone.is_seen_by(self._seat)
        }

    def moves(self, outlines: Mapping[Any, Outline]) -> list[Features]:
        alike = defaultdict[object, dict[Any, int]](dict)  # Moves that differ in their first card.
        for move, (kind, parts, _, _) in outlines.items():
            if parts and parts[0].kind == "card":
                alike[kind, parts[1:]][move] = self._deck[parts[0].text].value
        return [
            self._move(m, each, alike[each.kind, each.parts[1:]]) for m, each in outlines.items()
        ]

    def _move(self, move: Any, outline: Outline, alike: dict[Any, int]) -> Features:
        row: Features = {f"the kind of move ({outline.kind})": (1, len(outline.parts))}
        card = self._add_parts(row, outline)
        after = copy_state(self._guess)
        try:
            after.make_move(move)
        except PlaymatError as error:  # A house rule that fails in a guess must not stop the game.
            if error.code != "rule-failed":
                raise
            return row
        following = []
        if after.result is not None:
            row["ending the game"] = (1, self._seat in after.result.winners)
        elif after.seat == self._seat and after.kernel.choices is None:
            following = after.allowed_moves()
            row["the moves that follow"] = (
                1,
                len(following) ** 0.5,
                after.turn != self._guess.turn,
            )
        steps = self._add_zone_changes(row, after, card)
        attributes = attributes_of(after)
        for name, old in self._facts.items():
            if (new := attributes.get(name)) != old:
                self._add_change(row, name, Step(self._first_facts.get(name), old, new), steps)
        if card is not None and (steps := [step for step in steps if step.new == card.value]):
            step = max(steps, key=lambda step: abs(step.new - step.old))
            for other, value in alike.items():  # A step is as short as the next move can make it.
                if (value - step.old) * (step.new - value) > 0 and other in following:
                    row["passing a card that can still follow"] = (1,)
                    step = step._replace(new=value)
            row |= self._rows.step(step)
        return row

    def _summary(self, cards: tuple[Any, ...]) -> tuple[float, ...]:
        """The deck's summary, and how many unseen cards would adjoin these."""
        numbers, neighbours = self._deck.summary(cards)
        return (*numbers, len(neighbours & self._unseen_set))

    def _add_fact(self, row: Features, name: str, value: Any, *, is_entry: bool = False) -> None:
        if type(value) is bool:
            row[name] = (value,)
        elif type(value) in _NUMBERS:
            value = _bounded(value)
            if is_entry:  # It may be a card's value, such as the top of a row.
                unseen, own = self._unseen_values, self._own_values
                row[name] = (value, bisect_left(unseen, value), bisect_left(own, value))
            else:
                row[name] = (value, asinh(value), value == self._seat)
        elif isinstance(value, dict) or name in self._tables:
            for key, item in _entries(value).items():
                self._add_fact(row, f"{name} {self._names.get(key, key)}", item, is_entry=True)
        elif isinstance(value, str | Enum | tuple) and value and str(value) in self._deck:
            card = self._deck[str(value)]
            row[f"the card in {name}"] = (1, card.value, *card.marks)
        elif isinstance(value, str | Enum):
            row[f"{name} being {self._names.get(value, value)}"] = (1,)
        elif isinstance(value, list | tuple | set | frozenset) and value:
            numbers = [_bounded(item) for item in value if type(item) is int] or [0]
            row[f"the list {name}"] = (len(value), sum(numbers), max(numbers))

    def _add_parts(self, row: Features, outline: Outline) -> Card | None:
        """Add what the move names, and return its first card."""
        first, values = None, dict[str, list[int]]()
        for place, (kind, text, zone) in enumerate(outline.parts):
            if kind == "card":
                values.setdefault(zone, []).append(self._deck[text].value)
                if first is None:
                    first = self._deck[text]
                    row |= self._cards.get(text) or self._cards.setdefault(text, self._card(text))
            elif kind == "number":
                number = self._deck.get(text, self._deck.blank).value or _bounded(float(text))
                held = self._own_values.count(number)
                row[f"number {place + 1} of {outline.kind}"] = (number, held)
            else:
                row[f"the choice of {self._names.get(text, text)}"] = (1,)
        if len(outline.parts) > 1 and (len(values) > 1 or sum(map(len, values.values())) > 1):
            for zone, each in values.items():
                name = f"the cards from {self._names.get(zone, zone)}"
                row[name] = (len(each), sum(each), min(each), max(each))
        if len(values) > 1:  # Some cards may pay for others.
            price, *payments = map(sum, values.values())
            spare = sum(payments) - price
            row["the difference between its cards"] = (spare, asinh(spare), spare == 0)
        return first

    def _card(self, text: str) -> Features:
        """A card, and how it lies among the mover's own and the unseen cards."""
        suit, value, second, place, marks = self._deck[text]
        numbers = [1, value, second, *marks]
        for places, values in (
            (self._own_places, self._own_values),
            (self._unseen_places, self._unseen_values),
        ):
            higher = bisect_left(places, (suit + 1) * SUIT_SIZE) - bisect_right(places, place)
            lower = bisect_left(places, place) - bisect_left(places, suit * SUIT_SIZE)
            numbers += higher, lower, not higher, values.count(value)
        row: Features = {"the card's rank": tuple(numbers)}
        return row | {f"the card {text}": (1,)} if self._deck.kinds <= _MOST_KINDS else row

    def _add_zone_changes(self, row: Features, after: State, card: Card | None) -> list[Step]:
        """Cards that the move turns up stay unknown. Returns any step that ``card`` makes."""
        steps: list[Step] = []
        before, is_dealt = self._guess.kernel, after.kernel.shuffles != self._guess.kernel.shuffles
        for number, (old, new) in enumerate(zip(before.zones, after.kernel.zones, strict=True)):
            if list.__eq__(old, new):
                continue
            name, growth = self._zone_names[number], len(new) - len(old)
            if is_dealt or not new.is_seen_by(self._seat):
                row[f"the size of {name}"] = (growth, not new)
                continue
            known = tuple(filter(self._seen.__contains__, new))
            if known == self._known[number]:
                continue
            row[f"the size of {name}"] = (len(known) - len(old), not new)
            if growth <= 0 or new.is_private:
                if (number, known) not in self._changes:  # A card often has several moves.
                    change = map(sub, self._summary(known), self._summaries[number])
                    self._changes[number, known] = tuple(change)
                row[f"what is left in {name}"] = self._changes[number, known]
            elif growth == 1 and old and self._deck[new[-1]] is card:
                top = self._deck[old[-1]]
                row["the card that it covers"] = (1, top.suit == card.suit, top.value == card.value)
                steps.append(Step(self._deck[old[0]].value, top.value, card.value))
        return steps

    def _add_change(self, row: Features, name: str, step: Step, steps: list[Step]) -> None:
        first, old, new = step
        if type(old) in _NUMBERS and type(new) in _NUMBERS:
            size = _bounded(abs(new - old))
            way = "rise" if new > old else "fall"
            row[f"the {way} in {name}"] = (1, size, asinh(size), new == self._seat)
            steps.append(step)
        elif isinstance(new, dict) or name in self._tables:
            firsts, olds = _entries(first), _entries(old)
            for key, item in _entries(new).items():
                if item != olds.get(key):
                    entry = f"{name} {self._names.get(key, key)}"
                    self._add_change(row, entry, Step(firsts.get(key), olds.get(key), item), steps)
        else:
            self._add_fact(row, f"{name} afterwards", new)


def _entries(value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    return dict(enumerate(value, 1)) if isinstance(value, list) else {}


def _bounded(number: float) -> float:
    return number if -_LARGEST <= number <= _LARGEST else _LARGEST if number > 0 else -_LARGEST
