"""The names that house rules may use in one game: the common terms, and the game's own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from playmat.house_rules.values import plain
from playmat.kernel import (
    GameSpec,
    MoveKind,
    Rules,
    Term,
    Terms,
    Zone,
    cards_of,
    is_face_down,
    is_private,
    to_json,
    zones_of,
)

ANY_MOVE, START, BOX = "move", "start", "box"

# Each is the code that reads it, where ``s`` is the scope and ``st`` the state, and its help.
SEAT_TERMS = {
    "seat": ("s.seat", "the seat to move; in a when, the one that moved or that it is about"),
    "active": ("st.active", "the seat whose turn it is"),
    "seats": ("list(st.seats)", "every seat"),
    "others": ("[n for n in st.seats if n != s.seat]", "every seat but seat"),
    "players": ("st.players", "how many seats there are"),
    "turn": ("st.turn", "how many turns have begun"),
}

EFFECTS = {
    "deal": ("FROM, TO, COUNT", "moves the top cards that TO can hold; one if no count is given"),
    "put": ("CARD, TO", "moves that card"),
    "shuffle": ("ZONE", "shuffles it"),
    "expose": ("ZONE", "lays it open from now on"),
    "show": ("CARD, SEAT", "lets one seat see a card"),
    "win": ("SEATS", "ends the game, with these seats as its winners"),
    "lose": ("", "ends the game, with no winner"),
}

_ANY_MOVE = MoveKind("any move", {"move": Term("its text", lambda state, move: str(move))})


class Vocabulary:
    """Made from a game as it is dealt, since one that declares no terms has only its state."""

    def __init__(self, spec: GameSpec, dealt: Rules[Any, Any]) -> None:
        self.game = game = spec.terms or _undeclared(dealt)
        self.terms = {**_common_zones(dealt), **game.terms}
        self.moves = {ANY_MOVE: _ANY_MOVE, **game.moves}
        self.events: Mapping[str, Sequence[str] | None] = {
            **dict.fromkeys(spec.notation.sentences),
            **game.events,
        }
        """Each event's details, or None where the game does not say."""
        hands = term.read(dealt) if (term := self.terms.get("hands")) else {}
        self.hand_numbers = {seat: zones_of(dealt).index(hand) for seat, hand in hands.items()}
        """Where each seat's hand stands among the zones."""
        self.options = list(spec.options.model_fields)
        self.card_types = {type(card) for card in cards_of(dealt)}
        self.hides_hands = all(is_private(z) for z in zones_of(dealt) if z.name[:-1] == "hand")
        self.face_down = {BOX}.difference(game.terms) | {
            name
            for name, term in game.terms.items()
            if term.zone and not term.by and is_face_down(term.read(dealt))
        }

    def move_terms(self, kind: str) -> dict[str, Term]:
        return {**_ANY_MOVE.terms, **self.moves[kind].terms} if kind in self.moves else {}


def zone_named(name: str, state: Rules[Any, Any]) -> Zone[Any]:
    return next(zone for zone in zones_of(state) if zone.name == name)


def _common_zones(dealt: Rules[Any, Any]) -> dict[str, Term]:
    terms = {
        BOX: Term("cards that are face down and out of play", partial(zone_named, BOX), zone=True)
    }
    if hands := _zones_by_seat(dealt).get("hand"):
        terms["hands"] = Term("each seat's hand", hands, by="SEAT", zone=True)
    return terms


def _zones_by_seat(dealt: Rules[Any, Any]) -> dict[str, Any]:
    """A reader for each family of zones such as ``hand1`` and ``hand2``."""
    families: dict[str, dict[int, int]] = defaultdict(dict)
    for number, zone in enumerate(zones_of(dealt)):
        if zone.owner is not None and zone.name.endswith(str(zone.owner)):
            families[zone.name.removesuffix(str(zone.owner))][zone.owner] = number
    return {name: partial(_family, numbers) for name, numbers in families.items()}


def _family(numbers: Mapping[int, int], state: Rules[Any, Any]) -> dict[int, Zone[Any]]:
    zones = zones_of(state)
    return {seat: zones[number] for seat, number in numbers.items()}


def _undeclared(dealt: Rules[Any, Any]) -> Terms:
    """The facts and zones of a game that declares no terms."""
    cards, terms = cards_of(dealt), {}
    for name, value in dealt.facts().items():
        by_seat = isinstance(value, dict) and list(value) == list(map(str, dealt.seats))
        by = "SEAT" if by_seat else "KEY" if isinstance(value, dict) else ""
        terms[name] = Term("a fact of the game", partial(_fact, name), by)
    for zone in zones_of(dealt):
        if zone.owner is None:
            name = zone.name.replace("-", "_").replace(" ", "_")
            terms[name] = Term("a zone", partial(zone_named, zone.name), zone=True)
    for name, read in _zones_by_seat(dealt).items():
        if name != "hand":
            terms[name] = Term("a zone of each seat", read, by="SEAT", zone=True)
    fields = getattr(cards[0], "_fields", ()) if cards else ()
    return Terms(
        terms={name: term for name, term in terms.items() if name not in ("hand", "hands")},
        card=dict.fromkeys(fields, "a part of a card"),
    )


def _fact(name: str, state: Rules[Any, Any]) -> Any:
    """A fact as the game shows it. Where it is just an attribute, its cards stay cards."""
    shown, kept = state.facts()[name], vars(state).get(name)
    return _data(plain(kept), set(map(type, cards_of(state)))) if to_json(kept) == shown else shown


def _data(value: Any, card_types: set[type]) -> Any:
    if type(value) is list:
        return [_data(item, card_types) for item in value]
    if type(value) is dict:
        return {key: _data(item, card_types) for key, item in value.items()}
    return value if type(value) in card_types else to_json(value)
