"""The options that a house rule may change in Cursed!"""

from typing import Annotated

from pydantic import Field

from playmat import ADDED_LATER, Options


class CursedOptions(Options):
    seals: int = Field(ge=0, le=50, description="Attacks that the team can survive")
    # The ways to pay for a creature multiply with its value; at 60 listing them is still quick.
    highest_value: int = Field(ge=1, le=60, description="The highest creature and the highest item")
    highest_item: Annotated[int | None, ADDED_LATER] = Field(
        None, ge=1, le=60, description="The highest item, if it is not highest_value"
    )
    display_limit: int = Field(
        ge=1, le=20, description="With this many on display, the highest creature attacks alone"
    )
    group_size: int = Field(
        ge=1, le=99, description="The shortest run of consecutive creatures that attacks"
    )
    voluntary_seal: bool = Field(
        description="Whether a seat may pass on a lone attack that it could fight"
    )
    partial_defence: bool = Field(
        description="Whether the fights made stand when a group attack succeeds"
    )
    talk: bool = Field(description="Whether table talk is allowed")
