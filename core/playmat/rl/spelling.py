"""Moves as sequences of actions: one for each word, so that a few actions make any move."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from playmat.errors import IllegalMoveError, listing
from playmat.inputs import as_int

DONE, SPACE = "<done>", "<space>"
DIGITS = tuple(f"<{digit:x}>" for digit in range(16))

_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_WIDEST_RANGE = 1_000
_MOST_WORDS = 4_000
_MOST_REMEMBERED = 50_000


class Vocabulary:
    """The actions of one setup, which can spell any text.

    Nothing lists all the moves that a game could ever offer. So a word that has no action of its
    own is spelled out, in the hexadecimal digits of its UTF-8 and then ``<space>``.
    """

    def __init__(self, moves: Iterable[str], cards: set[str]) -> None:
        """Take the words of some ``moves``, and those that will probably join them."""
        words = {word for move in moves for word in move.split()}
        if words & cards:
            words |= cards
        numbers = [int(word) for word in words if _NUMBER.fullmatch(word)]
        if numbers and max(numbers) - min(numbers) <= _WIDEST_RANGE:
            words.update(map(str, range(min(numbers), max(numbers))))
        own = sorted(words, key=lambda word: (len(word), word))[:_MOST_WORDS]
        self.words = (*own, DONE, SPACE, *DIGITS)
        self._actions = {word: action for action, word in enumerate(own)}
        self._done, self._space, self._zero = range(len(own), len(own) + 3)
        self._spelled: dict[str, tuple[int, ...]] = {}

    def spell(self, text: str) -> tuple[int, ...]:
        """The actions for a move. The last is ``<done>``, so that no move begins another."""
        if (known := self._spelled.get(text)) is not None:
            return known
        actions = []
        for word in text.split():
            if word in self._actions:
                actions.append(self._actions[word])
            else:
                actions += [self._zero + int(digit, 16) for digit in word.encode().hex()]
                actions.append(self._space)
        if len(self._spelled) >= _MOST_REMEMBERED:
            self._spelled.clear()
        known = self._spelled[text] = (*actions, self._done)
        return known


class Spelling:
    """One decision under way: the legal moves that begin with the actions taken so far.

    An action that leaves no choice is taken without asking, but every move takes at least one.
    """

    def __init__(self, vocabulary: Vocabulary, legal: Sequence[Any]) -> None:
        self._words = vocabulary.words
        self.taken: list[int] = []
        self._branch(list({vocabulary.spell(str(move)): move for move in legal}.items()))

    def allowed(self) -> list[int]:
        """The actions that lead on to a legal move."""
        return list(self._next)

    def take(self, action: Any) -> list[Any]:
        """Take an action. Returns the move in a list once only one fits, and till then nothing."""
        number = as_int(action)
        if number is None or number not in self._next:
            choices = listing([f"{each} ({self._words[each]})" for each in sorted(self._next)])
            raise IllegalMoveError(f"the mask does not allow action {action!r:.40}; use {choices}")
        fitting = self._next[number]
        if len(fitting) == 1:
            return [fitting[0][1]]
        self.taken.append(number)
        self._branch(fitting)
        return []

    def _branch(self, fitting: list[tuple[tuple[int, ...], Any]]) -> None:
        while True:
            self._next: dict[int, list[tuple[tuple[int, ...], Any]]] = {}
            depth = len(self.taken)
            for entry in fitting:
                self._next.setdefault(entry[0][depth], []).append(entry)
            if len(self._next) != 1 or len(fitting) == 1:
                return
            self.taken += self._next
