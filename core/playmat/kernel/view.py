"""A position as one seat knows it."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from playmat.errors import PlaymatError
from playmat.kernel.cards import HIDDEN, in_order, upright
from playmat.kernel.chance import Shuffler
from playmat.kernel.choices import seats_to_move
from playmat.kernel.copying import copy_state
from playmat.kernel.outline import Outline
from playmat.kernel.remarks import Remark
from playmat.kernel.result import Teams
from playmat.kernel.rules import Rules, RulesT
from playmat.kernel.sampling import can_move, fill, guess_choices
from playmat.kernel.unseen import Pool, pool_of_one_deck
from playmat.kernel.zones import Zone

if TYPE_CHECKING:
    from playmat.kernel.game import Game
    from playmat.kernel.spec import GameSpec, Setup


_MOST_GUESSES = 5_000
_NONE: Mapping[str, Sequence[Any]] = {}


class View(Generic[RulesT]):
    """All that a seat may know. It holds no hidden card, no seed, and no link to its game."""

    __slots__ = ("_new_game", "_pools", "_setup", "guessed", "legal", "moves", "state", "you")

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
        self.guessed: Mapping[str, Sequence[Any]] = _NONE
        """By zone, the cards in sight that are only Playmat's guesses at a real table's."""
        self._setup = setup if setup.position is None else setup._replace(position=None)
        self._new_game = new_game
        self._pools: list[Pool] | None = None

    @property
    def spec(self) -> "GameSpec":
        return self._setup.spec

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The sentences of the house rules that change play."""
        return self._setup.house_rules.sentences if self._setup.house_rules else ()

    @property
    def goals(self) -> tuple[str, ...]:
        """The sentences of the house rules that decide the scores or the winners."""
        return self._setup.house_rules.goals if self._setup.house_rules else ()

    @property
    def labels(self) -> dict[str, set[str]]:
        """Each word that house rules put on cards, with the texts of those cards."""
        return self._setup.house_rules.labels(self) if self._setup.house_rules else {}

    @property
    def teams(self) -> Teams:
        """The seats that win together. A seat that plays for itself is a team of one."""
        return self._setup.teams

    @property
    def lower_is_better(self) -> bool:
        """Whether a lower score is better, by the rules in force."""
        return self._setup.lower_is_better

    @property
    def seat(self) -> int | None:
        """The seat to move, which is ``you`` if it may be. None once the game is over."""
        return self.state.seat if self.state.result is None else None

    @property
    def seats_to_move(self) -> tuple[int, ...]:
        """Every seat that may move now: several while they choose together."""
        return seats_to_move(self.state)

    @property
    def choices(self) -> dict[int, Any]:
        """The secret choices that wait for the rest, by seat. Those of others are ``HIDDEN``."""
        return {} if self.state.kernel.choices is None else self.state.kernel.choices.made.copy()

    @property
    def zones(self) -> dict[str, Zone[Any]]:
        """Every zone by its name, with ``HIDDEN`` for each card that ``you`` do not know."""
        return {zone.name: zone for zone in self.state.kernel.zones}

    @property
    def facts(self) -> dict[str, Any]:
        """All that is public besides the cards, as JSON data."""
        state, referee = self.state, self.state.kernel.referee
        ruled = {} if referee is None else referee.facts()
        return {"turn": state.turn, "active": state.active, **ruled, **state.facts()}

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The table talk that has not been withdrawn."""
        return self.state.remarks

    @property
    def unseen(self) -> list[Any]:
        """The game's cards that ``you`` cannot place, sorted; two-ended ones lower end up."""
        pools = self._unseen()
        if self.state.kernel.referee is not None:
            apart = {zone.deck for zone in self.state.kernel.zones if zone.is_own_deck}
            pools = [pool for pool in pools if apart.isdisjoint(pool.decks)]
        if len(pools) == 1:
            return pools[0].cards.copy()
        return in_order([card for pool in pools for card in pool.cards])

    def unseen_in(self, deck: Hashable) -> list[Any]:
        """The unseen cards that may lie in the zones of one ``deck``, sorted."""
        return [card for pool in self._unseen() if deck in pool.decks for card in pool.cards]

    def outline(self, move: Any) -> Outline:
        """One of the ``legal`` moves, described as data."""
        return self._setup.notation.outline(self.state, move)

    def sample(self, rng: Random) -> "Game":
        """A whole game that agrees with this view, with all that is unknown guessed by ``rng``."""
        for _ in range(_MOST_GUESSES):
            state = copy_state(self.state)
            state.kernel.shuffler = Shuffler(rng.getrandbits(63))
            if self.you is not None:
                fill(state, self._unseen(), self.you, rng)
            # A seat to move must have a legal move, so reject samples in which it has none.
            if state.kernel.choices is not None and state.result is None:
                playable = guess_choices(state, rng)
            else:
                playable = self.seat in (None, self.you) or can_move(state)
            if playable:
                return self._new_game(self._setup, state, self.moves)
        raise PlaymatError("no deal leaves the seat to move a legal move", code="no-sample")

    def new_deal(self, seed: int) -> "Game":
        """A new game by the same rules, for a bot to try things in."""
        return self._new_game(self._setup, self._setup.deal(Shuffler(seed)), 0)

    def to_json(self) -> dict[str, Any]:
        """The zones, facts and remarks, in one shape for every game, and any secret choices."""
        zones = {name: self._zone_json(zone) for name, zone in self.zones.items()}
        remarks = [{"seat": remark.seat, "say": remark.text} for remark in self.remarks]
        data: dict[str, Any] = {"zones": zones, "facts": self.facts, "remarks": remarks}
        if self.state.kernel.choices is not None:
            data["seats_to_move"] = list(self.seats_to_move)
            data["choices"] = {str(seat): str(move) for seat, move in self.choices.items()}
        if (house_rules := self._setup.house_rules) and (saved := house_rules.saved(self.state)):
            data["house_rules"] = saved
        kernel = self.state.kernel
        if sum(len(zone._declared.cards) for zone in kernel.zones) > len(kernel.cards):
            every = Counter(upright(card) for zone in kernel.zones for card in zone._declared.cards)
            every.subtract(map(upright, kernel.cards))
            data["out_of_play"] = list(map(str, every.elements()))
        return data

    def _zone_json(self, zone: Zone[Any]) -> dict[str, Any]:
        cards = [str(card) for card in zone if card is not HIDDEN]
        data: dict[str, Any] = {"owner": zone.owner, "size": len(zone), "cards": cards}
        if zone.is_ordered:
            data["places"] = list(map(str, zone))
        if zone._declared.usual_watchers is not None:
            data["exposed"] = True
        if zone.name in self.guessed:
            data["guessed"] = sorted(map(str, self.guessed[zone.name]))
        if self.you is None and zone._memory:
            known: dict[tuple[int, ...], list[Any]] = {}
            for thing, by in zone._memory:
                if thing is not HIDDEN:
                    seats = tuple(s for s in range(self.state.players + 1) if by >> s & 1)
                    known.setdefault(seats, []).append(thing if zone.is_ordered else str(thing))
            key = "places" if zone.is_ordered else "cards"
            if entries := [{"seats": [*s], key: sorted(known[s])} for s in sorted(known) if s]:
                data["known"] = entries
        return data

    def _unseen(self) -> list[Pool]:
        if self._pools is None:
            self._pools = [pool_of_one_deck(self.state.kernel.cards, self.state.kernel.zones)]
        return self._pools

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        mine, theirs = ((v.you, v.seat, v.moves, v.legal, v.to_json()) for v in (self, other))
        return mine == theirs

    def __repr__(self) -> str:
        return f"<View of {self.spec.name} for seat {self.you} after {self.moves} moves>"
