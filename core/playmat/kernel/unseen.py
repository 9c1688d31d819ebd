"""Which cards a seat cannot place, deck by deck."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from playmat.kernel.cards import HIDDEN, in_order, is_two_ended, upright
from playmat.kernel.zones import Zone


class Pool(NamedTuple):
    """Unseen cards, sorted, that may lie in any hidden place of some decks: usually of one."""

    decks: frozenset[Hashable]
    cards: list[Any]


def pool_of_one_deck(cards: Sequence[Any], seen: Sequence[Zone[Any]]) -> Pool:
    """All of a game's ``cards`` but those in a view's zones."""
    known = [card for zone in seen for card in zone if card is not HIDDEN]
    if cards and is_two_ended(cards[0]):
        cards, known = tuple(map(upright, cards)), list(map(upright, known))
    remaining = Counter(cards)
    remaining.subtract(known)
    return Pool(frozenset([None]), in_order(list(remaining.elements())))


def pools_by_deck(real: Sequence[Zone[Any]], seen: Sequence[Zone[Any]], viewer: int) -> list[Pool]:
    """The cards that are really hidden in each deck.

    Equal cards of two decks cannot be told apart in a view, so these are read from the game. That
    shows nothing: a seat could count them itself, as long as it saw every card that changed decks.
    Decks between which it missed one are pooled.
    """
    pooled = {zone._declared.deck: frozenset([zone._declared.deck]) for zone in real}
    for zone in real:
        for deck, saw_move in zone._declared.mixed_with:
            if not saw_move >> viewer & 1:
                both = pooled[deck] | pooled[zone._declared.deck]
                pooled.update(dict.fromkeys(both, both))
    hidden: dict[frozenset[Hashable], list[Any]] = {}
    for zone, known in zip(real, seen, strict=True):
        if zone and not zone._watchers >> viewer & 1 and not zone._declared.faces:
            cards = list(zone)
            for card in known if zone._memory else ():
                if card is not HIDDEN:
                    cards.remove(card)
            upright_cards = map(upright, cards) if is_two_ended(zone[0]) else cards
            hidden.setdefault(pooled[zone._declared.deck], []).extend(upright_cards)
    return [Pool(decks, in_order(cards)) for decks, cards in hidden.items()]
