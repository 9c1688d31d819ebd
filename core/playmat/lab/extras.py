"""The libraries that are installed only on request."""

from importlib.util import find_spec

from playmat.errors import InputError


def require_extra(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        message = f"{purpose} needs the extra called {extra}. In Playmat's checkout, run: "
        raise InputError(message + f'pip install ".[{extra}]"', code="missing-extra")
