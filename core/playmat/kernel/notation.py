"""A game's notation: parsing moves, and describing moves and events."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from playmat.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    UnreadableMoveError,
    listing,
    quoted,
)
from playmat.kernel.chance import card_names
from playmat.kernel.rules import MoveT, RulesT


class Notation(Generic[RulesT, MoveT]):
    """Every method has a default, which is enough for a game whose moves are cards or words."""

    moves: ClassVar[Mapping[str, str]] = {}
    """An example of each kind of move, with its meaning, for help."""

    sentences: ClassVar[Mapping[str, str]] = {}
    """A template for each kind of event. ``{seat}`` and ``{owner}`` become the names of seats."""

    talk: ClassVar[Mapping[str, str]] = {}
    """The words of table talk, with their meanings."""

    def parse(self, state: RulesT, text: str) -> MoveT:
        """The move that ``text`` names, legal or not. It comes in lower case and singly spaced."""
        legal = state.legal_moves()
        known = {str(move).lower(): move for move in legal}
        cards = card_names(state._cards) if text not in known else {}
        if any(str(move).lower() in cards for move in (*legal, *self.moves)):
            known = cards  # Cards are moves in this game, though not this card now.
        if text not in known:
            raise self.unreadable(text, legal)
        move: MoveT = known[text]
        return move

    def describe(self, state: RulesT, move: MoveT) -> str:
        """What a seat is about to do, to follow its name: ``plays QS``."""
        return f"plays {move}"

    def mask(self, state: RulesT, move: MoveT) -> MoveT:
        """The move as other seats see it, with ``HIDDEN`` for each card that stays face down."""
        return move

    def subjects(self, state: RulesT, word: str) -> Mapping[str, Sequence[str]]:
        """What may follow a word of table talk (or ``clear``), and the subjects that it means."""
        return {}

    def unreadable(self, text: str, examples: Sequence[object] = ()) -> UnreadableMoveError:
        """The error for text that is no move."""
        forms = listing(list(self.moves) or examples)
        return UnreadableMoveError(f"cannot read {quoted(text)} as a move; moves look like {forms}")

    def only(self, text: str, fits: Sequence[MoveT], otherwise: str) -> MoveT:
        """The one move that a short form fits. With none, it is illegal for the reason given."""
        if len(fits) == 1:
            return fits[0]
        if not fits:
            raise IllegalMoveError(otherwise)
        raise AmbiguousMoveError(f"{quoted(text)} could mean {listing(fits)}", fits)
