"""Reading a log: each line is played again by the rules, with no bot and no random generator."""

import json
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from playmat.errors import CheckError, InputError, MoveError, PlaymatError, located, quoted
from playmat.extensions import installed
from playmat.files import decode, read_bytes
from playmat.kernel import HIGHEST_MOVE_CAP, MOVE_CAP, GameSpec, StackedDeck
from playmat.logs.history import Record
from playmat.logs.recorded import LOG_FORMAT, LOG_VERSION, RecordedGame, history_of, play_with_decks
from playmat.variants import restore

LARGEST_LOG = 16_000_000
MOST_LINES = 400_000


class Line(NamedTuple):
    place: str
    record: Record | None
    """None if the line is not a JSON object."""


class LogText(NamedTuple):
    """A log's lines, without a last one that was cut short while it was being written."""

    lines: list[Line]
    intact: str
    torn: bool


def read_log(path: str | PathLike[str]) -> RecordedGame:
    """The game in a log, checked line by line. Playing on from it leaves the file alone."""
    return replay_lines(load_log(Path(path)).lines)


def load_log(path: Path) -> LogText:
    return split_log(read_bytes(path, "log", LARGEST_LOG), str(path))


def split_log(data: bytes, name: str) -> LogText:
    # A power cut can leave zero bytes where the last line should be.
    whole = decode(data if b"\0" in data[:4] else data.rstrip(b"\0"), name)
    texts = whole.split("\n")
    if len(texts) > MOST_LINES:
        raise InputError(f"a log has {MOST_LINES:,} lines at most", code="too-large", place=name)
    last = texts.pop()
    torn = bool(last.strip()) and _parse(last) is None
    if last.strip() and not torn:
        texts.append(last)
    lines = [Line(f"{name}:{n}", _parse(text)) for n, text in enumerate(texts, 1) if text.strip()]
    if not lines or (lines[0].record or {}).get("format") != LOG_FORMAT:
        cause = "its first line is not a log header" if whole.strip() else "it is empty"
        raise InputError(f"this is not a Playmat log: {cause}", code="bad-log", place=name)
    return LogText(lines, "".join(text + "\n" for text in texts), torn)


def _parse(text: str) -> Record | None:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def replay_lines(lines: Sequence[Line], spec: GameSpec | None = None) -> RecordedGame:
    """Replay a log. Deck and result lines are compared with those that the game writes itself.

    ``spec`` replaces the installed game that the header names.
    """
    line = lines[0]
    try:
        game = _start_game(line, _decks_from(lines, 1), spec)
        for number, line in enumerate(lines[1:], 1):
            if line.record is None:
                raise InputError("this line is not a JSON object", code="bad-log")
            if number < len(game.records):
                _compare(line.record, game.records[number])
            else:
                _apply_record(game, line.record, lines, number)
    except PlaymatError as error:
        if isinstance(error, MoveError) or error.code == "bad-deck":
            place = error.place or line.place
            raise CheckError(error.message, code="broken-log", place=place) from None
        raise located(error, line.place) from None
    return game


def _start_game(line: Line, decks: list[StackedDeck], spec: GameSpec | None) -> RecordedGame:
    header = {"seed": 0, "move_cap": MOVE_CAP, "seats": [], "names": [], **(line.record or {})}
    if (version := _field(header, "version", _is_count)) > LOG_VERSION:
        message = f"this log has format version {version}, newer than this Playmat's {LOG_VERSION}"
        raise InputError(message + "; upgrade Playmat to open it", code="newer-format")
    spec = spec or installed().game(_field(header, "game", _is_text))
    if (rules_version := _field(header, "rules_version", _is_count)) > spec.rules_version:
        message = f"this log has rules version {rules_version} of {spec.name}, newer than the "
        message += f"installed {spec.rules_version}; upgrade the game to open it"
        raise InputError(message, code="newer-rules")
    players = _field(header, "players", _is_count)
    house_rules = _field(header, "house_rules", _is_object) if version > 1 else None
    setup = restore(spec, players, _field(header, "options", _is_object), line.place, house_rules)
    cap = _field(header, "move_cap", _is_move_cap, f"1 to {HIGHEST_MOVE_CAP:,}")
    setup = setup._replace(rules_version=rules_version, move_cap=cap)
    seed = _field(header, "seed", lambda seed: type(seed) is int, "a whole number")
    game = RecordedGame(setup, seed, *_seating(header, players), decks)
    if surplus := history_of(game).queued_decks():
        raise CheckError("nothing is shuffled here", code="broken-log", place=surplus[0].place)
    return game


def _apply_record(game: RecordedGame, record: Record, lines: Sequence[Line], number: int) -> None:
    if "move" in record:
        seat, move = _field(record, "seat", _is_count), _field(record, "move", _is_text)
        if game.seat not in (seat, None):
            raise MoveError(f"seat {seat} moves here, but it is seat {game.seat}'s move")
        play_with_decks(game, move, _decks_from(lines, number + 1))
    elif "say" in record:
        seat = _field(record, "seat", _is_count)
        if seat > game.players:
            raise MoveError(f"there is no seat {seat}")
        game.say(seat, _field(record, "say", _is_text))
    elif "undo" in record:
        game.undo(_field(record, "undo", _is_count))
    elif "upcoming" in record:
        cards = tuple(_field(record, "upcoming", _is_texts))
        history_of(game).queue_decks([StackedDeck(cards, whole=record.get("whole") is True)])
    elif "seats" in record:
        history_of(game).reseat(*_seating({"names": [], **record}, game.players))
        if len(game.records) == number:  # It changed nothing, but it is a line of the log.
            game.records.append(record)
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
        _field(written, "deck", _is_texts)
        return
    if "result" not in written:
        raise MoveError(f"the game is over before this line: {expected['result']['reason']}")
    result = _field(written, "result", _is_object)
    for key in ("winners", "scores", "ending"):
        if (claim := json.dumps(result.get(key))) != (truth := json.dumps(expected["result"][key])):
            raise MoveError(f"wrong result: it has {key} {claim[:80]}, but the moves give {truth}")


def _decks_from(lines: Sequence[Line], number: int) -> list[StackedDeck]:
    """The run of deck records that starts at a line."""
    decks = []
    while number < len(lines) and _is_texts(cards := (lines[number].record or {}).get("deck", 0)):
        decks.append(StackedDeck(tuple(cards), lines[number].place, whole=True))
        number += 1
    return decks


def _seating(record: Record, players: int) -> tuple[list[str], list[str]]:
    def texts(*lengths: int) -> Callable[[Any], bool]:
        return lambda value: _is_texts(value) and len(value) in lengths

    seats = _field(record, "seats", texts(0, players), f"{players} texts")
    names = _field(record, "names", texts(*range(players + 1)), f"up to {players} texts")
    return seats or ["human"] * players, names


def _field(record: Record, key: str, is_right: Callable[[Any], bool], wanted: str = "") -> Any:
    if key not in record:
        raise InputError(f'"{key}" is missing from this line', code="bad-log")
    if not is_right(record[key]):
        message = f'"{key}" cannot be {quoted(json.dumps(record[key]))}; it takes '
        raise InputError(message + (wanted or _WANTED[is_right]), code="bad-log")
    return record[key]


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 1


def _is_move_cap(value: Any) -> bool:
    return _is_count(value) and value <= HIGHEST_MOVE_CAP


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_object(value: object) -> bool:
    return isinstance(value, dict)


_WANTED: dict[Callable[[Any], bool], str] = {
    _is_count: "a whole number from 1 up",
    _is_text: "text in quotes",
    _is_texts: "a list of texts",
    _is_object: "a JSON object",
}
