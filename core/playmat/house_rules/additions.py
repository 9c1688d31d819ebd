"""What a variant adds to the table: zones, cards, counters and teams."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from playmat.errors import listing, quoted, suggestion
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.undeclared import zone_term
from playmat.house_rules.vocabulary import Vocabulary
from playmat.kernel import Options, Rules, Seen, Teams, Term, Zone, card_names, upright

MOST_CARDS = 1_000
PER_WHAT = "write {per: seat}, {per: row} in a game with rows, or per: a list of up to 100 words"


def _one_word(card: int | str) -> int | str:
    if not re.fullmatch(r"[^\W_][\w'/-]{0,39}", str(card)):
        raise ValueError("a card is one word or number, such as joker, red-king or 7")
    return card


Cards = Annotated[
    list[Annotated[int | str, AfterValidator(_one_word)]], Field(max_length=MOST_CARDS)
]


class ZoneKeys(Options):
    """A pile of the variant's own."""

    seen: Literal["all", "owner", "nobody"] = Field(description="Who may look at its cards")
    per: Literal["table", "seat"] = Field("table", description="With seat, each seat has one")
    title: str = Field("", max_length=40, description="What the table calls it")
    playable: bool = Field(False, description="Its cards may be used as though they were in hand")
    cards: Cards = Field([], description="Makes it a deck of its own, of these words or numbers")
    deck: str = Field("", max_length=40, description="It holds the cards of this other zone")


class DeckKeys(Options):
    """Changes to the game's own cards."""

    add: Cards = Field([], description="Cards to add; a new word is a named card")
    remove: Cards = Field([], description="Cards to leave out")


