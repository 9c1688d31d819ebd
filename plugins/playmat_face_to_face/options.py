"""The options that a house rule may change in Face to Face."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from playmat import Options


class FaceToFaceOptions(Options):
    hand_size: int = Field(ge=1, le=100, description="Cards in a full hand")
    highest_card: int = Field(
        ge=2, le=999, description="Each deck runs from 2 to this; descending rows start one above"
    )
    min_play: int = Field(ge=1, le=100, description="The fewest cards to place in a turn")
    backwards_steps: tuple[Annotated[int, Field(ge=1, le=999)], ...] = Field(
        max_length=20, description="How far a card may go against a seat's own row; [] for never"
    )
    draw_count: int = Field(
        ge=1, le=100, description="Cards drawn after a turn that did not help the rival"
    )
    max_help: int = Field(
        ge=0, le=100, description="The most cards to place on the rival's rows in a turn"
    )

    def conflicts(self, players: int) -> Iterator[tuple[tuple[str, ...], str]]:
        if players != 2:
            yield (), f"Face to Face has rows and decks for 2 players, not {players}"
        if self.hand_size > (deck := self.highest_card - 1):
            message = f"a hand takes {self.hand_size} cards, but a deck has {deck}"
            yield ("hand_size", "highest_card"), message + "; lower hand_size or raise highest_card"
        if self.min_play > self.hand_size:
            message = f"a turn cannot place {self.min_play} cards from a hand of {self.hand_size}"
            yield ("min_play", "hand_size"), message + "; lower min_play or raise hand_size"
