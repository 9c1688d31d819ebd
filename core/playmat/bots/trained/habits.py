"""A game's expert, with a few habits that depart from its advice."""

from collections.abc import Collection, Iterable
from copy import copy
from random import Random
from typing import Any, Literal, NamedTuple

from playmat.bots.lookahead import Lookahead
from playmat.bots.trained.deck import Deck
from playmat.house_rules import referee_of
from playmat.kernel import Advice, Bot, Part, View, checked_move

Way = Literal["never", "always", "card", "number", "seat", "favour"]

_SENTENCES = {
    "never": "It does not {} unless it must.",
    "always": "It does {} whenever it can, before it ends a turn.",
    "card": "For {}, it picks the highest card and not the lowest.",
    "number": "For {}, it picks the highest number and not the lowest.",
    "seat": "For {}, it picks the last seat after its own and not the next.",
    "favour": "In a close decision, it prefers to {}.",
}


class Habit(NamedTuple):
    """What a bot does about one kind of move.

    A house rule's new move may be made ``never`` or ``always``. Then the lowest of each part is
    picked, unless a further habit names that kind of part. A game's own move may be in ``favour``.
    """

    kind: str
    way: Way

    def __str__(self) -> str:
        return _SENTENCES[self.way].format(f"“{self.kind}”")


class WithHabits(Bot[Any]):
    """A decision is close if two of the expert's scores are within the ``margin``."""

    def __init__(
        self, expert: Bot[Any], deck: Deck, habits: Collection[Habit], margin: float
    ) -> None:
        self._expert, self._deck, self._habits, self._margin = expert, deck, habits, margin

    def choose(self, view: View[Any], rng: Random) -> Any:
        if any(habit.way == "favour" for habit in self._habits):
            return self.rank(view, rng)[0].move
        narrowed, habitual = self._set_apart(view)
        move = as_value(view, self._expert.choose(narrowed, rng), rng)
        return habitual if habitual is not None and _can_wait(view, move) else move

    def rank(self, view: View[Any], rng: Random) -> list[Advice]:
        narrowed, habitual = self._set_apart(view)
        advice = []
        for move, score, reason in self._expert.rank(narrowed, rng):
            move = as_value(view, move, rng)
            is_favoured = (view.outline(move).kind, "favour") in self._habits
            advice.append(Advice(move, score + self._margin * is_favoured, reason))
        advice.sort(key=lambda entry: -entry.score)
        if habitual is None or not _can_wait(view, advice[0].move):
            return advice
        first = Advice(habitual, advice[0].score, "this habit won more games in training")
        return [first, *(entry for entry in advice if entry.move != habitual)]

    def speak(self, view: View[Any]) -> Iterable[str]:
        return self._expert.speak(view)

    def _set_apart(self, view: View[Any]) -> tuple[View[Any], Any]:
        """A view without the moves that habits settle, and the one that they ask for, if any."""
        settled, wanted = set(), {}
        for move in view.legal:
            if is_new(view, move):
                kind, parts, _, _ = view.outline(move)
                if (kind, "always") in self._habits:
                    wanted[move] = [self._preference(view, kind, part) for part in parts]
                if move in wanted or (kind, "never") in self._habits:
                    settled.add(move)
        if not settled:
            return view, None
        narrowed = copy(view)
        narrowed.legal = [move for move in view.legal if move not in settled] or view.legal
        if Lookahead(view, Random(0)).is_dithering():  # A free move could go on for ever.
            return (view if wanted else narrowed), None
        return narrowed, max(wanted, key=wanted.__getitem__, default=None)

    def _preference(self, view: View[Any], kind: str, part: Part) -> int:
        height = 0
        if part.kind == "card":
            height = self._deck[part.text].value
        elif part.kind == "number":
            height = int(part.text)
        elif part.kind == "seat":
            height = (int(part.text) - view.state.seat) % view.state.players
        return height if (kind, part.kind) in self._habits else -height


def is_new(view: View[Any], move: Any) -> bool:
    """Whether it is a house rule's move, and not one of the game's own."""
    return bool(view.house_rules and referee_of(view.state).book.offers_for(move))


def as_value(view: View[Any], move: Any, rng: Random) -> Any:
    """A bot may give a move as its text."""
    return move if move in view.legal else checked_move(view.sample(rng), move)


def _can_wait(view: View[Any], move: Any) -> bool:
    return is_new(view, move) or view.outline(move).ends_turn
