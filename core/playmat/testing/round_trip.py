"""Checking that a printed position loads as the game that it was printed from."""

import json
from random import Random
from typing import Any

from playmat.errors import InputError
from playmat.kernel import Game, Shuffler, legal_moves, setup_of, state_of
from playmat.logs import RecordedGame
from playmat.positions import with_position
from playmat.testing.game_under_test import FaultError, difference

_MOVES_AHEAD = 4
_ADVICE = "keep the facts plain, or set the other attributes in load_position"


def check_round_trip(game: RecordedGame, rng: Random) -> None:
    """The two must agree, and go on agreeing for a few moves."""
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
        "the legal moves": [] if game.result else sorted(map(str, legal_moves(state_of(game)))),
    }
