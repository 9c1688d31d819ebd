"""What a house rule may change in Hearts."""

from typing import Literal

from pydantic import Field

from playmat import Options


class HeartsOptions(Options):
    passing: Literal["none", "left", "across", "right"] = Field(
        description="Where each seat passes cards before the first trick"
    )
    cards_passed: int = Field(ge=1, le=13, description="How many cards each seat passes")
    safe_first_trick: bool = Field(description="Whether points are barred from the first trick")
    break_hearts: bool = Field(
        description="Whether a heart may be led only after a card with points has been played"
    )
