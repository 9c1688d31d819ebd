"""The libraries that are installed only on request, and the commands that install things."""

import os
import shlex
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from playmat.errors import InputError

_LIBRARIES = {"cluster": "dask[distributed]", "plot": "matplotlib", "rl": "pettingzoo"}


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Raise if ``module`` is missing.

    The message names the library itself, which works wherever Playmat came from.
    """
    if find_spec(module) is None:
        message = f"{purpose} needs the extra called {extra}. Add it with: "
        raise InputError(message + install_command(_LIBRARIES[extra]), code="missing-extra")


def install_command(package: str, *, editable: bool = False) -> str:
    """The command that adds a package beside this very Playmat, for the tool that installed it."""
    home = Path(sys.prefix)
    what = ["-e", package] if editable else [package]
    if (home / "pipx_metadata.json").exists():
        return shell_line(["pipx", "inject", home.name, *what])
    if (home / "uv-receipt.toml").exists() or (find_spec("pip") is None and _made_by_uv(home)):
        # Unlike ``uv tool install --with``, this keeps whatever was added before.
        return shell_line(["uv", "pip", "install", "--python", sys.executable, *what])
    if find_spec("pip") is None:
        return shell_line(["pip", "--python", sys.executable, "install", *what])
    return shell_line([sys.executable, "-m", "pip", "install", *what])


def _made_by_uv(home: Path) -> bool:
    try:
        return b"\nuv =" in b"\n" + (home / "pyvenv.cfg").read_bytes()
    except OSError:
        return False


def shell_line(words: Sequence[str], encoding: str = "utf-8") -> str:
    """A command quoted for the user's shell, so that it works when copied from the screen."""
    if sys.platform == "win32":
        return " ".join(map(_for_windows, words))
    return " ".join(_for_posix(word, encoding) for word in words)


def _for_posix(word: str, encoding: str) -> str:
    if word.isprintable() and word.encode(encoding, "ignore").decode(encoding) == word:
        return shlex.quote(word)
    data = os.fsencode(word)
    return "$'" + "".join(chr(b) if 39 < b < 127 and b != 92 else f"\\x{b:02x}" for b in data) + "'"


def _for_windows(word: str) -> str:
    """Both cmd and PowerShell act on more than spaces: a bare ``a,b`` or ``a&b`` falls apart."""
    from subprocess import list2cmdline

    quoted = list2cmdline([word])
    is_plain = quoted.startswith('"') or not set(word) & set(",;&|<>^()[]{}'#@")
    return quoted if is_plain else f'"{quoted}"'
