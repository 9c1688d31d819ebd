"""What a table does with a request, and what it answers from the asker's own view."""

from playmat.display import about_json, players_words
from playmat.kernel import ONLOOKER, setup_of, state_of
from playmat.logs import events_for, position_for
from playmat.session import greeting_for, moves_in, with_seat_to_move
from playmat_web.move_checks import check_move
from playmat_web.protocol import PROTOCOL, Message, RefusedError, Request
from playmat_web.table import ServedTable


def welcome(table: ServedTable, viewer: int) -> Message:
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
        "variants": table.record.variants,
        "greeting": greeting_for(game, viewer),
        "move_help": dict(notation.moves),
        "talk_help": dict(notation.talk) if state_of(game).may_talk else {},
        "hints": table.record.hints,
    }


def answer(table: ServedTable, viewer: int, request: Request) -> Message:
    """The reply to a request that changes nothing."""
    game = table.game
    match request.type:
        case "about":
            return about_json(game)
        case "position":
            position = position_for(game, viewer, game.moves)
            if viewer == ONLOOKER:
                position["events"] = events_for(game, ONLOOKER, 0, None)
            return {"position": position, "version": table.version}
        case "check":
            return check_move(game, viewer, request.text, request.parts)
        case "read" if viewer in game.seats_to_move:
            return {"moves": moves_in(with_seat_to_move(game, viewer), request.text)}
        case "read":  # Reading looks at the hand of the seat that is to move.
            return {"moves": [request.text]}
    return advice(table, table.session.seen(viewer))


def advice(table: ServedTable, lines: list[str]) -> Message:
    return {"lines": lines, "words": [players_words(line, table.game) for line in lines]}


def act(table: ServedTable, seat: int, request: Request) -> None:
    """Carry out a request that changes the table."""
    if request.type not in ("name", "sit", "rematch") and seat not in table.session.humans:
        raise RefusedError("a bot is playing this seat; take it back first")
    match request:
        case Request(type="move" | "undo", version=None):
            raise RefusedError("version: give the one that you last saw", code="bad-message")
        case Request(type="move", version=int(version)):
            table.play(seat, request.text, version)
        case Request(type="undo", version=int(version)):
            table.ask_to_undo(seat, version)
        case Request(type="allow" | "keep", wish=None):
            raise RefusedError("wish: name the one that you answer", code="bad-message")
        case Request(type="allow" | "keep", wish=str(wish)):
            table.answer_undo(seat, wish, allows=request.type == "allow")
        case Request(type="say"):
            table.session.say(seat, request.text)
        case Request(type="name"):
            table.rename(seat, request.text)
        case Request(type="sit"):
            table.reseat(seat, "human")
        case Request(type="rematch"):
            table.agree_to_rematch(seat)
