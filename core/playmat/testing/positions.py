"""Checks on the moves, copies and samples of one position."""

import json
from collections.abc import Iterable
from random import Random
from typing import Any

from playmat.display import scene_of
from playmat.errors import MoveError, listing
from playmat.kernel import ONLOOKER, Game, Group, Rules, checked_move, misfit_of, state_of, view_for
from playmat.logs import RecordedGame, events_for
from playmat.testing.exposure import check_nothing_shared
from playmat.testing.game_under_test import FaultError, checking, difference, snapshot
from playmat.testing.playing import check_cards, check_move

_MOST_READ = 40
_MOST_PLAYED = 8
_MOVES_AHEAD = 6


def at_most(things: list[Any], most: int, rng: Random) -> list[Any]:
    return things if len(things) <= most else rng.sample(things, most)


def check_moves(game: Game, texts: Iterable[str], rng: Random) -> None:
    """Listed moves can be made, other ``texts`` are refused, and asking changes nothing."""
    before, legal = _full_snapshot(game), game.legal_moves()
    for move in at_most(legal, _MOST_READ, rng):
        check_move(game, move)
    accepted = at_most(legal, _MOST_PLAYED, rng)
    for text in texts:
        try:
            move = checked_move(game, text)
        except MoveError:
            continue
        if move not in legal:
            if state_of(game).lists_every_move:
                raise FaultError(f"{text} is not listed as legal, but why_illegal allows it")
            accepted = [*accepted, move]
    if found := difference(before, _full_snapshot(game)):
        raise FaultError(f"listing, reading or refusing moves changed the game; {found}")
    for move in accepted:
        after, context = game.copy(), f"if {move} comes next: "
        with checking("moves", context):
            after.play(move)
        with checking("cards", context):
            check_cards(state_of(after))


def check_copies(game: Game, rng: Random) -> None:
    """Playing on in a copy changes neither the game nor another copy."""
    before, first, second = _full_snapshot(game), game.copy(), game.copy()
    seed = rng.getrandbits(32)
    _play_on(first, Random(seed))
    for untouched in (game, second):
        if found := difference(before, _full_snapshot(untouched)):
            raise FaultError(f"playing on in a copy changed the game; {found}")
    _play_on(second, Random(seed))
    if found := difference(_full_snapshot(first), _full_snapshot(second)):
        raise FaultError(f"two copies went different ways with the same moves; {found}")


def check_samples(game: Game, seat: int, rng: Random) -> None:
    """The real cards and a sample of them both agree with all that the seat knows."""
    view = game.view(seat)
    with checking("secrets"):
        check_nothing_shared(game, view)
    if name := impossible_zone(state_of(game), seat):
        raise FaultError(f"holds or misfit rules out the cards that are really in {name}")
    known_before, seed = snapshot(view), rng.getrandbits(32)
    sample = view.sample(Random(seed))
    check_cards(state_of(sample))
    if name := impossible_zone(state_of(sample), seat):
        raise FaultError(f"in a sample for seat {seat}, holds or misfit rules out {name}")
    if found := difference(known_before, snapshot(sample.view(seat))):
        raise FaultError(f"a sample does not look to seat {seat} as the game does; {found}")
    again = sample.view(seat).sample(Random(seed))
    if found := difference(snapshot(sample.view(None)), snapshot(again.view(None))):
        raise FaultError(f"the same view and generator gave seat {seat} two samples; {found}")
    context = f"play fails in a sample for seat {seat}, which misfit may need to rule out: "
    with checking("samples", context):
        _play_on(sample, rng, "samples")


def check_telling(game: RecordedGame, seat: int | None) -> None:
    """The position can be written as JSON, narrated and drawn."""
    if seat != ONLOOKER:
        json.dumps(game.position(seat))
    events_for(game, seat, game.moves, None)
    who = {None: "open hands", ONLOOKER: "an onlooker, who has no seat (view.you is 0)"}
    with checking("telling", f"in the display for {who.get(seat, f'seat {seat}')}: "):
        scene = scene_of(view_for(game, seat), game.names)
    json.dumps(scene)
    for group in (group for band in scene.bands for group in band):
        _check_group(group)


def _check_group(group: Group) -> None:
    if type(group.columns) is not int or group.columns < 0:
        raise FaultError(f"the grid {group.title} has {group.columns!r} columns")
    for notes in (group.notes, *(face.notes for face in group.faces)):
        if isinstance(notes, str) and len(notes) > 1:
            message = f"the note {notes!r} in {group.title} would be drawn a letter to a line"
            raise FaultError(f"{message}; notes are a list of texts")


def impossible_zone(state: Rules[Any, Any], seat: int) -> str | None:
    """The name of a zone hidden from a seat whose cards the game itself calls impossible."""
    for zone in state.kernel.zones:
        if zone and not zone.is_seen_by(seat) and misfit_of(state, zone):
            return zone.name
    return None


def _full_snapshot(game: Game) -> dict[str, Any]:
    legal = [] if game.result else list(map(str, state_of(game).allowed_moves()))
    return snapshot(game.view(None)) | {"the legal moves": legal}


def _play_on(game: Game, rng: Random, check: str = "moves") -> None:
    """Make a few random moves. A fault names them, since no script of the game has them."""
    made: list[Any] = []
    try:
        with checking(check):
            while game.result is None and len(made) < _MOVES_AHEAD:
                made.append(rng.choice(game.legal_moves()))
                game.play(made[-1])
    except FaultError as fault:
        raise FaultError(f"going on with {listing(made)}: {fault}", fault.check) from fault
