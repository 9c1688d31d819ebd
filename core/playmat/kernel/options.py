"""The base of every game's options."""

from collections.abc import Iterator
from typing import Final

from pydantic import BaseModel, ConfigDict

ADDITIVE: Final = "playmat.additive"
"""Marks a list option, in ``Annotated``, whose matching table rows are all joined."""

ADDED_LATER: Final = "playmat.added-later"
"""Marks an option that a game gained after its release. A script from before need not set it."""


class Options(BaseModel):
    """The numbers a house rule may change, as resolved for one player count.

    Fields have limits and a description but no defaults: those live in ``standard.yaml``.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def conflicts(self, players: int) -> Iterator[tuple[tuple[str, ...], str]]:
        """Yield the option names and a message for each way in which these cannot give a game."""
        yield from ()
