"""Who may see and do what."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from playmat.logs import data_folder
from playmat_web.addresses import base_url, likeliest_address
from positions import scripted
from serving import dealt, key_of, table_of

TWINS = {
    "the-game": (
        "game: the-game; deck: 5 97 12 90 20 {0} 30 {0}1 40 {0}2 50 {0}3 60 {0}4 6 7",
        [(1, "5 up1"), (1, "12 up1"), (1, "end"), (2, "97 down1"), (2, "90 down1"), (2, "end")],
    ),
    "cursed": (
        "game: cursed; deck: i1 i{0} c5 c6",
        [(1, "end"), (2, "end"), (1, "end"), (2, "fight 5 with {0}")],
    ),
    "dnup": (
        "game: dnup; hand 1: 1/5 1/6 1/6 1/7 1/7 1/8 1/9 2/4 2/4 2/5 2/5 2/6 2/9; hand 2: 3/4",
        [(1, "play 1/5"), (2, "play 3/4")],
    ),
    "goofspiel": ("game: goofspiel; deck: 1 2 3 4 5 6 7 8 9 10 11 12 13", [(2, "{0}")]),
}


@pytest.mark.parametrize("game", TWINS)
def test_games_that_differ_in_hidden_cards_send_the_same_messages(server, game):
    def heard_with(secret):
        script, moves = TWINS[game]
        twin = scripted(f"seed: {secret}; players: 2; {script.format(secret)}")
        links = server.lay(twin, hints=True)
        seats = [server.sit(links[seat]) for seat in (0, 1, 2)]
        for mover, move in moves:
            seats[mover].ask("position")  # By its answer, all earlier states have come.
            assert seats[mover].play(move.format(secret))["type"] == "ok"
            for asker in seats[:2]:
                for text in ("81", "9", "fight 5", "play 3", "3/4 3/5"):
                    asker.ask("read", text=text)
                asker.ask("move", text="fight 5 5", version=asker.state["version"])
                for kind in ("position", "seen", "about"):
                    asker.ask(kind)
        return [seat.heard for seat in seats]

    one, other = heard_with(8), heard_with(9)
    assert one[:2] == other[:2]
    assert one[2] != other[2]


def test_every_route_refuses_a_key_that_is_not_its_own(server):
    links, elsewhere = (server.lay(dealt("awkward", "human,human")) for _ in range(2))
    server.sit(links[1]).play("win")
    table = f"tables/{table_of(links[1])}"
    strangers = ["", "0" * 32, *map(key_of, elsewhere.values())]
    for method, path in [
        ("GET", "games"), ("POST", "qr"), ("GET", "tables"), ("POST", "tables"), ("DELETE", table),
        ("PUT", f"{table}/seats/1"), ("POST", f"{table}/seats/1/link"),
        ("GET", f"{table}/seats/1/link"), ("DELETE", f"{table}/seats/1/link"), ("POST", "rules"),
        ("GET", f"{table}/link"), ("POST", f"{table}/seats"), ("GET", "games/dnup/variants"),
    ]:  # fmt: skip
        for key in (*strangers, *map(key_of, links.values())):
            assert server.api(method, path, key).json()["error"]["code"] == "bad-key"
    for key in (*strangers, server.key):
        for what in ("replay", "page", "review", "log"):
            assert server.api("GET", f"{table}/games/1/{what}", key).status_code == 403
        visitor = server.sit(links[1], {"type": "hello", "protocol": 1, "key": key})
        assert visitor.is_dropped()
        assert [message["code"] for message in visitor.heard] == ["bad-key"]
    assert server.api("GET", "tables/..%2Fhost/games/1/log", key_of(links[1])).status_code == 404


def test_a_key_moves_only_its_own_seat(server):
    links = server.lay(dealt("the-game", "human,human"))
    move = server.sit(links[1]).state["legal"][0]
    blue, onlooker = server.sit(links[2]), server.sit(links[0])
    assert blue.state["legal"] == onlooker.state["legal"] == []
    assert blue.play(move)["code"] == "illegal-move"
    assert onlooker.play(move)["code"] == "refused"
    blue.socket.send(json.dumps({"type": "move", "text": move, "version": 0, "seat": 1}))
    while (reply := blue.hear())["type"] != "error":
        pass
    assert reply["code"] == "bad-message"


def test_neither_seed_nor_log_leaves_before_the_end_and_no_file_holds_a_key(server):
    links = server.open("cursed", ["human", "human"])
    seed = json.loads(server.log(links[1]).read_text().splitlines()[0])["seed"]
    you = server.sit(links[1])
    you.ask("position")
    assert seed > 2**64
    assert str(seed) not in json.dumps(you.heard) + server.api("GET", "tables").text
    for what in ("replay", "page", "review", "log"):
        for number in (0, 1, 2):
            path = f"tables/{table_of(links[1])}/games/{number}/{what}"
            assert server.api("GET", path, key_of(links[1])).status_code == 409
    stored = "".join(path.read_text() for path in server.home.rglob("*") if path.is_file())
    assert server.log(links[1]).is_relative_to(data_folder())
    assert not any(key in stored for key in (server.key, *map(key_of, links.values())))


@pytest.mark.parametrize(
    "wish",
    [
        {"game": "../dnup"},
        {"variants": ["mine.yaml"]},
        {"variants": ["./quick"]},
        {"seats": ["human", "exec:python bot.py"]},
        {"seats": ["human", "bot.py:Bot"]},
        {"seats": ["human", "search:100000"]},
        {"seats": ["human"] * 99},
        {"names": ["x" * 25]},
        {"seed": 1},
        {"log": "elsewhere.jsonl"},
    ],
    ids=str,
)
def test_even_the_host_names_no_file_program_or_class(server, wish):
    (server.home / "mine.yaml").write_text("game: dnup\n")
    response = server.api("POST", "tables", json={"game": "dnup", "seats": ["human"] * 2} | wish)
    assert response.status_code == 400
    if len(wish.get("seats", ())) == 2:
        path = f"tables/{table_of(server.open('dnup', ['human'] * 2)[1])}/seats/2"
        assert server.api("PUT", path, json={"player": wish["seats"][1]}).status_code == 400


def test_another_name_or_another_sites_page_is_refused(server):
    assert server.http.get("/", headers={"Host": f"localhost:{server.port}"}).status_code == 200
    for headers in ({"Host": "other.example"}, {"Host": "["}, {"Origin": "http://other.example"}):
        assert server.http.get("/", headers=headers).json()["error"]["code"] == "bad-origin"
    link = server.open("dnup", ["human"] * 2)[1]
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            server.sit(link, origin=origin)
    assert server.sit(link, origin=server.address.rstrip("/")).welcome["you"] == 1


def test_every_response_has_the_strict_headers(server):
    for path in ("/", "/t/x", "/r/x", "/static/mat.js", "/api/games", "/static/page.html"):
        headers = server.http.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"


def test_links_give_the_address_that_a_home_network_would_have():
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    assert [likeliest_address(addresses[:n]) for n in (3, 4, 5)] == [
        addresses[n] for n in (1, 3, 4)
    ]
    assert base_url("::1", 81, None) == "http://[::1]:81/"
