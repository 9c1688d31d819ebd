"""Playing a game for the first time, with the checks that are cheap enough for every move."""

import json
import re
from collections import Counter
from random import Random
from typing import Any

from playmat.errors import listing
from playmat.kernel import (
    CUT_OFF,
    Game,
    Rules,
    checked_move,
    is_two_ended,
    phrases,
    remembered_by,
    setup_of,
    state_of,
    tidy,
    upright,
)
from playmat.logs import RecordedGame
from playmat.testing.exposure import check_kept_zones
from playmat.testing.game_under_test import FaultError, GameUnderTest, checking, with_seat_to_move

_CHANCE_OF_TALK = 0.1
_NEIGHBOURS = 3
_RESERVED = re.compile(r"^say(?![^\s,])|(?<!\S)#|;", re.IGNORECASE)
_USES = {"say": "begins table talk", "#": "begins a comment", ";": "stands between moves"}


def play(tested: GameUnderTest, random_rate: float, rng: Random) -> RecordedGame:
    """Play to the end, and write the steps into ``tested``.

    ``random_rate`` is the share of random moves. The game's ``greedy`` bot, if it has one, makes
    the rest, since random play alone seldom reaches an endgame.
    """
    with checking("setup"):
        game = tested.deal()
    greedy = game.spec.bots.get("greedy")
    while True:
        with checking("cards"):
            check_cards(state_of(game))
        with checking("samples"):
            _check_memory(state_of(game))
        with checking("secrets"):
            check_kept_zones(game)
        with checking("telling"):
            json.dumps(game.events(None, game.moves))
        with checking("moves"):
            tested.notes.append(note(game))
            if game.result is not None:
                break
            waiting = game.seats_to_move  # Those that choose together answer in any order.
            seat = rng.choice(waiting) if len(waiting) > 1 else waiting[0]
            asked = with_seat_to_move(game, seat)
            legal = _listed_moves(asked)
        if state_of(game).may_talk and rng.random() < _CHANCE_OF_TALK and _talk(tested, game, rng):
            continue
        move = rng.choice(legal)
        if greedy is not None and rng.random() >= random_rate:
            with checking("bots"):
                move = checked_move(asked, greedy().choose(game.view(seat), rng))
        tested.begin_step(seat, str(move))
        with checking("moves"):
            check_move(asked, move)
            game.play_as(seat, move)
    with checking("ending"):
        _check_result(game)
    return game


def note(game: RecordedGame) -> dict[str, Any]:
    """A cheap summary of a position, to tell whether another playthrough reached the same one."""
    return {
        **{f"zone {zone.name}": " ".join(map(str, zone)) for zone in state_of(game).kernel.zones},
        "the seat to move": game.seat,
        "the legal moves": list(map(str, game.legal_moves())),
        "the narration": [event["text"] for event in game.events(None, game.moves)],
        "the result": game.result,
    }


def check_cards(state: Rules[Any, Any]) -> None:
    """The zones hold exactly the cards and the dice that the game began with."""
    _check_dice(state)
    began = list(state.kernel.cards)
    present = [card for zone in state.kernel.zones if not zone.faces for card in zone]
    if began and is_two_ended(began[0]):
        began, present = list(map(upright, began)), list(map(upright, present))
    if dict(stock := Counter(began)) != dict(found := Counter(present)):
        lost, made = list((stock - found).elements()), list((found - stock).elements())
        what = f"in no zone: {listing(lost)}" if lost else f"from nowhere: {listing(made)}"
        raise FaultError(f"there are cards {what}; move cards only with the methods of Zone")


def _check_dice(state: Rules[Any, Any]) -> None:
    cups = [zone for zone in state.kernel.zones if zone.faces]
    for cup in cups:
        if strays := [die for die in cup if die not in cup.faces]:
            raise FaultError(f"{cup.name} holds {strays[0]}, which is no face of its dice")
    if cups and (count := sum(map(len, cups))) != state.kernel.dice:
        message = f"there are {count} dice where the game began with {state.kernel.dice}"
        raise FaultError(f"{message}; move dice only to another dice_zone, as cards move")


def _check_memory(state: Rules[Any, Any]) -> None:
    """Every card that a seat remembers is where it was seen to go."""
    for zone in state.kernel.zones:
        for seat in state.seats if zone.is_remembered else ():
            for card in Counter(remembered_by(seat, zone)) - Counter(zone):
                message = f"seat {seat} remembers {card} in {zone.name}, where it is not"
                raise FaultError(f"{message}; move cards only with the methods of Zone")


def check_move(game: Game, move: Any) -> None:
    """A listed move is allowed, and its text reads back as the same move."""
    if reason := state_of(game).why_refused(move):
        raise FaultError(f"{move} is listed as legal, but why_illegal says: {reason}")
    with checking("notation"):
        if clash := _RESERVED.search(str(move)):
            use = f"{clash[0]} {_USES[clash[0].lower()]} in scripts and at the prompt"
            raise FaultError(f"the move {move} clashes with a reserved word: {use}; reword it")
        if (read := game.parse_move(str(move))) != move:
            raise FaultError(f"the text of {move!r} is read back as {read!r}")
        _check_outline(game, move)


def _check_outline(game: Game, move: Any) -> None:
    """An outline names cards that the seat sees, and fits no other move."""
    view = game.view(game.seat)
    outline = view.outline(move)
    if outline != game.outline(move):
        raise FaultError(f"the outline of {move} depends on a hidden card")
    if not (outline.kind and outline.label):
        raise FaultError(f"the outline of {move} needs a kind and a label")
    for part in outline.parts:
        zone = view.zones.get(part.zone, ())
        if part.kind == "card" and part.text not in map(str, zone):
            raise FaultError(
                f"the outline of {move} has {part.text} in {part.zone!r}, but it is not seen there"
            )
    place = view.legal.index(move)
    for other in view.legal[max(place - _NEIGHBOURS, 0) : place]:
        if view.outline(other)[:2] == outline[:2]:
            raise FaultError(f"{move} and {other} have the same kind and parts in their outlines")


def _listed_moves(game: Game) -> list[Any]:
    legal = game.legal_moves()
    if not legal:
        raise FaultError(f"seat {game.seat} is to move, but has no legal move")
    if len(set(legal)) < len(legal):
        raise FaultError(f"{Counter(legal).most_common(1)[0][0]} is listed twice")
    return legal


def _talk(tested: GameUnderTest, game: RecordedGame, rng: Random) -> bool:
    with checking("telling"):
        if possible := phrases(state_of(game), setup_of(game).notation):
            seat, remark = rng.randint(1, game.players), tidy(rng.choice(possible))
            tested.begin_step(seat, f"say {remark}")
            game.say(seat, remark)
    return bool(possible)


def _check_result(game: Game) -> None:
    assert game.result is not None
    winners, scores, ending, reason = game.result
    if ending == CUT_OFF:
        raise FaultError(f"play does not end by itself: {reason}")
    if len(set(winners) & set(state_of(game).seats)) != len(winners):
        raise FaultError(f"the winners {list(winners)} are not seats from 1 to {game.players}")
    if scores is not None and len(scores) != game.players:
        raise FaultError(f"there are {len(scores)} scores for {game.players} seats")
    if any(type(score) is not int for score in scores or ()):
        raise FaultError(f"the scores {scores} are not all whole numbers")
