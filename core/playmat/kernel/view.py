"""A position as one seat knows it."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from playmat.errors import PlaymatError
from playmat.kernel.cards import HIDDEN, is_two_ended, upright
from playmat.kernel.chance import Shuffler
from playmat.kernel.remarks import Remark
from playmat.kernel.rules import Rules, RulesT
from playmat.kernel.sampling import fill
from playmat.kernel.zones import Zone

if TYPE_CHECKING:
    from playmat.kernel.game import Game
    from playmat.kernel.spec import GameSpec, Setup


_MOST_GUESSES = 5_000


class View(Generic[RulesT]):
    """All that a seat may know. It holds no hidden card, no seed, and no link to its game."""

    __slots__ = ("_new_game", "_setup", "_unseen", "legal", "moves", "state", "you")

    def __init__(
        self,
        setup: "Setup",
        state: RulesT,
        you: int | None,
        moves: int,
        legal: list[Any],
        new_game: Callable[["Setup", Rules[Any, Any], int], "Game"],
    ) -> None:
        self.state = state
        """A copy of the game's ``Rules`` object, with ``HIDDEN`` for each unknown card."""
        self.you = you
        """The viewing seat, or None where all cards are open."""
        self.moves = moves
        """How many moves have been made."""
        self.legal = legal
        """The legal moves, if ``you`` are to move; otherwise empty."""
        self._setup = setup
        self._new_game = new_game
        self._unseen: list[Any] | None = None

    @property
    def spec(self) -> "GameSpec":
        return self._setup.spec

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The sentences of the house rules that change play."""
        return self._setup.house_rules.sentences if self._setup.house_rules else ()

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self.state.seat if self.state.result is None else None

    @property
    def zones(self) -> dict[str, Zone[Any]]:
        return {zone.name: zone for zone in self.state._zones}

    @property
    def facts(self) -> dict[str, Any]:
        return {"turn": self.state.turn, "active": self.state.active, **self.state.facts()}

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return self.state.remarks

    @property
    def unseen(self) -> list[Any]:
        """The cards that ``you`` cannot place, sorted; a two-ended one with its lower end up."""
        if self._unseen is None:
            cards = self.state._cards
            known = [card for zone in self.state._zones for card in zone if card is not HIDDEN]
            if cards and is_two_ended(cards[0]):
                cards, known = tuple(map(upright, cards)), list(map(upright, known))
            remaining = Counter(cards)
            remaining.subtract(known)
            self._unseen = sorted(remaining.elements())
        return self._unseen.copy()

    def sample(self, rng: Random) -> "Game":
        """A whole game that agrees with this view, with the unknown cards guessed by ``rng``."""
        for _ in range(_MOST_GUESSES):
            state = self.state._copy()
            state._shuffler = Shuffler(rng.getrandbits(63))
            if self.you is not None:
                fill(state, self.unseen, self.you, rng)
            # The seat to move must have a legal move, so reject samples in which it has none.
            if self.seat in (None, self.you) or state.legal_moves():
                return self._new_game(self._setup, state, self.moves)
        raise PlaymatError("no deal leaves the seat to move a legal move", code="no-sample")

    def to_json(self) -> dict[str, Any]:
        """The zones, facts and remarks, in one shape for every game."""
        zones = {
            name: {
                "owner": zone.owner,
                "size": len(zone),
                "cards": [str(card) for card in zone if card is not HIDDEN],
            }
            for name, zone in self.zones.items()
        }
        remarks = [{"seat": remark.seat, "say": remark.text} for remark in self.remarks]
        return {"zones": zones, "facts": self.facts, "remarks": remarks}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        mine, theirs = ((v.you, v.seat, v.moves, v.legal, v.to_json()) for v in (self, other))
        return mine == theirs

    def __repr__(self) -> str:
        return f"<View of {self.spec.name} for seat {self.you} after {self.moves} moves>"
