"""Making sure that a worker on another machine plays the very game that this one would."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import entry_points
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from playmat.bots import bot_from_file, is_bot_file, is_program, make_bot
from playmat.errors import PlaymatError
from playmat.inputs import is_file, user_path
from playmat.kernel import Bot, Game, Setup, Shuffler
from playmat.workers.base import Seating
from playmat.workers.packing import unpack

_PACKAGE_FILES = (".py", ".json", ".npy", ".npz")  # Code and weights.
_SCRIPT = re.compile(r"""[^\s"':]+\.(?:py|js|mjs|rb|lua|sh)\b""")
_SAMPLE_MOVES = 300


def difference_from(expected: Mapping[str, str], packed_seatings: bytes) -> str:
    """In a worker: how it differs from the machine whose facts are ``expected``, if it does."""
    try:
        found = _facts_here(packed_seatings, tuple(expected.items()))
    except PlaymatError as error:
        return f"cannot play these games: {error}"
    for what, theirs in expected.items():
        if found.get(what, theirs) != theirs:  # A class that was sent whole has no file here.
            return f"has {what.format(found[what])}, and this machine has {what.format(theirs)}"
    return ""


@lru_cache(maxsize=4)
def _facts_here(packed_seatings: bytes, expected: object) -> dict[str, str]:
    """Looked up again when other facts are expected, as after a script has been edited."""
    return facts_of(unpack(packed_seatings))


def facts_of(seatings: Sequence[Seating]) -> dict[str, str]:
    """All that must be the same on two machines. Each key is a phrase with a gap for its value."""
    facts = {"playmat {}": sys.modules["playmat"].__version__}
    for setup, _ in seatings:
        facts[f"rules version {{}} of {setup.spec.name}"] = str(setup.spec.rules_version)
    for module in _modules(seatings):
        top = module.__name__.partition(".")[0]
        if top in _plugins():
            package, version = _plugins()[top]
            facts.setdefault(package + " {}", version)
        if top == "playmat" or top in _plugins():
            facts[_code_of(top)] = _imported_digest(top)
        elif not hasattr(module, "__path__"):
            file = Path(str(module.__file__))  # A seat's file has another module name everywhere.
            name = module.__name__ if module.__spec__ else file.name
            facts[_code_of(name)] = _imported_digest(module.__name__)
    for seat in (seat for _, seats in seatings for seat in seats):
        if isinstance(seat, str) and is_program(seat):
            for script in _SCRIPT.findall(seat):
                if is_file(path := user_path(script)):
                    facts[_code_of(script)] = _digest([path])
    setups = {id(setup): setup for setup, _ in seatings}
    samples = "".join(map(_sample_game, setups.values()))
    facts["rules that play a test game as {}"] = sha256(samples.encode()).hexdigest()[:8]
    return facts


def _code_of(name: str) -> str:
    return "code {} in " + name.replace("{", "{{").replace("}", "}}")


def _modules(seatings: Sequence[Seating]) -> list[ModuleType]:
    """Where the rules and bots are defined, and what those files import from beside them."""
    classes: list[type] = [Game]
    for setup, seats in seatings:
        classes += (setup.house_rules or setup.spec).rules.__mro__
        classes += [base for seat in seats for base in _classes_of(seat, setup)]
    defining = list(_with_files(each.__module__ for each in classes))
    return list(dict.fromkeys([*defining, *(m for each in defining for m in _neighbours(each))]))


def _classes_of(seat: str | Bot[Any], setup: Setup) -> tuple[type, ...]:
    if isinstance(seat, str):
        if is_program(seat):
            return ()
        seat = bot_from_file(seat) if is_bot_file(seat) else make_bot(setup, seat)
    return type(seat).__mro__


def _neighbours(module: ModuleType) -> Iterator[ModuleType]:
    names = (
        value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        for value in vars(module).values()
    )
    folder = Path(str(module.__file__)).parent
    return (each for each in _with_files(names) if Path(str(each.__file__)).parent == folder)


def _with_files(names: Iterable[object]) -> Iterator[ModuleType]:
    for name in dict.fromkeys(map(str, names)):
        module = sys.modules.get(name)
        is_own = name != "__main__" and name.partition(".")[0] not in sys.stdlib_module_names
        if module and is_own and is_file(getattr(module, "__file__", None) or ""):
            yield module


@cache
def _plugins() -> dict[str, tuple[str, str]]:
    """The name and version under which each plugin's top package was installed."""
    return {
        point.module.partition(".")[0]: (point.dist.name, point.dist.version)
        for point in entry_points(group="playmat")
        if point.dist
    }


@cache
def _imported_digest(name: str) -> str:
    """Kept from its first use: a worker goes on running the old code when its files change."""
    module = sys.modules[name]
    folders = map(Path, getattr(module, "__path__", ()))
    files = [path for folder in folders for path in folder.rglob("*") if _is_code(path, folder)]
    return _digest(sorted(files, key=lambda path: path.parts) or [Path(str(module.__file__))])


def _is_code(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    return path.suffix in _PACKAGE_FILES and not is_hidden and is_file(path)


def _digest(files: Iterable[Path]) -> str:
    digest = sha256()
    for file in files:
        with suppress(OSError):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


def _sample_game(setup: Setup) -> str:
    """The start of one random game. It differs with code that the rules call from elsewhere."""
    rng, seen = Random(0), []
    try:
        game = Game(setup, setup.deal(Shuffler(0)))
        while game.result is None and game.moves < _SAMPLE_MOVES:
            legal = sorted(game.legal_moves(), key=str)
            seen.append(" ".join(map(str, legal)))
            game.play(legal[int(rng.random() * len(legal))])
        seen.append(repr(game.result and (game.result.winners, game.result.scores)))
    except Exception as error:  # The run's own games report it.
        seen.append(type(error).__name__)
    return "\n".join(seen)
