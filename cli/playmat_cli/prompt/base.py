"""What the typed prompt and the piped prompt share."""

from abc import ABC, abstractmethod

from playmat import Session
from playmat.display import scene_of
from playmat.kernel import tidy
from playmat.scripts import Step
from playmat.session import moves_in
from playmat_cli.drawing import draw
from playmat_cli.prompt import words
from playmat_cli.prompt.screen import Lines, Screen


class Prompt(ABC):
    """Shows the table, and does what each line says. ``EOFError`` is how a person leaves."""

    plays_forced_moves = False

    def __init__(self, session: Session, screen: Screen) -> None:
        self.game, self.session, self.screen = session.game, session, screen
        self.you = session.humans[0]
        """The seat whose view is shown."""
        self._drawn_at = 0  # How long the log was when the table was last drawn.

    @abstractmethod
    def decide(self, seat: int) -> None:
        """Deal with one line from the person to move."""

    @abstractmethod
    def make(self, step: Step) -> None:
        """Make one move or remark."""

    @abstractmethod
    def too_many_moves(self, step: Step) -> None:
        """Handle a move that is left on the line when another seat is to move."""

    def page(self, lines: Lines) -> None:
        self.screen.show_lines(lines)

    def run(self) -> None:
        self.session.advance()
        while (seat := self.game.seat) is not None:
            self.decide(seat)
            self.session.advance()
        self.show_news()
        self.draw(self.you if len(self.session.humans) == 1 else None)

    def show_news(self) -> None:
        if lines := self.session.news(self.you):
            self.screen.tell("\n".join(lines))

    def draw(self, seat: int | None) -> None:
        self.screen.show(draw(scene_of(self.game.view(seat), self.game.names)))
        self._drawn_at = len(self.game.records)

    def refresh(self) -> None:
        """Print what has happened and draw the table, if anything has."""
        if self._drawn_at != len(self.game.records):
            self.show_news()
            self.draw(self.you)

    def run_line(self, line: Step) -> None:
        """Do all that a line says, up to the first refusal or another seat's decision."""
        game = self.game
        for part in filter(None, map(str.strip, tidy(line.text).split(";"))):
            word, _, rest = part.removeprefix(words.ESCAPE).partition(" ")
            is_command = word == "say" or (word in words.WORDS and not rest)
            if not is_command or (game.seat == self.you and game.is_legal(part)):
                moves = moves_in(game, part) if game.seat == self.you else [part]
                if not all(self._move(line._replace(text=move)) for move in moves):
                    return
            elif word == "quit":
                raise EOFError
            elif rest:
                self.make(line._replace(text=f"say {rest}", seat=line.seat or self.you))
            elif game.seat == self.you:
                self._run_command(word)

    def _move(self, step: Step) -> bool:
        """Make a move, and say whether the line may go on."""
        game, before = self.game, self.game.moves
        if game.seat == self.you:
            self.make(step)
        elif game.result is None:
            self.too_many_moves(step)
        if game.seat == self.you:
            self.session.advance()  # The bots may have something to say about it.
        return game.moves > before

    def _run_command(self, word: str) -> None:
        game, screen = self.game, self.screen
        if word == "undo":
            self._undo()
        elif word == "moves":
            self.page(screen.columns([str(move) for move in game.legal_moves()]))
        elif word == "hint":
            self.page(words.hint_lines(self.session, self.you, screen))
        elif word == "say":
            self.page(words.talk_lines(game, screen))
        elif word == "rules":
            self.page(words.rules_lines(game, screen))
        else:
            self.page(words.help_lines(game, screen))

    def _undo(self) -> None:
        move, *later = self.session.undo(self.you, skip_forced=self.plays_forced_moves)
        after = f" and the {len(later)} moves after it" if later[1:] else " and the next move"
        self.screen.tell(f"Took back {move}{after if later else ''}.")
