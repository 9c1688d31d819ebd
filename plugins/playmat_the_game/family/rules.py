"""The state that every game of the family has."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from playmat import Options, Rules, Zone
from playmat_the_game.moves import Move

OptionsT = TypeVar("OptionsT", bound=Options)
CardT = TypeVar("CardT")


class RowGame(Rules[OptionsT, Move], Generic[OptionsT, CardT]):
    """In a turn, a seat places some cards from its hand on rising and falling rows."""

    rows: dict[str, Zone[CardT]]
    hands: dict[int, Zone[CardT]]
    placed: int

    @abstractmethod
    def gap(self, card: CardT, row: str) -> int:
        """How far a card would move a row along; negative if against its direction."""

    @abstractmethod
    def fits(self, card: CardT, row: str) -> bool:
        """Whether the row takes the card, by the game's own rules."""

    @property
    def hand(self) -> Zone[CardT]:
        return self.hands[self.seat]

    def facts(self) -> dict[str, Any]:
        facts = super().facts()
        if not self.has_house_rules():  # Only they ask about these.
            del facts["played"], facts["last_row"]
        return facts


GameT = TypeVar("GameT", bound=RowGame[Any, Any])
