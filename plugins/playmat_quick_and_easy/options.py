"""The options that a house rule may change in Quick & Easy."""

from collections.abc import Iterator

from pydantic import Field

from playmat import Options


class QuickAndEasyOptions(Options):
    hand_size: int = Field(ge=1, le=100, description="Cards in a full hand")
    highest_card: int = Field(ge=1, le=99, description="Each colour runs from 1 to this")
    colours: int = Field(
        ge=1, le=5, description="How many of red, yellow, green, blue and white are in the deck"
    )
    min_play: int = Field(ge=1, le=100, description="The fewest cards to place in a turn")
    max_play: int = Field(ge=1, le=100, description="The most cards to place in a turn")
    win_at: int = Field(
        ge=0, le=999, description="This many cards left at the end, or fewer, is a win"
    )
    talk: bool = Field(description="Whether table talk is allowed")

    def conflicts(self, players: int) -> Iterator[tuple[tuple[str, ...], str]]:
        dealt, deck = players * self.hand_size, self.colours * self.highest_card
        if dealt > deck:
            message = f"the deal takes {dealt} cards ({players} x {self.hand_size}), "
            message += f"but the deck has {deck}; lower hand_size or raise highest_card or colours"
            yield ("hand_size", "highest_card", "colours"), message
        for name in ("hand_size", "max_play"):
            if self.min_play > (most := getattr(self, name)):
                message = f"a turn cannot place {self.min_play} cards when {name} is {most}"
                yield ("min_play", name), message + f"; lower min_play or raise {name}"
