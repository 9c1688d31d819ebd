"""All that the prompt knows of a game, which may be in this process or on a server."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playmat import Scene
from playmat.scripts import Step


class Talk(NamedTuple):
    """The words of table talk with their meanings, and every remark that can be made now."""

    meanings: Mapping[str, str]
    phrases: Sequence[str]


class Table(ABC):
    """Moves are text here, and a refusal is a ``MoveError``. Lists of text are paragraphs."""

    heading: str
    house_rules: Sequence[str] = ()
    humans: Sequence[int]
    """The seats at this keyboard."""

    @property
    @abstractmethod
    def names(self) -> Mapping[int, str]: ...

    @property
    @abstractmethod
    def moves(self) -> int:
        """How many moves have been made."""

    @property
    @abstractmethod
    def changes(self) -> int:
        """A number that changes whenever the table should be drawn again."""

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats that have a decision to make. There are none once the game is over."""

    @abstractmethod
    def advance(self) -> None:
        """Let the bots in this process play and talk."""

    @abstractmethod
    def wait(self) -> None:
        """Return once something has changed elsewhere, or raise ``EOFError`` to leave."""

    @abstractmethod
    def legal(self, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def is_legal(self, seat: int, text: str) -> bool: ...

    @abstractmethod
    def split(self, seat: int, text: str) -> Sequence[str]:
        """The moves that a text holds."""

    @abstractmethod
    def play(self, seat: int, text: str) -> None: ...

    @abstractmethod
    def say(self, seat: int, remark: str) -> None: ...

    def take_step(self, seat: int, step: Step) -> None:
        """Make a piped move or remark."""
        if step.text.startswith("say "):
            self.say(seat, step.text.removeprefix("say "))
        else:
            self.play(seat, step.text)

    @abstractmethod
    def play_forced(self, seat: int) -> bool:
        """Make a seat's only move, unless that would give a card away. True if it was made."""

    @abstractmethod
    def undo(self, seat: int, *, skip_forced: bool) -> str:
        """Go back to the seat's last decision, and say what came of it."""

    @abstractmethod
    def hint(self, seat: int, move: str | None) -> Sequence[str]: ...

    @abstractmethod
    def why(self, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def seen(self, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def news(self, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def scene(self, seat: int | None) -> Scene:
        """With None, which is asked only at the end of a game at a shared keyboard, all is open."""

    @abstractmethod
    def rules(self) -> str:
        """The rules in Markdown."""

    @abstractmethod
    def move_help(self) -> Mapping[str, str]:
        """An example of each kind of move, with its meaning."""

    @abstractmethod
    def talk(self) -> Talk | None:
        """None where table talk is not allowed."""
