"""Playing a script: its settings make the game, and its lines move the ``human`` seats."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from playmat.errors import (
    CheckError,
    IllegalMoveError,
    InputError,
    MoveError,
    PlaymatError,
    listing,
)
from playmat.kernel.chance import StackedDeck
from playmat.kernel.game import Game, tidy
from playmat.kernel.spec import GameSpec, Setup
from playmat.records.recorded import RecordedGame
from playmat.records.script import Expectation, Script, Step, read_script
from playmat.registry import find_game
from playmat.seats.lineup import Lineup
from playmat.seats.names import (
    HUMAN,
    PROGRAM,
    canonical,
    fill,
    make_bot,
    split_list,
    split_names,
    strongest_bot,
)
from playmat.start import capped, seed_or_new
from playmat.variants import parse_value, resolve, restore

LONGEST_NAME = 24


def run_script(path: str | PathLike[str]) -> RecordedGame:
    """Play a script that names its game, and check its ``expect:`` lines."""
    script = read_script(Path(path))
    if script.game is None:
        raise InputError("the script has no game: line", code="bad-script", place=str(path))
    game = start_script(script)
    with Lineup(game, game.seats) as lineup:
        follow(lineup, script.steps)
    check_expectations(game, script.expectations)
    return game


def start_script(script: Script, *, with_bots: bool = False) -> RecordedGame:
    """Deal the game that a script's settings describe.

    Unless it names the seats, all are ``human``; ``with_bots``, only the first is.
    """
    with _setting(script, "game"):
        spec = find_game(script.game or "")
    seats = split_list([script.seats or HUMAN])
    with _setting(script, "variant" if script.variants else "players"):
        setup = _rules(script, spec)
        if script.players is None and len(seats) > setup.players:
            setup = resolve(spec, len(seats), script.variants, overrides=script.overrides)
    if len(seats) > setup.players and "players" in script.places:
        message = f"{len(seats)} seats are named for {setup.players} players; change this line, "
        raise InputError(
            message + "or give --players", code="bad-seats", place=script.places["players"]
        )
    if script.move_cap is not None:
        with _setting(script, "move-cap"):
            setup = capped(setup, script.move_cap)
    if with_bots and script.seats is None:
        seats = [HUMAN, strongest_bot(spec)][: setup.players]
    seats, names = seating(script, setup.spec, setup.players, seats)
    with _setting(script, "seed"):
        seed = seed_or_new(script.seed)
    return RecordedGame(setup, seed, seats, names, _decks(script, setup, seed, seats))


def _rules(script: Script, spec: GameSpec) -> Setup:
    """A script that sets every option, as a log does, may have any count that a variant could."""
    try:
        return resolve(spec, script.players, script.variants, overrides=script.overrides)
    except InputError as error:
        texts = dict(override.text.partition("=")[::2] for override in script.overrides)
        sets_all = texts.keys() == spec.options.model_fields.keys() and not script.variants
        if error.code != "bad-players" or script.players is None or not sets_all:
            raise
    options = {name: parse_value(text) for name, text in texts.items()}
    return restore(spec, script.players, options, script.places.get("players", ""))


def _decks(script: Script, setup: Setup, seed: int, seats: Sequence[str]) -> list[StackedDeck]:
    """A script's decks, with its ``hand`` and ``draw`` lines worked into them."""
    if not script.hands and not script.draws:
        return script.decks
    from playmat.records.real_cards import compile_decks  # Few scripts need it.

    def perform(game: Game) -> None:
        # A rehearsal starts no program: it stops where one is to move.
        follow(Lineup(game, [HUMAN if s.startswith(PROGRAM) else s for s in seats]), script.steps)
        check_expectations(game, script.expectations)

    return compile_decks(script, setup, seed, perform, infer=set(seats) == {HUMAN})


