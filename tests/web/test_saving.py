"""A served game's files: when they cannot be written, are replaced, or come from release 2."""

import asyncio
import errno
import itertools
import json
import random
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

import playmat
from playmat.logs import data_folder, fresh_log_path, writer
from playmat_web import limits, store, worker
from playmat_web.protocol import NotSavedError, Request
from playmat_web.store import Store, TableRecord
from playmat_web.table import ServedTable
from playmat_web.tables import FirstTable, Tables
from serving import SHORT, Server, dealt, free_port, key_of, table_of

RELEASE_2 = Path(__file__).with_name("release_2")


class Disk:
    """It counts writes, and is full for the ``failing`` ones. Half of a log's line gets out."""

    def __init__(self, failing):
        self.failing, self.writes, self.failures = failing, 0, []
        self.ever_failed = set()
        self._append, self._replace = writer._write_all, store.write_file

    def is_full(self, what):
        self.writes += 1
        self.failures += [what] * (self.writes in self.failing)
        self.ever_failed.update(self.failures)
        return self.writes in self.failing

    def append(self, file, data):
        if data and self.is_full("log"):
            self._append(file, data[: len(data) // 2])
            raise OSError(errno.ENOSPC, "No space left on device")
        self._append(file, data)

    def replace(self, path, *details, **flags):
        if self.is_full("keys"):
            raise playmat.InputError("No space left on device", place=str(path))
        self._replace(path, *details, **flags)


def next_request(table, rng):
    """A seat, and something that it may well ask for now."""
    game = table.game
    if game.result:
        return 3 if table.record.rematch else 1, Request(type="rematch")
    if table.undo:
        return 4 - table.undo.seat, Request(type="allow", wish=table.undo.wish)
    others = [
        Request(type="undo", version=table.version),
        Request(type="say", text="avoid up1"),
        Request(type="name", text=f"Name {rng.random():.5}"),
    ]
    if game.moves > 2 and rng.random() < 0.25:
        return 1, rng.choice(others)
    move = str(rng.choice(game.legal_moves()))
    return game.seat, Request(type="move", text=move, version=table.version)


async def play_on_a_failing_disk(seed, disk):
    async def think_here(job, records, count):
        return worker.do(job, 0, records[:count])

    warnings, rng = [], random.Random(seed)
    tables = Tables(Store(0), "", 0, warnings.append)
    tables.workers.ask = think_here
    game = dealt("the-game", "human,random,human", seed, options=SHORT)
    room = tables.rooms[await tables.open(FirstTable(game, fresh_log_path("the-game")))]
    table, guests = room.table, {seat: room.admit(seat) for seat in (1, 3)}
    with (
        patch.object(writer, "_write_all", disk.append),
        patch.object(store, "write_file", disk.replace),
    ):
        while table.number == 1:
            before, is_refused = game.records, False
            seat, request = next_request(table, rng)
            try:
                await room.handle(guests[seat], request)
            except NotSavedError:
                is_refused = True
            await asyncio.gather(*filter(None, [room._bots]))
            assert playmat.logs.load_log(table.log).lines[-1].record == table.game.records[-1]
            if is_refused:
                assert (table.game.records, table.number) == (before, 1)
            elif request.type == "move":
                assert game.records[len(before)] == {"seat": seat, "move": request.text}
            for guest in guests.values():
                states = [
                    json.loads(guest.outbox.get_nowait()) for _ in range(guest.outbox.qsize())
                ]
                if is_refused or "log" in disk.failures:
                    assert any("cannot save" in state["problem"] for state in states)
            assert not disk.failures or "No space left" in warnings[-1]
            disk.failures.clear()
    await tables.close()
    first, second = tables.store.logs(table.record.table)
    assert playmat.read_log(first).records == game.records
    assert tables.store.record(table.record.table, 1).outcome
    assert second == table.log


def test_whichever_writes_fail_the_log_holds_just_what_was_acknowledged(monkeypatch):
    """The disk fills at each write of a game and its rematch in turn, and stays full for a few."""
    monkeypatch.setattr(limits, "SECONDS_TO_SAVE_AGAIN", 0)
    monkeypatch.setattr(worker, "_give_way_to_the_server", lambda: None)
    monkeypatch.setattr("os.fsync", lambda file: None)
    rng, failed = random.Random(1), set()
    for first in itertools.count(1):
        asyncio.run(
            play_on_a_failing_disk(1, disk := Disk(range(first, first + rng.randint(1, 3))))
        )
        failed |= disk.ever_failed
        if disk.writes < first:
            break
    assert (failed, first > 20) == ({"log", "keys"}, True)


@pytest.mark.slow
@pytest.mark.linux
def test_on_a_full_disk_the_table_stays_and_its_bot_goes_on_once_there_is_room():
    flags = ["the-game", "--seats", "human,greedy", "--variant", "silent", "--seed", 1]
    with Server(*flags, "--log", "night.jsonl", stderr=subprocess.PIPE) as server:
        process, you = psutil.Process(server.process.pid), server.sit(server.seats[1])
        you.play()
        you.play()
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        room_for_end = Path("night.jsonl").stat().st_size + len('{"seat": 1, "move": "end"}\n')
        process.rlimit(psutil.RLIMIT_FSIZE, (room_for_end - 9, unlimited[1]))
        assert you.play("end")["code"] == "log-not-written"
        process.rlimit(psutil.RLIMIT_FSIZE, (room_for_end, unlimited[1]))
        assert you.play("end")["type"] == "ok"
        assert you.until(lambda state: state["problem"])["moves"] == 3
        assert "cannot save" in server.api("GET", "tables").json()["open"][0]["problem"]
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert you.until(lambda state: state["legal"])["problem"] == ""
        assert playmat.read_log("night.jsonl").moves == you.state["moves"]
    with server.process.stderr as errors:
        assert "night.jsonl: cannot write to this log" in errors.read()


def test_a_move_that_a_full_log_has_no_room_for_is_not_made(monkeypatch):
    table = ServedTable(TableRecord(table="0" * 10), Store(0), (warnings := []).append)
    table.begin(game := dealt("the-game", "human"), log := Path("night.jsonl"))
    monkeypatch.setattr(writer, "LARGEST_LOG", log.stat().st_size)
    with pytest.raises(NotSavedError, match="log is full") as refusal:
        table.attempt(lambda: table.play(1, str(game.legal_moves()[0]), 0))
    table.close()
    assert (refusal.value.code, game.moves, len(warnings)) == ("too-large", 0, 1)


@pytest.mark.parametrize("is_new_game_over", [False, True])
@pytest.mark.parametrize("was_over", [False, True])
def test_a_key_opens_no_other_game_that_takes_its_logs_name(server, was_over, is_new_game_over):
    games = [dealt("awkward", "human,human", seed) for seed in (1, 2)]
    for game, is_over in zip(games, (was_over, is_new_game_over), strict=True):
        game.play("win" if is_over else "pass")
    links = server.lay(games[0])
    playmat.save_log(games[1], server.log(links[0]), force=True)
    for what in ("log", "replay", "page", "review"):
        path = f"tables/{table_of(links[0])}/games/1/{what}"
        assert server.api("GET", path, key_of(links[0])).status_code == 409
    assert "replaced" in server.sit(links[1]).welcome["message"]


def test_a_file_where_the_keys_would_go_is_not_overwritten(cli):
    Path("k.keys.json").write_text("mine")
    run = cli("serve", "dnup", "--port", 0, "--log", "k.jsonl", "--json")
    assert run.lines[-1]["error"]["code"] == "file-exists"
    assert (Path("k.keys.json").read_text(), Path("k.jsonl").exists()) == ("mine", False)


def lay_release_2():
    """A port that has the tables which release 2 stored, and their links."""
    port = free_port()
    shutil.copytree(RELEASE_2 / "games", games := data_folder() / "games")
    shutil.copytree(RELEASE_2 / "servers" / "18452", lists := data_folder() / "servers" / str(port))
    for path in set(lists.iterdir()) - {lists / "host.json"}:  # They hold absolute paths.
        moved = [str(games / log.rpartition("/")[2]) for log in json.loads(path.read_text())]
        path.write_text(json.dumps(moved))
    links = (RELEASE_2 / "links.json").read_text().replace(":18452/", f":{port}/")
    return port, json.loads(links)


def test_the_keys_that_release_2_stored_open_no_game_that_has_since_taken_their_logs_name():
    port, links = lay_release_2()
    playmat.run(other := dealt("the-game", "human,human,human"), "greedy")
    for log in (data_folder() / "games").glob("*.jsonl"):
        playmat.save_log(other, log, force=True)
    with Server(port=port, stderr=subprocess.DEVNULL) as server:
        for link in (links["in progress"]["3"], watch := links["finished"]["0"]):
            assert "replaced" in server.sit(link).welcome["message"]
        path = f"tables/{table_of(watch)}/games/1/log"
        assert server.api("GET", path, key_of(watch)).status_code == 409


def test_the_tables_that_release_2_stored_open_whole():
    port, links = lay_release_2()
    with Server(port=port) as server:
        listed = server.api("GET", "tables", links["lobby"].partition("=")[2]).json()
        assert sorted(table["moves"] for table in listed["open"]) == [1, 7]
        assert not any(seat["free"] for table in listed["open"] for seat in table["seats"])
        assert sorted(game["outcome"][-21:-19] for game in listed["finished"]) == ["88", "93"]
        blue = server.sit(links["in progress"]["3"])
        assert (blue.welcome["variants"], blue.welcome["hints"]) == (["mulligan"], True)
        assert blue.play("mulligan")["type"] == "ok"
        again = server.sit(links["rematched"]["1"])
        assert (again.state["number"], again.state["version"]) == (2, 15)
        watch = links["finished"]["0"]
        log = server.api("GET", f"tables/{table_of(watch)}/games/1/log", key_of(watch))
        assert log.content == (RELEASE_2 / "games" / server.log(watch).name).read_bytes()
        for seat in "12":
            (teal := server.sit(links["finished"][seat])).ask("rematch")
        assert (teal.state["number"], teal.state["seats"][1]["name"]) == (2, "Teal")
