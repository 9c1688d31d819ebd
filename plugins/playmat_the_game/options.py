"""The options that a house rule may change in The Game."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from playmat import ADDED_LATER, Options

Number = Annotated[int, Field(ge=1, le=999)]


class TheGameOptions(Options):
    hand_size: int = Field(ge=1, le=100, description="Cards in a full hand")
    highest_card: int = Field(
        ge=2, le=999, description="Cards run from 2 to this; descending rows start one above it"
    )
    ascending_rows: int = Field(ge=0, le=9, description="Rows that count up from 1")
    descending_rows: int = Field(ge=0, le=9, description="Rows that count down")
    min_play: int = Field(ge=1, le=100, description="The fewest cards to place in a turn")
    min_play_endgame: int = Field(
        ge=1, le=100, description="The fewest cards in a turn that begins with no draw pile"
    )
    draw_limit: Annotated[int, ADDED_LATER] = Field(
        100, ge=1, le=100, description="The most cards drawn at the end of a turn"
    )
    backwards_steps: tuple[Number, ...] = Field(
        max_length=20, description="How far a card may go against its row; [] for never"
    )
    when_stuck: Literal["end", "skip"] = Field(
        description="Whether a stuck seat ends the game, or places what it can and is skipped"
    )
    start: Literal["first", "volunteer"] = Field(
        description="Whether the first seat begins, or each in turn may volunteer"
    )
    fire_cards: tuple[Number, ...] = Field(
        max_length=999, description="Cards that must be covered by the end of the next turn"
    )
    win_at: int = Field(
        ge=0, le=999, description="This many cards left at the end, or fewer, is a win"
    )
    talk: bool = Field(description="Whether table talk is allowed")

    def conflicts(self, players: int) -> Iterator[tuple[tuple[str, ...], str]]:
        dealt, deck = players * self.hand_size, self.highest_card - 1
        if dealt > deck:
            message = f"the deal takes {dealt} cards ({players} x {self.hand_size}), "
            message += f"but the deck has {deck}; lower hand_size or raise highest_card"
            yield ("hand_size", "highest_card"), message
        for name in ("min_play", "min_play_endgame"):
            if (minimum := getattr(self, name)) > self.hand_size:
                message = f"a turn cannot place {minimum} cards from a hand of {self.hand_size}"
                yield (name, "hand_size"), message + f"; lower {name} or raise hand_size"
        if not self.ascending_rows + self.descending_rows:
            message = "there is no row to play on; raise ascending_rows or descending_rows"
            yield ("ascending_rows", "descending_rows"), message
        if strays := [card for card in self.fire_cards if not 2 <= card <= self.highest_card]:
            message = f"fire card {strays[0]} is not among the cards 2 to {self.highest_card}"
            yield ("fire_cards", "highest_card"), message + "; drop it from fire_cards"
