"""What each person at the table has yet to be told."""

from collections.abc import Sequence

from playmat.display import sentences
from playmat.logs import RecordedGame


class News:
    def __init__(self, game: RecordedGame, people: Sequence[int]) -> None:
        self._game = game
        self._forced: set[int] = set()
        last_moves = {game.mover(move): move for move in range(1, game.moves + 1)}
        # For each person, a position and how many of its events have been told.
        self._told = {seat: (last_moves.get(seat, 0), 0) for seat in people}

    def note_forced(self) -> None:
        """Record that the last move was made without asking."""
        self._forced.add(self._game.moves)

    def rewind(self) -> None:
        """Call after an undo, so that the moves that replace those undone are reported."""
        self._forced = {move for move in self._forced if move <= self._game.moves}
        self._told = {seat: min(told, self._now()) for seat, told in self._told.items()}

    def take(self, seat: int) -> list[str]:
        """The sentences that a seat has not heard. The table itself shows what the bots say."""
        game, events = self._game, []
        start, heard = self._told[seat]
        for position in range(start, game.moves + 1):
            happened = game.events(seat, position, position + 1)
            if position in self._forced:
                happened[0]["text"] = happened[0]["text"].removesuffix(".") + " (no choice)."
            events += happened
        self._told[seat] = self._now()
        fresh = [e for e in events[heard:] if e["kind"] != "say" or e["seat"] in self._told]
        return list(sentences(fresh, game.names))

    def _now(self) -> tuple[int, int]:
        return self._game.moves, len(self._game.events(None, self._game.moves))
