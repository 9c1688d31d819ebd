"""Bots and waiting for the tests of the lab. Worker processes import this too."""

import multiprocessing
import os
import time

from playmat import Bot


class First(Bot):
    def choose(self, view, rng):
        return view.legal[0]


class Nth(Bot):
    def __init__(self, place):
        self.place = place

    def choose(self, view, rng):
        return view.legal[self.place]


class Flaky(First):
    """Raises in about one game in three."""

    def choose(self, view, rng):
        if view.moves == 0 and rng.random() < 1 / 3:
            raise ZeroDivisionError("no idea")
        return super().choose(view, rng)


class Fatal(First):
    """Takes its worker process down with it."""

    def choose(self, view, rng):
        if multiprocessing.parent_process() is not None:
            os._exit(3)
        return super().choose(view, rng)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
