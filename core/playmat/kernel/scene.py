"""A picture of the table that is neither terminal nor web page, so that both can draw it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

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
    kind: str = ""
    """Words by which a game's ``Look`` styles it and gives it a picture, such as ``creature``."""


class Note(str):
    """A title, note or status line that a page shows in its own way. A terminal prints its text."""

    page: str
    """The words for a page. With none, a page leaves it out."""
    kind: str
    """As for a ``Face``."""
    place: str
    """For a card's note: a page shows it on the group of this name, while the card is chosen."""
    zone: str
    """The zone that it stands for, such as a draw pile, so that cards can fly from it."""
    tally: Sequence[int]
    """So many of so many, drawn as tokens; or in a title, how far a pile has come."""
    by_seat: Sequence[int]
    """A number for each seat, which is shown beside that seat's name."""
    faces: Sequence[Face]
    """Small cards that follow the words."""
    tip: str
    """For a card's foot: what it means, which a page says while the card is chosen."""

    def __new__(
        cls,
        text: str,
        page: str | None = None,
        *,
        kind: str = "",
        place: str = "",
        zone: str = "",
        tally: Sequence[int] = (),
        by_seat: Sequence[int] = (),
        faces: Sequence[Face] = (),
        tip: str = "",
    ) -> Self:
        note = super().__new__(cls, text)
        note.page, note.kind = text if page is None else page, kind
        note.place, note.zone, note.tally = place, zone, tally
        note.by_seat, note.faces, note.tip = by_seat, faces, tip
        return note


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
    kind: str = ""
    """As for a ``Face``. Every page knows ``hand``, ``pile``, ``rising`` and ``falling``."""

    @property
    def shows_backs(self) -> bool:
        """Whether its backs are drawn and not counted: in a grid, or if one has words on it."""
        backs = (face for face in self.faces if face.text == "?")
        return self.columns > 0 or any(back.notes or back.foot for back in backs)


class Scene(NamedTuple):
    """Short facts about the whole game, then bands of groups from the top of the table down."""

    status: Sequence[str]
    bands: Sequence[Sequence[Group]]
