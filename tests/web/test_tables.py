"""Playing at a served table, by the protocol."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import playmat
from serving import SHORT, Server, dealt, key_of, table_of


def two_people(server, game="the-game", **table):
    links = server.lay(dealt(game, "human,human"), **table)
    return links, server.sit(links[1]), server.sit(links[2])


def test_the_lobby_offers_each_game_with_its_variants_and_bots(server):
    games = {game["name"]: game for game in server.api("GET", "games").json()}
    assert games["the-game"]["variants"]["extreme"] == [1, 2, 3, 4, 5]
    assert {"random", "search", "greedy", "expert"} <= set(games["dnup"]["bots"])
    assert "goofspiel" in games


def test_a_served_game_has_the_log_of_the_same_game_played_here(server):
    links = server.lay(dealt("the-game", "human,expert"))
    here, you = dealt("the-game", "human,expert"), server.sit(links[1])
    with playmat.Session(here) as session:
        session.advance()
        while here.result is None:
            heard = here.events(1, here.moves)
            you.until(lambda state: state["moves"] == here.moves and state["events"][-1] == heard)  # noqa: B023
            move = str(here.legal_moves()[-1])
            assert you.play(move)["type"] == "ok"
            session.play(1, move)
            session.advance()
    assert you.until(lambda state: state["ending"])["ending"]["mood"] == "lost"
    assert playmat.read_log(server.log(links[1])).records == here.records
    assert any("say" in record for record in here.records)


def test_a_move_is_in_the_log_when_it_is_acknowledged_and_is_made_only_once(server):
    links, red, _ = two_people(server)
    version, (first, *_, second) = red.state["version"], red.state["legal"]
    assert red.ask("move", text=first, version=version)["type"] == "ok"
    assert json.loads(server.log(links[1]).read_text().splitlines()[-1])["move"] == first
    for move in (first, second):
        assert red.ask("move", text=move, version=version)["code"] == "stale-move"
    assert red.ask("move", text=second, version=version + 9)["code"] == "stale-move"
    assert red.ask("move", text=second)["code"] == "bad-message"
    assert red.state["moves"] == 1


def test_secret_choices_on_one_position_all_go_through_once(server):
    _, red, blue = two_people(server, "goofspiel")
    assert red.state["to_move"] == [1, 2]
    assert blue.ask("move", text="13", version=0)["type"] == "ok"
    assert blue.ask("move", text="12", version=0)["type"] == "error"
    assert red.until(lambda state: state["moves"] == 1)["events"][-1][0]["move"] == "?"
    assert red.ask("move", text="2", version=0)["type"] == "ok"
    assert red.ask("move", text="3", version=0)["code"] == "stale-move"
    assert "Blue Heron bids 13" in " ".join(red.state["news"])


def test_an_undo_needs_every_other_person(server):
    links = server.lay(dealt("the-game", "human,human,human"))
    red, blue, green, onlooker = (server.sit(links[seat]) for seat in (1, 2, 3, 0))
    assert blue.ask("undo", version=0)["code"] == "illegal-move"
    red.play()
    red.ask("undo", version=1)
    blue.answer("allow")
    assert onlooker.ask("undo", version=1)["code"] == "refused"
    assert blue.state["undo"] == {"wish": "1-1-1", "seat": 1, "agreed": [1, 2], "moves": 1}
    green.answer("keep")
    assert (green.state["undo"], green.state["moves"]) == (None, 1)
    refusal = red.until(lambda state: state["undo_refused"])["undo_refused"]
    assert refusal == {"wish": "1-1-1", "seat": 1, "by": 3}
    red.ask("undo", version=1)
    for seat in (green, blue):
        seat.ask("allow", wish=red.state["undo"]["wish"])
    assert (blue.state["undo"], blue.state["moves"], blue.state["since"]) == (None, 0, 0)


def test_a_late_answer_to_an_undo_does_nothing(server):
    links = server.lay(dealt("awkward", "human,human"))
    red, blue = server.sit(links[1]), server.sit(links[2])
    red.play("pass")
    blue.until(lambda state: state["legal"])
    blue.play("pass")
    blue.ask("undo", version=2)
    gone = blue.state["undo"]["wish"]
    blue.answer("keep")
    assert (red.ask("allow", wish=gone)["code"], red.state["undo"]) == ("stale-move", None)
    blue.ask("undo", version=2)
    assert {red.ask(kind, wish=gone)["code"] for kind in ("allow", "keep")} == {"stale-move"}
    assert red.ask("undo", version=2)["code"] == "stale-move"
    assert red.ask("allow")["code"] == "bad-message"
    assert (red.state["undo"]["agreed"], red.state["moves"]) == ([2], 2)
    blue.socket.close()
    assert red.until(lambda state: not state["undo"])["moves"] == 2


def test_news_follows_an_undo_and_a_new_name(server):
    red = server.sit(server.lay(dealt("the-game", "human"))[1])
    red.play()
    red.play()
    for _ in range(2):
        red.ask("undo", version=red.state["version"])
    card, row = red.state["legal"][-1].split()
    red.play(f"{card} {row}")
    assert red.state["news"] == [f"Red places {card} on {row}."]
    red.ask("name", text="Rose")
    assert red.state["news"] == [f"Rose places {card} on {row}."]


def test_hints_are_given_only_where_the_host_allows_them(server):
    _, red, _ = two_people(server)
    assert {red.ask(kind)["code"] for kind in ("hint", "why", "seen")} == {"refused"}
    _, red, blue = two_people(server, hints=True)
    assert red.ask("hint")["move"] in red.state["legal"]
    assert blue.ask("hint")["code"] == "illegal-move"
    assert blue.ask("seen")["lines"]


def test_talk_and_names_reach_everyone_and_the_log(server):
    links, red, blue = two_people(server)
    blue.ask("name", text="  <b>Blue</b> ")
    blue.ask("say", text="avoid up1")
    red.until(lambda state: '<b>Blue</b> says "avoid up1".' in state["news"])
    assert blue.ask("name", text="2")["code"] == blue.ask("name", text="x" * 25)["code"]
    assert blue.ask("say", text="I hold 45")["code"] == "unreadable-move"
    assert playmat.read_log(server.log(links[1])).names == {1: "Red", 2: "<b>Blue</b>"}


def test_the_host_gives_a_seat_to_a_bot_and_its_owner_takes_it_back(server):
    links, red, blue = two_people(server, "awkward")
    blue.socket.close()
    red.until(lambda state: state["seats"][1]["present"])
    red.until(lambda state: not state["seats"][1]["present"])
    red.play("pass")
    seat = f"tables/{table_of(links[2])}/seats/2"
    assert server.api("PUT", seat, json={"player": "passer"}).status_code == 200
    assert red.until(lambda state: state["moves"] == 2)["seats"][1]["player"] == "passer"
    blue = server.sit(links[2])
    assert blue.play("pass")["code"] == "refused"
    blue.ask("sit")
    red.play("pass")
    assert blue.play()["type"] == "ok"


def test_a_new_link_shuts_out_the_old_one_and_a_closed_table_shuts_out_all(server):
    links, red, blue = two_people(server)
    table = f"tables/{table_of(links[1])}"
    link = server.api("POST", f"{table}/seats/1/link").json()["url"]
    assert red.is_dropped()
    assert server.sit(links[1]).welcome["code"] == "bad-key"
    assert server.sit(link).welcome["you"] == 1
    log = server.log(link)
    server.api("DELETE", table)
    assert blue.is_dropped()
    assert server.sit(link).welcome["code"] == "bad-key"
    with playmat.resume_log(log) as game:
        assert game.moves == 0


def test_the_end_gives_a_replay_a_page_the_log_and_a_rematch(server):
    links, red, blue = two_people(server, "awkward")
    games, key = f"tables/{table_of(links[1])}/games", key_of(links[0])
    assert red.ask("rematch")["code"] == "refused"
    first = server.log(links[1])
    red.play("win")
    assert blue.until(lambda state: state["ending"])["ending"]["mood"] == "lost"
    assert red.state["ending"]["lines"] == ["Red wins: Red said so."]
    assert red.ask("undo", version=1)["code"] == "illegal-move"
    red.ask("rematch")
    assert red.state["number"] == 1
    blue.ask("rematch")
    assert red.until(lambda state: state["number"] == 2)["moves"] == 0
    assert red.ask("move", text="win", version=0)["code"] == "stale-move"
    assert playmat.read_log(server.log(links[1])).seed > 2**64
    assert server.api("GET", f"{games}/1/log", key).content == first.read_bytes()
    assert server.api("GET", f"{games}/1/replay", key).json()["names"] == ["Red", "Blue Heron"]
    assert "Awkward for 2: a replay" in server.api("GET", f"{games}/1/page", key).text
    assert server.api("GET", f"{games}/2/log", key).status_code == 409
    listed = server.api("GET", "tables").json()["finished"][0]
    assert (listed["number"], listed["outcome"]) == (1, "Red wins: Red said so.")


def test_the_review_is_that_of_the_log(server):
    links = server.lay(dealt("the-game", "human", options=SHORT, move_cap=1))
    server.sit(links[1]).play()
    review = server.api("GET", f"tables/{table_of(links[0])}/games/1/review", key_of(links[0]))
    here = playmat.review(playmat.read_log(server.log(links[0])))
    assert review.json() == json.loads(json.dumps(here.to_json()))


def test_after_a_kill_the_tables_come_back_and_the_old_links_work():
    with Server("the-game", "-p", 2, "--log", "my game.jsonl") as first:
        other = first.open("dnup", ["human", "human"])
        first.sit(first.seats[1]).play()
        first.kill()
    with Server(port=first.port) as second:
        tables = second.api("GET", "tables", first.key).json()["open"]
        assert [(t["title"], t["to_move"]) for t in tables][1:] == [("The Game", [1])]
        red = second.sit(first.seats[1])
        assert red.ask("move", text=red.state["legal"][0], version=0)["code"] == "stale-move"
        assert red.play()["type"] == "ok"
        assert second.sit(other[2]).welcome["game"] == "dnup"
    assert playmat.read_log("my game.jsonl").moves == 2
    assert playmat.read_log("my game.jsonl").seed > 2**64


def test_the_flags_of_play_set_the_table_and_a_program_may_sit_at_it(root):
    program = shlex.join([sys.executable, str(root / "docs" / "examples" / "outside_bot.py")])
    flags = ["--seats", f"human,exec:{program}", "--set", "hand_size=3", "--names", "Red"]
    with Server("the-game", *flags, "--variant", "silent", "--no-log") as server:
        assert list(server.links) == ["url", "watch", "seats", "join"]
        assert list(server.seats) == [1]
        you = server.sit(server.seats[1])
        assert you.welcome["greeting"]["options"]["hand_size"] == 3
        assert [seat["player"] for seat in you.state["seats"]] == ["human", "program"]
        while not you.until(lambda state: state["legal"] or state["ending"])["ending"]:
            you.play(you.state["legal"][-1])
        assert "outside_bot" not in json.dumps(you.heard)
        log = server.api(
            "GET", f"tables/{table_of(server.seats[1])}/games/1/log", key_of(server.seats[1])
        )
        assert '"result"' in log.text
    assert playmat.saved_logs() == []


def test_a_table_starts_from_a_position_whose_hidden_cards_stay_hidden(cli):
    script = "game: the-game\nplayers: 2\nposition: {hand1: [45, 55], hand2: [73, 74], draw: 0}\n"
    cli("play", "--script", "-", "--log", "puzzle.jsonl", stdin=script)
    Path("puzzle.json").write_text(json.dumps(playmat.read_log("puzzle.jsonl").position(None)))
    with Server("--position", "puzzle.json") as server:
        you = server.sit(server.seats[1])
        assert {move.split()[0] for move in you.state["legal"]} == {"45", "55"}
        for question in ("position", "about"):
            you.ask(question)
        assert not re.search(r"\b7[34]\b", json.dumps(you.heard))


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("--players 3", "usage"),
        ("dnup --pace nan", "usage"),
        ("dnup --port 0 --url cards.example", "usage"),
        ("dnup --port 0 --log .", "file-exists"),
        ("dnup --seats nobody", "unknown-seat"),
        ("--port {port}", "cannot-listen"),
    ],
)
def test_a_wrong_call_says_so_and_serves_nothing(cli, server, words, code):
    run = cli("serve", "--json", *words.format(port=server.port).split())
    assert (run.status, run.lines[-1]["error"]["code"]) == (2, code)
