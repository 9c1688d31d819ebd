"""A picture of the table that is neither terminal nor web page, so that both can draw it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

Tone = Literal["plain", "good", "bad", "warm", "cool", "faint"]
"""A hint at colour. It never carries meaning alone: say the same in text."""


class _Extras:
    """Keeps a named tuple's keyword-only attributes. More fields would break its unpacking."""

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), **vars(self), **changes})  # type: ignore[attr-defined]


class _Face(NamedTuple):
    text: str
    foot: str = ""
    tone: Tone = "plain"
    notes: Sequence[str] = ()
    """A few short words under the card."""


class Face(_Extras, _Face):
    """One card. ``text`` is ``?`` for its back, and empty for a gap in a grid.

    ``foot`` is its other end, or its kind.
    """

    card: str = ""
    """The card's own text, such as ``i12``, where ``text`` shows only a part of it."""

    def __new__(
        cls,
        text: str,
        foot: str = "",
        tone: Tone = "plain",
        notes: Sequence[str] = (),
        *,
        card: str = "",
    ) -> Self:
        face = super().__new__(cls, text, foot, tone, notes)
        face.card = card
        return face


class _Group(NamedTuple):
    title: str
    faces: Sequence[Face] = ()
    notes: Sequence[str] = ()
    tone: Tone = "plain"


class Group(_Extras, _Group):
    """Cards that belong together, such as a hand or a row.

    A terminal joins neighbours that have the same text, and counts backs instead of drawing them.
    """

    name: str = ""
    """The word that moves use for this place, such as ``up1``, so that a tap can choose it."""
    columns: int = 0
    """Above 0, it is a grid: the faces lie in rows of so many, each in a cell of its own."""

    def __new__(
        cls,
        title: str,
        faces: Sequence[Face] = (),
        notes: Sequence[str] = (),
        tone: Tone = "plain",
        *,
        name: str = "",
        columns: int = 0,
    ) -> Self:
        group = super().__new__(cls, title, faces, notes, tone)
        group.name, group.columns = name, columns
        return group

    @property
    def shows_backs(self) -> bool:
        """Whether its backs are drawn and not counted: in a grid, or if one has words on it."""
        backs = (face for face in self.faces if face.text == "?")
        return self.columns > 0 or any(back.notes or back.foot for back in backs)


class Scene(NamedTuple):
    """Short facts about the whole game, then bands of groups from the top of the table down."""

    status: Sequence[str]
    bands: Sequence[Sequence[Group]]
