"""What an AI seat is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from playmat.kernel.rules import Rules
from playmat.kernel.view import View

RulesT = TypeVar("RulesT", bound=Rules[Any, Any])


class Advice(NamedTuple):
    """A move, its worth on the bot's own scale (higher is better), and a short reason."""

    move: Any
    score: float
    reason: str


class Bot(ABC, Generic[RulesT]):
    """Decides from a view and a generator alone, so that a seed always gives the same game.

    Keep nothing between calls: a saved game goes on with a new bot. A bot that takes an
    argument, as in ``search:200``, gets it as the one string given to its constructor.
    """

    @abstractmethod
    def choose(self, view: View[RulesT], rng: Random) -> Any:
        """A legal move, or its text."""

    def rank(self, view: View[RulesT], rng: Random) -> list[Advice]:
        """The moves worth a thought, best first, for hints and reviews."""
        return [Advice(self.choose(view, rng), 0.0, "it is this bot's choice")]

    def speak(self, view: View[RulesT]) -> Iterable[str]:
        """Every remark that the bot stands by, asked before each decision of another seat.

        What is new is said, and what is left out is withdrawn.
        """
        return ()
