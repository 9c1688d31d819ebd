"""Playing a script: its settings make the game, and its lines move the ``human`` seats."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from playmat.bots import HUMAN, canonical, fill_seats, is_program, make_bot, strongest_bot
from playmat.errors import (
    ArgumentNeededError,
    CheckError,
    IllegalMoveError,
    InputError,
    MoveError,
    PlaymatError,
    listing,
    located,
)
from playmat.extensions import find_game
from playmat.kernel import Game, GameSpec, Setup, StackedDeck, require_unfinished, state_of, tidy
from playmat.logs import RecordedGame, history_of
from playmat.scripts.reader import Expectation, Script, Step, read_script
from playmat.session import Lineup, Session, logged_seats
from playmat.splitting import split_list, split_names
from playmat.start import capped, seed_or_new
from playmat.variants import resolve, resolve_script

LONGEST_NAME = 24


def run_script(path: str | PathLike[str]) -> RecordedGame:
    """Play a script that names its game, and check its ``expect:`` lines."""
    script = read_script(Path(path))
    if script.game is None:
        raise InputError("the script has no game: line", code="bad-script", place=str(path))
    game = start_script(script)
    with Session(game) as session:
        follow(session, script.steps)
    check_expectations(game, script.expectations)
    return game


def start_script(script: Script, *, with_bots: bool = False) -> RecordedGame:
    """Deal the game that a script's settings describe.

    Unless it names the seats, all are ``human``; ``with_bots``, only the first is.
    """
    with _errors_at(script, "game"):
        spec = find_game(script.game or "")
    seats = split_list(script.seats or HUMAN)
    with _errors_at(script, "variant" if script.variants else "players"):
        setup = resolve_script(spec, script.players, script.variants, script.overrides)
        if script.players is None and len(seats) > setup.players:
            setup = resolve(spec, len(seats), script.variants, overrides=script.overrides)
    if len(seats) > setup.players and "players" in script.places:
        message = f"{len(seats)} seats are named for {setup.players} players; change this line"
        place = script.places["players"]
        raise ArgumentNeededError(message, "players", code="bad-seats", place=place)
    if script.move_cap is not None:
        with _errors_at(script, "move-cap"):
            setup = capped(setup, script.move_cap)
    if with_bots and script.seats is None:
        seats = [HUMAN, strongest_bot(spec)][: setup.players]
    seats, names = seating(script, setup.spec, setup.players, seats)
    with _errors_at(script, "seed"):
        seed = seed_or_new(script.seed)
    return RecordedGame(setup, seed, seats, names, _decks(script, setup, seed, seats))


def _decks(script: Script, setup: Setup, seed: int, seats: Sequence[str]) -> list[StackedDeck]:
    """A script's decks, with its ``hand`` and ``draw`` lines worked into them."""
    if not script.hands and not script.draws:
        return script.decks
    from playmat.scripts.real_cards import compile_decks  # Few scripts need it.

    def play_script(game: Game) -> None:
        # A trial run starts no program: it stops where one is to move.
        follow(Lineup(game, [HUMAN if is_program(s) else s for s in seats]), script.steps)
        check_expectations(game, script.expectations)

    return compile_decks(script, setup, seed, play_script, infer=set(seats) == {HUMAN})


@contextmanager
def continue_script(game: RecordedGame, script: Script, move_timeout: float) -> Iterator[Session]:
    """Seat a game that is under way by a script's settings, which may not change its rules.

    Nothing is logged until every seat is filled, so that a wrong call leaves its log alone.
    """
    _require_same_game(game, script)
    seats = logged_seats(game) if script.seats is None else split_list(script.seats)
    seats, names = seating(script, game.spec, game.players, seats)
    with Session(game, seats, names=names, move_timeout=move_timeout) as session:
        history_of(game).queue_decks(script.decks)
        yield session


def _require_same_game(game: RecordedGame, script: Script) -> None:
    with _errors_at(script, "game"):
        name = script.game and find_game(script.game).name
    for key, given, value in (
        ("game", name, game.spec.name),
        ("players", script.players, game.players),
        ("seed", script.seed, game.seed),
    ):
        if given not in (None, value):
            with _errors_at(script, key):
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
    with _errors_at(script, "seats"):
        seats = fill_seats([canonical(seat) for seat in seats], players)
        for seat in seats:
            if is_program(seat) and "seats" in script.places:
                message = "a script never starts a program; give an exec: seat"
                raise ArgumentNeededError(message, "seats", code="bad-seats")
            if seat != HUMAN and not is_program(seat):
                make_bot(spec, seat)
    names = split_names(script.names or "")
    with _errors_at(script, "names"):
        if len(names) > players:
            raise InputError(f"{len(names)} names are given for {players} players")
        if any(len(name) > LONGEST_NAME for name in names):
            raise InputError(f"a name has at most {LONGEST_NAME} characters")
        if any(name.isdecimal() for name in names):
            raise InputError("a name cannot be a number, since that would pass for a seat's own")
    return seats, names


@contextmanager
def _errors_at(script: Script, key: str) -> Iterator[None]:
    """Give errors raised in the block the place of the script's ``key:`` line."""
    try:
        yield
    except PlaymatError as error:
        about = "players" if error.code == "bad-players" else key
        located(error, script.places.get(about, ""))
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
        require_unfinished(game)
        if step.seat is not None and not 1 <= step.seat <= game.players:
            raise IllegalMoveError(f"there is no seat {step.seat}")
        seat = step.seat or state_of(game).seat
        if word == "say":
            lineup.say(seat, remark)
        else:
            lineup.play(seat, step.text)
    except MoveError as error:
        if word != "say" and game.result is None:
            error.message += f"\nLegal moves: {listing(game.legal_moves(), 20)}"
        located(error, step.place)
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
