"""A plugin, a variant and a program that were written for release 1 run unchanged."""

import os
import subprocess
import sys
from pathlib import Path

from outside import announce

HERE = Path(__file__).parent


def test_the_program_prints_what_it_printed_under_release_1(tmp_path, monkeypatch):
    announce(tmp_path / "site", "playmat-snap", {"snap": "playmat_snap"})
    for folder in (tmp_path / "site", HERE / "plugin"):
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    printed = subprocess.check_output([sys.executable, HERE / "program.py"], text=True)
    assert printed == (HERE / "printed.txt").read_text()
