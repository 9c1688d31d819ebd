"""Runs as bytes, for another process."""

import io
import pickle
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from playmat.errors import InputError, PlaymatError
from playmat.extensions import find_game, games
from playmat.kernel import GameSpec
from playmat.lab.runs import Run

_REMEDY = "define them at the top of a module that can be imported, or use one job"


def pack(runs: Sequence[object], pickler: Any = pickle.Pickler) -> bytes:
    """Pickle runs or their seats for another process, which finds an installed game by its name."""

    class Packer(pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            if isinstance(thing, GameSpec) and games().get(thing.name) is thing:
                return thing.name
            return None

    packed = io.BytesIO()
    try:
        Packer(packed).dump(runs)
    except Exception as error:
        message = f"the game and its bots cannot be sent to other processes ({error}); "
        raise InputError(message + _REMEDY) from error
    return packed.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> GameSpec:
        return find_game(name)


@lru_cache(maxsize=4)
def unpack(packed: bytes) -> Sequence[Run]:
    try:
        runs: Sequence[Run] = _Unpacker(io.BytesIO(packed)).load()
    except PlaymatError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        message = f"a worker cannot load the game and its bots ({cause}); "
        raise InputError(message + _REMEDY) from error
    return runs
