"""What the table's own link gives: a look at the seats, and one that is free."""

from starlette.requests import Request

from playmat.kernel import ONLOOKER
from playmat_web.guard import body_of, key_of
from playmat_web.protocol import Claim, Message, parse, wrong_key
from playmat_web.store import INVITED
from playmat_web.tables import Tables


async def seats(tables: Tables, request: Request) -> Message:
    """GET describes the table, and POST takes a seat."""
    table, key = request.path_params["table"], key_of(request)
    require_invitation(tables, table, key)
    claim = parse(Claim, await body_of(request)) if request.method == "POST" else None
    async with tables.visit(table) as room:
        room.spend(ONLOOKER)
        if claim is None:
            yours = room.table.record.seat_of(request.headers.get("playmat-seat-key", ""))
            return room.summary() | {"house_rules": room.table.game.house_rules, "yours": yours}
        seat = await room.claim(claim)
    return {"seat": seat, "url": tables.link_with(table, seat, claim.key)}


def require_invitation(tables: Tables, table: str, key: str) -> None:
    if tables.seat_of(table, key) != INVITED:
        raise wrong_key(key)
