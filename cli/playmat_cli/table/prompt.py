"""Asking people for their moves on standard input."""

import sys

from playmat.records.script import parse_step
from playmat.scripting import follow
from playmat.seats.lineup import Lineup


def sit(lineup: Lineup, *, quiet: bool) -> None:
    """Play until the game or the input ends. ``quiet`` keeps standard output free for JSON."""
    lines = enumerate(sys.stdin, 1)
    follow(lineup, (parse_step(line, f"standard input:{n}") for n, line in lines if line.strip()))
