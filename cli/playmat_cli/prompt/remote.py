"""A seat at a server's table, as the prompt sees it."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from playmat import MoveError, Scene
from playmat.display import scene_from_json, sentences
from playmat.kernel import tidy
from playmat.logs import Record
from playmat.scripts import Step
from playmat_cli.screen import Screen

if TYPE_CHECKING:
    from playmat_web import Client


class RemoteTable:
    """It answers the prompt as a ``LocalTable`` does.

    It moves on only when it is asked to, so a move is made on the position that was shown.
    """

    def __init__(self, client: "Client", screen: Screen | None = None) -> None:
        self.client, self._screen = client, screen
        welcome = client.welcome
        self.you: int = welcome["you"]
        self.heading = f"{welcome['title']} - {welcome['summary']}".removesuffix(" - ")
        self.move_help: Mapping[str, str] = welcome["move_help"]
        self.talk_help: Mapping[str, str] = welcome["talk_help"]
        self.humans, self.house_rules = [self.you], list[str]()
        self.now, self._events = client.state, client.events
        self.changes = 0
        own_moves = [n for n, events in self._events.items() if n and events[0]["seat"] == self.you]
        self._told = (max(own_moves, default=min(self._events)), 0)
        self._undo_told: Record | None = None
        if screen is not None:
            client.on_state = self._interrupt

    @property
    def names(self) -> Mapping[int, str]:
        return {seat: about["name"] for seat, about in enumerate(self.now["seats"], 1)}

    @property
    def moves(self) -> int:
        return int(self.now["moves"])

    @property
    def awaited(self) -> str:
        return " and ".join(self.names[seat] for seat in self.now["to_move"])

    def is_person(self, seat: int) -> bool:
        return bool(self.now["seats"][seat - 1]["player"] == "human")

    def to_move(self) -> list[int]:
        """A seat of ours that a bot has taken is reported as somebody else's."""
        return [s if s != self.you or self.is_person(s) else -s for s in self.now["to_move"]]

    def advance(self) -> None:
        before, self.now, self._events = self.now, self.client.state, self.client.events
        self.changes += any(before[key] != self.now[key] for key in ("version", "scene"))
        self._told = min(self._told, self._end())

    def wait(self) -> None:
        """At a prompt, other seats' moves are told as they come, and the table is not redrawn."""
        if (screen := self._screen) is None:
            self.client.wait_for(lambda: self.client.state is not self.now)
            return
        movers, problem = self.to_move(), ""
        screen.tell(
            f"Waiting for {self.awaited}. Ctrl-C leaves; your seat's link comes back.", "dim"
        )
        while self.to_move() == movers:
            if self.now["problem"] not in ("", problem):
                screen.tell(problem := self.now["problem"], "yellow")
            if self.is_asked_to_undo():
                self.answer_undo(allows=sys.stdin.isatty() and self._allows_undo(screen))
            self.client.wait_for(lambda: self.client.state is not self.now)
            self.advance()
            for line in self.news(self.you):
                screen.tell(line)

    def is_asked_to_undo(self) -> bool:
        undo = self.now["undo"]
        return bool(
            undo and self.you and self.is_person(self.you) and self.you not in undo["agreed"]
        )

    def answer_undo(self, *, allows: bool) -> None:
        """Answer the wish that was last seen, unless it is gone."""
        self.ask_unless_late("allow" if allows else "keep", wish=self.now["undo"]["wish"])

    def ask_unless_late(self, kind: str, **details: object) -> None:
        try:
            self.client.ask(kind, **details)
        except MoveError as error:
            if error.code != "stale-move":
                raise

    def legal(self, seat: int) -> Sequence[str]:
        return list(self.now["legal"])

    def is_legal(self, seat: int, text: str) -> bool:
        return tidy(text) in map(tidy, self.now["legal"])

    def split(self, seat: int, text: str) -> Sequence[str]:
        is_one_move = self.is_legal(seat, text)
        return [text] if is_one_move else list(self.client.ask("read", text=text)["moves"])

    def play(self, seat: int, text: str) -> None:
        self._undo_told = None
        self._change("move", text=text, version=self.now["version"])

    def play_piped(self, seat: int, step: Step) -> None:
        self.play(seat, step.text)

    def say(self, seat: int, remark: str) -> None:
        self.client.ask("say", text=remark)
        if self.client.state["version"] == self.now["version"]:
            self.advance()

    def play_forced(self, seat: int) -> bool:
        return False

    def undo(self, seat: int, *, skip_forced: bool) -> str:
        """Allow the undo that the person has been told of, or else ask for one."""
        moves, told, self._undo_told = self.moves, self._undo_told or self.now["undo"], None
        if told and told["seat"] != seat:
            self._change("allow", wish=told["wish"])
        else:
            self._change("undo", version=self.now["version"])
        if undo := self.now["undo"]:
            try:
                if self._screen is not None:
                    self._screen.tell("Asking the other players. Ctrl-C plays on instead.")
                self.client.wait_for(lambda: _wish_in(self.client.state) != undo["wish"])
            except KeyboardInterrupt:
                self.answer_undo(allows=False)
                self.advance()
                if self.moves >= moves:
                    return "The game goes on."
        self.advance()
        if self.moves >= moves:
            refused = self.now.get("undo_refused")
            return f"{self.names[refused['by']] if refused else 'They'} would rather play on."
        return f"The game is back at move {self.moves}."

    def explain(self, seat: int, word: str, move: str) -> Sequence[str]:
        return list(self.client.ask(word, text=move)["lines"])

    def news(self, seat: int) -> Sequence[str]:
        """The table itself shows what the bots say."""
        (start, heard), self._told = self._told, self._end()
        events = [e for n in range(start, self.moves + 1) for e in self._events.get(n, ())][heard:]
        fresh = [
            event for event in events if event["kind"] != "say" or self.is_person(event["seat"])
        ]
        return list(sentences(fresh, self.names))

    def scene(self, seat: int | None) -> Scene:
        return scene_from_json(self.now["scene"])

    def rules(self) -> str:
        return str(self.client.ask("about")["markdown"])

    def phrases(self) -> Sequence[str] | None:
        return self.now["phrases"] if self.talk_help else None

    def _change(self, kind: str, **details: object) -> None:
        try:
            self.client.ask(kind, **details)
        finally:
            self.advance()

    def _end(self) -> tuple[int, int]:
        return self.moves, len(self._events.get(self.moves, ()))

    def _wish(self, undo: Record) -> str:
        moves = f"{undo['moves']} moves" if undo.get("moves", 1) > 1 else "a move"
        return f"{self.names[undo['seat']]} asks to take back {moves}."

    def _allows_undo(self, screen: Screen) -> bool:
        screen.tell(f"{self._wish(self.now['undo'])} Allow it? (y or n)")
        return input().strip().lower().startswith("y")

    def _interrupt(self, state: Record) -> None:
        """Tell of a wish to undo, which may come while the person is being asked for a move."""
        undo, told = state["undo"], self._undo_told
        is_new = undo and undo["wish"] != (told and told["wish"]) and self.you not in undo["agreed"]
        if is_new and self._screen is not None and self.you in self.to_move():
            self._undo_told = undo
            text = f"{self._wish(undo)} Type undo to allow it, or play on."
            _tell_above_the_prompt(self._screen, text)


def _wish_in(state: Record) -> str | None:
    return str(state["undo"]["wish"]) if state["undo"] else None


def _tell_above_the_prompt(screen: Screen, text: str) -> None:
    from prompt_toolkit.application import get_app_or_none, run_in_terminal

    tell = partial(screen.tell, text, "yellow")
    if (app := get_app_or_none()) and app.loop:
        app.loop.call_soon_threadsafe(run_in_terminal, tell)
    else:
        tell()
