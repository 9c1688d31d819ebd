"""What the typed prompt and the piped prompt share."""

from abc import ABC, abstractmethod

from playmat import IllegalMoveError
from playmat.kernel import tidy
from playmat.scripts import Step
from playmat_cli.drawing import draw
from playmat_cli.prompt import commands
from playmat_cli.screen import Lines, Screen


class Prompt(ABC):
    """Shows the table, and does what each line says. ``EOFError`` is how a person leaves."""

    plays_forced_moves = False

    def __init__(self, table: commands.AnyTable, screen: Screen) -> None:
        self.table, self.screen = table, screen
        self.you = table.humans[0]
        """The seat whose view is shown."""
        self._line_began_at = 0
        self._drawn: tuple[int | None, object] | None = None  # For whom, and at which change.

    @abstractmethod
    def decide(self, seat: int) -> None:
        """Deal with one line from the person to move."""

    @abstractmethod
    def make(self, step: Step) -> None:
        """Make one move."""

    @abstractmethod
    def too_many_moves(self, step: Step) -> None:
        """Handle a move that is left on the line when another seat is to move."""

    def page(self, lines: Lines) -> None:
        self.screen.show_lines(lines)

    def wait(self) -> None:
        """Nobody at this keyboard is to move."""
        self.refresh()
        self.table.wait()

    def run(self) -> None:
        table = self.table
        table.advance()
        while table.to_move():
            if seat := self._next_here():
                self.decide(seat)
            else:
                self.wait()
            table.advance()
        self.show_news()
        self.draw(self.you if len(table.humans) == 1 else None)

    @property
    def is_your_move(self) -> bool:
        """Of people who choose at once, any may begin a line, but only the next may go on."""
        if self.table.moves == self._line_began_at:
            return self.you in self.table.to_move()
        return self.you == self._next_here()

    def _next_here(self) -> int | None:
        return next((seat for seat in self.table.to_move() if seat in self.table.humans), None)

    def show_news(self) -> None:
        if lines := self.table.news(self.you):
            self.screen.tell("\n".join(lines))

    def draw(self, seat: int | None) -> None:
        draw(self.table.scene(seat), self.screen.console)
        self._drawn = seat, self.table.changes

    def refresh(self) -> None:
        """Print what has happened and draw the table, if anything has."""
        if self._drawn != (self.you, self.table.changes):
            self.show_news()
            self.draw(self.you)

    def run_line(self, line: Step) -> None:
        """Do all that a line says, up to the first refusal or another seat's decision."""
        table = self.table
        self._line_began_at = table.moves
        if line.seat not in (None, *table.humans) and len(table.humans) == 1:
            raise IllegalMoveError(f"you are seat {self.you}, not seat {line.seat}")
        if line.seat not in (None, *table.names):
            raise IllegalMoveError(f"there is no seat {line.seat}")
        for part in filter(None, map(str.strip, tidy(line.text).split(";"))):
            word, _, rest = part.removeprefix(commands.ESCAPE).partition(" ")
            is_command = word in commands.WORDS and (not rest or word in commands.TAKE_MORE)
            if not is_command or (self.is_your_move and table.is_legal(self.you, part)):
                moves = table.split(self.you, part) if self.is_your_move else [part]
                if not all(self._move(line._replace(text=move)) for move in moves):
                    return
            elif word == "quit":
                raise EOFError
            elif word == "say" and rest:
                table.say(line.seat or self.you, rest)
            elif self.is_your_move and word == "undo":
                self.screen.tell(table.undo(self.you, skip_forced=self.plays_forced_moves))
            elif self.is_your_move:
                self.page(commands.answer(word, rest, table, self.you, self.screen))

    def _move(self, step: Step) -> bool:
        """Make a move, and say whether the line may go on."""
        before = self.table.moves
        if self.is_your_move:
            self.make(step)
        elif self.table.to_move():
            self.too_many_moves(step)
        if self.is_your_move:
            self.table.advance()  # The bots may have something to say about it.
        return self.table.moves > before
