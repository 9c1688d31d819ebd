"""A picture of the table that is neither terminal nor web page, so that both can draw it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "bad", "warm", "cool", "faint"]
"""A hint at colour. It never carries meaning alone: say the same in text."""


class Face(NamedTuple):
    """One card. ``text`` is ``?`` for its back; ``foot`` is its other end, or its kind."""

    text: str
    foot: str = ""
    tone: Tone = "plain"
    notes: Sequence[str] = ()
    """A few short words under the card."""


class Group(NamedTuple):
    """Cards that belong together, such as a hand or a row.

    A terminal joins neighbours that have the same text, and counts backs instead of drawing them.
    """

    title: str
    faces: Sequence[Face] = ()
    notes: Sequence[str] = ()
    tone: Tone = "plain"


class Scene(NamedTuple):
    """Short facts about the whole game, then bands of groups from the top of the table down."""

    status: Sequence[str]
    bands: Sequence[Sequence[Group]]
