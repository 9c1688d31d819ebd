"""What the lobby asks of the server, and the table's own link."""

from pathlib import Path

import pytest

import playmat
from playmat_web.store import new_key
from serving import dealt, key_of, table_of


def open_table(server, game="awkward", seats=("human", "human"), **wish):
    """A table's address in the API, and its links."""
    links = server.api("POST", "tables", json={"game": game, "seats": seats, **wish}).json()
    return f"tables/{links['table']}", links


def claim(server, links, **wish):
    path, wish = f"tables/{links['table']}/seats", {"key": new_key(), **wish}
    return server.api("POST", path, key_of(links["join"]), json=wish).json()


def listed(server, table, kind="open"):
    return [t for t in server.api("GET", "tables").json()[kind] if table.endswith(t["table"])]


def test_the_tables_link_gives_each_person_a_free_seat_that_is_then_theirs_alone(server):
    table, links = open_table(server, seats=["human", "passer", "human"])
    key = new_key()
    first = claim(server, links, name="Ann", key=key)
    assert claim(server, links, name="Ann", key=key) == first
    assert claim(server, links, name="Bo", seat=1)["error"]["code"] == "seat-taken"
    assert claim(server, links, name="Bo", seat=2)["error"]["code"] == "seat-taken"
    assert claim(server, links, name=" ann")["error"]["code"] == "bad-name"
    assert claim(server, links, name="Bo", key="1")["error"]["code"] == "bad-message"
    assert claim(server, links, name="Bo")["seat"] == 3
    assert claim(server, links, name="Cy")["error"]["message"] == "every seat is taken"
    ann = server.sit(first["url"])
    assert [seat["name"] for seat in ann.state["seats"]] == ["Ann", "Seat 2", "Bo"]
    assert (ann.welcome["you"], server.sit(links["join"]).welcome["you"]) == (1, 0)
    assert server.sit(links["seats"][0]["url"]).welcome["code"] == "bad-key"
    for other in (links["watch"], first["url"]):
        assert server.api("GET", f"{table}/seats", key_of(other)).status_code == 403


def test_a_seat_whose_cards_were_seen_is_free_again_only_if_the_host_says_so(server):
    table, links = open_table(server, names=["Red", "Blue"])
    assert claim(server, links, name="blue")["seat"] == 2
    red = server.sit(links["seats"][0]["url"])
    assert "error" in claim(server, links)
    server.api("POST", f"{table}/seats/1/link")
    assert red.is_dropped()
    assert "error" in claim(server, links)
    server.api("DELETE", f"{table}/seats/1/link")
    renewed = server.api("POST", f"{table}/link").json()["url"]
    assert claim(server, links)["error"]["code"] == "bad-key"
    assert claim(server, links | {"join": renewed})["seat"] == 1


def test_showing_a_link_throws_nobody_out_and_never_shows_a_dead_one(server):
    links = server.lay(dealt("awkward", "human,human"))
    red, path = server.sit(links[1]), f"tables/{table_of(links[1])}/seats/1/link"
    shown = server.api("GET", path).json()["url"]
    assert server.api("GET", path).json()["url"] == shown
    assert server.sit(shown).welcome["you"] == server.sit(links[1]).welcome["you"] == 1
    assert red.play("pass")["type"] == "ok"
    renewed = server.api("POST", path).json()["url"]
    assert server.api("GET", path).json()["url"] == renewed
    assert server.sit(shown).welcome["code"] == server.sit(links[1]).welcome["code"] == "bad-key"


def test_a_finished_log_never_changes_and_the_wish_for_a_rematch_is_kept(server):
    table, links = open_table(server, names=["Red", "Blue"])
    own = links["seats"][0]["url"]
    red = server.sit(own)
    red.play("win")
    log = server.log(own)
    finished = log.read_bytes()
    red.ask("name", text="Rose")
    red.ask("rematch")
    server.unseat_all()
    while listed(server, table):  # Until the table lives only in its files.
        pass
    red = server.sit(own)
    assert (red.state["rematch"], red.state["seats"][0]["name"]) == ([1], "Rose")
    server.api("PUT", f"{table}/seats/2", json={"player": "passer"})
    red.until(lambda state: state["number"] == 2)
    again = playmat.read_log(server.log(own))
    assert (again.seats, again.names) == (["human", "passer"], {1: "Rose", 2: "Blue"})
    assert log.read_bytes() == finished


