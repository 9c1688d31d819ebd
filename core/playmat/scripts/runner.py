"""Playing a script: its settings make the game, and its lines move the ``human`` seats."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike

from playmat.bots import (
    HUMAN,
    canonical,
    fill_seats,
    is_program,
    make_bot,
    runs_outside_code,
    strongest_bot,
)
from playmat.errors import ArgumentNeededError, InputError, PlaymatError, located
from playmat.extensions import find_game
from playmat.inputs import split_list, user_path
from playmat.kernel import Setup, setup_of
from playmat.logs import RecordedGame, history_of
from playmat.scripts.expectations import bad_script, check_expectations
from playmat.scripts.reader import Script, read_script
from playmat.scripts.step_runner import follow
from playmat.session import Session, capped, logged_seats, seed_or_new
from playmat.variants import resolve, resolve_script

LONGEST_NAME = 24


def run_script(path: str | PathLike[str]) -> RecordedGame:
    """Play a script that names its game, and check its ``expect:`` lines."""
    script = read_script(user_path(path))
    if script.position is not None:
        script.start_from(script.position, script.places["position"])
    if script.game is None:
        script.number_seats()  # It may be misspelt.
        raise bad_script("the script has no game: line", str(path))
    game = start_script(script)
    with Session(game) as session:
        follow(session, script.steps)
    check_expectations(game, script.expectations)
    return game


def start_script(script: Script, *, with_bots: bool = False, is_real: bool = False) -> RecordedGame:
    """Deal the game that a script's settings describe.

    Unless it names the seats, all are ``human``; ``with_bots``, only the first is.
    With ``is_real``, every card that it does not name is a guess.
    """
    script.number_seats()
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
    if script.position is not None:
        from playmat.positions import with_position  # Few games start from one.

        setup = with_position(setup, script.position, script.places["position"])
    if with_bots and script.seats is None:
        seats = [HUMAN, strongest_bot(setup)][: setup.players]
    seats, names = seating(script, setup, seats)
    with _errors_at(script, "seed"):
        seed = seed_or_new(script.seed)
    script.note_guesses(setup)
    if not (script.hands or script.draws or is_real):
        marks = script.guessed if script.decks else None
        return RecordedGame(setup, seed, seats, names, script.decks, marks)
    from playmat.real import RealGame  # Few scripts need these.
    from playmat.scripts.real_cards import with_real_cards

    game = RealGame(setup, seed, script.decks, script.guessed, may_guess=set(seats) == {HUMAN})
    return with_real_cards(game, script, seats, names)


def guess_again(game: RecordedGame, script: Script) -> RecordedGame:
    """A game with real cards, dealt again to agree with a script that goes on from it.

    Any other game is returned as it is, and so is one whose cards need no change.
    """
    history = history_of(game)
    seats = game.seats if script.seats is None else split_list(script.seats)
    needs_guesses = script.hands or script.draws or (script.steps and set(seats) == {HUMAN})
    if not history.marks or game.result or not needs_guesses:
        return game
    from playmat.real import RealGame
    from playmat.scripts.real_cards import with_real_cards

    script.number_seats(game.names)
    script.note_guesses(setup_of(game))
    _require_same_game(game, replace(script, hands={}, draws=[]))
    history.marks = {**history.marks, **script.guessed}
    seats = seating(script, setup_of(game), seats)[0]
    revised = with_real_cards(RealGame.after(game, script.decks), script, seats, history.names)
    script.hands, script.draws, script.decks = {}, [], []
    if revised.records[1:] != game.branch(game.moves).records[1:]:
        return revised
    history.marks = history_of(revised).marks
    history.unseen_moves = history_of(revised).unseen_moves
    return game


@contextmanager
def continue_script(
    game: RecordedGame,
    script: Script,
    move_timeout: float,
    check: Callable[[Session], object] | None = None,
) -> Iterator[Session]:
    """Seat a game that is under way by a script's settings, which may not change its rules.

    Nothing is logged until every seat is filled and ``check`` has raised nothing, so that a wrong
    call leaves its log alone.
    """
    script.number_seats(game.names)
    _require_same_game(game, script)
    script.note_guesses(setup_of(game))
    seats = logged_seats(game) if script.seats is None else split_list(script.seats)
    seats, names = seating(script, setup_of(game), seats)
    session = Session(game, seats, names=names, move_timeout=move_timeout)
    if check is not None:
        check(session)
    with session:
        history = history_of(game)
        history.marks = {**history.marks, **script.guessed}
        if game.result is None:
            history.queue_decks(script.decks)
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
            raise bad_script(f"the log has {key} {value}, not {given}", script.places.get(key, ""))
    rules = [override.place for override in script.overrides]
    rules += [at for key, at in script.places.items() if key in ("variant", "move-cap", "position")]
    for lines in filter(None, (*script.hands.values(), script.draws)):
        message = "no card of this game is left to note: it is over, or Playmat dealt them"
        raise bad_script(message, lines[0].place)
    if rules:
        raise bad_script("this line is for a new game; a saved one keeps its rules", rules[0])


def seating(script: Script, setup: Setup, seats: Sequence[str]) -> tuple[list[str], list[str]]:
    """The checked seats and names."""
    players = setup.players
    with _errors_at(script, "seats"):
        seats = fill_seats([canonical(seat) for seat in seats], players)
        for seat in seats:
            if runs_outside_code(seat) and "seats" in script.places:
                message = "a script never starts a program; give such a seat"
                code = "bad-seats" if is_program(seat) else "unknown-seat"
                raise ArgumentNeededError(message, "seats", code=code)
            if seat != HUMAN and not runs_outside_code(seat):
                make_bot(setup, seat)
    names = script.name_list()
    with _errors_at(script, "names"):
        if len(names) > players:
            raise InputError(f"{len(names)} names are given for {players} players")
        typed = [] if isinstance(script.names, list) else names
        if any(len(name) > LONGEST_NAME for name in typed):
            raise InputError(f"a name has at most {LONGEST_NAME} characters")
        if any(name.isdecimal() for name in typed):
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
