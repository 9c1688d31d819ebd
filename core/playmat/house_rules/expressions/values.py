"""What a compiled expression works with: its scope, and operations with bounded results."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from playmat.house_rules.ledger import Clock, Ledger, Limit
from playmat.house_rules.mistakes import CannotError
from playmat.house_rules.vocabulary import Vocabulary
from playmat.kernel import NamedCard, Rules, Zone

LARGEST_NUMBER = 1_000_000_000
LONGEST_LIST = 2_000
MOST_STEPS = 500_000
"""The work for one move or decision, counted in parts of expressions that loops repeat."""


_HIDDEN = (
    "it reads a hidden card, and of those only len() can be known; read them in a reply by "
    "the seat that holds them, or expose() them first"
)


class Scope:
    """The position that rules are looking at, and whose cards they may read."""

    __slots__ = (
        "clock", "event", "heading", "is_quiet", "ledger", "names", "rule", "seat", "shown",
        "state", "steps", "turn", "vocabulary",
    )  # fmt: skip

    # Most scopes only try a condition, so these are set only by what needs them.
    names: Mapping[str, Any]
    """The names that a rule's ``for`` has bound."""
    event: Mapping[str, Any]
    turn: int
    """The turn of the move or event that a rule is following."""
    rule: int
    """The number of the acting rule."""
    is_quiet: bool
    """That rule only keeps count, so the story leaves it out."""
    heading: str
    """Its sentence, until it has done something that is worth telling."""
    shown: Mapping[str, frozenset[int]]
    """For a new move's names, the seats that have come to see that card."""

    def __init__(
        self, vocabulary: Vocabulary, ledger: Ledger, state: Rules[Any, Any], seat: int
    ) -> None:
        self.vocabulary, self.ledger, self.state = vocabulary, ledger, state
        self.seat = seat
        self.steps = MOST_STEPS
        self.clock: Clock | None = None
        """When the move or event happened that a rule is following, if that was not just now."""

    def may_use(self, limit: Limit | None) -> bool:
        return limit is None or self.ledger.uses_left(limit, self.seat, self._now()) > 0

    def use(self, limit: Limit | None) -> None:
        if limit is not None:
            self.ledger.charge(limit, self.seat, self._now())

    def _now(self) -> Clock:
        return self.clock or self.ledger.clock(self.state.turn)

    def spend(self, steps: int) -> int:
        """Count some work, and return how much more may be done."""
        self.steps -= steps
        if self.steps < 0:
            raise CannotError(f"the rules take over {MOST_STEPS:,} steps for one decision")
        return self.steps


class Unseen:
    """Stands for hidden cards. It has a length, and any other use fails."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        return not self._count if type(other) is list and not other else self._refuse()

    def _refuse(self, *_: object) -> NoReturn:
        raise CannotError(_HIDDEN)

    __iter__ = __contains__ = __getitem__ = __add__ = __radd__ = _refuse


def look(zone: Zone[Any], viewer: int) -> list[Any] | Unseen:
    return list(zone) if zone.is_seen_by(viewer) else Unseen(len(zone))


def each(scope: Scope, items: Any, steps: int) -> Any:
    """A list to loop over, with ``steps`` charged for each item."""
    if type(items) is not list:
        if type(items) is Unseen:
            iter(items)
        raise CannotError("it loops over something that is no list")
    scope.spend(steps * len(items))
    return items


def bounded(scope: Scope, items: list[Any]) -> list[Any]:
    """A list that an expression has made, if it is small enough with all the lists inside it."""
    size, waiting = 0, [items]
    while waiting:
        inner = each(scope, waiting.pop(), 1)
        if (size := size + len(inner)) > LONGEST_LIST:
            raise CannotError(f"it makes a list of over {LONGEST_LIST:,} items")
        waiting += [item for item in inner if type(item) is list]
    return items


def number(value: Any) -> int:
    """A whole number within the limit. True and false count as 1 and 0."""
    if not isinstance(value, int):
        raise TypeError
    if not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise CannotError(f"it makes a number past {LARGEST_NUMBER:,}")
    return int(value)


def add(scope: Scope, left: Any, right: Any) -> Any:
    if type(left) is int is type(right) and abs(total := left + right) <= LARGEST_NUMBER:
        return total
    if isinstance(left, list | Unseen):
        return bounded(scope, left + right)
    return number(+left + right)


def attribute_reader(card_types: Iterable[type]) -> Callable[[Any, str], Any]:
    """Reads a declared attribute, and only from a card of the game."""
    types = frozenset(card_types)

    def read(card: Any, name: str) -> Any:
        if isinstance(card, NamedCard):
            return 0
        if type(card) not in types:
            raise CannotError(f"it takes .{name} of something that is no card")
        return getattr(card, name)

    return read
