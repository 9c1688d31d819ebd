"""What a page tells a seat besides the table: its news, its tips, and the end of a round."""

from collections.abc import Callable, Collection, Iterator

from playmat import RecordedGame
from playmat.display import players_words, sentences
from playmat.house_rules import rule_tips
from playmat.kernel import ONLOOKER, view_for
from playmat.logs import Record, history_of
from playmat_web.protocol import Message

Events = Callable[[int], list[Record]]
"""The events at a position, as one viewer knows them."""

MOST_POSITIONS_OF_NEWS = 60


def last_turn_of(game: RecordedGame, viewer: int) -> int:
    """The move with which the viewer last handed play on. For an onlooker, anyone did."""
    frames, earliest = history_of(game).frames, max(game.moves - MOST_POSITIONS_OF_NEWS, 0)
    last = game.moves - (viewer == ONLOOKER)
    for move in range(last, earliest, -1):
        before, after = frames[move - 1].state, frames[move].state
        hands_on = (before.seat, before.turn) != (after.seat, after.turn)
        if hands_on and viewer in (ONLOOKER, game.mover(move)):
            return move
    return earliest


def recap(game: RecordedGame, viewer: int, events: Events, people: Collection[int]) -> list[str]:
    """What has happened since the viewer's last turn, less what the table shows by itself."""
    told: list[Record] = []
    for position in range(last_turn_of(game, viewer), game.moves + 1):
        happened = [e for e in events(position) if _is_news(e, game, viewer, people)]
        for event in happened:
            is_move, seat = event["kind"] == "move", event.get("seat")
            is_own = is_move and seat == viewer and (len(happened) == 1 or event["move"] == "end")
            has_acted = any(earlier.get("seat") == seat for earlier in told)
            is_known = event["kind"] == "rule" and event in told
            if not (is_own or is_known or (is_move and event["move"] == "end" and has_acted)):
                told.append(event)
    return [players_words(line, game) for line in sentences(told, game.names)]


def _is_news(event: Record, game: RecordedGame, viewer: int, people: Collection[int]) -> bool:
    if event["kind"] == "say":
        return event["seat"] in people
    if event["kind"] == "rule-cards-to-seat":
        return bool(event["owner"] == viewer)
    return event["kind"] not in game.spec.look.unsaid or event.get("owner") == viewer


def tips(game: RecordedGame, seat: int) -> Iterator[str]:
    view = view_for(game, seat)
    if not view.state.awaits_reply():
        yield from game.spec.look.tips(view)
    if view.state.has_house_rules():
        yield from rule_tips(view)


def round_over(game: RecordedGame, events: Events) -> Message | None:
    """How a round ended, if the last move has led to the deal of another."""
    happened = events(game.moves)
    kinds = [event["kind"] for event in happened]
    if not game.moves or "round" not in kinds:
        return None
    dealt = kinds.index("round")
    number = happened[dealt].get("round")
    title = f"Round {number - 1} is over" if isinstance(number, int) else "The round is over"
    lines = sentences(happened[:dealt], game.names)
    return {"title": title, "lines": [players_words(line, game) for line in lines]}
