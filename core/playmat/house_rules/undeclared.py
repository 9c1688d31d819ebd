"""The terms of a game that declares none: its facts, its zones, and the words of its moves."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from playmat.errors import MoveError
from playmat.kernel import (
    GameSpec,
    Journal,
    MoveKind,
    Rules,
    Shuffler,
    Term,
    Terms,
    Zone,
    card_names,
    plain,
    to_json,
)

_SURVEYED_GAMES, _SURVEYED_MOVES = 30, 300


def default_terms(spec: GameSpec, dealt: Rules[Any, Any]) -> Terms:
    cards = dealt.kernel.cards
    terms = {name: _fact_term(dealt, name, value) for name, value in dealt.facts().items()}
    for zone in dealt.kernel.zones:
        if zone.owner is None:
            name = zone.name.replace("-", "_").replace(" ", "_")
            terms[name] = Term("a zone", partial(zone_named, zone.name), zone=True)
    for name, numbers in zones_by_seat(dealt).items():
        terms[name] = zone_term("a zone of each seat", numbers)
    kind_of = partial(_kind_of, card_names(cards))
    kinds = dict.fromkeys(map(kind_of, [*spec.notation.moves, *dealt.legal_moves()]))
    return Terms(
        terms={name: term for name, term in terms.items() if name not in ("hand", "hands")},
        moves={kind: default_kind(spec, dealt, kind) for kind in kinds if kind != "move"},
        kind_of=kind_of,
        card=dict.fromkeys(getattr(cards[0], "_fields", ()) if cards else (), "a part of a card"),
        changing_options=list(spec.options.model_fields),
        seat_options=list(spec.options.model_fields),
    )


def default_kind(spec: GameSpec, dealt: Rules[Any, Any], kind: str) -> MoveKind:
    names = card_names(dealt.kernel.cards)

    def cards(state: Rules[Any, Any], move: Any) -> list[Any]:
        return [names[word] for word in str(move).lower().split() if word in names]

    def allowable(state: Rules[Any, Any]) -> Iterator[Any]:
        """The moves of one word, or of that word and a card of the seat's, that the game reads."""
        own = [zone for zone in state.kernel.zones if zone.owner == state.seat and not zone.title]
        held = [card for zone in own if zone.name.startswith("hand") for card in zone]
        texts = [kind, *[f"{kind} {card}" for card in held], *map(str, held * (kind == "play"))]
        for text in texts:
            with suppress(MoveError):
                yield spec.notation.parse(state, text.lower())

    about = "a card is played" if kind == "play" else f"a move that begins with {kind}"
    return MoveKind(about, {"cards": Term("the cards that it names", cards)}, allowable)


def survey(
    spec: GameSpec, dealt: Rules[Any, Any], kind_of: Callable[[Any], str]
) -> tuple[list[str], list[str]]:
    """The kinds of move and of event that come up in some random games."""
    kinds, rng, journal = set[str](), Random(0), Journal()
    for seed in range(_SURVEYED_GAMES):
        state = spec.rules(
            dealt.options, dealt.players, dealt.rules_version, Shuffler(seed), journal
        )
        for _ in range(_SURVEYED_MOVES):
            if state.result is None:
                kinds.update(map(kind_of, legal := state.legal_moves()))
                state.make_move(legal[int(rng.random() * len(legal))])
    return sorted(kinds), sorted({event.kind for event in journal.events})


def _kind_of(cards: Container[str], move: Any) -> str:
    word = str(move).lower().partition(" ")[0]
    return "play" if word in cards or not word[:1].isalpha() else word


def zone_named(name: str, state: Rules[Any, Any]) -> Zone[Any]:
    return next(zone for zone in state.kernel.zones if zone.name == name)


def zones_by_seat(dealt: Rules[Any, Any]) -> dict[str, dict[int, int]]:
    """Where each family of zones, such as ``hand1`` and ``hand2``, stands among them all."""
    families: dict[str, dict[int, int]] = defaultdict(dict)
    for number, zone in enumerate(dealt.kernel.zones):
        if zone.owner is not None and zone.name.endswith(str(zone.owner)):
            families[zone.name.removesuffix(str(zone.owner))][zone.owner] = number
    return families


def zone_term(about: str, numbers: Mapping[Any, int]) -> Term:
    """For the zones that stand at these ``numbers``: one for each seat, or one for None."""
    if None in numbers:
        return Term(about, lambda state: state.kernel.zones[numbers[None]], zone=True)

    def read(state: Rules[Any, Any]) -> dict[int, Zone[Any]]:
        return {seat: state.kernel.zones[number] for seat, number in numbers.items()}

    return Term(about, read, by="SEAT", zone=True)


def _fact_term(dealt: Rules[Any, Any], name: str, shown: Any) -> Term:
    """Rules may change an attribute that is a whole number, or has one for each seat."""
    kept, by = vars(dealt).get(name), "KEY" if isinstance(shown, dict) else ""
    write: Callable[..., None] | None = None
    if by and list(shown) == list(map(str, dealt.seats)):
        by = "SEAT"
        if isinstance(kept, dict) and all(type(kept.get(seat)) is int for seat in dealt.seats):
            write = partial(_set_entry, name)
    elif type(kept) is int:
        write = partial(_set_fact, name)
    return Term("a fact of the game", partial(_fact, name), by, write=write)


def _set_fact(name: str, state: Rules[Any, Any], value: int) -> None:
    setattr(state, name, value)


def _set_entry(name: str, state: Rules[Any, Any], seat: int, value: int) -> None:
    getattr(state, name)[seat] = value


def _fact(name: str, state: Rules[Any, Any]) -> Any:
    """A fact as the game shows it. Where it is just an attribute, its cards stay cards."""
    shown, kept = state.facts()[name], vars(state).get(name)
    if to_json(kept) != shown:
        return shown
    return _data(plain(kept), set(map(type, state.kernel.cards)))


def _data(value: Any, card_types: set[type]) -> Any:
    if type(value) is list:
        return [_data(item, card_types) for item in value]
    if type(value) is dict:
        return {key: _data(item, card_types) for key, item in value.items()}
    return value if type(value) in card_types else to_json(value)
