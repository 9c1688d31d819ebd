"""The names that house rules may use in one game: the common terms, and the game's own."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from playmat.house_rules.undeclared import (
    default_kind,
    default_terms,
    survey,
    zone_named,
    zone_term,
    zones_by_seat,
)
from playmat.kernel import ONLOOKER, ROUND_END, TURN, GameSpec, MoveKind, Rules, Term, Zone

ANY_MOVE, START, BOX = "move", "start", "box"

_TEXT = {"move": Term("its text", lambda state, move: str(move))}
_BOX = Term("cards that are face down and out of play", partial(zone_named, BOX), zone=True)


class Vocabulary:
    """Made from a game as it is dealt, since one that declares no terms has only its state."""

    def __init__(self, spec: GameSpec, dealt: Rules[Any, Any]) -> None:
        self.spec, self.dealt = spec, dealt
        self.game = game = spec.terms or default_terms(spec, dealt)
        self.terms = {BOX: _BOX}
        if numbers := zones_by_seat(dealt).get("hand"):
            self.terms["hands"] = zone_term("each seat's hand", numbers)
        self.terms |= game.terms
        self.moves = {ANY_MOVE: MoveKind("any move", _TEXT), **game.moves}
        self.own_events: Mapping[str, Sequence[str] | None] = {
            **dict.fromkeys(spec.notation.sentences),
            **game.events,
        }
        rounds: dict[str, Sequence[str]] = {} if spec.terms else {ROUND_END: ()}
        self.events = {TURN: ("seat",), **rounds, **self.own_events}
        """Each event's details, or None where the game does not say."""
        hands = term.read(dealt) if (term := self.terms.get("hands")) else {}
        self.hand_numbers = {seat: dealt.kernel.zones.index(hand) for seat, hand in hands.items()}
        """Where each seat's hand stands among the zones."""
        self.options = list(spec.options.model_fields)
        self.card_types = {type(card) for card in dealt.kernel.cards}
        zones = {
            name: zones_in(t, dealt) for name, t in self.terms.items() if t.zone and name != BOX
        }
        self.face_down = {BOX}.difference(game.terms) | {
            name for name, [zone, *_] in zones.items() if zone.is_face_down and zone.owner is None
        }
        self.private = {name for name in zones if all(zone.is_private for zone in zones[name])}
        self.secret = {name for name in zones if not zones[name][0].is_seen_by(ONLOOKER)}
        """The zones that not everyone sees as the game begins."""

    def move_terms(self, kind: str) -> dict[str, Term]:
        return {**_TEXT, **self.moves[kind].terms} if kind in self.moves else {}

    def kind_of(self, move: Any) -> str:
        kind = self.game.kind_of(move)
        return kind if kind in self.moves else ANY_MOVE

    def is_event(self, name: str) -> bool:
        """Where a name is both, the event comes first, unless the game declares the move."""
        declared = self.spec.terms.moves if self.spec.terms else ()
        is_own_event = name in (*self.own_events, START) and name not in (*declared, ANY_MOVE)
        return is_own_event or name not in self.moves

    def look_for(self, name: str) -> None:
        """A game that declares no terms may have kinds of move that only play brings to light."""
        if self.spec.terms is None and name not in (*self.moves, *self.events, START):
            kinds, events = self._survey
            for kind in kinds:
                self.moves.setdefault(kind, default_kind(self.spec, self.dealt, kind))
            self.events = {**dict.fromkeys(events), **self.events}

    @cached_property
    def _survey(self) -> tuple[list[str], list[str]]:
        return survey(self.spec, self.dealt, self.game.kind_of)

    def touchable(self, state: Rules[Any, Any]) -> list[Zone[Any]]:
        """The zones that effects may move cards from."""
        terms = [term for name, term in self.terms.items() if term.zone and name != BOX]
        added = [zone for zone in state.kernel.zones if zone.title or zone.name == BOX]
        return added + [zone for term in terms for zone in zones_in(term, state)]


def as_written(name: str, term: Term) -> str:
    return f"{name}[{term.by}]" if term.by else name


def zones_in(term: Term, state: Rules[Any, Any]) -> list[Zone[Any]]:
    return list(term.read(state).values()) if term.by else [term.read(state)]
