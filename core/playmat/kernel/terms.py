"""What a game offers to house rules."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple

from playmat.kernel.options import Options
from playmat.kernel.rules import Rules


class Term(NamedTuple):
    """A name that house rules may use. Its value is public: a number, word, card or list."""

    help: str
    read: Callable[..., Any]
    """Takes the state; for a term of a move, the state and the move."""
    by: str = ""
    """For a table, which a rule must index: what its keys are, such as ``SEAT``."""
    zone: bool = False
    """It is a zone, which effects may touch and whose cards are read only if they are seen."""
    words: Sequence[str] = ()
    """Every word that it can be, so that a misspelt one is caught."""
    write: Callable[..., None] | None = None
    """Lets effects change it. Takes the state, a table's key, and the new whole number."""


class MoveKind(NamedTuple):
    """A kind of move that rules may forbid, allow or follow."""

    help: str
    terms: Mapping[str, Term] = {}
    allowable: Callable[[Any], Iterable[Any]] | None = None
    """The moves of this kind that the game could carry out now, even if it would refuse them."""
    may_allow: Callable[[Any, Any], bool] | None = None
    """Whether it could carry out one move, where ``allowable`` cannot list them all."""
    ends_turn: bool = False
    """It always hands the turn on, so a rule that changes the order must act ``before`` it."""


class Effect(NamedTuple):
    """Something of the game's own that a rule may ``do``. Its events set off rules."""

    help: str
    run: Callable[[Any], None]
    """Takes the state."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Terms:
    """All that a game lets house rules read and change."""

    terms: Mapping[str, Term] = field(default_factory=dict)
    moves: Mapping[str, MoveKind] = field(default_factory=dict)
    """Each kind of move, by the name that ``kind_of`` gives."""
    kind_of: Callable[[Any], str] = str
    """Names the kind of a move."""
    events: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The details of each kind of event."""
    card: Mapping[str, str] = field(default_factory=dict)
    """The attributes of a card, with their help."""
    changing_options: Sequence[str] = ()
    """The options that ``set`` may change in play."""
    seat_options: Sequence[str] = ()
    """The options that one seat may have for itself."""
    rules: type[Rules[Any, Any]] | None = None
    """A subclass of the game's rules, to be played whenever there are house rules."""
    settle: Callable[[Any], None] | None = None
    """Runs after each move's rules, to look again at who is out and whether the game is over."""
    give_up: Callable[[Any], None] | None = None
    """Ends the game for a seat with no move. Without it, ``forbid`` gives way to leave one."""
    stuck_moves: Callable[[Any], Sequence[Any]] | None = None
    """What a seat with no other move may still do, whatever is forbidden."""
    scores: Callable[[Any], Iterable[int]] | None = None
    """The scores as they stand, for a game that a rule ends."""
    effects: Mapping[str, Effect] = field(default_factory=dict)
    end_turn: Callable[[Any], bool] | None = None
    """Ends the turn as the game would, or returns False if it cannot yet. By default, the next
    turn just begins."""
    is_out: Callable[[Any, int], bool] | None = None
    """Whether a seat takes no more turns in this round."""
    spare_moves: Callable[[Any], Iterable[Any]] | None = None
    """Legal moves that are not listed. They are, if the rules forbid all those that were."""
    named_card: Callable[[str], Any] | None = None
    """Makes the card for a word in a variant's ``deck``. Without it, the game takes none."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Pickle by the name that a module has for it, since it is full of lambdas."""
        for module_name, module in list(sys.modules.items()):
            for name, value in list(getattr(module, "__dict__", {}).items()):
                if value is self:
                    return _imported, (module_name, name)
        return super().__reduce_ex__(protocol)


def _imported(module: str, name: str) -> Any:
    return getattr(import_module(module), name)


class PythonRule(NamedTuple):
    """A house rule written in Python, which a variant file turns on with ``use``."""

    sentence: str
    """For people. It may name the rule's options in braces."""
    extend: Callable[[Any, Any], type[Any]]
    """Takes the game's ``Rules`` class and the rule's options, and returns a subclass."""
    options: type[Options] = Options
