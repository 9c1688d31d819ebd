"""The prompt beside a real table: one person types every seat's moves, and the cards they see."""

from collections.abc import Callable

from playmat import IllegalMoveError, InputError, MoveError, RecordedGame, Scene, Session
from playmat.display import scene_at, sentences
from playmat.kernel import tidy
from playmat.logs import history_of
from playmat.real import Question, RealGame, answer, next_question, take_back, unnamed_cards
from playmat.scripts import Step
from playmat.session import moves_in, with_seat_to_move
from playmat_cli.prompt.local import LocalTable

STUCK = "stuck"
WELCOME = (
    "You are {you}. Type every seat's moves, with ? for a card that you do not see. "
    f"Type {STUCK} if another seat cannot move, and undo after a slip. There are hint and help too."
)


class RealTable(LocalTable):
    """``save`` gets the game anew after each change, since its guesses may have changed too."""

    ask: Callable[[str], str]
    tell: Callable[[str], None]
    asks_again = False
    """The prompt sets these. Piped input stops at a wrong answer, as it does at a wrong move."""

    def __init__(self, game: RecordedGame, you: int, save: Callable[[RecordedGame], None]) -> None:
        super().__init__(Session(game))
        self.you, self._save, self._real = you, save, RealGame.after(game)
        self._skipped: list[Question] = []
        self._told = game.moves + bool(game.moves)

    def advance(self) -> None:
        """Ask for the cards that have come into sight."""
        while question := next_question(self._real, self.you, self.names, self._skipped):
            text = tidy(self.ask(question.text))
            if text == "quit":
                raise EOFError
            try:
                if text == "undo":
                    self.tell(self.undo(self.you, skip_forced=False))
                elif text:
                    answer(self._real, question, text, self.names)
                    self._skipped += [question] * ("?" in text.split())
                    self._record()
            except (InputError, MoveError) as error:
                if not self.asks_again:
                    raise
                self.tell(f"Not possible: {error.message}.")

    def legal(self, seat: int) -> list[str]:
        return super().legal(seat) if seat == self.you else []

    def split(self, seat: int, text: str) -> list[str]:
        return [text] if text == STUCK else moves_in(self._real, text)

    def play(self, seat: int, text: str) -> None:
        real = self._real
        if text == STUCK and not self.is_legal(seat, text):
            real.require(lambda game: game.result is not None, f"{self.names[seat]} is not stuck")
        elif seat != self.you and unnamed_cards(with_seat_to_move(real, seat), seat, text):
            raise IllegalMoveError("write another seat's move in full, with ? for an unseen card")
        else:
            real.play_as(seat, text)
        self._record()

    def say(self, seat: int, remark: str) -> None:
        self._real.say(seat, remark)
        self._record()

    def play_piped(self, seat: int, step: Step) -> None:
        self.play(seat, step.text)

    def play_forced(self, seat: int) -> bool:
        return False

    def undo(self, seat: int, *, skip_forced: bool) -> str:
        move = take_back(self._real, self.you)
        self._skipped.clear()
        self._record()
        self._told = min(self._told, self.moves + bool(move))
        return f"Took back {move}." if move else "Took back the cards of the deal."

    def explain(self, seat: int, word: str, move: str) -> list[str]:
        if word == "hint" and seat != self.you:
            raise IllegalMoveError(f"a hint is for your own move, and this is {self.names[seat]}'s")
        return super().explain(self.you, word, move)

    def news(self, seat: int) -> list[str]:
        start, self._told = self._told, self.moves + 1
        return list(sentences(self.game.events(self.you, start), self.names))

    def scene(self, seat: int | None) -> Scene:
        return scene_at(self.game, self.you)

    def _record(self) -> None:
        self._real.go_on_if_possible()
        game = self._real.recorded(self.game.seats, history_of(self.game).names)
        self._save(game)
        self._session, self.game = Session(game), game
