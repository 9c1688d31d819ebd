"""The random generator that a bot gets for one decision."""

from hashlib import sha256
from random import Random
from typing import Any


def bot_rng(seed: int, seat: int, moves: int) -> Random:
    """A bot's generator for one decision. The game's seed cannot be worked out from it."""
    rng = _Unseeded.__new__(_Unseeded)
    rng.digest = sha256(f"{seed}/bot/{seat}/{moves}".encode()).digest()
    return rng


class _Unseeded(Random):
    """Becomes a plain, seeded ``Random`` at its first use.

    Seeding costs as much as a simple bot's whole decision, and most bots draw nothing.
    """

    digest: bytes
    gauss_next = None

    def random(self) -> float:
        return _seeded(self).random()

    def getrandbits(self, k: int, /) -> int:
        return _seeded(self).getrandbits(k)

    def getstate(self) -> tuple[Any, ...]:
        return _seeded(self).getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        _seeded(self).setstate(state)

    def seed(self, *arguments: Any, **keywords: Any) -> None:
        _seeded(self).seed(*arguments, **keywords)

    def __reduce__(self) -> Any:
        return _seeded(self).__reduce__()


def _seeded(rng: Random) -> Random:
    if type(rng) is _Unseeded:  # It no longer is, if the bot kept a method from before.
        rng.__class__ = Random  # type: ignore[assignment]
        rng.seed(int.from_bytes(vars(rng).pop("digest")[:8]))
    return rng
