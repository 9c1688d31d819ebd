"""Asking people for their moves on standard input."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BytesIO
from typing import cast

from playmat import AmbiguousMoveError, IllegalMoveError, MoveError, Session, UnreadableMoveError
from playmat.errors import located, quoted
from playmat.scripts import Step
from playmat_cli.prompt import commands
from playmat_cli.prompt.base import Prompt
from playmat_cli.prompt.commands import AnyTable
from playmat_cli.prompt.keyboard import Keyboard
from playmat_cli.prompt.local import LocalTable
from playmat_cli.prompt.piped import read_steps
from playmat_cli.prompt.real import WELCOME, RealTable
from playmat_cli.screen import Lines, Screen

_MOST_RULES_TOLD = 4


def run_prompt(game: Session | AnyTable, *, quiet: bool, only: int | None = None) -> None:
    """Play until the game or the input ends. ``quiet`` keeps standard output free for JSON.

    With ``only``, a session's other people are elsewhere, and play stops when one is to move.
    """
    table = LocalTable(game, only) if isinstance(game, Session) else game
    screen = Screen(stderr=quiet)
    prompt: Prompt
    typed = _BesideTable if isinstance(table, RealTable) else _Typed
    if sys.stdin is None or not sys.stdin.isatty():
        stream = BytesIO() if sys.stdin is None else cast(BufferedIOBase, sys.stdin.buffer)
        lines = read_steps(stream, table.names)
        prompt = _Piped(table, screen, lines)
        if isinstance(table, RealTable):
            table.ask, table.tell = partial(_piped_answer, screen, lines), screen.tell
    elif screen.can_move_cursor:
        from playmat_cli.prompt.editor import Editor  # prompt_toolkit is slow to import.

        prompt = typed(table, screen, Editor(screen))
    else:
        prompt = typed(table, screen, Keyboard(screen))
    with suppress(EOFError):
        prompt.run()


class _Piped(Prompt):
    """Reads every move, even a forced one, from a pipe. The first refused move stops the game."""

    def __init__(self, table: AnyTable, screen: Screen, lines: Iterator[Step]) -> None:
        super().__init__(table, screen)
        self._lines = lines
        self._rest_of_line: list[Step] = []

    def decide(self, seat: int) -> None:
        self.you = seat
        self.refresh()
        if not self._rest_of_line:
            if (whole := next(self._lines, None)) is None:
                raise EOFError
            self._rest_of_line += whole.as_played(partial(self.table.is_legal, seat))
        line = self._rest_of_line.pop(0)
        if line.seat and line.seat in self.table.to_move() and line.seat in self.table.humans:
            self.you = line.seat  # Seats that choose at once may answer in any order.
        try:
            self.run_line(line)
        except MoveError as error:
            self.show_news()
            raise located(error, line.place) from None

    def make(self, step: Step) -> None:
        self.table.play_piped(step.seat or self.you, step)

    def too_many_moves(self, step: Step) -> None:
        seat = self.table.to_move()[0]
        message = f"{quoted(step.text)} needs a line of its own: seat {seat} moves next"
        raise IllegalMoveError(message)


class _Typed(Prompt):
    """Asks at a terminal, and again after a refused move. Several people pass it around."""

    plays_forced_moves = True

    def __init__(self, table: AnyTable, screen: Screen, keyboard: Keyboard) -> None:
        super().__init__(table, screen)
        self._keyboard = keyboard
        self._is_shared = len(table.humans) > 1
        self._greeted: set[int] = set()
        self._pending_line = ""  # A line that was given in answer to another question.
        self._has_unplayed_moves = False

    def run(self) -> None:
        try:
            super().run()
        finally:
            if self._is_shared and self._greeted and self.table.to_move():
                self.screen.clear()

    def decide(self, seat: int) -> None:
        if self.table.play_forced(seat):
            return
        self._welcome(seat)
        line, self._pending_line = self._pending_line, ""
        question = f"{self.table.names[seat]}> "
        phrases = partial(commands.completions, self.table, seat)
        line = line or self._keyboard.ask_move(question, seat, phrases)
        if not line:
            self.draw(seat)
        try:
            self.run_line(Step("", None, line))
        except MoveError as error:
            self.refresh()  # The reason comes last, next to the prompt.
            self.screen.tell(_refusal(error), "yellow")

    def wait(self) -> None:
        if self._drawn is None:
            self._introduce()
        self._report_unplayed_moves()
        super().wait()

    def make(self, step: Step) -> None:
        try:
            self.table.play(self.you, step.text)
        except AmbiguousMoveError as error:
            self._choose(step.text, error.choices)

    def too_many_moves(self, step: Step) -> None:
        self._has_unplayed_moves = True

    def page(self, lines: Lines) -> None:
        answer = self._keyboard.page(lines, "Enter for more, q to stop: ")
        if answer.lower() == "q":
            self.draw(self.you)
        elif answer:
            self._pending_line = answer
        elif len(lines) > self.screen.console.height:
            self.screen.tell("Enter shows the table again.", "dim")

    def _welcome(self, seat: int) -> None:
        is_new = seat not in self._greeted
        if self._is_shared and (is_new or seat != self.you):
            self._hand_over(seat)
        if is_new and (self._is_shared or self._drawn is None):
            self._introduce()
        self.you = seat
        self._greeted.add(seat)
        self.refresh()
        if is_new:
            example = self.table.legal(seat)[0]
            self.screen.tell(f"Type a move, such as {example}, or rules, hint or help.")
        self._report_unplayed_moves()

    def _introduce(self) -> None:
        self.screen.tell(self.table.heading, "bold")
        sentences = self.table.house_rules
        if len(sentences) > _MOST_RULES_TOLD:
            sentences = [f"There are {len(sentences)} house rules. Type rules to read them"]
        for sentence in sentences:
            self.screen.show_lines(self.screen.wrap(f"{sentence.removesuffix('.')}.", "  - "))

    def _hand_over(self, seat: int) -> None:
        self.screen.clear()
        self._report_unplayed_moves()
        self._pending_line = ""
        name = self.table.names[seat]
        self._keyboard.drop_typed_ahead()
        self.screen.tell(f"Pass the terminal to {name}.", "bold")
        while answer := self._keyboard.ask(f"{name}, press Enter when only you can see: "):
            if answer.lower() == "quit":
                raise EOFError
        self.screen.clear()

    def _report_unplayed_moves(self) -> None:
        if self._has_unplayed_moves:
            self.screen.tell("The rest of that line was not played: another seat came next.")
        self._has_unplayed_moves = False

    def _choose(self, text: str, choices: Sequence[object]) -> None:
        numbered = {str(number): move for number, move in enumerate(choices, 1)}
        digits = len(str(len(choices)))
        entries = [f"{number:>{digits}}) {move}" for number, move in numbered.items()]
        lines = [f"{quoted(text)} could mean:", *self.screen.columns(entries)]
        answer = self._keyboard.page(lines, "A number, or Enter for more: ")
        question = f"Which, 1 to {len(choices)}? (Enter for none) "
        answer = answer or self._keyboard.ask(question)
        while answer.isdecimal() and answer not in numbered:
            answer = self._keyboard.ask(question)
        if answer in numbered:
            self.table.play(self.you, str(numbered[answer]))
        elif answer.lower() != "q":
            self._pending_line = answer


class _BesideTable(_Typed):
    """One person types for every seat of a game with real cards, and sees only their own."""

    table: RealTable

    def __init__(self, table: AnyTable, screen: Screen, keyboard: Keyboard) -> None:
        super().__init__(table, screen, keyboard)
        self._is_shared, self._greeted = False, {*table.humans}
        self.table.ask = lambda question: keyboard.ask_move(f"{question} ", 0, list)
        self.table.tell, self.table.asks_again = screen.tell, True
        self._introduce()
        screen.tell(WELCOME.format(you=table.names[self.table.you]))


def _piped_answer(screen: Screen, lines: Iterator[Step], question: str) -> str:
    screen.tell(question)
    if (line := next(lines, None)) is None:
        raise EOFError
    return line.text


def _refusal(error: MoveError) -> str:
    reason = error.message if error.message.endswith((".", "?")) else f"{error.message}."
    if isinstance(error, UnreadableMoveError):
        return f"Not understood: {reason} Try help."
    if isinstance(error, AmbiguousMoveError):
        return f"Say which: {reason}"
    return f"Not allowed: {reason}"