def test_a_finished_table_can_be_closed_and_its_games_stay(server):
    table, links = open_table(server, seats=["human"], label="Friday")
    own = links["seats"][0]["url"]
    server.sit(own).play("win")
    server.unseat_all()
    assert [game["open"] for game in listed(server, table, "finished")] == [True]
    server.api("DELETE", table)
    [game] = listed(server, table, "finished")
    assert (game["open"], game["label"], listed(server, table)) == (False, "Friday", [])
    assert server.sit(own).welcome["message"] == "the host has closed this table"
    assert claim(server, links)["error"]["message"] == "the host has closed this table"
    watch = server.api("GET", f"{table}/seats/0/link").json()["url"]
    assert server.api("GET", f"{table}/games/1/replay", key_of(watch)).status_code == 200
    assert server.sit(watch).welcome["code"] == "bad-key"
    assert len(server.api("GET", "tables?finished=1").json()["finished"]) == 1


def test_two_seats_never_have_one_name(server):
    for names in (["Ann", "ann "], ["Seat 2"]):
        assert open_table_error(server, names=names)["code"] == "bad-name"
    red = server.sit(server.open("awkward", ["human", "human"], names=["Red", "Blue"])[1])
    assert red.ask("name", text="BLUE")["code"] == "bad-name"
    assert red.ask("name", text="RED")["type"] == "ok"


@pytest.mark.parametrize("names", ["Red,red", "Seat 2"])
def test_serve_refuses_two_seats_of_one_name_and_saves_nothing(cli, names):
    run = cli("serve", "dnup", "--port", 0, "--names", names, "--log", "night.jsonl", "--json")
    assert (run.lines[-1]["error"]["code"], Path("night.jsonl").exists()) == ("bad-name", False)


def open_table_error(server, **wish):
    wish = {"game": "the-game", "seats": ["human", "human"], **wish}
    return server.api("POST", "tables", json=wish).json()["error"]


def test_house_rules_stack_and_options_apply_last(server):
    rules = {"variants": ["expert", "mulligan"], "options": {"backwards_steps": "[10, 20]"}}
    rules["options"] |= {"hand_size": "5", "talk": False}
    shown = server.api("POST", "rules", json={"game": "the-game", "players": 9, **rules}).json()
    values = {option["name"]: option["value"] for option in shown["options"]}
    assert (shown["players"], values["min_play"], values["hand_size"]) == (5, 3, 5)
    game = playmat.read_log(server.log(server.open("the-game", ["human"] * 5, **rules)[1]))
    assert (game.options.min_play, game.options.hand_size, game.options.talk) == (3, 5, False)
    assert list(game.options.backwards_steps) == [10, 20]
    assert len(game.house_rules) == 1
    assert shown["about"]["house_rules"] == list(game.house_rules)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hand_size": 0}, "hand_size"),
        ({"hand_sise": 3}, "did you mean hand_size"),
        ({"backwards_steps": "[10,"}, "backwards_steps"),
        ({"variant": "mine.yaml"}, "no option"),
        ({"rules": [{"python": "mine.py"}]}, "rules"),
    ],
    ids=str,
)
def test_options_are_checked_like_any_others(server, options, words):
    error = open_table_error(server, options=options)
    assert error["code"] == "bad-options"
    assert words in error["message"]


def test_the_hosts_own_files_are_offered_unless_they_have_a_mistake(server):
    rule = "game: dnup\nrules:\n  - {rule: A seat may pass, move: pass, do: end_turn(), if: %s}\n"
    (server.home / "pass.yaml").write_text(rule % "'true'")
    (server.home / "typo.yaml").write_text(rule % "no_such_term")
    (server.home / "gentle.yaml").write_text("game: dnup\ndescription: My own\n")
    (server.home / "notes.yaml").write_text("milk: 2\n")
    games = {game["name"]: game["variants"] for game in server.api("GET", "games").json()}
    assert {"pass", "typo", "notes"} & games["dnup"].keys() == {"pass"}
    assert "pass" not in games["cursed"]
    variants = {v["name"]: v for v in server.api("GET", "games/dnup/variants").json()}
    assert variants["pass"]["sentences"] == ["A seat may pass"]
    assert variants["gentle"]["description"] == "My own"
    assert "typo.yaml:3" in variants["typo"]["mistake"]
    assert server.sit(server.open("dnup", ["human"] * 2, variants=["pass"])[1]).welcome[
        "variants"
    ] == ["pass"]
