"""A bot in a Python file of the user's, seated as ``my_bot.py:MyBot``."""

import re
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from playmat.errors import InputError, quoted, suggestion
from playmat.inputs import is_file, user_path
from playmat.kernel import Bot

# A bot's name has no dot, so ``name:model.py`` is still a bot with an argument.
_SEAT = re.compile(r"((?:[a-z]:(?=[\\/]))?[^:]*\.py)\s*(?::([^:]*)(?::(.*))?)?", re.I | re.DOTALL)


def is_bot_file(seat: str) -> bool:
    return "." in seat and _SEAT.fullmatch(seat.strip()) is not None


def bot_from_file(seat: str) -> Bot[Any]:
    """Run the file, once in each process, and make its bot. Text after a second colon goes to it.

    The class need not be named if the file defines only one bot.
    """
    match = _SEAT.fullmatch(seat.strip())
    assert match is not None, "ask is_bot_file first"
    file, name, argument = match.groups()
    path = user_path(file).absolute()
    try:
        module = _run_file(path)
        factory = _bot_class(module, (name or "").strip())
        bot = factory() if argument is None else factory(argument.strip())
        if not isinstance(bot, Bot):
            raise InputError(f"{name} is no subclass of playmat.Bot")
    except (Exception, SystemExit) as error:
        message = f"cannot seat {quoted(seat, 200)}: {_cause(error, path)}"
        code = "bad-seats" if is_file(path) else "unknown-seat"
        raise InputError(message, code=code) from error
    return bot


@cache
def _run_file(path: Path) -> ModuleType:
    """The module has a name of its own, so that a file called ``random.py`` replaces nothing."""
    source = path.read_bytes()
    module = ModuleType(f"playmat_seat_{sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # It may import the files beside it.
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def _bot_class(module: ModuleType, name: str) -> Any:
    if callable(named := getattr(module, name, None)):
        return named
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot)
        if value.__module__ == module.__name__
    }
    if not bots:
        raise InputError("the file defines no subclass of playmat.Bot")
    if name:
        raise InputError(f"the file has no class {quoted(name)}; {suggestion(name, bots)}")
    if len(bots) > 1:
        raise InputError(f"name its class after a colon; {suggestion(name, bots)}")
    return next(iter(bots.values()))


def _cause(error: BaseException, path: Path) -> str:
    from traceback import walk_tb  # Imported late: only a failure needs it.

    lines = [
        n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == str(path)
    ]
    if lines:
        return f"line {lines[-1]} raised {type(error).__name__}: {error}"
    if isinstance(error, OSError):
        return f"cannot read {path}: {error.strerror}"
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
