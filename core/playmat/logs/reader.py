"""Reading a log: each line is played again by the rules, with no bot and no random generator."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike
from typing import Any

from playmat.errors import CheckError, InputError, MoveError, PlaymatError, located, quoted
from playmat.extensions import installed
from playmat.inputs import user_path
from playmat.kernel import HIGHEST_MOVE_CAP, MOVE_CAP, GameSpec, StackedDeck
from playmat.logs.guesses import Marks
from playmat.logs.history import Record
from playmat.logs.recorded import LOG_VERSION, RecordedGame, history_of, play_with_decks
from playmat.logs.text import Line, load_log
from playmat.variants import restore

_COUNT = "a whole number from 1 up", lambda value: type(value) is int and value >= 1
_MOVES = f"1 to {HIGHEST_MOVE_CAP:,}", lambda n: type(n) is int and 1 <= n <= HIGHEST_MOVE_CAP
_TEXT = "text in quotes", lambda value: isinstance(value, str)
_TEXTS = "a list of texts", lambda value: _is_texts(value)
_OBJECT = "a JSON object", lambda value: isinstance(value, dict)
_FIELDS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    **dict.fromkeys(("version", "rules_version", "players", "seat", "undo"), _COUNT),
    **dict.fromkeys(("game", "move", "seen", "say"), _TEXT),
    **dict.fromkeys(("seats", "names", "variants", "deck", "upcoming"), _TEXTS),
    **dict.fromkeys(("options", "house_rules", "position", "result"), _OBJECT),
    "move_cap": _MOVES,
    "seed": ("a whole number", lambda value: type(value) is int),
}
"""What each key of a record takes, in words and as a test."""


def read_log(path: str | PathLike[str]) -> RecordedGame:
    """The game in a log, checked line by line. Playing on from it leaves the file alone."""
    return replay_lines(load_log(user_path(path)).lines)


def replay_lines(lines: Sequence[Line], spec: GameSpec | None = None) -> RecordedGame:
    """Replay a log. Deck and result lines are compared with those that the game writes itself.

    ``spec`` replaces the installed game that the header names.
    """
    game, error = replay_good_part(lines, spec)
    if error is not None:
        raise error
    return game


def replay_good_part(
    lines: Sequence[Line], spec: GameSpec | None = None
) -> tuple[RecordedGame, PlaymatError | None]:
    """The game up to a log's first bad line, and that line's error. A bad deal raises it."""
    try:
        game = _start_game(lines[0], _decks_from(lines, 1), _marks(lines), spec)
    except PlaymatError as error:
        raise _log_error(error, lines[0]) from None
    records = history_of(game).records
    for number, line in enumerate(lines[1:], 1):
        try:
            if line.record is None:
                raise InputError("this line is not a JSON object", code="bad-log")
            if number < len(records):
                _compare(line.record, records[number])
            else:
                _apply_record(game, line.record, lines, number)
        except PlaymatError as error:
            if number < len(records) and "deck" in records[number]:
                if not game.moves:
                    raise _log_error(error, line) from None
                game.undo()  # The move cannot stand without its shuffle.
            return game, _log_error(error, line)
    return game, None


def _log_error(error: PlaymatError, line: Line) -> PlaymatError:
    if isinstance(error, MoveError) or error.code == "bad-deck":
        return CheckError(error.message, code="broken-log", place=error.place or line.place)
    return located(error, line.place)


def _marks(lines: Sequence[Line]) -> Marks:
    """The guessed cards of every deck."""
    marks = {}
    for line in lines:
        record = line.record or {}
        if "guessed" in record and _is_texts(cards := record.get("deck", record.get("upcoming"))):
            places = record["guessed"]
            if not isinstance(places, list) or not all(
                type(place) is int and 0 <= place < len(cards or ()) for place in places
            ):
                message = '"guessed" takes a list of places in the deck, counted from 0'
                raise InputError(message, code="bad-log", place=line.place)
            marks[tuple(cards or ())] = sorted(set(places))
    return marks


def _start_game(
    line: Line, decks: list[StackedDeck], marks: Marks, spec: GameSpec | None
) -> RecordedGame:
    header = {"seed": 0, "move_cap": MOVE_CAP, "seats": [], "variants": [], **(line.record or {})}
    if (version := _field(header, "version")) > LOG_VERSION:
        message = f"this log has format version {version}, newer than this Playmat's {LOG_VERSION}"
        raise InputError(message + "; upgrade Playmat to open it", code="newer-format")
    spec = spec or installed().game(_field(header, "game"))
    if (rules_version := _field(header, "rules_version")) > spec.rules_version:
        message = f"this log has rules version {rules_version} of {spec.name}, newer than the "
        message += f"installed {spec.rules_version}; upgrade the game to open it"
        raise InputError(message, code="newer-rules")
    players = _field(header, "players")
    has_rules = version == 2 or (version > 2 and "house_rules" in header)
    house_rules = _field(header, "house_rules") if has_rules else None
    setup = restore(spec, players, _field(header, "options"), line.place, house_rules)
    cap = _field(header, "move_cap")
    variants = tuple(_field(header, "variants"))
    setup = setup._replace(rules_version=rules_version, move_cap=cap, variants=variants)
    if "position" in header:
        from playmat.positions import with_position  # Few games start from one.

        setup = with_position(setup, _field(header, "position"))
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        if float(exact := int(header["seed_text"])) == float(header["seed"]):
            header["seed"] = exact  # A tool such as jq may have rounded the number.
    seed = _field(header, "seed")
    game = RecordedGame(setup, seed, *_seating(header, players), decks, marks)
    if surplus := history_of(game).queued_decks():
        raise CheckError("nothing is shuffled here", code="broken-log", place=surplus[0].place)
    return game


def _apply_record(game: RecordedGame, record: Record, lines: Sequence[Line], number: int) -> None:
    history = history_of(game)
    if "move" in record:
        seat, move = _field(record, "seat"), _field(record, "move")
        if game.result is None and seat not in game.seats_to_move:
            raise MoveError(f"seat {seat} moves here, but it is seat {game.seat}'s move")
        history.unseen_moves.pop(game.moves, None)
        if "seen" in record:
            history.unseen_moves[game.moves] = _field(record, "seen"), move
        play_with_decks(game, seat, move, _decks_from(lines, number + 1))
    elif "say" in record:
        seat = _field(record, "seat")
        if seat > game.players:
            raise MoveError(f"there is no seat {seat}")
        game.say(seat, _field(record, "say"))
    elif "undo" in record:
        game.undo(_field(record, "undo"))
    elif "upcoming" in record:
        cards = tuple(_field(record, "upcoming"))
        history.queue_decks([StackedDeck(cards, whole=record.get("whole") is True)])
    elif "seats" in record:
        history.reseat(*_seating(record, game.players))
        if len(history.records) == number:  # It changed nothing, but is a line of the log.
            history.records.append(record)
    elif "deck" in record:
        raise MoveError("nothing is shuffled here")
    elif "result" in record:
        raise MoveError("the game has ended before" if game.result else "the game is not over here")
    else:
        raise InputError("this line is no record of a Playmat log", code="bad-log")


def _compare(written: Record, expected: Record) -> None:
    """Check a line that the rules themselves give. A result's ``reason`` is free to differ."""
    if "deck" in expected:
        if "deck" not in written:
            raise MoveError("cards are shuffled here, but this line is no deck")
        _field(written, "deck")
        return
    if "result" not in written:
        raise MoveError(f"the game is over before this line: {expected['result']['reason']}")
    result = _field(written, "result")
    for key in ("winners", "scores", "ending"):
        if (claim := json.dumps(result.get(key))) != (truth := json.dumps(expected["result"][key])):
            raise MoveError(f"wrong result: it has {key} {claim[:80]}, but the moves give {truth}")


