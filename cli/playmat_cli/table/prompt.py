"""Asking people for their moves on standard input."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from typing import cast

from playmat import AmbiguousMoveError, IllegalMoveError, MoveError, UnreadableMoveError
from playmat.errors import quoted
from playmat.records.script import Step
from playmat.scripting import take_step
from playmat.seats.lineup import Lineup
from playmat_cli.table import words
from playmat_cli.table.forced import needs_no_asking
from playmat_cli.table.keyboard import Keyboard
from playmat_cli.table.piped import read_steps
from playmat_cli.table.screen import Lines, Screen
from playmat_cli.table.sitting import Sitting


def sit(lineup: Lineup, *, quiet: bool) -> None:
    """Play until the game or the input ends. ``quiet`` keeps standard output free for JSON."""
    screen = Screen(stderr=quiet)
    sitting: Sitting
    if sys.stdin is None or not sys.stdin.isatty():
        stream = BytesIO() if sys.stdin is None else cast(BufferedIOBase, sys.stdin.buffer)
        sitting = _Piped(lineup, screen, read_steps(stream))
    elif screen.is_capable:
        from playmat_cli.table.editor import Editor  # prompt_toolkit is slow to import.

        sitting = _Typed(lineup, screen, Editor(screen))
    else:
        sitting = _Typed(lineup, screen, Keyboard(screen))
    with suppress(EOFError):
        sitting.run()


class _Piped(Sitting):
    """Every decision is written, and the first refusal stops the game."""

    def __init__(self, lineup: Lineup, screen: Screen, lines: Iterator[Step]) -> None:
        super().__init__(lineup, screen)
        self._lines = lines

    def decide(self, seat: int) -> None:
        self.you = seat
        self.refresh()
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        try:
            self.obey(line)
        except MoveError as error:
            self.tell_news()
            raise error._at(line.place) from None

    def make(self, step: Step) -> None:
        take_step(self.lineup, step)

    def overrun(self, step: Step) -> None:
        message = f"{quoted(step.text)} needs a line of its own: seat {self.game.seat} moves next"
        raise IllegalMoveError(message)


class _Typed(Sitting):
    """A refusal is explained and the person tries again. Several people take turns to look."""

    def __init__(self, lineup: Lineup, screen: Screen, keyboard: Keyboard) -> None:
        super().__init__(lineup, screen)
        self._keyboard = keyboard
        self._is_shared = len(lineup.humans) > 1
        self._greeted: set[int] = set()
        self._typed_instead = ""  # A line that was given in answer to another question.
        self._has_overrun = False

    def run(self) -> None:
        try:
            super().run()
        finally:
            if self._is_shared and self._greeted and self.game.result is None:
                self.screen.clear()

    def is_forced(self, moves: int) -> bool:
        return needs_no_asking(self.game.at(moves), self.lineup.humans)

    def decide(self, seat: int) -> None:
        game = self.game
        if self.is_forced(game.moves):
            game.play(game.legal_moves()[0])
            self.news.note_forced()
            return
        self._welcome(seat)
        line, self._typed_instead = self._typed_instead, ""
        question = f"{game.names[seat]}> "
        line = line or self._keyboard.ask_move(question, seat, words.completions(game))
        if not line:
            self.draw(seat)
        try:
            self.obey(Step("", None, line))
        except MoveError as error:
            self.refresh()  # The reason comes last, where the eye is.
            self.screen.tell(_refusal(error), "yellow")

    def make(self, step: Step) -> None:
        if step.text.startswith("say "):
            self.game.say(self.you, step.text.removeprefix("say "))
            return
        try:
            self.game.play(step.text)
        except AmbiguousMoveError as error:
            self._choose(step.text, error.choices)

    def overrun(self, step: Step) -> None:
        self._has_overrun = True

    def page(self, lines: Lines) -> None:
        answer = self._keyboard.page(lines, "Enter for more, q to stop: ")
        if answer.lower() == "q":
            self.draw(self.you)
        elif answer:
            self._typed_instead = answer
        elif len(lines) > self.screen.console.height:
            self.screen.tell("Enter shows the table again.", "dim")

    def _welcome(self, seat: int) -> None:
        is_new = seat not in self._greeted
        if self._is_shared and (is_new or seat != self.you):
            self._hand_over(seat)
        spec = self.game.spec
        if is_new:
            self.screen.tell(f"{spec.title} - {spec.summary}".removesuffix(" - "), "bold")
        self.you = seat
        self._greeted.add(seat)
        self.refresh()
        if is_new:
            self.screen.tell(words.greeting(self.game))
        self._mention_overrun()

    def _hand_over(self, seat: int) -> None:
        self.screen.clear()
        self._mention_overrun()
        self._typed_instead = ""
        name = self.game.names[seat]
        self._keyboard.drop_typed_ahead()
        self.screen.tell(f"Pass the terminal to {name}.", "bold")
        while answer := self._keyboard.ask(f"{name}, press Enter when only you can see: "):
            if answer.lower() == "quit":
                raise EOFError
        self.screen.clear()

    def _mention_overrun(self) -> None:
        if self._has_overrun:
            self.screen.tell("The rest of that line was not played: another seat came next.")
        self._has_overrun = False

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
            self.game.play(numbered[answer])
        elif answer.lower() != "q":
            self._typed_instead = answer


def _refusal(error: MoveError) -> str:
    reason = error.message if error.message.endswith((".", "?")) else f"{error.message}."
    if isinstance(error, UnreadableMoveError):
        return f"Not understood: {reason} Try help."
    return f"Not allowed: {reason}"
