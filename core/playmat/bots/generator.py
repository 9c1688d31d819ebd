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

    def __getattribute__(self, name: str) -> Any:
        self.__class__ = Random  # type: ignore[assignment]
        self.seed(int.from_bytes(vars(self).pop("digest")[:8]))
        return getattr(self, name)
