"""The full-screen replay in a terminal."""

import asyncio
from collections.abc import Callable
from functools import partial
from string import digits
from textwrap import wrap

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from playmat import RecordedGame
from playmat.display import heading, outcome, scene_at
from playmat.kernel import state_of
from playmat.logs import events_for
from playmat_cli.drawing import draw
from playmat_cli.output import console, one_line

_SECONDS_A_MOVE = 0.8
_NARRATION_LINES = 3
"""The room that is always kept for what just happened."""
_KEYS = (
    "Left/Right move   Up/Down turn   Home/End first/last   12 Enter jump",
    "Space play/pause   {}q quit",
)
_BOLD, _FAINT, _REVERSE, _NORMAL = "\x1b[1m", "\x1b[2m", "\x1b[7m", "\x1b[0m"


class Viewer:
    """Shows one position of a game at a time. Only what is on the screen is ever worked out."""

    def __init__(
        self, game: RecordedGame, seat: int | None, moves: int, *, may_switch: bool
    ) -> None:
        self._game, self._seat, self._moves = game, seat, moves
        self._may_switch = may_switch
        self._typed = ""
        self._scrolled = 0
        self._playing: asyncio.Task[None] | None = None
        self._terminal = console()
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._screen, show_cursor=False))),
            key_bindings=self._bindings(),
            full_screen=True,
        )

    def run(self) -> int:
        """Take over the terminal until the user quits, and return the position shown last."""
        self._app.run()
        return self._moves

    def _bindings(self) -> KeyBindings:
        actions: dict[str, Callable[[], object]] = {
            "right l": lambda: self._go(self._moves + 1),
            "left h": lambda: self._go(self._moves - 1),
            "down ]": lambda: self._go(self._next_turn()),
            "up [": lambda: self._go(self._earlier_turn()),
            "home g": lambda: self._go(0),
            "end G": lambda: self._go(self._game.moves),
            "enter": lambda: self._go(int(self._typed) if self._typed else self._moves + 1),
            "backspace": lambda: self._type(None),
            "pagedown j": lambda: self._scroll(+3),
            "pageup k": lambda: self._scroll(-3),
            "space": self._play_or_pause,
            "s tab": self._switch_seat,
            "q c-d": lambda: self._app.exit(),
            "c-c": lambda: self._app.exit(exception=KeyboardInterrupt),
            **{digit: partial(self._type, digit) for digit in digits},
        }

        bindings = KeyBindings()
        for keys, action in actions.items():
            for key in keys.split():
                bindings.add(key)(partial(lambda act, _event: act(), action))
        return bindings

    def _go(self, moves: int) -> None:
        self._pause()
        self._moves, self._typed = max(0, min(moves, self._game.moves)), ""

    def _type(self, digit: str | None) -> None:
        self._typed = self._typed[:-1] if digit is None else (self._typed + digit)[:6]

    def _scroll(self, lines: int) -> None:
        self._scrolled = max(0, self._scrolled + lines)

    def _switch_seat(self) -> None:
        if self._may_switch:
            self._seat = ((self._seat or 0) + 1) % (self._game.players + 1) or None

    def _turn(self, moves: int) -> int:
        return state_of(self._game.at(moves)).turn

    def _next_turn(self) -> int:
        now, last = self._turn(self._moves), self._game.moves
        return next((n for n in range(self._moves, last) if self._turn(n) != now), last)

    def _earlier_turn(self) -> int:
        """The start of this turn, or from there, the start of the one before."""
        before = max(self._moves - 1, 0)
        turn = self._turn(before)
        return next((n for n in range(before, 0, -1) if self._turn(n - 1) != turn), 0)

    def _play_or_pause(self) -> None:
        if self._playing is not None:
            self._pause()
            return
        if self._moves == self._game.moves:
            self._moves = 0
        self._playing = self._app.create_background_task(self._play())

    def _pause(self) -> None:
        if self._playing is not None:
            self._playing.cancel()
            self._playing = None

    async def _play(self) -> None:
        while self._moves < self._game.moves:
            await asyncio.sleep(_SECONDS_A_MOVE)
            self._moves += 1
            self._app.invalidate()
        self._playing = None

    def _screen(self) -> ANSI:
        """The title, table, narration, timeline and keys, fitted to the terminal."""
        height, width = self._app.output.get_size()
        switch = "s switch seat   " * self._may_switch
        keys = [_FAINT + line.format(switch) + _NORMAL for line in _KEYS]
        room, table = height - 2 - len(keys), self._table(width)
        narration = self._narration(width, max(room - len(table), _NARRATION_LINES))
        # Pad the narration so that it does not shift, unless the table needs those lines.
        narration += [""] * (min(_NARRATION_LINES, room - len(table)) - len(narration))
        room = max(room - len(narration), 1)
        if len(table) > room:
            keys[-1] += f"   {_REVERSE} j/k scroll the table {_NORMAL}"
        self._scrolled = min(self._scrolled, max(len(table) - room, 0))
        table = (table[self._scrolled :] + [""] * room)[:room]
        title = _BOLD + one_line(heading(self._game, self._seat)) + _NORMAL
        return ANSI("\n".join([title, *table, *narration, self._timeline(width), *keys]))

    def _table(self, width: int) -> list[str]:
        self._terminal.width = width
        with self._terminal.capture() as drawn:
            draw(scene_at(self._game, self._seat, self._moves), self._terminal)
        return drawn.get().splitlines()

    def _narration(self, width: int, most: int) -> list[str]:
        """What the last move did, in up to ``most`` lines; at the end, the result too."""
        game, moves = self._game, self._moves
        text = " ".join(event["text"] for event in events_for(game, self._seat, moves, moves + 1))
        lines = wrap(one_line(text or "The game begins."), width, max_lines=most)
        if moves == game.moves:
            ending = wrap(one_line(" ".join(outcome(game))), width)
            lines += [_BOLD + line + _NORMAL for line in ending]
        return lines

    def _timeline(self, width: int) -> str:
        last = self._game.moves
        label = f"Move {self._moves:>{len(str(last))}} of {last}, turn {self._turn(self._moves)}"
        if self._typed:
            label = f"Jump to move {self._typed}_"
        elif self._playing is not None:
            label += ", playing"
        length = max(width - 39, 2)
        done = round((length - 1) * self._moves / max(last, 1))
        return f"{_BOLD}{label:<36}{_NORMAL}[{'=' * done}o{'-' * (length - 1 - done)}]"
