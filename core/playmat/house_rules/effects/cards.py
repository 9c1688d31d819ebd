"""Effects that move cards and show them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from playmat.house_rules.effects.registry import checked_seat, effect
from playmat.house_rules.effects.story import announce, tell_cards
from playmat.house_rules.expressions import Scope, number
from playmat.house_rules.mistakes import CannotError
from playmat.kernel import HIDDEN, ONLOOKER, Zone, is_two_ended


class Chosen(NamedTuple):
    """What an effect is given for its CARD."""

    card: Any
    """The card itself, or its text."""
    zone: str | None
    """Where a ``for`` took it from, since two decks can have equal cards."""
    name: str
    """The expression that gave it."""


@effect("FROM, TO, COUNT")
def deal(scope: Scope, source: Zone[Any], to: Zone[Any], count: int = 1) -> None:
    """Moves the top cards that TO can hold; one if no count is given."""
    holds, count = to.holds, max(number(count), 0)
    if source is to:
        return
    _require_same_deck(source, to)
    places = [n for n in reversed(range(len(source))) if holds is None or holds(source[n])][:count]
    cards = [source[place] for place in places]
    passed_over = len(source) > len(places) and (
        len(places) < count or places[-1:] not in ([], [len(source) - len(places)])
    )
    if passed_over:
        for card in cards:
            source.move(card, to)
    else:
        source.draw(to, len(cards))
    if cards:
        _tell_of_move(scope, cards, source, to)
    if passed_over:
        scope.state.shuffle(source)


@effect('CARD, TO, "bottom"')
def put(scope: Scope, chosen: Chosen, to: Zone[Any], where: str = "top") -> None:
    """Moves that card onto a pile, or with "bottom" under it."""
    card, source = _find(scope, chosen, _own_deck(to))
    _require_same_deck(source, to)
    if to.holds is not None and not to.holds(card):
        raise CannotError(f"{to.name} cannot hold that kind of card")
    if where == "bottom":
        source.move_at(source.index(card), to, 0)
    elif source is not to:
        source.move(card, to)
    else:
        return
    _reveal(scope, chosen, _tell_of_move(scope, [card], source, to, under=where == "bottom"))


@effect("ZONE")
def shuffle(scope: Scope, zone: Zone[Any]) -> None:
    """Shuffles it."""
    announce(scope)
    scope.ledger.touch(zone)
    scope.state.shuffle(zone)


@effect("ZONE")
def expose(scope: Scope, zone: Zone[Any]) -> None:
    """Lays it open from now on."""
    if not zone.is_seen_by(ONLOOKER):
        announce(scope)
    zone.expose()


@effect("ZONE")
def hide(scope: Scope, zone: Zone[Any]) -> None:
    """Undoes expose. Seats remember what they saw."""
    zone.hide([ONLOOKER, *scope.state.seats])


@effect("CARD, SEAT")
def show(scope: Scope, chosen: Chosen, seat: int) -> None:
    """Lets one seat see a card."""
    card, zone = _find(scope, chosen)
    zone.show(card, [checked_seat(scope, seat)])
    viewers = [seat, *_viewers(scope, zone)]
    tell_cards(scope, "rule-show", [card], viewers, owner=seat)
    _reveal(scope, chosen, viewers)


@effect("ZONE, COUNT, SEAT")
def peek(scope: Scope, zone: Zone[Any], count: int = 1, seat: int | None = None) -> None:
    """Lets one seat see the top cards, and remember where they lie."""
    seat = scope.seat if seat is None else checked_seat(scope, seat)
    places = list(reversed(range(len(zone))))[: max(number(count), 0)]
    if len(places) == len(zone):
        zone.show_all([seat])
    for place in places:
        zone.show_at(place, [seat])
    if places:
        cards, viewers = [zone[place] for place in places], [seat, *_viewers(scope, zone)]
        tell_cards(scope, "rule-peek", cards, viewers, owner=seat, zone=_in_words(zone))


@effect("CARD")
def turn_over(scope: Scope, chosen: Chosen) -> None:
    """Turns a two-ended card the other way up."""
    card, zone = _find(scope, chosen)
    if not is_two_ended(card):
        raise CannotError("only a card with two ends can be turned over")
    zone.turn_card(card)
    scope.ledger.touch(zone)
    tell_cards(scope, "rule-turn-over", [card], _viewers(scope, zone))
    _reveal(scope, chosen, _viewers(scope, zone))


def texts_of(card: Any) -> set[str]:
    """A card's text in lower case; a two-ended card's both ways up."""
    return {str(card).lower(), str(card.turned() if is_two_ended(card) else card).lower()}


def _find(scope: Scope, chosen: Chosen, deck: object = None) -> tuple[Any, Zone[Any]]:
    """A card and its zone. Those of the wanted ``deck`` come first, and then those in sight."""
    named, seat = chosen.card, scope.seat
    zones = scope.vocabulary.touchable(scope.state)
    zones.sort(key=lambda zone: (not zone.is_seen_by(seat), zone.owner != seat))
    zones.sort(key=lambda zone: (zone.name != chosen.zone, _own_deck(zone) != deck))
    for zone in zones:
        if type(named) is not bool and named in zone:
            return zone[zone.index(named)], zone
        for card in zone if type(named) is str else ():
            if card is not HIDDEN and named.lower() in texts_of(card):
                return card, zone
    raise CannotError("that is no card in a zone that a rule may touch")


def _own_deck(zone: Zone[Any]) -> object:
    return zone.deck if zone.is_own_deck else None


def _require_same_deck(source: Zone[Any], to: Zone[Any]) -> None:
    if (deck := _own_deck(source)) != _own_deck(to):
        advice = f"use a zone with deck: {deck}" if deck else "it holds another deck's"
        raise CannotError(f"{to.name} cannot hold the cards of {source.name}; {advice}")


def _tell_of_move(
    scope: Scope, cards: list[Any], source: Zone[Any], to: Zone[Any], *, under: bool = False
) -> list[int]:
    """Returns the seats that saw which cards they were."""
    scope.ledger.touch(source, to)
    viewers, zone = [*_viewers(scope, source), *_viewers(scope, to)], _in_words(to)
    if to.owner is None:
        tell_cards(scope, "rule-cards-under" if under else "rule-cards", cards, viewers, zone=zone)
    else:
        tell_cards(scope, "rule-cards-to-seat", cards, viewers, zone=zone, owner=to.owner)
    return viewers


def _in_words(zone: Zone[Any]) -> str:
    name = zone.title.lower() or zone.name.removesuffix(str(zone.owner))
    return "draw pile" if name == "draw" else name


def _viewers(scope: Scope, zone: Zone[Any]) -> list[int]:
    return [seat for seat in (ONLOOKER, *scope.state.seats) if zone.is_seen_by(seat)]


def _reveal(scope: Scope, chosen: Chosen, viewers: Iterable[int]) -> None:
    """This goes by the card's name and not its value, since an equal card may be seen elsewhere."""
    known = scope.shown.get(chosen.name, frozenset())
    scope.shown = {**scope.shown, chosen.name: known.union(viewers)}
