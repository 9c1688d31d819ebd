"""A picture of the table that is neither terminal nor web page, so that both can draw it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "bad", "warm", "cool", "faint"]
"""A hint at colour. It never carries meaning alone: say the same in text."""


class Face(NamedTuple):
    """One card, as it is drawn."""

    text: str
    """``?`` for its back, and empty for a gap in a grid."""
    foot: str = ""
    """Its other end, or its kind."""
    tone: Tone = "plain"
    notes: Sequence[str] = ()
    """A few short words under the card."""
    card: str = ""
    """The card's own text, such as ``i12``, where ``text`` shows only a part of it."""


class Group(NamedTuple):
    """Cards that belong together, such as a hand or a row.

    A terminal joins neighbours that have the same text, and counts backs instead of drawing them.
    """

    title: str
    faces: Sequence[Face] = ()
    notes: Sequence[str] = ()
    tone: Tone = "plain"
    name: str = ""
    """The word that moves use for this place, such as ``up1``, so that a tap can choose it."""
    columns: int = 0
    """Above 0, it is a grid: the faces lie in rows of so many, each in a cell of its own."""
    zone: str = ""
    """The name of the zone whose cards it shows."""

    @property
    def shows_backs(self) -> bool:
        """Whether its backs are drawn and not counted: in a grid, or if one has words on it."""
        backs = (face for face in self.faces if face.text == "?")
        return self.columns > 0 or any(back.notes or back.foot for back in backs)


class Scene(NamedTuple):
    """Short facts about the whole game, then bands of groups from the top of the table down."""

    status: Sequence[str]
    bands: Sequence[Sequence[Group]]
