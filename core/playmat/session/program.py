"""An outside program in a seat: positions go to its standard input, and moves come back."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import StringIO
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO

import psutil

from playmat.errors import InputError, MoveError
from playmat.inputs import user_path
from playmat.kernel import LONGEST_MOVE, Game, setup_of, tidy
from playmat.logs import Record
from playmat.session.failures import MORE_TIME, SeatFailureError, refused

PROTOCOL_VERSION = 1
_HOME = re.compile(r"\s*(~[\w.-]*)(?![^\s/" + re.escape(os.sep) + "])")
_MOST_REMARKS = 100
_SECONDS_TO_EXIT = 2.0
_POLL_SECONDS = 0.1  # A signal that comes just before a wait is handled only after it.


def split_command(command: str) -> list[str]:
    """A command's words, split as a shell would. Only a bare ``~`` that begins one is expanded."""
    unread = StringIO(command)
    lexer = shlex.shlex(unread, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # On Windows a backslash is the path separator.
    words, start = [], 0
    try:
        for word in lexer:
            home = _HOME.match(command, start)
            words.append(str(user_path(home[1])) + word.removeprefix(home[1]) if home else word)
            start = unread.tell()
    except ValueError as error:
        raise InputError(f"cannot read exec:{command}: {error}", code="bad-seats") from None
    if not words:
        raise InputError("exec: needs a command, as in exec:python my_bot.py", code="bad-seats")
    return words


def greeting_for(game: Game, seat: int) -> Record:
    """The first line that a program reads."""
    greeting = {
        "protocol": PROTOCOL_VERSION,
        "game": game.spec.name,
        "players": game.players,
        "seat": seat,
        "options": game.options.model_dump(mode="json"),
    }
    if house_rules := setup_of(game).house_rules:
        greeting["house_rules"] = list(house_rules.sentences)
        greeting["parameters"] = dict(house_rules.parameters)
    return greeting


class Program:
    """One process, for one seat of one game. Threads do the waiting, so it cannot hang us.

    It is told only JSON data, so the game may be on a server.
    """

    def __init__(self, command: str, greeting: Record, timeout: float) -> None:
        self._timeout = timeout
        self._failed = self._has_answered = False
        words = split_command(command)
        try:
            # In a process group of its own, it is out of the reach of Ctrl-C.
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            message = f"cannot start seat {greeting['seat']} (exec:{command}): {cause}"
            raise InputError(message, code="bad-seats") from None
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._inbox: Queue[bytes] = Queue(maxsize=_MOST_REMARKS)
        self._closed = False
        Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        self._send(greeting)

    def move(
        self, position: Record, play: Callable[[str], None], say: Callable[[str], None]
    ) -> None:
        """Ask for a move, and make it after the remarks that come first."""
        self._failed = True  # Until shown otherwise, so that Ctrl-C does not wait for it either.
        self._send_position(position)
        deadline = time.monotonic() + self._timeout
        for _ in range(_MOST_REMARKS + 1):
            answer = self._receive(deadline)
            try:
                word, _, remark = tidy(answer).partition(" ")
                if word != "say":
                    play(answer)
                    self._failed = False
                    return
                say(remark)
            except MoveError as error:
                raise refused("answered", answer, error) from None
        raise SeatFailureError(f"made over {_MOST_REMARKS} remarks and no move")

    def close(self, last_position: Record | None) -> None:
        """Tell it any result, give it a moment to exit, and stop whatever remains."""
        started = self._children()  # Once it has exited, they can no longer be found.
        try:
            if last_position is not None:
                self._send_position(last_position)
            self._outbox.put(b"")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0 if self._failed else _SECONDS_TO_EXIT)
        finally:
            self._closed = True
            started += self._children()
            self._process.kill()
            for child in started:
                with suppress(psutil.Error):
                    child.kill()
            if sys.platform != "win32":
                with suppress(OSError):  # Its group also holds those whose parents have exited.
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            with suppress(Empty):  # Make room, in case the reader is waiting for some.
                self._inbox.get_nowait()

    def _children(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._process.poll() is None:
                return psutil.Process(self._process.pid).children(recursive=True)
        return []

    def _send_position(self, position: Record) -> None:
        # The log holds the seed and every card, so its path is not for a seat to know.
        self._send(position | {"log": None})

    def _send(self, message: Record) -> None:
        self._outbox.put(json.dumps(message).encode() + b"\n")

    def _receive(self, deadline: float) -> str:
        """The next line that is not blank."""
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._inbox.get(timeout=min(left, _POLL_SECONDS))
            except Empty:
                continue
            if not line:
                raise self._exit_error()
            if answer := line.decode("utf-8-sig", errors="replace").strip():
                self._has_answered = True
                return answer
        if self._process.poll() is not None:  # Something that it started holds its output open.
            raise self._exit_error()
        late = f"gave no move within {self._timeout:g} seconds"
        if self._has_answered:
            raise SeatFailureError(f"{late}; {MORE_TIME}")
        advice = f"If it starts slowly, {MORE_TIME}; if not, does it flush its output?"
        raise SeatFailureError(f"{late}, counting its start. {advice}")

    def _exit_error(self) -> SeatFailureError:
        how = "closed its output"
        with suppress(subprocess.TimeoutExpired):
            how = f"exited with status {self._process.wait(_SECONDS_TO_EXIT)}"
        return SeatFailureError(f"{how} before it moved")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outbox.get():
                pipe.write(message)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._closed:
                line = pipe.readline(4 * LONGEST_MOVE)
                self._inbox.put(line)
                if not line:
                    return
