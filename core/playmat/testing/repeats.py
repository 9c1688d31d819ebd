"""Checks that a game comes out the same again: from its seed, its log or a printed position."""

import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from playmat.errors import InputError
from playmat.kernel import Game, Shuffler, setup_of, state_of
from playmat.logs import RecordedGame, replay_lines, split_log
from playmat.positions import with_position
from playmat.testing.game_under_test import (
    FaultError,
    GameUnderTest,
    checking,
    difference,
    snapshot,
)
from playmat.testing.playing import note

_MOVES_AHEAD = 4
_ADVICE = "keep the facts plain, or set the other attributes in load_position"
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


def check_round_trip(game: RecordedGame, rng: random.Random) -> None:
    """A printed position loads as its game, and the two go on agreeing for a few moves."""
    try:
        setup = with_position(setup_of(game), json.loads(json.dumps(game.position(None))))
    except InputError as error:
        raise FaultError(f"this position cannot be loaded: {error}; {_ADVICE}") from error
    real, loaded = game.copy(), Game(setup, setup.deal(Shuffler(0)), game.moves)
    for part in ("shuffler", "shuffles", "own_shuffles"):
        setattr(state_of(loaded).kernel, part, getattr(state_of(real).kernel, part))
    made = ""
    for _ in range(_MOVES_AHEAD):
        if found := difference(_summary(real), _summary(loaded)):
            raise FaultError(f"printed and loaded{made}, it differs in {found}; {_ADVICE}")
        if real.result is not None:
            return
        move = rng.choice(real.legal_moves())
        real.play(move)
        loaded.play(str(move))
        made += f", then {move}"


def _summary(game: Game) -> dict[str, Any]:
    view = game.view(None).to_json()
    return {
        **{f"zone {name}": zone for name, zone in view.pop("zones").items()},
        **{f"the fact {name}": fact for name, fact in view.pop("facts").items()},
        **view,
        "the seat to move": game.seat,
        "the legal moves": [] if game.result else sorted(map(str, state_of(game).allowed_moves())),
    }
