"""What a plugin tells Playmat about a game, and the setup that one is played with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from playmat.kernel.bot import Bot
from playmat.kernel.chance import Shuffler
from playmat.kernel.events import Journal
from playmat.kernel.look import Look
from playmat.kernel.notation import Notation
from playmat.kernel.options import Options
from playmat.kernel.parts import Referee
from playmat.kernel.result import Teams
from playmat.kernel.rules import Rules
from playmat.kernel.scene import Scene
from playmat.kernel.terms import Terms
from playmat.kernel.view import View

MOVE_CAP = 20_000
HIGHEST_MOVE_CAP = 100_000


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game, as returned from the ``playmat_games`` hook."""

    name: str
    title: str
    rules: type[Rules[Any, Any]]
    options: type[Options]
    configs: Path
    """The folder of ``standard.yaml``, which gives the player counts and every option's value."""
    summary: str = ""
    rules_page: Path | None = None
    """The rules in Markdown, for ``playmat rules``."""
    notation: Notation[Any, Any] = field(default_factory=Notation)
    bots: Mapping[str, Callable[..., Bot[Any]]] = field(default_factory=dict)
    display: Callable[[View[Any], Mapping[int, str]], Scene] | None = None
    """Draws a view, given each seat's name. Without one, the zones are drawn as they are."""
    look: Look[Any] = field(default_factory=Look)
    cooperative: bool = False
    """Whether all the seats win or lose together."""
    lower_is_better: bool = False
    """Whether a lower score is better."""
    score_unit: str = "points"
    """What a score counts, as in ``12 cards left``. Reviews use it."""
    terms: Terms | None = None
    """What house rules may use. Without it, they get the game's facts and zones."""
    features: Callable[[View[Any]], Sequence[float]] | None = None
    """Turns a view into numbers for ``playmat.rl``, always as many. By default, zones and facts."""
    rules_version: int = 1
    """Raise it when a rule is corrected, and keep the old behaviour for old logs."""
    evaluate: Callable[[View[Any]], float] | None = None
    """A quick estimate of the viewer's chance to win, from 0 to 1, for ``search`` and reviews.

    Exactly 0 or 1 says that the result is certain.
    """


class HouseRules(Protocol):
    """The checked house rules of one setup."""

    spec: GameSpec
    rules: type[Rules[Any, Any]]
    """The game's class, extended by any rules in Python."""
    sentences: tuple[str, ...]
    goals: tuple[str, ...]
    """The sentences of the ``score`` and ``win`` rules."""
    parameters: Mapping[str, Any]
    counters: Mapping[str, Any]
    """Their values at the start: each a number, or a number for each seat."""
    teams: Teams
    lower_is_better: bool
    splits_teams: bool
    """Whether a ``win`` rule can let one seat of a team win without the others."""
    changes_goal: bool
    """Whether the rules have teams of their own, or decide the scores or the winners."""
    hears_turns: bool
    """Whether the referee must be told as each turn begins."""
    waits_for_rounds: bool
    """False in a log of format 2, where a new round was dealt before any rule had acted."""
    has_effects: bool
    """False if the rules do no more than allow and forbid the game's moves, and set options."""

    @property
    def notation(self) -> Notation[Any, Any]: ...

    def new_referee(self, state: Rules[Any, Any]) -> Referee: ...

    def blank_state(self) -> Rules[Any, Any]:
        """For unpickling, since a rule in Python makes a class that has no name to be found by."""

    def to_json(self) -> dict[str, Any]:
        """All that a log needs to play by these rules again."""

    def acted(self, state: Rules[Any, Any]) -> dict[str, int]:
        """How often each rule has acted in this very state since the deal, by its sentence."""

    def labels(self, view: View[Any]) -> dict[str, set[str]]: ...

    def annotate(self, scene: Scene, view: View[Any], names: Mapping[int, str]) -> Scene:
        """A game's scene with all that the house rules add to it."""

    def saved(self, state: Rules[Any, Any]) -> dict[str, Any]:
        """What the rules remember besides their facts, as JSON data."""

    def restore(
        self, state: Rules[Any, Any], data: Mapping[str, Any], read: Callable[..., Any]
    ) -> None:
        """Put back those facts, and what ``saved`` gave. ``read`` makes JSON like another value."""


class StartPosition(Protocol):
    """A position that games begin in, in place of the deal."""

    has_guesses: bool
    """Whether the cards that it does not name are guesses at real ones."""

    def deal(self, shuffler: Shuffler, journal: Journal | None) -> Rules[Any, Any]: ...

    def named_cards(self) -> dict[str, list[Any]]: ...

    def to_json(self) -> dict[str, Any]: ...


class Setup(NamedTuple):
    """Everything that is fixed before the deal. All but a ``position`` is public."""

    spec: GameSpec
    players: int
    options: Options
    rules_version: int
    move_cap: int = MOVE_CAP
    house_rules: HouseRules | None = None
    variants: tuple[str, ...] = ()
    """The names of the variants that were asked for. They are only for people to read."""
    position: StartPosition | None = None

    @property
    def teams(self) -> Teams:
        if self.house_rules is not None:
            return self.house_rules.teams
        seats = range(1, self.players + 1)
        return (tuple(seats),) if self.spec.cooperative else tuple((seat,) for seat in seats)

    @property
    def cooperative(self) -> bool:
        """Whether every seat wins or loses with all the others, by the rules in force."""
        if self.house_rules is None:
            return self.spec.cooperative
        is_one_team = len(self.teams) == 1 and (self.players > 1 or self.spec.cooperative)
        return is_one_team and not self.house_rules.splits_teams

    @property
    def lower_is_better(self) -> bool:
        return (self.house_rules or self.spec).lower_is_better

    @property
    def notation(self) -> Notation[Any, Any]:
        return (self.house_rules or self.spec).notation

    def values(self) -> dict[str, Any]:
        """The options and the house rules' parameters, as JSON data."""
        parameters = self.house_rules.parameters if self.house_rules else {}
        return {**self.options.model_dump(mode="json"), **parameters}

    def deal(self, shuffler: Shuffler, journal: Journal | None = None) -> Rules[Any, Any]:
        if self.position is not None:
            return self.position.deal(shuffler, journal)
        ruled, version = self.house_rules, self.rules_version
        if ruled is None:
            return self.spec.rules(self.options, self.players, version, shuffler, journal)
        return ruled.rules(
            self.options, self.players, version, shuffler, journal, ruled.new_referee
        )
