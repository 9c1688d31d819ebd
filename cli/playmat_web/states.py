"""The ``state`` messages. Only what is public is shared; the rest is from each viewer's view."""

from collections.abc import Collection
from functools import partial

from playmat.display import ending_json, outlines_json, players_words, scenes_json, sentences
from playmat.kernel import ONLOOKER, phrases, setup_of, state_of
from playmat.logs import Record, events_for, history_of
from playmat.session import needs_no_asking, with_seat_to_move
from playmat_web.coaching import MOST_POSITIONS_OF_NEWS, last_turn_of, recap, round_over, tips
from playmat_web.protocol import Message
from playmat_web.table import ServedTable

MOST_MOVES_LISTED = 5_000
_MOST_POSITIONS_TOLD = 1_000


class States:
    """How a table stands for each viewer. Each recent event is put into words only once."""

    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self._told: dict[tuple[int, int], list[Record]] = {}
        self._present: Collection[int] = ()
        self._shared: Message = {}
        self._since = 0

    def catch_up(self, present: Collection[int]) -> None:
        """Call this after each change to the table, and before ``of``."""
        table, moves = self._table, self._table.game.moves
        self._since, table.retell_from = table.retell_from, moves
        unchanged = range(moves - MOST_POSITIONS_OF_NEWS, self._since)
        self._told = {key: told for key, told in self._told.items() if key[0] in unchanged}
        self._present, self._shared = present, {}

    def of(self, viewer: int, *, is_new: bool = False) -> Message:
        """A viewer who ``is_new`` gets the events from the start, and others those that changed."""
        game, session, people = self._table.game, self._table.session, self._table.session.humans
        self._shared = self._shared or self._public_part()
        plays = viewer in people and game.result is None
        since = max(0 if is_new else self._since, game.moves - _MOST_POSITIONS_TOLD)
        legal = session.legal_moves(viewer)[:MOST_MOVES_LISTED] if plays else []
        talk, events = self._shared["phrases"] if plays else [], partial(self._events, viewer)
        told = [events(n) for n in range(since, game.moves + 1)]
        marked_since = max(last_turn_of(game, viewer) - 1, 0)
        scene, page_scene = scenes_json(game, viewer, game.moves, marked_since)
        return self._shared | {
            "legal": [str(move) for move in legal],
            "outlines": outlines_json(game, viewer, legal, game.names) if legal else [],
            "forced": len(legal) == 1 and needs_no_asking(with_seat_to_move(game, viewer), people),
            "taken_back_by_undo": self._table.moves_to_undo(viewer),
            "phrases": talk,
            "scene": scene,
            "since": since,
            "events": told,
            "news": self._news(viewer),
            "ending": ending_json(game, viewer),
            # The rest is for the page alone.
            "table": page_scene,
            "story": [[players_words(event["text"], game) for event in at] for at in told],
            "phrases_in_words": [players_words(phrase, game) for phrase in talk],
            "recap_since": marked_since,
            "recap": recap(game, viewer, events, people),
            "tips": list(dict.fromkeys(tips(game, viewer))) if legal else [],
            "round_over": round_over(game, events),
        }

    def _public_part(self) -> Message:
        table, game, undo = self._table, self._table.game, self._table.undo
        wish = {"wish": undo.wish, "seat": undo.seat, "agreed": sorted(undo.agreed)} if undo else {}
        return {
            "type": "state",
            "version": table.version,
            "number": table.number,
            "moves": game.moves,
            "seats": table.seats_json(self._present),
            "to_move": list(game.seats_to_move),
            "phrases": [] if game.result else phrases(state_of(game), setup_of(game).notation),
            "undo": undo and wish | {"moves": table.moves_to_undo(undo.seat)},
            "undo_refused": table.undo_refused,
            "rematch": table.record.rematch,
            "problem": table.problem,
        }

    def _events(self, viewer: int, moves: int) -> list[Record]:
        """Where nothing was secret, every seat is told what an onlooker is."""
        game, told = self._table.game, self._told
        if (moves, viewer) not in told:
            events = history_of(game).frames[moves].events
            if viewer != ONLOOKER and all(e.seen_by(viewer) is e.seen_by(ONLOOKER) for e in events):
                told[moves, viewer] = self._events(ONLOOKER, moves)
            else:
                told[moves, viewer] = events_for(game, viewer, moves, moves + 1)
        return told[moves, viewer]

    def _news(self, viewer: int) -> list[str]:
        """The viewer's last move and what has followed. The scene shows what the bots say."""
        game, people = self._table.game, self._table.session.humans
        own = self._table.moves_to_undo(viewer) or game.moves + 1
        start = max(game.moves + 1 - own, game.moves - MOST_POSITIONS_OF_NEWS)
        events = [e for n in range(start, game.moves + 1) for e in self._events(viewer, n)]
        told = [e for e in events if e["kind"] != "say" or e["seat"] in people]
        return list(sentences(told, game.names))