@contextmanager
def continue_script(game: RecordedGame, script: Script, move_timeout: float) -> Iterator[Lineup]:
    """Seat a game that is under way by a script's settings, which may not change its terms.

    The game notes nothing until every seat is filled, so that a wrong call leaves its log alone.
    """
    _require_same_terms(game, script)
    if script.seats is None and any(canonical(seat).startswith(PROGRAM) for seat in game.seats):
        message = "a log never starts a program; to go on with its exec: seat, give --seats again"
        raise InputError(message, code="bad-seats")
    seats = game.seats if script.seats is None else split_list([script.seats])
    seats, names = seating(script, game.spec, game.players, seats)
    with Lineup(game, seats, move_timeout) as lineup:
        game._stack(script.decks)
        game._reseat(seats, names)
        yield lineup


def _require_same_terms(game: RecordedGame, script: Script) -> None:
    with _setting(script, "game"):
        name = script.game and find_game(script.game).name
    for key, given, value in (
        ("game", name, game.spec.name),
        ("players", script.players, game.players),
        ("seed", script.seed, game.seed),
    ):
        if given not in (None, value):
            with _setting(script, key):
                raise InputError(f"the log has {key} {value}, not {given}", code="bad-script")
    rules = [override.place for override in script.overrides]
    rules += [script.places[key] for key in ("variant", "move-cap") if key in script.places]
    rules += [lines[0].place for lines in (*script.hands.values(), script.draws) if lines]
    if rules:
        message = "this line is for a new game; a saved one keeps its rules and its cards"
        raise InputError(message, code="bad-script", place=rules[0])


def seating(
    script: Script, spec: GameSpec, players: int, seats: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The checked seats and names."""
    with _setting(script, "seats"):
        seats = fill([canonical(seat) for seat in seats], players)
        for seat in seats:
            if seat.startswith(PROGRAM) and "seats" in script.places:
                message = "a script never starts a program; give an exec: seat with --seats"
                raise InputError(message, code="bad-seats")
            if seat != HUMAN and not seat.startswith(PROGRAM):
                make_bot(spec, seat)
    names = split_names(script.names or "")
    with _setting(script, "names"):
        if len(names) > players:
            raise InputError(f"{len(names)} names are given for {players} players")
        if any(len(name) > LONGEST_NAME for name in names):
            raise InputError(f"a name has at most {LONGEST_NAME} characters")
        if any(name.isdecimal() for name in names):
            raise InputError("a name cannot be a number, since that would pass for a seat's own")
    return seats, names


@contextmanager
def _setting(script: Script, key: str) -> Iterator[None]:
    try:
        yield
    except PlaymatError as error:
        about = "players" if error.code == "bad-players" else key
        error._at(script.places.get(about, ""))
        raise


def follow(lineup: Lineup, steps: Iterable[Step]) -> None:
    """Take each step when a person is next to move, and let the bots play on after the last."""
    lineup.advance()
    for step in steps:
        take_step(lineup, step)
        lineup.advance()


def take_step(lineup: Lineup, step: Step) -> None:
    """Make one written move or remark. A refusal names the place, and the legal moves."""
    game = lineup.game
    word = ""
    try:
        word, _, remark = tidy(step.text).partition(" ")
        game._require_unfinished()
        if step.seat is not None and not 1 <= step.seat <= game.players:
            raise IllegalMoveError(f"there is no seat {step.seat}")
        if word == "say":
            game.say(step.seat or game._state.seat, remark)
            return
        if step.seat not in (None, game.seat):
            raise IllegalMoveError(f"it is seat {game.seat}'s move, not seat {step.seat}'s")
        game.play(step.text)
    except MoveError as error:
        if word != "say" and game.result is None:
            error.message += f"\nLegal moves: {listing(game.legal_moves(), 20)}"
        error._at(step.place)
        raise


def check_expectations(game: Game, expectations: Iterable[Expectation]) -> None:
    for place, expected in expectations:
        if game.result is None:
            message = f"a result is expected, but the game goes on: seat {game.seat} is to move"
            raise CheckError(message, code="expectation-failed", place=place)
        actual = json.loads(json.dumps(game.result.to_json()).lower())
        actual["winners"].sort()
        for key, value in expected.items():
            if value != actual[key]:
                wanted, got = json.dumps(value, default=str), json.dumps(actual[key])
                message = f"expected {key} {wanted}, but the game ended with {got}"
                raise CheckError(message, code="expectation-failed", place=place)
