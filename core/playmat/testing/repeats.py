"""Checks that a game comes out the same again: from its seed, in another process, from its log."""

import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace

from playmat.logs import RecordedGame, replay_lines, split_log
from playmat.testing.game_under_test import (
    FaultError,
    GameUnderTest,
    checking,
    difference,
    snapshot,
)
from playmat.testing.playing import note

_OTHER_PROCESS = f"""
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
import {__name__}
{__name__}._subprocess_main()
"""


def check_repeat(tested: GameUnderTest) -> None:
    """The same seed and steps give the same game, whatever the ``random`` module holds."""
    saved = random.getstate()
    random.seed(f"disturbed {tested.seed}")
    disturbed = random.getstate()
    try:
        for game, first in zip(tested.walk(), tested.notes, strict=True):
            if found := difference(first, note(game)):
                raise FaultError(f"the same seed and moves gave another game; {found}")
        if random.getstate() != disturbed:
            raise FaultError("the rules use the random module; all chance must be self.shuffle")
    finally:
        random.setstate(saved)


def repeat_in_subprocess(games: Sequence[GameUnderTest]) -> list[FaultError | None] | None:
    """Repeat games under another hash seed. None if a new process cannot import them."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    try:
        request = pickle.dumps(sys.path) + pickle.dumps([_picklable(tested) for tested in games])
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    done = subprocess.run(
        [sys.executable, "-c", _OTHER_PROCESS],
        input=request,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    if done.returncode:
        return None
    faults: list[FaultError | None] = []
    answers = json.loads(done.stdout.splitlines()[-1])
    for tested, (reached, problem) in zip(games, answers, strict=True):
        tested.reached = reached
        message = f"with PYTHONHASHSEED={hash_seed}, {problem}; sort a set before going through it"
        faults.append(FaultError(message, "determinism") if problem else None)
    return faults


def _picklable(tested: GameUnderTest) -> GameUnderTest:
    """A copy without the parts of the spec that are not needed there, and may be lambdas."""
    spec = replace(tested.setup.spec, bots={}, display=None, features=None, terms=None)
    return replace(tested, setup=tested.setup._replace(spec=spec))


def _subprocess_main() -> None:
    answers = []
    for tested in pickle.load(sys.stdin.buffer):
        problem = ""
        try:
            with checking("determinism"):
                check_repeat(tested)
        except FaultError as fault:
            problem = str(fault)
        answers.append((tested.reached, problem))
    print("\n" + json.dumps(answers))  # On a line of its own, whatever the game has printed.


def check_log(game: RecordedGame) -> None:
    """A log gives the same game with no help from its seed."""
    header, *rest = game.records
    text = "".join(json.dumps(record) + "\n" for record in [header | {"seed": -1}, *rest])
    again = replay_lines(split_log(text.encode(), "log").lines, game.spec)
    played, replayed = (
        {"the options": each.options, **snapshot(each.view(None)), "the events": each.events(None)}
        for each in (game, again)
    )
    if found := difference(played, replayed):
        raise FaultError(f"its log replays to another game; {found}")
