"""The class that a game's rules extend."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from types import MemberDescriptorType
from typing import Any, ClassVar, Generic, Self, TypeVar

from playmat.kernel.cards import HIDDEN, is_two_ended
from playmat.kernel.chance import Shuffler
from playmat.kernel.choices import Choices
from playmat.kernel.copying import copy_attributes, copy_zones
from playmat.kernel.events import Event, Journal
from playmat.kernel.memory import EVERY_SEAT, ONLOOKER, bits
from playmat.kernel.options import Options
from playmat.kernel.ordered import OrderedZone
from playmat.kernel.remarks import Remark
from playmat.kernel.result import Result
from playmat.kernel.values import holds_zones, to_json
from playmat.kernel.zones import Declaration, Seen, Zone

OptionsT = TypeVar("OptionsT", bound=Options)
MoveT = TypeVar("MoveT")
C = TypeVar("C")

_NO_SEED = Shuffler(0)
_BY_ALL, _BY_OWNER, _BY_NOBODY = Seen.BY_ALL, Seen.BY_OWNER, Seen.BY_NOBODY  # Quicker to read.


class Rules(ABC, Generic[OptionsT, MoveT]):
    """One game in progress.

    Every secret lives in a zone, and every other attribute is public. From that the kernel
    derives copies, views and samples. A move is any small hashable value whose ``str()`` is its
    notation.
    """

    # Slots keep the kernel's own state apart from the game's. The kernel calls no method that came
    # after release 1, since a game may have an attribute of that name.
    __slots__ = (
        "__dict__", "_cards", "_held_choices", "_house", "_journal", "_several_decks", "_shuffler",
        "_shuffles", "_zones",
        "active", "options", "players", "remarks", "result", "rules_version", "seat", "turn",
    )  # fmt: skip

    lists_every_move: ClassVar[bool] = True
    """False where ``why_illegal`` allows pointless moves that ``legal_moves`` leaves out."""

    _house: Any  # Only the subclass that applies house rules sets, reads and copies it.

    _game_slots: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        members = [item for base in cls.__mro__ if base is not Rules for item in vars(base).items()]
        slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
        cls._game_slots = tuple(name for name in slots if name not in Rules.__slots__)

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
        self._several_decks = False
        self._held_choices: Choices | None = None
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
        """How far a guess at a hidden zone is from what play has shown; 0 if it could be true.

        It may compare the zone with any other.
        """
        return 0

    @property
    def may_talk(self) -> bool:
        """Whether table talk is allowed."""
        return False

    def facts(self) -> dict[str, Any]:
        """The public state as JSON data: every attribute that is neither a zone nor private."""
        slots = [(name, getattr(self, name)) for name in self._game_slots if hasattr(self, name)]
        return {
            name: to_json(value)
            for name, value in (*vars(self).items(), *slots)
            if not name.startswith("_") and not holds_zones(value)
        }

    def options_for(self, seat: int) -> OptionsT:
        """A seat's own options, which differ from ``options`` only under house rules."""
        return self.options

    # Zones and chance

    def zone(
        self,
        name: str,
        seen: Seen | Iterable[int],
        *,
        owner: int | None = None,
        cards: Iterable[C] = (),
        holds: Callable[[C], bool] | None = None,
        deck: Hashable = None,
        ordered: bool = False,
    ) -> Zone[C]:
        """Declare a zone, in ``setup``. Its ``cards`` enter the game here.

        ``seen`` may list seats. ``holds`` tells samples which cards can ever be in it, and they
        keep unseen cards among the zones of one ``deck``, which is any label. In an ``ordered``
        zone, seats remember where each card lies.
        """
        zone = OrderedZone(cards) if ordered else Zone(cards)
        zone._declared = Declaration(len(self._zones), name, owner, holds, deck)
        zone._memory = ()
        if seen is _BY_ALL:
            zone._watchers = EVERY_SEAT
        elif seen is _BY_OWNER and owner is not None:
            zone._watchers = 1 << owner
        elif seen is _BY_NOBODY:
            zone._watchers = 0
        elif not isinstance(seen, Seen):
            zone._watchers = _seat_bits(self, seen, f"zone {name} is seen by")
        elif owner is None:
            raise ValueError(f"zone {name} needs an owner to be Seen.{seen.name}")
        else:
            zone._watchers = bits(self.seats) & ~(1 << owner)
        self._zones.append(zone)
        if zone:
            self._cards += tuple(zone)
        if deck is not None:
            self._several_decks = True
        return zone

    def seat_zones(
        self,
        name: str,
        seen: Seen,
        *,
        holds: Callable[[C], bool] | None = None,
        deck: Hashable = None,
        ordered: bool = False,
    ) -> dict[int, Zone[C]]:
        """Declare one zone for each seat: ``hand1``, ``hand2`` and so on."""
        zone = self.zone
        if ordered or deck is not None:  # A game's own ``zone`` may not take these.
            zone = partial(zone, deck=deck, ordered=ordered)
        return {seat: zone(f"{name}{seat}", seen, owner=seat, holds=holds) for seat in self.seats}

    def dice_zone(
        self,
        name: str,
        seen: Seen | Iterable[int],
        *,
        owner: int | None = None,
        count: int = 1,
        faces: Iterable[Any] = range(1, 7),
    ) -> Zone[Any]:
        """Declare a zone of dice, each of which is the face that it shows: until rolled, its first.

        Dice move as cards do, between zones that have the same ``faces``.
        """
        if not (faces := tuple(faces)):
            raise ValueError(f"the dice of zone {name} have no faces")
        zone: Zone[Any] = Rules.zone(self, name, seen, owner=owner, deck=("dice", faces))
        zone._declared.faces, zone._declared.dice = faces, count
        zone += faces[:1] * count
        zone.show_all([ONLOOKER, *self.seats])
        return zone

    def shuffle(self, zone: Zone[Any]) -> None:
        """Shuffle a zone, and turn each two-ended card either way."""
        cards = self._shuffler.arrange(zone, self._shuffles)
        self._shuffles += 1
        zone[:] = cards[::-1]
        if type(zone) is OrderedZone or (cards and is_two_ended(cards[0])):
            zone._memory = ()
        if self._journal is not None:
            self._journal.decks.append([str(card) for card in cards])

    def roll(self, dice: Zone[Any]) -> None:
        """Roll every die in a zone. Shuffles and rolls are the only chance."""
        if not dice._declared.faces:
            raise ValueError(f"zone {dice.name} has no dice; declare it with dice_zone")
        if dice:
            dice[:] = self._shuffler.roll(dice._declared.faces, len(dice), self._shuffles)
            dice._memory = ()
            self._shuffles += 1
            if self._journal is not None:
                self._journal.decks.append([str(face) for face in dice])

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

    def choose_together(self, seats: Iterable[int] | None = None) -> None:
        """Ask some seats, or all, for one move each, in secret and in any order. Call it last.

        Nothing changes until all have chosen. Then ``apply`` gets their moves in seat order.
        """
        asked = _seat_bits(self, self.seats if seats is None else seats, "choose_together asks")
        if not (waiting := tuple([seat for seat in self.seats if asked >> seat & 1])):
            raise ValueError("choose_together needs at least one seat")
        self._held_choices, self.seat = Choices(waiting, {}), waiting[0]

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
        clone._several_decks = self._several_decks
        choices = self._held_choices
        clone._held_choices = (
            choices if choices is None or viewer is None else choices.seen_by(viewer)
        )
        clone._zones = copy_zones(self._zones, viewer)
        copy_attributes(self, clone)
        return clone


def _seat_bits(state: Rules[Any, Any], seats: Iterable[int], what: str) -> int:
    listed = list(seats)
    for seat in listed:
        if seat not in state.seats:
            raise ValueError(f"{what} seat {seat!r}, but seats run from 1 to {state.players}")
    return bits(map(int, listed))


RulesT = TypeVar("RulesT", bound=Rules[Any, Any])
