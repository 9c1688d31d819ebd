"""A game's notation: parsing moves, and describing moves and events."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import Any, ClassVar, Generic

from playmat.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    UnreadableMoveError,
    listing,
    quoted,
)
from playmat.kernel.chance import card_names
from playmat.kernel.outline import Outline, read_outline
from playmat.kernel.rules import MoveT, RulesT

PROMPT_WORDS = ("help", "hint", "moves", "quit", "rules", "seen", "undo", "why")
"""What a person may type in place of a move, besides ``say``."""


class Notation(Generic[RulesT, MoveT]):
    """Every method has a default, which is enough for a game whose moves are cards or words."""

    moves: ClassVar[Mapping[str, str]] = {}
    """An example of each kind of move, with its meaning, for help."""

    sentences: ClassVar[Mapping[str, str]] = {}
    """A template for each kind of event. ``{seat}`` and ``{owner}`` become the names of seats."""

    talk: ClassVar[Mapping[str, str]] = {}
    """The words of table talk, with their meanings."""

    def parse(self, state: RulesT, text: str) -> MoveT:
        """The move that ``text`` names, legal or not. It comes in lower case and singly spaced.

        By default, other text with the shape of a legal move or of an example is an illegal move.
        """
        legal = state.legal_moves()
        known = {str(move).lower(): move for move in legal}
        cards = card_names(state.kernel.cards) if text not in known else {}
        examples = [*known, *map(str.lower, self.moves)] if text not in known else []
        if any(example in cards for example in examples):
            known = cards  # Cards are moves in this game, though not this card now.
        if text not in known:
            if any(_is_shaped_like(text, example, cards) for example in examples):
                move_text = " ".join(str(cards.get(word, word)) for word in text.split())
                raise IllegalMoveError(f"{move_text} is not possible now")
            raise self.unreadable(text, legal)
        move: MoveT = known[text]
        return move

    def describe(self, state: RulesT, move: MoveT) -> str:
        """What a seat is about to do, to follow its name: ``plays QS``."""
        return f"plays {move}"

    def outline(self, state: RulesT, move: MoveT) -> Outline:
        """A legal move as data. Read only what the seat to move can see.

        The default takes a word for a card if the seat sees such a card, and for a place if a zone
        has that name. Every move ends the turn, unless ``end`` is among the ``moves``.
        """
        return read_outline(state, str(move), has_end_move="end" in self.moves)

    def mask(self, state: RulesT, move: MoveT) -> MoveT:
        """The move as other seats see it, with ``HIDDEN`` for each card that stays face down."""
        return move

    def subjects(self, state: RulesT, word: str) -> Mapping[str, Sequence[str]]:
        """What may follow a word of table talk (or ``clear``), and the subjects that it means."""
        return {}

    def card_named(self, state: RulesT, word: str) -> Any:
        """The card whose text this is, among all that are in this game; or else None."""
        return next((card for card in state.kernel.cards if str(card).lower() == word), None)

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


def _is_shaped_like(text: str, example: str, cards: Container[str]) -> bool:
    """Whether they have the same first word, and cards and numbers in the same places."""

    def shape(word: str) -> str:
        return "a card" if word in cards and not word.isdecimal() else re.sub(r"\d+", "#", word)

    given, wanted = (list(map(shape, words.split())) for words in (text, example))
    if len(given) != len(wanted) or given[:1] != wanted[:1]:
        return False
    pairs = zip(given, wanted, strict=True)
    return all(word == model or model.isalpha() for word, model in pairs)
