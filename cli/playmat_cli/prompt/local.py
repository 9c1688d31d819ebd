"""A game in this process, as the prompt sees it."""

from collections.abc import Sequence

from playmat import Scene, Session
from playmat.display import rules_text, scene_at
from playmat.kernel import phrases, setup_of, state_of
from playmat.logs import history_of, undo_showed_cards
from playmat.scripts import Step, take_step
from playmat.session import moves_in, with_seat_to_move


class LocalTable:
    """Moves are text here, and a refusal is a ``MoveError``. Lists of text are paragraphs.

    With ``only``, the other people play from elsewhere, and this one leaves at their move.
    """

    def __init__(self, session: Session, only: int | None = None) -> None:
        self._session, self.game = session, session.game
        setup = self._setup = setup_of(self.game)
        spec, variants = setup.spec, " + ".join(setup.variants)
        title = f"{spec.title} ({variants})" if variants else spec.title
        self.heading = f"{title} - {spec.summary}".removesuffix(" - ")
        self.names, self.house_rules = self.game.names, self.game.house_rules
        self.move_help, self.talk_help = setup.notation.moves, setup.notation.talk
        self.humans = session.humans if only is None else [only]
        """The seats at this keyboard."""

    @property
    def moves(self) -> int:
        return self.game.moves

    @property
    def changes(self) -> object:
        """A value that changes whenever the table should be drawn again."""
        return self.game, len(history_of(self.game).records)

    def to_move(self) -> Sequence[int]:
        return self.game.seats_to_move

    def advance(self) -> None:
        self._session.advance()

    def wait(self) -> None:
        """Nothing changes from elsewhere, so the person leaves."""
        raise EOFError

    def legal(self, seat: int) -> list[str]:
        return [str(move) for move in self._session.legal_moves(seat)]

    def is_legal(self, seat: int, text: str) -> bool:
        return with_seat_to_move(self.game, seat).is_legal(text)

    def split(self, seat: int, text: str) -> list[str]:
        return moves_in(with_seat_to_move(self.game, seat), text)

    def play(self, seat: int, text: str) -> None:
        self._session.play(seat, text)

    def play_piped(self, seat: int, step: Step) -> None:
        """A refusal then reads like a script's, with the legal moves."""
        take_step(self._session, step._replace(seat=seat))

    def play_forced(self, seat: int) -> bool:
        return self._session.play_forced(seat)

    def say(self, seat: int, remark: str) -> None:
        self._session.say(seat, remark)

    def undo(self, seat: int, *, skip_forced: bool) -> str:
        """Go back to the seat's last decision, and say what came of it."""
        reveals = self._reveals()
        move, *later = self._session.undo(seat, skip_forced=skip_forced)
        after = f" and the {len(later)} moves after it" if later[1:] else " and the next move"
        told = f"Took back {move}{after if later else ''}."
        if undo_showed_cards(self.game, seat):
            return f"{told} You have seen cards that are hidden again, so this is a look ahead."
        if self._reveals() < reveals:
            return f"{told} You have seen choices that are secret again."
        return told

    def _reveals(self) -> int:
        return sum(event["kind"] == "choice-revealed" for event in self.game.events(None))

    def explain(self, seat: int, word: str, move: str) -> list[str]:
        """The answer to ``hint``, which may weigh a move, or to ``why`` or ``seen``."""
        if word == "hint":
            return self._session.advise(seat, move or None).lines
        return self._session.why(seat) if word == "why" else self._session.seen(seat)

    def news(self, seat: int) -> list[str]:
        return self._session.news(seat)

    def scene(self, seat: int | None) -> Scene:
        """With None, which is asked only at the end of a game at a shared keyboard, all is open."""
        return scene_at(self.game, seat, show_guesses=seat is not None)

    def rules(self) -> str:
        return rules_text(self._setup)

    def phrases(self) -> Sequence[str] | None:
        """Every remark that can be made now, or None where table talk is not allowed."""
        state = state_of(self.game)
        return phrases(state, self._setup.notation) if state.may_talk else None
