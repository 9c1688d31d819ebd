"""Laying out a position's cards: those that it names, and the rest from a shuffle."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from playmat.errors import PlaymatError, quoted, suggestion
from playmat.kernel import (
    HIDDEN,
    ONLOOKER,
    Pool,
    Rules,
    Zone,
    card_names,
    copy_state,
    fill,
    first_cards,
    in_order,
    refill,
    remember,
    upright,
)
from playmat.positions.text import ViewData, ZoneData, impossible

State = Rules[Any, Any]

_OUT = "out_of_play"


class _Deck(NamedTuple):
    """Cards that the position does not name, and the places that are dealt from them."""

    cards: list[Any]
    gaps: list[tuple[str, int]]
    is_own: bool


class Layout:
    """``deals`` are a few ordinary deals, which show how many cards a zone usually has."""

    def __init__(self, view: ViewData, deals: Sequence[State]) -> None:
        self._view, self._names = view, card_names(deals[0].kernel.cards)
        self._zones = zones = {zone.name: zone for zone in deals[0].kernel.zones}
        self._own = {zone.deck for zone in zones.values() if zone.is_own_deck}
        self.cards = {name: self._named(zones[name], data) for name, data in view.zones.items()}
        """Each zone's cards, the top one last, with ``HIDDEN`` for those to be dealt."""
        self._left = {zone.deck: Counter[Any]() for zone in zones.values() if not zone.faces}
        for zone in filter(first_cards, zones.values()):
            self._left[zone.deck].update(map(upright, first_cards(zone)))
        self._cross_off_named()
        sizes = zip(*[map(len, deal.kernel.zones) for deal in deals], strict=False)
        usual = dict(zip(zones, map(min, sizes), strict=False))
        groups, games = (
            [[deck] for deck in self._left],
            [d for d in self._left if d not in self._own],
        )
        if any(self._spare(deck) < 0 for deck in games):  # Its cards must come from another deck.
            groups = [games, *([deck] for deck in self._left if deck in self._own)]
        self._decks = [self._share_out(group, usual) for group in groups]
        self.cards |= {name: [HIDDEN] * usual[name] for name in zones if name not in self.cards}

    def deal(self, state: State, orders: Sequence[Sequence[Any]] | None = None) -> None:
        """Fill the zones. The shuffles come from the state's shuffler, or are the ``orders``."""
        kernel, cards = state.kernel, {name: list(held) for name, held in self.cards.items()}
        for index, deck in enumerate(self._decks):
            if not deck.gaps:
                continue
            number = -1 - kernel.own_shuffles if deck.is_own else kernel.shuffles
            order = list(orders[index] if orders else kernel.shuffler.arrange(deck.cards, number))
            for name, place in deck.gaps:
                holds = self._zones[name].holds
                fitting = (n for n, card in enumerate(order) if holds is None or holds(card))
                cards[name][place] = order.pop(next(fitting, 0))
            dealt = [str(card) for card in (*(cards[n][place] for n, place in deck.gaps), *order)]
            kernel.own_shuffles += deck.is_own
            kernel.shuffles += not deck.is_own
            if (journal := kernel.journal) is not None:
                (journal.own_decks if deck.is_own else journal.decks).append(dealt)
        for zone in kernel.zones:
            held = cards[zone.name]
            if zone.faces and HIDDEN in held:
                refill(zone, zone.faces[:1] * held.count(HIDDEN))
                state.roll(zone)
                held = [zone.pop(0) if face is HIDDEN else face for face in held]
            refill(zone, held)
        in_play = Counter(upright(card) for z in kernel.zones if not z.faces for card in z)
        out = Counter(map(upright, kernel.cards)) - in_play
        kernel.cards = tuple((Counter(kernel.cards) - out).elements()) if out else kernel.cards

    def orders_that_fit(self, state: State) -> list[list[Any]]:
        """Shuffles that give hidden zones only what the facts allow, as a sample does."""
        trial, pools = copy_state(state), []
        zones = {zone.name: zone for zone in trial.kernel.zones}
        for deck in self._decks:
            gaps = [(zones[n], at) for n, at in deck.gaps if not zones[n].is_seen_by(ONLOOKER)]
            labels = frozenset(zone.deck for zone, _ in gaps)
            pools.append(Pool(labels, in_order([upright(zone[at]) for zone, at in gaps])))
            for zone, at in gaps:
                zone[at] = HIDDEN
        try:
            fill(trial, pools, ONLOOKER, Random(state.kernel.shuffler.seed))
        except PlaymatError:
            raise impossible("no deal of the cards that are not named fits the facts") from None
        orders = [[zones[name][place] for name, place in deck.gaps] for deck in self._decks]
        return [
            [*order, *(Counter(deck.cards) - Counter(map(upright, order))).elements()]
            for deck, order in zip(self._decks, orders, strict=True)
        ]

    def let_seats_know(self, state: State, you: int | None) -> None:
        """The seat that a position was printed for knows every card that it names."""
        for zone in [zone for zone in state.kernel.zones if zone.name in self._view.zones]:
            data = self._view.zones[zone.name]
            named = {n: card for n, card in enumerate(self.cards[zone.name]) if card is not HIDDEN}
            if zone.is_face_down and data.places is None and 0 < len(named) < len(zone):
                state.shuffle(zone)  # A seat remembers that they are there, but not how deep.
            if data.exposed:
                zone.expose()
            remember(zone, [*(named if zone.is_ordered else named.values())], [you] if you else [])
            for known in data.known:
                cards = [_remembered_card(word, zone) for word in known.cards]
                remember(zone, known.places if zone.is_ordered else cards, known.seats)

    def _named(self, zone: Zone[Any], data: ZoneData) -> list[Any]:
        words = list(data.cards if data.places is None else data.places)
        for word in data.guessed if len(words) == data.size else ():  # They are guessed afresh.
            words[words.index(word)] = "?"
        if len(words) > data.size:
            raise impossible(f"{zone.name} has {len(words)} cards, but its size is {data.size}")
        names = card_names(zone.faces) or self._names
        cards = [HIDDEN if word == "?" else _card(word, names) for word in words]
        for card in cards:
            if card is not HIDDEN and zone.holds is not None and not zone.holds(card):
                raise impossible(f"{zone.name} cannot hold {card}")
        return cards + [HIDDEN] * (data.size - len(cards))

    def _cross_off_named(self) -> None:
        """Take each named card from its zone's deck, or else from one that can spare it."""
        places = {name: cards for name, cards in self.cards.items() if not self._zones[name].faces}
        places[_OUT] = [_card(word, self._names) for word in self._view.out_of_play]
        named = [(n, upright(c)) for n, cards in places.items() for c in cards if c is not HIDDEN]
        others = []
        for name, card in named:
            if name != _OUT and (left := self._left[self._zones[name].deck])[card] > 0:
                left[card] -= 1
            else:
                others.append((name, card))
        copies = Counter(card for _, card in others)
        for name, card in sorted(others, key=lambda entry: -copies[entry[1]]):
            decks = [deck for deck, left in self._left.items() if left[card] > 0]
            if name != _OUT:
                is_own = self._zones[name].is_own_deck
                decks = [deck for deck in decks if not is_own and deck not in self._own]
            where = [place for place, other in named if other == card]
            if not decks and not where[1:]:
                raise impossible(f"{name} cannot hold {card}")
            if not decks:
                times = f"{len(where)} times" if where[2:] else "twice"
                zones = " and ".join(dict.fromkeys(where))
                raise impossible(f"{card} is named {times}, in {zones}, and the game has fewer")
            deck = max(decks, key=lambda deck: (self._spare(deck) > 0, name.endswith(str(deck))))
            self._left[deck][card] -= 1

    def _spare(self, deck: Hashable) -> int:
        zones = [name for name in self.cards if self._zones[name].deck == deck]
        gaps = sum(self.cards[name].count(HIDDEN) for name in zones)
        return self._left[deck].total() - gaps

    def _share_out(self, decks: list[Hashable], usual: Mapping[str, int]) -> _Deck:
        """A zone that is not given has its usual size, and the draw pile takes the rest."""
        zones = [zone for zone in self._zones.values() if zone.deck in decks]
        spare = sum(map(self._spare, decks))
        if spare < 0:
            sized = ", ".join(z.name for z in zones if HIDDEN in self.cards.get(z.name, ()))
            raise impossible(f"the game has {-spare} too few cards left to fill {sized}")
        pile = max(filter(first_cards, zones), key=lambda zone: zone.is_face_down, default=None)
        zones.sort(key=lambda zone: (zone is pile, zone.holds is None))
        for zone in zones:
            if zone.name not in self.cards:
                size = spare if zone is pile else min(usual[zone.name], spare)
                self.cards[zone.name], spare = [HIDDEN] * size, spare - size
        gaps = [
            (zone.name, place)
            for zone in zones
            for place in range(len(self.cards[zone.name]))[:: -1 if zone.is_face_down else 1]
            if self.cards[zone.name][place] is HIDDEN
        ]
        cards = [card for deck in decks for card in self._left[deck].elements()]
        return _Deck(cards, gaps, any(zone.is_own_deck for zone in zones))


def _card(word: str, names: Mapping[str, Any]) -> Any:
    if word.lower() not in names:
        raise impossible(f"there is no card {quoted(word)}; {suggestion(word, names)}")
    return names[word.lower()]


def _remembered_card(word: str, zone: Zone[Any]) -> Any:
    if word.lower() not in (names := card_names(zone)):
        raise impossible(f"{quoted(word)} is known to be in {zone.name}, but is not there")
    return names[word.lower()]
