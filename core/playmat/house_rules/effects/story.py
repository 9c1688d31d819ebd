"""What effects add to the story. Unlike the game's own events, this sets off no rule."""

from collections.abc import Iterable
from typing import Any

from playmat.house_rules.effects.registry import effect
from playmat.house_rules.expressions import Scope, Unseen
from playmat.kernel import HIDDEN, Event

_LONGEST_ANSWER = 300

SENTENCES = {
    "rule": "House rule: {rule}.",
    "rule-cards": "To the {zone}: {cards}.",
    "rule-cards-to-seat": "To {owner}'s {zone}: {cards}.",
    "rule-cards-under": "Under the {zone}: {cards}.",
    "rule-show": "{owner} is shown {cards}.",
    "rule-peek": "{owner} looks at the top of the {zone}: {cards}.",
    "rule-turn-over": "Turned over: {cards}.",
    "rule-number": "{name}: now {value}.",
    "rule-answer": "For {owner}, the answer is {answer}.",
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


@effect("VALUE")
def reveal(scope: Scope, value: Any) -> None:
    """Tells everyone a value, which may come from the cards that seat sees."""
    if isinstance(value, list | Unseen):
        value = ", ".join(map(str, iter(value))) or "nothing"
    answer = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    tell(scope, "rule-answer", owner=scope.seat, answer=answer[:_LONGEST_ANSWER])


def tell_cards(
    scope: Scope, kind: str, cards: list[Any], viewers: Iterable[int], **details: Any
) -> None:
    """Only the ``viewers`` learn which cards they are."""
    announce(scope)
    if (journal := scope.state.kernel.journal) is not None:
        whole = {**details, "cards": [str(card) for card in cards]}
        masked = {**details, "cards": [str(HIDDEN)] * len(cards)}
        journal.events.append(Event(kind, whole, masked, by_seat=dict.fromkeys(viewers, whole)))
