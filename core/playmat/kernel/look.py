"""What a game adds to its page: a style, a goal, tips, and the players' words for its codes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic

from playmat.kernel.outline import Part
from playmat.kernel.rules import RulesT
from playmat.kernel.scene import Face
from playmat.kernel.view import View


class Look(Generic[RulesT]):
    """How a game looks and speaks in a browser. The defaults give a good plain table."""

    folder: ClassVar[Path | None] = None
    """Holds ``look.css`` and ``look.svg``, whose inner ``<svg data-kind>`` are drawn by kind."""

    unsaid: ClassVar[Collection[str]] = ()
    """The kinds of event that the news leaves out, unless the viewer is their ``owner``."""

    takes_more: ClassVar[Collection[str]] = ()
    """The kinds of move that may use more cards than any listed move does."""

    def goal(self, view: View[RulesT]) -> str:
        """How to win, in one short line."""
        return view.spec.summary

    def tips(self, view: View[RulesT]) -> Iterable[str]:
        """What a newcomer who is to move needs to know now, in sentences. Each is shown once."""
        return ()

    def face(self, card: Any) -> Face:
        """A card that is drawn outside the game's display, as in a variant's zone or in flight."""
        return Face(str(card))

    def words(self, text: str, names: Mapping[int, str]) -> str:
        """A sentence about the game, with the players' words in place of the notation's codes."""
        return text

    def move_for(self, view: View[RulesT], parts: Sequence[Part]) -> str:
        """The move that someone means by tapping these things, so that the rules can say why not.

        The default is their words, after the first word of a legal move that uses a card.
        """
        words = [part.text for part in parts]
        for move in view.legal:
            outline, verb = view.outline(move), str(move).split()[0]
            if outline.kind == verb.lower() and any(p.kind == "card" for p in outline.parts):
                return " ".join([verb, *words])
        return " ".join(words)
