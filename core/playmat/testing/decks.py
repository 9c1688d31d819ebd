"""The check that samples keep apart the decks that a deal keeps apart."""

from collections import Counter
from random import Random
from typing import Any

from playmat.kernel import Game, Journal, Shuffler, Zone, card_names, state_of, upright
from playmat.testing.game_under_test import FaultError, GameUnderTest

_DEALS = 8


def check_separate_decks(tested: GameUnderTest) -> None:
    setup, mixed = tested.setup, None
    for seed in range(tested.seed, tested.seed + _DEALS) if not setup.house_rules else ():
        journal = Journal()
        game = Game(setup, setup.deal(Shuffler(seed), journal))
        decks = _separate_decks(game, journal)
        if len(decks) < 2 or _mixed_zone(game, decks) is not None:
            return
        if mixed is None:
            mixed = _mixed_zone(game.view(1).sample(Random(seed)), decks)
    if mixed is not None:
        tested.reached = 0
        raise FaultError(
            f"the deal keeps its decks apart, but a sample mixes them in {mixed.name}; "
            "give the same deck= to all the hidden zones of each deck"
        )


def _separate_decks(game: Game, journal: Journal) -> list[Counter[Any]]:
    """The cards of each shuffle in the deal, or nothing if some were shuffled twice."""
    cards = state_of(game).kernel.cards
    names = card_names(cards)
    rolls = [list(map(str, zone)) for zone in state_of(game).kernel.zones if zone.faces]
    decks = [
        Counter(upright(names.get(text.lower())) for text in deck)
        for deck in journal.decks
        if deck not in rolls
    ]
    return decks if sum(decks, Counter()) <= Counter(map(upright, cards)) else []


def _mixed_zone(game: Game, decks: list[Counter[Any]]) -> Zone[Any] | None:
    """A zone hidden from seat 1 whose cards cannot all be from one deck."""
    for zone in state_of(game).kernel.zones:
        if zone and not zone.is_seen_by(1) and not zone.faces:
            cards = Counter(map(upright, zone))
            if not any(cards <= deck for deck in decks):
                return zone
    return None
