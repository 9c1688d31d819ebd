"""What an AI seat is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple

from playmat.kernel.rules import RulesT
from playmat.kernel.view import View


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


def lazy_bot(location: str) -> Callable[..., Bot[Any]]:
    """A maker of the bot at ``module:Class``, which is imported only when a game seats one."""
    return partial(_import_bot, location)


def _import_bot(location: str, *arguments: str) -> Bot[Any]:
    from pkgutil import resolve_name  # Only such a game should pay for this import.

    bot: Bot[Any] = resolve_name(location)(*arguments)
    return bot