def _decks_from(lines: Sequence[Line], number: int) -> list[StackedDeck]:
    """The run of deck records that starts at a line."""
    decks = []
    while number < len(lines) and _is_texts(cards := (lines[number].record or {}).get("deck", 0)):
        own = (lines[number].record or {}).get("own") is True
        decks.append(StackedDeck(tuple(cards), lines[number].place, whole=True, own=own))
        number += 1
    return decks


def _seating(record: Record, players: int) -> tuple[list[str], list[str]]:
    seats, names = _field(record, "seats"), _field({"names": []} | record, "names")
    if len(seats) not in (0, players):
        raise _wrong(record, "seats", f"{players} texts")
    if len(names) > players:
        raise _wrong(record, "names", f"up to {players} texts")
    return seats or ["human"] * players, names


def _field(record: Record, key: str) -> Any:
    if key not in record:
        raise InputError(f'"{key}" is missing from this line', code="bad-log")
    wanted, is_right = _FIELDS[key]
    if not is_right(record[key]):
        raise _wrong(record, key, wanted)
    return record[key]


def _wrong(record: Record, key: str, wanted: str) -> InputError:
    message = f'"{key}" cannot be {quoted(json.dumps(record[key]))}; it takes {wanted}'
    return InputError(message, code="bad-log")


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
