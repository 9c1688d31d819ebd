"""The libraries that are installed only on request."""

from importlib.util import find_spec

from playmat.errors import InputError

_LIBRARIES = {"cluster": "dask[distributed]", "plot": "matplotlib"}


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Raise if ``module`` is missing.

    The message names the library itself, which works however Playmat was installed.
    """
    if find_spec(module) is None:
        message = f"{purpose} needs the extra called {extra}. Add it with: "
        raise InputError(message + f'pip install "{_LIBRARIES[extra]}"', code="missing-extra")
