from pathlib import Path
from textwrap import dedent

import pytest

import playmat
from playmat.variants import resolve


@pytest.fixture
def write():
    """Save a file under the test's own folder, and give its name."""

    def save(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return str(name)

    return save


@pytest.fixture
def options():
    """The options that come of a call to ``resolve``."""

    def resolved(*variants, game="the-game", players=None, **given):
        return resolve(playmat.games()[game], players, variants, **given).options

    return resolved


@pytest.fixture
def refusal(options):
    """The error that comes of a call to ``resolve``."""

    def refused(*variants, **given):
        with pytest.raises(playmat.InputError) as caught:
            options(*variants, **given)
        return caught.value

    return refused
