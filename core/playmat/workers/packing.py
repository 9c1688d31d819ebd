"""Functions, rules and bots as bytes, for another process."""

import io
import pickle
from functools import lru_cache
from typing import Any

from playmat.errors import InputError
from playmat.extensions import find_game, games
from playmat.kernel import GameSpec


class PackingError(InputError):
    """Something cannot be sent to a worker, or cannot be loaded there."""


def pack(thing: object) -> bytes:
    """An installed game goes by its name, and what a script or notebook defines goes whole."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> str | None:
            if isinstance(part, GameSpec) and games().get(part.name) is part:
                return part.name
            return None

    packed = io.BytesIO()
    try:
        Packer(packed).dump(thing)
    except Exception as error:
        raise PackingError(f"the game and its bots cannot be sent to a worker: {error}") from error
    return packed.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> GameSpec:
        return find_game(name)


@lru_cache(maxsize=4)
def unpack(packed: bytes) -> Any:
    try:
        return _Unpacker(io.BytesIO(packed)).load()
    except Exception as error:
        raise PackingError(f"a worker cannot load the game and its bots: {error}") from error
