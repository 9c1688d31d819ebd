"""Too much of anything, and code that fails or takes its time."""

import asyncio
import json
from pathlib import Path

import pytest

import playmat
from playmat_web import limits
from playmat_web.finished import Finished
from playmat_web.protocol import RefusedError, Request
from playmat_web.routes import build_app
from playmat_web.store import Store
from playmat_web.tables import FirstTable, Tables
from serving import SHORT, dealt, key_of, table_of


def test_a_plugin_that_raises_spoils_one_move_and_tells_only_the_host(server):
    you = server.sit(server.open("awkward", ["human", "human"])[1])
    assert you.play("raise")["code"] == you.play("exit")["code"] == "internal"
    assert "ace2" not in json.dumps(you.heard)
    assert "ace2" in (server.home / "errors.txt").read_text()
    assert you.play("pass")["type"] == "ok"
    assert you.state["moves"] == 1


def test_a_bot_that_fails_or_ponders_holds_up_no_other_and_can_be_replaced(server):
    tables = {
        bot: server.open("awkward", [bot, "human"]) for bot in ("ponderer", "crasher", "passer")
    }
    seats = {bot: server.sit(links[2]) for bot, links in tables.items()}
    assert seats["passer"].play()["type"] == "ok"
    assert seats["crasher"].until(lambda state: state["problem"])["moves"] == 0
    assert "ace1" not in json.dumps(seats["crasher"].heard)
    assert seats["ponderer"].ask("position")["position"]["moves"] == 0
    for bot in ("ponderer", "crasher"):
        server.api("PUT", f"tables/{table_of(tables[bot][2])}/seats/1", json={"player": "passer"})
        assert seats[bot].until(lambda state: state["legal"])["problem"] == ""


@pytest.mark.parametrize(
    "text", ["", "[]", "{", '{"type": "deal"}', '{"type": "say", "text": 5}', b"\xff"]
)
def test_a_message_that_makes_no_sense_is_refused_and_the_seat_stays(server, text):
    you = server.sit(server.open("awkward", ["human"])[1])
    you.socket.send(text)
    assert you.hear()["code"] == "bad-message"
    assert you.play()["type"] == "ok"


def test_another_protocol_is_refused_by_its_number(server):
    link = server.open("awkward", ["human"])[1]
    hello = {"type": "hello", "protocol": 2, "key": key_of(link)}
    assert server.sit(link, hello).welcome["code"] == "bad-protocol"


def test_size_rate_and_connections_are_limited(server):
    links = server.open("awkward", ["human", "human", "human"])
    large = server.sit(links[1])
    large.socket.send("x" * (limits.LARGEST_MESSAGE + 1))
    assert large.is_dropped()
    assert (
        server.api("POST", "tables", content="x" * (limits.LARGEST_MESSAGE + 1)).status_code == 413
    )

    hasty, sent = server.sit(links[2]), 3 * limits.MESSAGES_AT_ONCE // 2
    for number in range(sent):
        hasty.socket.send(json.dumps({"type": "read", "id": number}))
    while sum("id" in message for message in hasty.heard) < sent:
        hasty.hear()
    assert {message.get("code") for message in hasty.heard} == {None, "too-fast"}

    tabs = [server.sit(links[3]) for _ in range(limits.CONNECTIONS_PER_SEAT + 1)]
    assert [tab.welcome.get("code") for tab in tabs[-2:]] == [None, "too-many"]


def with_tables(test, pace=0):
    async def run():
        tables = Tables(Store(0), "", pace, print)
        try:
            await test(tables)
        finally:
            await tables.close()

    asyncio.run(run())


async def open_table(tables, log=None):
    return await tables.open(FirstTable(dealt("the-game", "human,human"), log))


def test_a_bots_move_waits_for_the_pace(monkeypatch):
    async def test(tables):
        async def think(*job):
            return [{"seat": game.seat, "move": "flip"}]

        async def pause(room, seconds):
            await pauses.put((round(seconds, -1), game.moves))

        game, pauses, tables.workers.ask = dealt("dnup", "greedy,greedy"), asyncio.Queue(), think
        monkeypatch.setattr("playmat_web.room.Room._pause", pause)
        await tables.open(FirstTable(game, None))
        assert [await pauses.get(), await pauses.get()] == [(60, 0), (60, 1)]

    with_tables(test, pace=60)


def test_tables_are_limited(monkeypatch):
    async def test(tables):
        names = [await open_table(tables) for _ in range(2)]
        with pytest.raises(RefusedError, match="2 tables are open"):
            await open_table(tables)
        await tables.remove(names[0])
        assert await open_table(tables) in tables.rooms

    monkeypatch.setattr(limits, "MOST_TABLES", 2)
    with_tables(test)


def test_a_finished_table_has_one_room_however_its_visitors_and_new_links_overlap():
    async def test(tables):
        async def visit(turns):
            for _ in range(turns):
                async with tables.visit(name) as room:
                    await room.change(lambda: None)
                    assert tables.rooms[name] is room
                links.append(await tables.link(name, 0, is_new=True))

        playmat.run(game := dealt("the-game", "greedy", options=SHORT), "greedy")
        name, links = await tables.open(FirstTable(game, Path("night.jsonl"))), []
        await asyncio.gather(*map(visit, (2, 4, 6)), tables.tidy())
        assert tables.rooms == {}
        assert [tables.seat_of(name, link.partition("=")[2]) for link in links] == [0] * 12

    with_tables(test)


def test_connections_in_all_are_limited():
    async def test(tables):
        tables.connections, incoming, sent = (
            limits.MOST_CONNECTIONS,
            asyncio.Queue(),
            asyncio.Queue(),
        )
        incoming.put_nowait({"type": "websocket.connect"})
        scope = {"type": "websocket", "path": "/api/tables/any/socket", "headers": []}
        await build_app(tables, Finished(tables))(scope, incoming.get, sent.put)
        _, refusal, closing = (sent.get_nowait() for _ in range(3))
        assert json.loads(refusal["text"])["code"] == "too-many"
        assert closing["type"] == "websocket.close"

    with_tables(test)


def test_a_client_that_reads_nothing_is_dropped_and_the_table_plays_on(monkeypatch):
    async def test(tables):
        room = tables.rooms[await open_table(tables)]
        slow, quick = room.admit(0), room.admit(1)
        for _ in range(6):
            await room.handle(quick, Request(type="say", text="avoid up1"))
            assert json.loads(quick.outbox.get_nowait())["type"] == "state"
        assert (slow.dropped.is_set(), quick.dropped.is_set()) == (True, False)

    monkeypatch.setattr(limits, "MOST_UNREAD_MESSAGES", 5)
    with_tables(test)
