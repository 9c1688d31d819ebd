"""The class that a game's rules extend."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from playmat.kernel.cards import HIDDEN, is_two_ended
from playmat.kernel.chance import Shuffler
from playmat.kernel.events import Event, Journal
from playmat.kernel.options import Options
from playmat.kernel.remarks import Remark
from playmat.kernel.result import Result
from playmat.kernel.values import IMMUTABLE, copy_value, holds_zones, to_json
from playmat.kernel.zones import EVERY_SEAT, Declaration, Seen, Zone, copy_zones

OptionsT = TypeVar("OptionsT", bound=Options)
MoveT = TypeVar("MoveT")
C = TypeVar("C")

_NO_SEED = Shuffler(0)


class Rules(ABC, Generic[OptionsT, MoveT]):
    """One game in progress.

    Every secret lives in a zone, and every other attribute is public. From that the kernel
    derives copies, views and samples. A move is any small hashable value whose ``str()`` is its
    notation.
    """

    # Slots keep the kernel's own state apart from the game's, which is all in __dict__.
    __slots__ = (
        "__dict__", "_cards", "_house", "_journal", "_shuffler", "_shuffles", "_zones",
        "active", "options", "players", "remarks", "result", "rules_version", "seat", "turn",
    )  # fmt: skip

    lists_every_move: ClassVar[bool] = True
    """False where ``why_illegal`` allows pointless moves that ``legal_moves`` leaves out."""

    _house: Any  # Only the subclass that applies house rules sets, reads and copies it.

    def __init__(
        self,
        options: OptionsT,
        players: int,
        rules_version: int,
        shuffler: Shuffler,
        journal: Journal | None,
    ) -> None:
        self.options = options
        self.players = players
        self.rules_version = rules_version
        """The version of the rules to play by. Only an old log uses an old one."""
        self.turn = 0
        """How many turns have begun."""
        self.active = 1
        """The seat whose turn it is."""
        self.seat = 1
        """The seat to move. Set it to ask for a decision out of turn."""
        self.result: Result | None = None
        self.remarks: tuple[Remark, ...] = ()
        self._zones: list[Zone[Any]] = []
        self._cards: tuple[Any, ...] = ()
        self._shuffler = shuffler
        self._shuffles = 0
        self._journal = journal
        self.setup()

    # What a game writes

    @abstractmethod
    def setup(self) -> None:
        """Declare the zones, deal, and begin the first turn."""

    @abstractmethod
    def legal_moves(self) -> list[MoveT]:
        """The moves of the seat to move: at least one, and none twice."""

    @abstractmethod
    def apply(self, move: MoveT) -> None:
        """Make a legal move, and all that follows from it up to the next decision."""

    def why_illegal(self, move: MoveT) -> str | None:
        """Why a move is refused, in words that give no hidden card away; None if it is legal."""
        return None if move in self.legal_moves() else f"{move} is not possible now"

    def misfit(self, zone: Zone[Any]) -> int:
        """How far a guess at a hidden zone is from what play has shown; 0 if it could be true."""
        return 0

    @property
    def may_talk(self) -> bool:
        """Whether table talk is allowed."""
        return False

    def facts(self) -> dict[str, Any]:
        """The public state as JSON data: every attribute that is neither a zone nor private."""
        return {
            name: to_json(value)
            for name, value in vars(self).items()
            if not name.startswith("_") and not holds_zones(value)
        }

    def options_for(self, seat: int) -> OptionsT:
        """A seat's own options, which differ from ``options`` only under house rules."""
        return self.options

    # Zones and chance

    def zone(
        self,
        name: str,
        seen: Seen,
        *,
        owner: int | None = None,
        cards: Iterable[C] = (),
        holds: Callable[[C], bool] | None = None,
    ) -> Zone[C]:
        """Declare a zone, in ``setup``. Its ``cards`` enter the game here.

        ``holds`` tells samples which cards can ever be in it.
        """
        zone = Zone(cards)
        zone._declared = Declaration(len(self._zones), name, owner, holds)
        zone._memory = ()
        if seen is Seen.BY_OWNER:
            if owner is None:
                raise ValueError(f"zone {name} is seen by its owner, but has none")
            zone._watchers = 1 << owner
        else:
            zone._watchers = EVERY_SEAT if seen is Seen.BY_ALL else 0
        self._zones.append(zone)
        if zone:
            self._cards += tuple(zone)
        return zone

    def seat_zones(
        self, name: str, seen: Seen, *, holds: Callable[[C], bool] | None = None
    ) -> dict[int, Zone[C]]:
        """Declare one zone for each seat: ``hand1``, ``hand2`` and so on."""
        return {
            seat: self.zone(f"{name}{seat}", seen, owner=seat, holds=holds) for seat in self.seats
        }

    def shuffle(self, zone: Zone[Any]) -> None:
        """Shuffle a zone, and turn each two-ended card either way. This is the only chance."""
        cards = self._shuffler.arrange(zone, self._shuffles)
        self._shuffles += 1
        zone[:] = cards[::-1]
        if cards and is_two_ended(cards[0]):
            zone._memory = ()
        if self._journal is not None:
            self._journal.decks.append([str(card) for card in cards])

    # Turns and the end

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    def seat_after(self, seat: int, steps: int = 1) -> int:
        """The seat so many places further round the table."""
        return (seat + steps - 1) % self.players + 1

    def seats_after(self, seat: int) -> list[int]:
        """Every seat once, from the one after ``seat`` round to ``seat`` itself."""
        return [*range(seat + 1, self.players + 1), *range(1, seat + 1)]

    def begin_turn(self, seat: int | None = None) -> None:
        """Give the turn to a seat; by default, to the one after the active seat."""
        self.seat = self.active = seat or self.active % self.players + 1
        self.turn += 1

    def finish(
        self, ending: str, reason: str, *, winners: Iterable[int], scores: Iterable[int] | None
    ) -> None:
        """End the game, with ``scores`` in seat order or as a dict by seat.

        The ending ``abandoned`` counts as neither a win nor a loss.
        """
        if isinstance(scores, dict):
            scores = [scores[seat] for seat in self.seats]
        listed = None if scores is None else tuple(scores)
        self.result = Result(tuple(winners), listed, ending, reason)

    # Events and talk

    def tell(self, kind: str, /, where: Zone[Any] | None = None, **details: Any) -> None:
        """Report an event that a move caused. The notation has a sentence for each ``kind``.

        If the detail ``cards`` lies in the zone ``where``, only seats that see there learn them.
        """
        if self._journal is None:
            return
        masked = None
        if "cards" in details:
            details["cards"] = [str(card) for card in details["cards"]]
            if where is not None:
                masked = to_json({**details, "cards": [HIDDEN] * len(details["cards"])})
        watchers = 0 if where is None else where._watchers
        self._journal.events.append(Event(kind, to_json(details), masked, watchers))

    def lapse(self, *, subject: object = None, seat: int | None = None) -> None:
        """Drop the remarks on a subject that has changed, or those of a seat."""
        if self.remarks:
            changed = None if subject is None else str(subject)
            kept = [r for r in self.remarks if r.subject != changed and r.seat != seat]
            self.remarks = tuple(kept)

    def __copy__(self) -> Self:
        return self._copy()

    def _copy(self, viewer: int | None = None) -> Self:
        """An independent copy. For a ``viewer``, it has no hidden card and no seed."""
        clone = object.__new__(type(self))
        clone.options = self.options
        clone.players = self.players
        clone.rules_version = self.rules_version
        clone.turn = self.turn
        clone.active = self.active
        clone.seat = self.seat
        clone.result = self.result
        clone.remarks = self.remarks
        clone._cards = self._cards
        clone._shuffles = self._shuffles
        clone._journal = None
        clone._shuffler = self._shuffler if viewer is None else _NO_SEED
        old = self._zones
        clone._zones = new = copy_zones(old, viewer)
        clone.__dict__ = attributes = self.__dict__.copy()
        for name, value in attributes.items():
            if type(value) not in IMMUTABLE:
                attributes[name] = copy_value(value, old, new)
        return clone


RulesT = TypeVar("RulesT", bound=Rules[Any, Any])
