"""The options that a house rule may change in dnup."""

import re
from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from playmat import ADDED_LATER, ADDITIVE, Options
from playmat_dnup.moves import by_number, read_card

_MOST_SETS = 10_000  # Of one number in one hand: each is a legal move that has to be listed.


def _lower_end_first(text: str) -> str:
    match = re.fullmatch(r"\s*0*([1-9]\d{0,2})\s*/\s*0*([1-9]\d{0,2})\s*", text)
    if match is None:
        raise ValueError("a card is two numbers from 1 to 999, such as 1/5")
    return "/".join(sorted(match.groups(), key=int))


CardName = Annotated[
    str,
    AfterValidator(_lower_end_first),
    Field(examples=["1/5"], json_schema_extra={"pattern": "^[1-9][0-9]{0,2}/[1-9][0-9]{0,2}$"}),
]


class DnupOptions(Options):
    cards: Annotated[tuple[CardName, ...], ADDITIVE] = Field(
        max_length=200, description="The deck; every row that fits the player count joins it"
    )
    start_card: CardName = Field(description="The lowest seat that holds this card starts a round")
    starter: Annotated[Literal["start-card", "fewest-points"], ADDED_LATER] = Field(
        "start-card",
        description="Who starts each round after the first; a tie goes to the lowest seat",
    )
    awards: tuple[Annotated[int, Field(ge=0, le=100)], ...] = Field(
        description="Points for going out first, second and so on; the last ends the round"
    )
    points_to_win: int | None = Field(
        ge=1, le=100, description="The first seat to reach this wins; with null, a rule must end it"
    )
    play_areas: int = Field(
        ge=1, le=6, description="Play areas for each seat, which takes a turn for each"
    )
    beaten_set: Literal["return", "discard", "stay"] = Field(
        description="Whether a beaten set returns to its owner, is discarded, or stays"
    )
    free_add: bool = Field(description="Whether a set may grow even if it is then outranked")
    lower_beats_higher: Annotated[bool, ADDED_LATER] = Field(
        False, description="Whether lower sets beat higher ones"
    )
    max_round_actions: int = Field(
        ge=1, le=10_000, description="A round this long is dealt again; the third ends the game"
    )

    def conflicts(self, players: int) -> Iterator[tuple[tuple[str, ...], str]]:
        if len(self.cards) < players:
            yield (
                ("cards",),
                f"each seat needs a card, but the deck has {len(self.cards)}; add more",
            )
        if self.start_card not in self.cards:
            message = f"the start card {self.start_card} is not in the deck; "
            yield ("start_card", "cards"), message + "add it to cards, or choose another start_card"
        if not self.awards or not self.awards[0]:
            yield ("awards",), "the first seat out scores nothing; begin awards with 1 or more"
        if players == 1:
            yield ("awards",), "there is nobody to race; dnup needs 2 players or more"
        elif len(self.awards) >= players:
            yield ("awards",), "the last seat never goes out; give fewer awards than seats"
        deck = [read_card(name) for name in self.cards]
        ends = deck + [card.turned() for card in deck if card.up != card.down]
        for number, group in by_number(ends).items():
            if prod(copies + 1 for copies in Counter(group).values()) > _MOST_SETS:
                message = f"the {len(group)} cards with a {number} make over {_MOST_SETS:,} "
                yield ("cards",), message + "different sets, too many to list; use fewer"
                break
