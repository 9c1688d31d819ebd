"""What runs in a worker process. It keeps each table's game, and is sent only what is new.

Bots keep no state, so one that has the game here moves just as it would in the server.
"""

import json
import os
import sys
from functools import cache
from typing import Any, NamedTuple

import playmat
from playmat import MoveError, PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN, is_program
from playmat.display import replay_json
from playmat.logs import Line, Record, history_of, replay_lines
from playmat.session import Lineup
from playmat_web.protocol import Message, is_public

_MOST_GAMES_KEPT = 50

_games: dict[str, tuple[RecordedGame, int]] = {}
"""Each game, and how many of its records came from the server. Any others are a bot's proposal."""


class Missing(NamedTuple):
    """The answer of a worker that needs a game's records from further back."""

    start: int


def do(job: Message, start: int, records: list[Record]) -> Any:
    """Do a job on the game whose log ends with these records, which begin at line ``start``."""
    _give_way_to_the_server()
    try:
        game = _brought_up_to_date(job.get("game", ""), start, records)
        return game if isinstance(game, Missing) else _answer(job, game)
    except PlaymatError as error:
        if is_public(error):
            raise MoveError(str(error), code=error.code) from None
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        raise PlaymatError(f"{error}{cause}", code=error.code) from None
    except (Exception, SystemExit) as error:
        raise PlaymatError(f"{type(error).__name__}: {error}", code="internal") from None


def _answer(job: Message, game: RecordedGame) -> Any:
    match job["type"]:
        case "step":
            return _step(game, job["seats"])
        case "hint":
            hint = Session(game, HUMAN).advise(job["seat"], job["text"] or None)
            return {"move": None if hint.move is None else str(hint.move), "lines": hint.lines}
        case "why":
            return {"lines": Session(game, HUMAN).why(job["seat"])}
        case "replay":
            return json.dumps(replay_json(game), separators=(",", ":"))
        case "page":
            return playmat.to_html(game, review=job["review"])
        case "review":
            return playmat.review(game).to_json()


def _step(game: RecordedGame, seats: list[str]) -> list[Record]:
    """The bots' remarks, and one bot's move if any is to move."""
    records = history_of(game).records
    before = len(records)
    Lineup(game, [HUMAN if is_program(seat) else seat for seat in seats]).step()
    return [record for record in records[before:] if "move" in record or "say" in record]


def _brought_up_to_date(name: str, start: int, records: list[Record]) -> RecordedGame | Missing:
    game, sure = _games.get(name, (None, 0))
    if start > sure:
        return Missing(sure)
    _games.pop(name, None)
    if game is None or not _follow(game, start, records):
        if start:
            return Missing(0)
        game = replay_lines([Line("the log", record) for record in records])
    if name:
        _games[name] = game, start + len(records)
        if len(_games) > _MOST_GAMES_KEPT:
            del _games[next(iter(_games))]
    return game


def _follow(game: RecordedGame, start: int, records: list[Record]) -> bool:
    """Play on until the game's log ends with these records. False if it has gone another way."""
    history = history_of(game)
    for number, record in enumerate(records, start):
        if number == len(history.records):
            match record:
                case {"seat": seat, "move": move}:
                    game.play_as(seat, move)
                case {"seat": seat, "say": remark}:
                    game.say(seat, remark)
                case {"undo": moves}:
                    game.undo(moves)
                case {"seats": seats}:
                    history.reseat(seats, record.get("names", ()))
        if history.records[number : number + 1] != [record]:
            return False
    return len(history.records) == start + len(records)


@cache
def _give_way_to_the_server() -> None:
    if sys.platform != "win32":
        os.nice(5)
