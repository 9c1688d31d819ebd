"""What effects add to the story. Unlike the game's own events, this sets off no rule."""

from collections.abc import Iterable
from typing import Any

from playmat.house_rules.expressions import Scope
from playmat.kernel import HIDDEN, Event

SENTENCES = {
    "rule": "House rule: {rule}.",
    "rule-cards": "To the {zone}: {cards}.",
    "rule-cards-to-seat": "To {owner}'s {zone}: {cards}.",
    "rule-cards-under": "Under the {zone}: {cards}.",
    "rule-show": "{owner} is shown {cards}.",
    "rule-peek": "{owner} looks at the top of the {zone}: {cards}.",
    "rule-turn-over": "Turned over: {cards}.",
    "rule-number": "{name} is now {value}.",
    "rule-skip": "{owner} will lose a turn.",
    "rule-reverse": "Play now goes the other way.",
    "rule-next-turn": "{owner} will have the next turn.",
}


def announce(scope: Scope) -> None:
    """Name the acting rule, unless that has been done."""
    if scope.heading and (journal := scope.state.kernel.journal) is not None:
        journal.events.append(Event("rule", {"rule": scope.heading}))
    scope.heading = ""


def tell(scope: Scope, kind: str, **details: Any) -> None:
    announce(scope)
    if (journal := scope.state.kernel.journal) is not None:
        journal.events.append(Event(kind, details))


def tell_cards(
    scope: Scope, kind: str, cards: list[Any], viewers: Iterable[int], **details: Any
) -> None:
    """Only the ``viewers`` learn which cards they are."""
    announce(scope)
    if (journal := scope.state.kernel.journal) is not None:
        whole = {**details, "cards": [str(card) for card in cards]}
        masked = {**details, "cards": [str(HIDDEN)] * len(cards)}
        journal.events.append(Event(kind, whole, masked, by_seat=dict.fromkeys(viewers, whole)))
