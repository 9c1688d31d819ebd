"""The cards that house rules treat apart, as read from the options in force and from labels."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from playmat import PlaymatError, View, once_for_rules
from playmat_the_game.rules import TheGame

COMPANY = 3
"""The cards in a turn that has one which needs company."""

_LASTING = "quiet", "stiff", "slow", "tight"
_LABELLED = {
    "stop": ["closing"],
    "skull": ["needs_cover"],
    "three": ["needs_company"],
    "one row": ["one_row", "tight"],
}


class Marks(NamedTuple):
    """Masks of the cards that have each effect, and the numbers that go with them."""

    steps: tuple[int, ...]
    """The backwards steps while no stiff card shows."""
    most_drawn: int
    fewer_drawn: int = 0
    """The most that a turn draws while a slow card shows."""

    quiet: int = 0
    """While it shows, there is no talk."""
    stiff: int = 0
    """While it shows, rows go back less."""
    slow: int = 0
    """While it shows, fewer cards are drawn."""
    tight: int = 0
    """While it shows, a turn has fewer placements to choose from, or needs more."""
    one_row: int = 0
    """While it shows, a turn stays on one row."""
    closing: int = 0
    """No card can follow it in its turn."""
    needs_cover: int = 0
    """Its turn cannot end while it shows."""
    needs_company: int = 0

    def effects(self, card: int) -> list[str]:
        """What a card does while it shows."""
        return [name for name in _LASTING if getattr(self, name) >> card & 1]


def marks_of(view: View[TheGame]) -> Marks | None:
    """None if the rules treat all cards alike, and let a hand fill up."""
    if view.house_rules and (marks := _read_marks(view)):
        return marks
    options = view.state.options
    is_slow = options.draw_limit < options.hand_size
    return Marks(options.backwards_steps, options.draw_limit) if is_slow else None


@once_for_rules
def _read_marks(view: View[TheGame]) -> Marks | None:
    state, usual, labels = view.state, view.state.options, view.labels
    found, drawn, row = defaultdict[str, int](int), usual.draw_limit, next(iter(state.tops))
    for card in range(2, usual.highest_card + 1):
        state.tops[row], options = card, usual
        with suppress(PlaymatError):  # A rule may fail where a card shows that nobody has placed.
            options = state.options_for(state.seat)
        limit = options.draw_limit if options.hand_size >= usual.hand_size else usual.min_play - 1
        drawn = min(drawn, limit)
        effects = {
            "quiet": usual.talk > options.talk and state.players > 1,
            "stiff": len(options.backwards_steps) < len(usual.backwards_steps),
            "slow": limit < usual.draw_limit,
            "tight": options.min_play > usual.min_play,
        }
        for label in _LABELLED.keys() & labels:
            effects |= dict.fromkeys(_LABELLED[label] if str(card) in labels[label] else (), True)
        for effect in filter(effects.get, effects):
            found[effect] |= 1 << card
    # What most cards do is the way of the game, and no reason to prefer one of them.
    few = {
        name: cards for name, cards in found.items() if cards.bit_count() < usual.highest_card / 2
    }
    return Marks(usual.backwards_steps, usual.draw_limit, drawn, **few) if few else None
