"""Fuzz the reader of house-rule expressions. It needs ``pip install atheris``.

python tests/benchmarks/fuzz_expressions.py -max_total_time=120
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))
with atheris.instrument_imports(include=["playmat.house_rules"]):
    from house_rules.any_text import PIECES, read_and_run


def try_bytes(data):
    """A byte from 128 up stands for a whole word of the language."""
    read_and_run("".join(chr(b) if b < 128 else f" {PIECES[b % len(PIECES)]} " for b in data))


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_bytes)
    atheris.Fuzz()
