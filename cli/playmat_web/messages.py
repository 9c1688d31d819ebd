"""All that a table tells a seat or an onlooker. Each part comes from that viewer's own view."""

from collections.abc import Collection

from playmat import RecordedGame
from playmat.display import about_json, ending_json, scene_json, sentences
from playmat.kernel import ONLOOKER, phrases, setup_of, state_of, view_for
from playmat.logs import events_for
from playmat.session import greeting_for, moves_in, with_seat_to_move
from playmat_web.protocol import PROTOCOL, Message, RefusedError, Request
from playmat_web.seating import public_label
from playmat_web.table import Table

MOST_MOVES_LISTED = 5_000
_MOST_POSITIONS_TOLD = 1_000
_MOST_POSITIONS_OF_NEWS = 60


def welcome(table: Table, viewer: int) -> Message:
    game = table.game
    notation = setup_of(game).notation
    return {
        "type": "welcome",
        "protocol": PROTOCOL,
        "you": viewer,
        "game": game.spec.name,
        "title": game.spec.title,
        "summary": game.spec.summary,
        "players": game.players,
        "variants": table.ticket.variants,
        "greeting": greeting_for(game, viewer),
        "move_help": dict(notation.moves),
        "talk_help": dict(notation.talk) if state_of(game).may_talk else {},
        "hints": table.ticket.hints,
    }


def state(table: Table, viewer: int, present: Collection[int], since: int) -> Message:
    """How the table stands, with the events from position ``since`` on."""
    game, session = table.game, table.session
    plays = viewer in session.humans and game.result is None
    since = max(since, game.moves - _MOST_POSITIONS_TOLD)
    seats = zip(game.names.items(), session.seats, strict=True)
    legal = session.legal_moves(viewer) if plays else []
    return {
        "type": "state",
        "version": table.version,
        "number": table.number,
        "moves": game.moves,
        "seats": [
            {"name": name, "player": public_label(label), "present": seat in present}
            for (seat, name), label in seats
        ],
        "to_move": list(game.seats_to_move),
        "legal": [str(move) for move in legal[:MOST_MOVES_LISTED]],
        "phrases": phrases(state_of(game), setup_of(game).notation) if plays else [],
        "scene": scene_json(game, viewer, game.moves),
        "since": since,
        "events": [events_for(game, viewer, n, n + 1) for n in range(since, game.moves + 1)],
        "news": _news(table, viewer),
        "undo": table.undo and {"seat": table.undo.seat, "agreed": sorted(table.undo.agreed)},
        "rematch": sorted(table.want_rematch),
        "problem": table.problem,
        "ending": ending_json(game, viewer),
    }


def _news(table: Table, viewer: int) -> list[str]:
    """The viewer's last move and what has followed. The scene shows what the bots say."""
    game, start = table.game, table.game.moves
    while start > max(game.moves - _MOST_POSITIONS_OF_NEWS, 0) and game.mover(start) != viewer:
        start -= 1
    events = events_for(game, viewer, start, None)
    told = [e for e in events if e["kind"] != "say" or e["seat"] in table.session.humans]
    return list(sentences(told, game.names))


def answer(table: Table, viewer: int, request: Request) -> Message:
    """The reply to a request that changes nothing."""
    if request.type == "about":
        return about_json(table.game)
    if request.type == "position":
        position = table.session.position(viewer) if viewer else _public_position(table.game)
        return {"position": position, "version": table.version}
    require_seat(viewer)
    if request.type == "read":
        return _read(table, viewer, request.text)
    if not table.ticket.hints:
        raise RefusedError("the host has not allowed hints at this table")
    return {"lines": table.session.seen(viewer)}


def act(table: Table, seat: int, request: Request) -> None:
    """Carry out a request that changes the table."""
    require_seat(seat)
    match request:
        case Request(type="move" | "undo", version=None):
            raise RefusedError("version: give the one that you last saw", code="bad-message")
        case Request(type="move", version=int(version)):
            table.play(seat, request.text, version)
        case Request(type="undo", version=int(version)):
            table.agree_to_undo(seat, version)
        case Request(type="keep"):
            table.refuse_undo(seat)
        case Request(type="say"):
            table.say(seat, request.text)
        case Request(type="name"):
            table.rename(seat, request.text)
        case Request(type="sit"):
            table.reseat(seat, "human")
        case Request(type="rematch"):
            table.agree_to_rematch(seat)


def require_seat(viewer: int) -> None:
    if viewer == ONLOOKER:
        raise RefusedError("an onlooker only watches")


def _public_position(game: RecordedGame) -> Message:
    return {
        "game": game.spec.name,
        "moves": game.moves,
        "seat": game.seat,
        "you": ONLOOKER,
        "legal": [],
        "view": view_for(game, ONLOOKER).to_json(),
        "events": events_for(game, ONLOOKER, 0, None),
        "result": game.result and game.result.to_json(),
    }


def _read(table: Table, seat: int, text: str) -> Message:
    """The moves in a line. Only a seat that is to move may ask: reading looks at its hand."""
    if seat not in table.game.seats_to_move:
        return {"moves": [text]}
    return {"moves": moves_in(with_seat_to_move(table.game, seat), text)}
