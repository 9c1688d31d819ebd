"""A switch that runs tests as on Windows and macOS: ``pytest -p lab.spawn tests/lab tests/cli``.

Workers are then spawned and not forked, in this process and in the commands that it starts.
"""

import multiprocessing
import os
from pathlib import Path

import pytest

_CUSTOMIZE = """
import multiprocessing
multiprocessing.get_all_start_methods = lambda: ["spawn"]
"""


@pytest.fixture(scope="session", autouse=True)
def spawned_workers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spawn")
    Path(folder, "sitecustomize.py").write_text(_CUSTOMIZE)
    multiprocessing.set_start_method("spawn", force=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield
