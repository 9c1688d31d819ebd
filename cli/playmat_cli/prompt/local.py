"""The table of a game in this process."""

from collections.abc import Mapping

from playmat import Scene, Session
from playmat.display import rules_text, scene_at
from playmat.kernel import phrases, setup_of, state_of
from playmat.logs import history_of, undo_showed_cards
from playmat.scripts import Step, take_step
from playmat.session import moves_in, with_seat_to_move
from playmat_cli.prompt.table import Table, Talk


class LocalTable(Table):
    """With ``only``, the other people play from elsewhere, and this one leaves at their move."""

    def __init__(self, session: Session, only: int | None = None) -> None:
        self._session, self._game = session, session.game
        spec, variants = session.game.spec, " + ".join(setup_of(session.game).variants)
        title = f"{spec.title} ({variants})" if variants else spec.title
        self.heading = f"{title} - {spec.summary}".removesuffix(" - ")
        self.house_rules = session.game.house_rules
        self.humans = session.humans if only is None else [only]

    @property
    def names(self) -> Mapping[int, str]:
        return self._game.names

    @property
    def moves(self) -> int:
        return self._game.moves

    @property
    def changes(self) -> int:
        return len(history_of(self._game).records)

    def to_move(self) -> tuple[int, ...]:
        return self._game.seats_to_move

    def advance(self) -> None:
        self._session.advance()

    def wait(self) -> None:
        raise EOFError

    def legal(self, seat: int) -> list[str]:
        return [str(move) for move in self._session.legal_moves(seat)]

    def is_legal(self, seat: int, text: str) -> bool:
        return with_seat_to_move(self._game, seat).is_legal(text)

    def split(self, seat: int, text: str) -> list[str]:
        return moves_in(with_seat_to_move(self._game, seat), text)

    def play(self, seat: int, text: str) -> None:
        self._session.play(seat, text)

    def say(self, seat: int, remark: str) -> None:
        self._session.say(seat, remark)

    def take_step(self, seat: int, step: Step) -> None:
        take_step(self._session, step._replace(seat=seat))

    def play_forced(self, seat: int) -> bool:
        return self._session.play_forced(seat)

    def undo(self, seat: int, *, skip_forced: bool) -> str:
        reveals = self._reveals()
        move, *later = self._session.undo(seat, skip_forced=skip_forced)
        after = f" and the {len(later)} moves after it" if later[1:] else " and the next move"
        told = f"Took back {move}{after if later else ''}."
        if undo_showed_cards(self._game, seat):
            return f"{told} You have seen cards that are hidden again, so this is a look ahead."
        if self._reveals() < reveals:
            return f"{told} You have seen choices that are secret again."
        return told

    def _reveals(self) -> int:
        return sum(event["kind"] == "choice-revealed" for event in self._game.events(None))

    def hint(self, seat: int, move: str | None) -> list[str]:
        return self._session.advise(seat, move).lines

    def why(self, seat: int) -> list[str]:
        return self._session.why(seat)

    def seen(self, seat: int) -> list[str]:
        return self._session.seen(seat)

    def news(self, seat: int) -> list[str]:
        return self._session.news(seat)

    def scene(self, seat: int | None) -> Scene:
        if seat is None:
            return scene_at(self._game, None)
        return self._session.scene(seat)

    def rules(self) -> str:
        return rules_text(setup_of(self._game))

    def move_help(self) -> Mapping[str, str]:
        return setup_of(self._game).notation.moves

    def talk(self) -> Talk | None:
        state, notation = state_of(self._game), setup_of(self._game).notation
        return Talk(notation.talk, phrases(state, notation)) if state.may_talk else None
