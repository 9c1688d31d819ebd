"""The kinds of rule, checked and compiled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playmat.house_rules.expressions import Compiled
from playmat.house_rules.mistakes import failure
from playmat.house_rules.values import Scope
from playmat.kernel import HIDDEN, Term

MOST_CHOICES = 10_000


class Limit(NamedTuple):
    """So many times, for the table or ``per_seat``, in the game or in each of the ``periods``."""

    times: int
    per_seat: bool
    periods: tuple[str, ...]
    """``turn``, or kinds of event."""


class Loop(NamedTuple):
    """One name of a ``for``."""

    name: str
    listing: Compiled
    zone: Compiled | None
    """Gives the zone, if the name runs through one. Its name is then bound as ``@NAME``."""


@dataclass(eq=False)
class Rule:
    """One rule of any kind. Each kind leaves the fields that it has no use for as they are."""

    number: int
    kind: str
    sentence: str
    about: str = ""
    """The kind of move or event; for a label, its text."""
    condition: Compiled | None = None
    """``if`` or ``while``. For ``forbid`` and ``allow`` it picks from a list of moves."""
    guard: Compiled | None = None
    """For those two, the parts of ``if`` that hold or fail for every move alike."""
    loops: Sequence[Loop] = ()
    limit: Limit | None = None
    effects: Sequence[Compiled] = ()
    move_terms: Mapping[str, Term] = field(default_factory=dict)
    """The terms of a move that must be read before it is made."""
    words: Sequence[str] = ()
    """A new move's text, where a name stands in braces."""
    masked: frozenset[str] = frozenset()
    """The names in it that come from a hand."""
    seat_names: frozenset[str] = frozenset()
    """The names in it that stand for seats."""
    reply: "Rule | None" = None
    value: Any = None
    """A reply's ``by``, a label's ``cards``, the options of ``set``, or a Python rule's class."""

    def choices(self, scope: Scope, terms: Any = None) -> Iterator[Mapping[str, Any]]:
        """Each choice of the names in ``for`` for which ``if`` holds, bound in the scope."""
        choices = [scope.names]
        for name, listing, zone in self.loops:
            longer: list[Mapping[str, Any]] = []
            for scope.names in choices:
                known = {**scope.names, f"@{name}": zone and zone(scope, terms).name}
                longer += [{**known, name: item} for item in listing(scope, terms)]
                if len(longer) > MOST_CHOICES:
                    raise failure(self.sentence, f"its for gives over {MOST_CHOICES:,} choices")
            choices = longer
        for scope.names in choices:
            if self.condition is None or self.condition(scope, terms):
                yield scope.names

    def text(self, names: Mapping[str, Any], hidden: frozenset[str] = frozenset()) -> str:
        """A new move's text for one choice of its names."""
        words = []
        for word in self.words:
            if word[0] == "{":
                value = HIDDEN if word[1:-1] in hidden else names[word[1:-1]]
                word = str(value)
                if type(value) is list or not _is_word(word):
                    raise failure(self.sentence, "a name in its text is no number, card or word")
            words.append(word)
        return " ".join(words)


def _is_word(text: str) -> bool:
    """Whether a script and the prompt would read it back as it is."""
    return 0 < len(text) <= 40 and text.isprintable() and not any(c in text for c in " ,;:#")
