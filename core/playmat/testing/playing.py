"""The first playing of a specimen, with the checks that are cheap enough for every position."""

import json
from collections import Counter
from random import Random
from typing import Any

from playmat.errors import listing
from playmat.kernel.cards import is_two_ended, upright
from playmat.kernel.game import Game, tidy
from playmat.kernel.result import CUT_OFF
from playmat.kernel.rules import Rules
from playmat.kernel.talk import phrases
from playmat.records.recorded import RecordedGame
from playmat.testing.specimen import FaultError, Specimen, checking

_CHANCE_OF_TALK = 0.1


def play(specimen: Specimen, whim: float, rng: Random) -> RecordedGame:
    """Play to the end, and write the steps into the specimen.

    ``whim`` is the share of random moves. The game's ``greedy`` bot, if it has one, makes the
    rest, since random play alone seldom reaches an endgame.
    """
    with checking("setup"):
        game = specimen.deal()
    greedy = game.spec.bots.get("greedy")
    while True:
        with checking("cards"):
            check_cards(game._state)
        with checking("telling"):
            json.dumps(game.events(None, game.moves))
        with checking("moves"):
            specimen.notes.append(note(game))
            if (seat := game.seat) is None:
                break
            legal = _listed_moves(game)
        if game._state.may_talk and rng.random() < _CHANCE_OF_TALK and _talk(specimen, game, rng):
            continue
        move = rng.choice(legal)
        if greedy is not None and rng.random() >= whim:
            with checking("bots"):
                move = game._checked(greedy().choose(game.view(seat), rng))
        _begin_step(specimen, seat, str(move))
        with checking("moves"):
            check_move(game, move)
            game.play(move)
    with checking("ending"):
        _check_result(game)
    return game


def note(game: RecordedGame) -> dict[str, Any]:
    """Enough of a position to tell, at little cost, whether another playing has reached it."""
    return {
        **{f"zone {zone.name}": " ".join(map(str, zone)) for zone in game._state._zones},
        "the seat to move": game.seat,
        "the legal moves": list(map(str, game.legal_moves())),
        "the narration": [event["text"] for event in game.events(None, game.moves)],
        "the result": game.result,
    }


def check_cards(state: Rules[Any, Any]) -> None:
    """The zones hold exactly the cards that the game began with."""
    began, present = list(state._cards), [card for zone in state._zones for card in zone]
    if began and is_two_ended(began[0]):
        began, present = list(map(upright, began)), list(map(upright, present))
    if dict(stock := Counter(began)) != dict(found := Counter(present)):
        lost, made = list((stock - found).elements()), list((found - stock).elements())
        what = f"in no zone: {listing(lost)}" if lost else f"from nowhere: {listing(made)}"
        raise FaultError(f"there are cards {what}; move cards only with the methods of Zone")


def check_move(game: Game, move: Any) -> None:
    """A listed move is allowed, and its text reads back as the same move."""
    if reason := game._state.why_illegal(move):
        raise FaultError(f"{move} is listed as legal, but why_illegal says: {reason}")
    with checking("notation"):
        if (read := game.parse_move(str(move))) != move:
            raise FaultError(f"the text of {move!r} is read back as {read!r}")


def _listed_moves(game: Game) -> list[Any]:
    legal = game.legal_moves()
    if not legal:
        raise FaultError(f"seat {game.seat} is to move, but has no legal move")
    if len(set(legal)) < len(legal):
        raise FaultError(f"{Counter(legal).most_common(1)[0][0]} is listed twice")
    return legal


def _talk(specimen: Specimen, game: RecordedGame, rng: Random) -> bool:
    with checking("telling"):
        if possible := phrases(game._state, game.spec.notation):
            seat, remark = rng.randint(1, game.players), tidy(rng.choice(possible))
            _begin_step(specimen, seat, f"say {remark}")
            game.say(seat, remark)
    return bool(possible)


def _begin_step(specimen: Specimen, seat: int, text: str) -> None:
    specimen.steps.append((seat, text))
    specimen.reached += 1


def _check_result(game: Game) -> None:
    assert game.result is not None
    winners, scores, ending, reason = game.result
    if ending == CUT_OFF:
        raise FaultError(f"play does not end by itself: {reason}")
    if len(set(winners) & set(game._state.seats)) != len(winners):
        raise FaultError(f"the winners {list(winners)} are not seats from 1 to {game.players}")
    if scores is not None and len(scores) != game.players:
        raise FaultError(f"there are {len(scores)} scores for {game.players} seats")
    if any(type(score) is not int for score in scores or ()):
        raise FaultError(f"the scores {scores} are not all whole numbers")
