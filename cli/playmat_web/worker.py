"""A worker process. Each line of its input is a job, with the log that it is about.

Bots keep no state, so one that is given the log here moves just as it would in the server.
"""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import Any

import playmat
from playmat import PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN, is_program
from playmat.display import replay_json
from playmat.logs import Line, replay_lines
from playmat_web.protocol import Message, is_public


def do(job: Message) -> Any:
    if "records" in job:
        game = replay_lines([Line("the log", record) for record in job["records"]])
    else:
        game = playmat.read_log(job["log"])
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


def _step(game: RecordedGame, seats: list[str]) -> list[Message]:
    """The bots' remarks, and one bot's move if any is to move."""
    before = len(game.records)
    Session(game, [HUMAN if is_program(seat) else seat for seat in seats]).step()
    return [record for record in game.records[before:] if "move" in record or "say" in record]


def _end_with_the_server(server: int) -> None:
    while os.getppid() == server:
        time.sleep(1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops this.
    if sys.platform != "win32":
        os.nice(5)
    Thread(target=_end_with_the_server, args=(os.getppid(),), daemon=True).start()
    replies = os.dup(1)
    os.dup2(2, 1)  # Whatever a plugin prints goes to the host's terminal.
    with suppress(BrokenPipeError), os.fdopen(replies, "w") as output:
        for line in sys.stdin:
            try:
                reply = {"answer": do(json.loads(line))}
            except PlaymatError as error:
                cause = f" ({error.__cause__})" if error.__cause__ and not is_public(error) else ""
                reply = {
                    "code": error.code,
                    "message": f"{error}{cause}",
                    "public": is_public(error),
                }
            except Exception as error:
                message = f"{type(error).__name__}: {error}"
                reply = {"code": "internal", "message": message, "public": False}
            print(json.dumps(reply), file=output, flush=True)


if __name__ == "__main__":
    main()
