"""The class that a game's rules extend."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from types import MemberDescriptorType
from typing import Any, ClassVar, Generic, Self, TypeVar

from playmat.kernel import loop, turns
from playmat.kernel.cards import HIDDEN, is_two_ended
from playmat.kernel.chance import Shuffler
from playmat.kernel.copying import copy_state
from playmat.kernel.events import Event, Journal
from playmat.kernel.memory import EVERY_SEAT, ONLOOKER, bits
from playmat.kernel.options import Options
from playmat.kernel.ordered import OrderedZone
from playmat.kernel.parts import USUAL_ORDER, Choices, KernelParts, Referee, TurnOrder
from playmat.kernel.remarks import Remark
from playmat.kernel.result import Result
from playmat.kernel.values import holds_zones, to_json
from playmat.kernel.zones import Declaration, Seen, Zone

OptionsT = TypeVar("OptionsT", bound=Options)
MoveT = TypeVar("MoveT")
C = TypeVar("C")

_BY_ALL, _BY_OWNER, _BY_NOBODY = Seen.BY_ALL, Seen.BY_OWNER, Seen.BY_NOBODY  # Quicker to read.


class Rules(ABC, Generic[OptionsT, MoveT]):
    """One game in progress.

    Every secret lives in a zone, and every other attribute is public. From that the kernel
    derives copies, views and samples. A move is any small hashable value whose ``str()`` is its
    notation.
    """

    # Slots keep these apart from the game's own attributes.
    __slots__ = (
        "__dict__", "active", "kernel", "options", "players", "remarks", "result", "rules_version",
        "seat", "turn",
    )  # fmt: skip

    lists_every_move: ClassVar[bool] = True
    """False where ``why_illegal`` allows pointless moves that ``legal_moves`` leaves out."""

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
        new_referee: Callable[[Self], Referee] | None = None,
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
        self.kernel = KernelParts(shuffler, journal)
        if new_referee is None:
            self.setup()
        else:
            self.kernel.referee = new_referee(self)
            loop.deal(self, self.kernel.referee)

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

    def load_position(self, given: dict[str, Any]) -> None:
        """Finish setting up a position, whose zones and ``given`` facts are already in place.

        Set private attributes and the facts that follow from the zones, and see whether the game
        is over. Raise ``ValueError`` with the cause if the position is impossible.
        """
        return

    def options_for(self, seat: int) -> OptionsT:
        """A seat's own options, which differ from ``options`` only under house rules."""
        referee = self.kernel.referee
        return self.options if referee is None else referee.options_for(seat)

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
        kernel = self.kernel
        if kernel.referee is not None:
            cards, is_pile = kernel.referee.zone_as_ruled(name, cards)
            ordered = ordered or is_pile
        zone = OrderedZone(cards) if ordered else Zone(cards)
        zone._declared = Declaration(len(kernel.zones), name, owner, holds, deck)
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
        kernel.zones.append(zone)
        if zone:
            zone._declared.cards = cards = tuple(zone)
            kernel.cards += cards
        if deck is not None:
            kernel.has_several_decks = True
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
        return {
            seat: self.zone(
                f"{name}{seat}", seen, owner=seat, holds=holds, deck=deck, ordered=ordered
            )
            for seat in self.seats
        }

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
        zone: Zone[Any] = self.zone(name, seen, owner=owner, deck=("dice", faces))
        zone._declared.faces, zone._declared.dice = faces, count
        zone += faces[:1] * count
        zone.show_all([ONLOOKER, *self.seats])
        return zone

    def shuffle(self, zone: Zone[Any]) -> None:
        """Shuffle a zone, and turn each two-ended card either way."""
        kernel, is_own = self.kernel, zone.is_own_deck
        number = -1 - kernel.own_shuffles if is_own else kernel.shuffles
        cards = kernel.shuffler.arrange(zone, number)
        kernel.own_shuffles += is_own
        kernel.shuffles += not is_own
        zone[:] = cards[::-1]
        if zone._memory and (zone.is_ordered or is_two_ended(cards[0])):
            zone._memory = ()
        if (journal := kernel.journal) is not None:
            (journal.own_decks if is_own else journal.decks).append([str(card) for card in cards])

    def roll(self, dice: Zone[Any]) -> None:
        """Roll every die in a zone. Shuffles and rolls are the only chance."""
        if not dice._declared.faces:
            raise ValueError(f"zone {dice.name} has no dice; declare it with dice_zone")
        if dice:
            kernel = self.kernel
            dice[:] = kernel.shuffler.roll(dice._declared.faces, len(dice), kernel.shuffles)
            dice._memory = ()
            kernel.shuffles += 1
            if kernel.journal is not None:
                kernel.journal.decks.append([str(face) for face in dice])

    # Turns and the end

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    def seat_after(self, seat: int, steps: int = 1) -> int:
        """The seat so many places further round the table, in the direction of play."""
        return (seat + steps * self.kernel.order.direction - 1) % self.players + 1

    def seats_after(self, seat: int) -> list[int]:
        """Every seat once, from the one after ``seat`` round to ``seat`` itself."""
        if self.kernel.order.direction < 0:
            return [self.seat_after(seat, steps) for steps in self.seats]
        return [*range(seat + 1, self.players + 1), *range(1, seat + 1)]

    def begin_turn(self, seat: int | None = None) -> None:
        """Give the turn to a seat; by default, to the one after the active seat.

        A house rule may give it to another, so read ``seat`` afterwards.
        """
        self.turn += 1
        if (referee := self.kernel.referee) is None:
            self.seat = self.active = seat or self.active % self.players + 1
            return
        if not seat or self.kernel.order is not USUAL_ORDER:
            seat = turns.seat_for_turn(self, seat)
        self.seat = self.active = seat
        if referee.book.hears_turns:
            referee.hear(loop.TURN, None, {"seat": seat})

    def end_round(self, go_on: Callable[[], None]) -> None:
        """Declare a round over. ``go_on`` is the game's method that deals the next, or ends it.

        House rules get to see the cards as the round has left them before it is called. It is not
        called if the game has a result.
        """
        referee = self.kernel.referee
        if referee is not None and referee.book.waits_for_rounds:
            self.kernel.after_round = go_on.__name__
            referee.hear(loop.ROUND_END, None, {})
        elif self.result is None:
            go_on()

    def choose_together(self, seats: Iterable[int] | None = None) -> None:
        """Ask some seats, or all, for one move each, in secret and in any order. Call it last.

        Nothing changes until all have chosen. Then ``apply`` gets their moves in seat order.
        """
        asked = _seat_bits(self, self.seats if seats is None else seats, "choose_together asks")
        if not (waiting := tuple([seat for seat in self.seats if asked >> seat & 1])):
            raise ValueError("choose_together needs at least one seat")
        self.kernel.choices, self.seat = Choices(waiting, {}), waiting[0]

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
        kernel = self.kernel
        if kernel.referee is not None:
            kernel.referee.hear(kind, where, details)
        if kernel.journal is None:
            return
        masked = None
        if "cards" in details:
            details["cards"] = [str(card) for card in details["cards"]]
            if where is not None:
                masked = to_json({**details, "cards": [HIDDEN] * len(details["cards"])})
        watchers = 0 if where is None else where._watchers
        kernel.journal.events.append(Event(kind, to_json(details), masked, watchers))

    def signal(self, kind: str, /, **details: Any) -> None:
        """An event that house rules may follow, and that the story has no need of."""
        if self.kernel.referee is not None:
            self.kernel.referee.hear(kind, None, details)

    def lapse(self, *, subject: object = None, seat: int | None = None) -> None:
        """Drop the remarks on a subject that has changed, or those of a seat."""
        if self.remarks:
            changed = None if subject is None else str(subject)
            kept = [r for r in self.remarks if r.subject != changed and r.seat != seat]
            self.remarks = tuple(kept)

    # Under house rules

    def has_house_rules(self) -> bool:
        """Where it has, the game's ``Terms`` say how it finds that a seat is stuck."""
        return self.kernel.referee is not None

    def allowed_moves(self) -> list[Any]:
        """The legal moves by all the rules in force. ``legal_moves`` gives the game's own."""
        return (self.kernel.referee or self).legal_moves()

    def why_refused(self, move: Any) -> str | None:
        """As ``why_illegal``, by all the rules in force."""
        return (self.kernel.referee or self).why_illegal(move)

    def make_move(self, move: Any) -> None:
        """As ``apply``, by all the rules in force. It is for a bot's copy of a state."""
        loop.make_move(self, move)

    def awaits_reply(self) -> bool:
        """Whether the seat to move must answer a house rule, and cannot make the game's moves."""
        return self.kernel.referee is not None and self.kernel.referee.is_asking()

    def added_zones(self) -> list[Zone[Any]]:
        """The zones that a variant has added for the game's own cards, which are still in play."""
        zones = self.kernel.zones
        if not zones or not zones[-1]._declared.title:  # They come last.
            return []
        return [zone for zone in zones if zone.title and not zone.is_own_deck]

    def playable_cards(self, seat: int, *, shared: bool = True) -> list[Any]:
        """The cards that a seat may use besides those in its hand."""
        cards: list[Any] = []
        for zone in self.added_zones() if self.kernel.referee else ():
            if zone.is_playable and (zone.owner == seat or (shared and zone.owner is None)):
                cards += zone
        return cards

    def turn_order(self) -> TurnOrder:
        """Its ``direction`` is 1 or -1. It also has ``skips``, and any ``next_seat`` promised."""
        return self.kernel.order

    def loses_turn(self, seat: int) -> bool:
        """Whether a seat is skipped, which uses that skip up. ``begin_turn`` asks this itself."""
        skips = list(self.kernel.order.skips)
        if seat not in skips:
            return False
        skips.remove(seat)
        self.kernel.order = self.kernel.order._replace(skips=tuple(skips))
        return True

    def __copy__(self) -> Self:
        return copy_state(self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self.kernel.referee is None:
            return super().__reduce_ex__(protocol)
        return self.kernel.referee.book.blank_state, (), self.__getstate__()


def _seat_bits(state: Rules[Any, Any], seats: Iterable[int], what: str) -> int:
    listed = list(seats)
    for seat in listed:
        if seat not in state.seats:
            raise ValueError(f"{what} seat {seat!r}, but seats run from 1 to {state.players}")
    return bits(map(int, listed))


RulesT = TypeVar("RulesT", bound=Rules[Any, Any])
