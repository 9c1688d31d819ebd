"""The base class of bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple

from playmat.kernel.rules import RulesT
from playmat.kernel.view import View


class Advice(NamedTuple):
    """A move, its score on the bot's own scale (higher is better), and a short reason."""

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
        """The candidate moves, best first, for hints and reviews."""
        return [Advice(self.choose(view, rng), 0.0, "it is this bot's choice")]

    def speak(self, view: View[RulesT]) -> Iterable[str]:
        """The bot's current remarks. Called before each decision of another seat.

        What is new is said, and what is left out is withdrawn.
        """
        return ()


def lazy_bot(location: str) -> Callable[..., Bot[Any]]:
    """A factory for the bot at ``module:Class``, which is imported only when a game seats one."""
    return partial(_import_bot, location)


def _import_bot(location: str, *arguments: str) -> Bot[Any]:
    from pkgutil import resolve_name  # Imported late: only a game with such a bot needs it.

    bot: Bot[Any] = resolve_name(location)(*arguments)
    return bot
