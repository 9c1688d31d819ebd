"""What the kernel keeps for a game in progress, apart from the game's own attributes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from playmat.kernel.chance import Shuffler
from playmat.kernel.events import Journal
from playmat.kernel.result import Result
from playmat.kernel.zones import Zone

if TYPE_CHECKING:
    from playmat.kernel.spec import HouseRules


class Choices(NamedTuple):
    """Choices that several seats make at once."""

    waiting: tuple[int, ...]
    """The seats still to choose."""
    made: dict[int, Any]
    """The other seats' moves, in seat order. It is replaced, and never changed."""


class TurnOrder(NamedTuple):
    """What house rules have done to the order of play."""

    direction: int = 1
    """1 while play goes up the seat numbers, and -1 while it goes down."""
    skips: tuple[int, ...] = ()
    """A seat for each turn that it is still to lose."""
    next_seat: int | None = None
    """The seat that has been promised the next turn."""


USUAL_ORDER = TurnOrder()


class Referee(Protocol):
    """Applies the house rules to one state. ``loop.py`` shows when it is asked what."""

    @property
    def book(self) -> "HouseRules": ...
    def copy(self, state: Any) -> "Referee": ...

    # What the game asks or tells
    def zone_as_ruled(self, name: str, cards: Iterable[Any]) -> tuple[Iterable[Any], bool]: ...
    def options_for(self, seat: int) -> Any: ...
    def hear(self, kind: str, where: Zone[Any] | None, details: dict[str, Any]) -> None: ...
    def is_out(self, seat: int) -> bool: ...
    def is_asking(self) -> bool: ...
    def has_touched(self, zone: Zone[Any]) -> bool: ...
    def facts(self) -> dict[str, Any]: ...

    # List
    def legal_moves(self) -> list[Any]: ...
    def why_illegal(self, move: Any) -> str | None: ...

    # Make
    def begin(self) -> None: ...
    def after_deal(self) -> None: ...
    def read_answers(self, moves: dict[int, Any]) -> None: ...
    def before_move(self, move: Any) -> bool: ...
    def make_new_move(self) -> None: ...
    def after_move(self) -> None: ...
    def blame(self, error: Exception) -> None: ...

    # Settle
    def follow_events(self) -> bool:
        """Returns whether a seat must now reply."""

    def look_again(self) -> bool:
        """End the turn if a rule has, or let the game look. Returns whether there is more to do."""

    def find_moves(self) -> None: ...
    def judge(self, result: Result) -> Result: ...


class KernelParts:
    """A state's ``kernel``. Playmat's packages use it; games and bots have no need to."""

    __slots__ = (
        "after_round", "cards", "choices", "has_several_decks", "journal", "order", "own_shuffles",
        "referee", "shuffler", "shuffles", "zones",
    )  # fmt: skip

    def __init__(self, shuffler: Shuffler, journal: Journal | None) -> None:
        self.zones: list[Zone[Any]] = []
        self.cards: tuple[Any, ...] = ()
        """Every card of the game, in the order declared. Dice are not among them."""
        self.has_several_decks = False
        self.choices: Choices | None = None
        self.shuffler = shuffler
        self.shuffles = self.own_shuffles = 0
        self.journal = journal
        self.order = USUAL_ORDER
        self.referee: Referee | None = None
        """None in a game without house rules."""
        self.after_round: str | None = None
        """Between two rounds, the name of the game's method that goes on from there."""

    @property
    def dice(self) -> int:
        """How many dice the game began with."""
        return sum(zone._declared.dice for zone in self.zones)

    @property
    def outcomes(self) -> tuple[Any, ...]:
        """All that a stacked deck may name: every card, and each face once for each die."""
        dice = [zone._declared for zone in self.zones]
        return (*self.cards, *[face for zone in dice for face in zone.faces * zone.dice])

    def start_journal(self) -> Journal:
        """Collect the events and shuffles from here on."""
        self.journal = Journal()
        return self.journal
