"""Seating a trained bot. NumPy is imported only once there is one to seat."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from playmat.bots.trained.store import is_trained
from playmat.errors import InputError
from playmat.kernel import Advice, Bot, Setup, View, setup_of

if TYPE_CHECKING:
    from playmat.bots.trained.bot import Trained


def trained_bot(setup: Setup, file: str = "") -> "Trained":
    """The bot in a file, or else the one that was trained for these rules."""
    if not file and not is_trained(setup):
        message = (
            f"no bot has been trained for these rules; run playmat train {setup.spec.name} "
            f"--players {setup.players}, with the same variants and options"
        )
        raise InputError(message, code="bad-seats")
    from playmat.bots.trained.bot import Trained
    from playmat.bots.trained.file import load_trained

    return Trained(setup, load_trained(setup, file))


class TrainedSeat(Bot[Any]):
    """A trained bot that was asked for by its game alone. It finds the rules in each view."""

    def __init__(self, file: str = "") -> None:
        self._file = file

    def choose(self, view: View[Any], rng: Random) -> Any:
        return trained_bot(setup_of(view), self._file).choose(view, rng)

    def rank(self, view: View[Any], rng: Random) -> list[Advice]:
        return trained_bot(setup_of(view), self._file).rank(view, rng)

    def speak(self, view: View[Any]) -> Iterable[str]:
        return trained_bot(setup_of(view), self._file).speak(view)