class Additions:
    """The keys ``zones``, ``deck``, ``counters`` and ``teams`` of one setup."""

    def __init__(self, vocabulary: Vocabulary, written: Mapping[str, Any]) -> None:
        self._vocabulary, self._seats = vocabulary, vocabulary.dealt.seats
        self.zones = {name: ZoneKeys(**keys) for name, keys in written.get("zones", {}).items()}
        self.laid_out = [
            (name, owner)
            for name, keys in self.zones.items()
            for owner in (self._seats if keys.per == "seat" else [None])
        ]
        """Each zone on the table, by its key in ``zones`` and its owner."""
        self.deck = DeckKeys(**written["deck"]) if "deck" in written else None
        self.counters: dict[str, Any] = {
            name: dict.fromkeys(self._keys(start["per"]), start["start"])
            if isinstance(start, dict)
            else start
            for name, start in written.get("counters", {}).items()
        }
        self._written_teams: list[list[int]] = written.get("teams", [])
        self.has_teams = bool(self._written_teams)
        self.has_playable_zones = any(keys.playable for keys in self.zones.values())

    def teams(self) -> Teams:
        """A seat that no team lists plays for itself."""
        if not self.has_teams and self._vocabulary.spec.cooperative:
            return (tuple(self._seats),)
        teams = [tuple(sorted(s for s in team if s in self._seats)) for team in self._written_teams]
        alone = [(seat,) for seat in self._seats if not any(seat in team for team in teams)]
        return tuple(sorted([*filter(None, teams), *alone]))

    def sentences(self) -> Iterator[str]:
        """What no rule's sentence need say."""
        if self.deck is not None and self.deck.add:
            yield f"The deck also has {listing(self.deck.add, 30)}"
        if self.deck is not None and self.deck.remove:
            yield f"The deck is without {listing(self.deck.remove, 30)}"
        if self.has_teams:
            teams = [" + ".join(map(str, team)) for team in self.teams()]
            yield f"The seats play in teams: {' against '.join(teams)}"
        for keys, name in [(keys, name) for name, keys in self.zones.items() if keys.playable]:
            whose = "its own" if keys.per == "seat" else "the"
            yield f"A seat may use the cards of {whose} {keys.title or name} as if from its hand"

    def terms(self) -> dict[str, Term]:
        """The zones come last among a state's, so they are found by counting from the end."""
        numbers: dict[str, dict[Any, int]] = {name: {} for name in self.zones}
        for number, (name, owner) in enumerate(self.laid_out, -len(self.laid_out)):
            numbers[name][owner] = number
        terms = {name: zone_term("a zone", own) for name, own in numbers.items()}
        for name, start in self.counters.items():
            by = "" if isinstance(start, int) else "SEAT" if [*start] == [*self._seats] else "KEY"
            terms[name] = Term("a counter", partial(_count, name), by, write=partial(_set, name))
        return terms

    def lay_out(self, state: Rules[Any, Any]) -> list[Zone[Any]]:
        """Declare the zones. Returns those that are decks, which are yet to be shuffled."""
        decks = []
        hands = [state.kernel.zones[number] for number in self._vocabulary.hand_numbers.values()]
        for name, owner in self.laid_out:
            keys, label = self.zones[name], f"{name}{owner or ''}"
            seen, deck = Seen(keys.seen), name if keys.cards else keys.deck or None
            holds = hands[0].holds if keys.playable else None  # Cursed!'s hold only items.
            zone: Zone[Any] = Rules.zone(state, label, seen, owner=owner, deck=deck, holds=holds)
            zone += keys.cards
            zone.add_to_table(keys.title or title_of(name), playable=keys.playable)
            if keys.cards:
                state.kernel.cards += tuple(keys.cards)
                decks.append(zone)
        return decks

    def changed_deck(self, cards: list[Any]) -> list[Any]:
        """One of the game's decks, less the cards removed, with those added."""
        if self.deck is None or not cards:
            return cards
        names, make_card = card_names(cards), self._vocabulary.game.named_card
        for word in map(_text, self.deck.remove):
            if word in names and upright(names[word]) in (left := list(map(upright, cards))):
                del cards[left.index(upright(names[word]))]
        for word in map(_text, self.deck.add):
            if word in names:
                cards.append(upright(names[word]))
            elif make_card is not None and word not in self._card_names():
                cards.append(make_card(word))
        return cards

    def mistakes(self) -> Iterator[RuleMistakeError]:
        for name, keys in self.zones.items():
            for key, message in self._zone_mistakes(name, keys):
                yield RuleMistakeError(message, ("zones", name, key))
        if self.deck is not None:
            for key, number, message in self._deck_mistakes(self.deck):
                yield RuleMistakeError(message, ("deck", key, number))
        for name in [name for name, start in self.counters.items() if start == {}]:
            yield RuleMistakeError(PER_WHAT, ("counters", name))
        seats = [seat for team in self._written_teams for seat in team]
        for seat in sorted({seat for seat in seats if seats.count(seat) > 1}):
            yield RuleMistakeError(f"seat {seat} is listed twice; give it one team", ("teams",))

    def _zone_mistakes(self, name: str, keys: ZoneKeys) -> Iterator[tuple[str, str]]:
        vocabulary = self._vocabulary
        taken = {*vocabulary.terms, *(zone.name for zone in vocabulary.dealt.kernel.zones), "hand"}
        own = [f"{other}{owner}" for other, owner in self.laid_out if owner]
        if name in (*taken, *own) or (keys.per == "seat" and f"{name}1" in taken):
            yield "", "the game has this name already; choose another"
        if keys.seen == "owner" and keys.per != "seat":
            yield "seen", "a shared zone has no owner; add per: seat, or write seen: all or nobody"
        if keys.playable and keys.seen == "nobody":
            yield "playable", "nobody can play a card unseen; write seen: all or owner"
        elif keys.playable and (keys.cards or keys.deck):
            yield "playable", "the game cannot play another deck's cards; write a new move for them"
        elif keys.playable and not vocabulary.hand_numbers:
            yield "playable", "this game has no hands; write a new move for these cards"
        if keys.cards and (keys.deck or keys.per == "seat"):
            hint = f"deal its cards to other zones that have deck: {name}"
            yield "cards", f"a deck is one shared zone; {hint}"
        decks = [other for other, its in self.zones.items() if its.cards]
        if keys.deck and keys.deck not in decks:
            hint = suggestion(keys.deck, decks)
            yield "deck", f"{quoted(keys.deck)} is no zone with cards; {hint}"

    def _deck_mistakes(self, deck: DeckKeys) -> Iterator[tuple[str, int, str]]:
        names, left = self._card_names(), list(map(upright, self._vocabulary.dealt.kernel.cards))
        for number, word in enumerate(map(_text, deck.remove)):
            if word not in names:
                hint = suggestion(word, names)
                yield "remove", number, f"there is no card {quoted(word)}; {hint}"
            elif upright(names[word]) not in left:
                yield "remove", number, f"the deck has no more of {word}; list it less often"
            else:
                left.remove(upright(names[word]))
        for number, word in enumerate(map(_text, deck.add)):
            if word not in names and re.search(r"^\d|^[a-z]\d+$", word):
                problem = f"there is no card {quoted(word)} to add a copy of"
                yield "add", number, f"{problem}; change the game's options, or use a word"
            elif word not in names and self._vocabulary.game.named_card is None:
                problem = f"{self._vocabulary.spec.title} takes no named cards"
                hint = f"add one of its own, such as {next(iter(names), '')}"
                yield "add", number, f"{problem}; {hint}"

    def _keys(self, per: str | list[Any]) -> Iterable[Any]:
        """Those of a counter: the seats, a list, or the keys of a table such as ``tops[ROW]``."""
        if per == "seat":
            return self._seats
        if isinstance(per, list):
            return per
        tables = [term for term in self._vocabulary.terms.values() if term.by.lower() == per]
        return tables[0].read(self._vocabulary.dealt) if tables else ()

    def _card_names(self) -> dict[str, Any]:
        return card_names(self._vocabulary.dealt.kernel.cards)


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _text(card: int | str) -> str:
    return str(card).lower()


def _count(name: str, state: Any) -> Any:
    return state.kernel.referee.ledger.counters[name]


def _set(name: str, state: Any, *seat_and_value: int) -> None:
    ledger, (*seat, value) = state.kernel.referee.ledger, seat_and_value
    new = {**ledger.counters[name], seat[0]: value} if seat else value
    ledger.counters = {**ledger.counters, name: new}
