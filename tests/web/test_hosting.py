"""Addresses, links as people paste them, and starting and stopping."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from playmat import InputError
from playmat_web.addresses import base_url
from playmat_web.client import _proxy_for, socket_and_key
from serving import SECONDS, Server, free_port

KEY = "0123456789abcdef" * 2
TABLE = "https://cards.example/b/t/00aa11bb22"


@pytest.mark.parametrize(
    ("given", "spelt"),
    [
        ("https://Cards.example:443", "https://cards.example/"),
        ("http://cards.example:80/b/", "http://cards.example/b/"),
        ("https://cards.example:80", "https://cards.example:80/"),
        ("https://Straße.example/für uns", "https://xn--strae-oqa.example/f%C3%BCr%20uns/"),
        ("http://[::1]:8000", "http://[::1]:8000/"),
    ],
)
def test_the_public_address_is_spelt_as_a_browser_sends_it(given, spelt):
    assert base_url("127.0.0.1", 1, given) == spelt


def test_a_public_address_with_a_path_works_stripped_or_not_and_never_redirects():
    environment = os.environ | {"WEB_CONCURRENCY": "auto"}
    url = "https://bücher.example:443/b"
    with Server("dnup", "--url", url, port=free_port(), env=environment) as server:
        public = {"Host": "xn--bcher-kva.example", "Origin": "https://xn--bcher-kva.example"}
        for path in ("/", "/b", "/b/", "/t/x/", "/b/t/x%23key=1", "/%23key=1", "/b%23key=1"):
            page = server.http.get(path, headers=public)
            assert (page.status_code, 'href="/b/static/icon.svg"' in page.text) == (200, True)
            assert "wss://xn--bcher-kva.example" in page.headers["Content-Security-Policy"]
        assert server.http.get("/b/static/icon.svg").status_code == 200
        assert server.http.get("/api/games/").status_code == 404
        both = public | {"Authorization": "Basic eDp5", "Playmat-Key": server.key}
        assert server.http.get("/b/api/tables", headers=both).status_code == 200


@pytest.mark.parametrize(
    "link",
    [
        f"{TABLE}#key={KEY}.", f"({TABLE}#key={KEY})", f"<{TABLE}/#key={KEY}>\n",
        f"{TABLE}%23key={KEY}", f"{TABLE}%23key%3D{KEY}", f"{TABLE}?from=chat#key={KEY}",
        f"[Join us]({TABLE}#key={KEY})", f"Here: {TABLE}#key={KEY}, see you",
    ],
)  # fmt: skip
def test_a_link_is_read_however_a_chat_program_has_left_it(link):
    assert socket_and_key(link) == ("wss://cards.example/b/api/tables/00aa11bb22/socket", KEY)


@pytest.mark.parametrize("link", [TABLE, f"{TABLE}#", f"{TABLE}#key={KEY[:20]}…"])
def test_a_link_that_was_cut_says_so(link):
    with pytest.raises(InputError, match="cut short"):
        socket_and_key(link)


@pytest.mark.parametrize(
    ("variables", "host", "proxy"),
    [
        ({"https_proxy": "proxy.example:3128"}, "cards.example", "http://proxy.example:3128"),
        ({"all_proxy": "socks5h://proxy.example"}, "cards.example", "socks5h://proxy.example"),
        ({"https_proxy": "proxy.example", "no_proxy": ".example"}, "a:b@cards.example", None),
        ({"https_proxy": "proxy.example"}, "192.168.1.20", None),
    ],
)
def test_join_reads_a_proxy_as_other_programs_do(monkeypatch, variables, host, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert _proxy_for(urlsplit(f"wss://{host}/")) == proxy


@contextmanager
def printed_by(command, port, *words):
    words = [*command, "serve", "--port", str(port), *words]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            text = ""
            while not text.endswith("Ctrl-C stops the server.\n"):
                text += process.stdout.readline() or pytest.fail(text)
            yield text
        finally:
            process.terminate()


@pytest.mark.slow
def test_the_same_command_goes_on_with_its_game_in_progress(command, cli):
    port, words = free_port(), ["the-game", "--seats", "human,human", "--names", "Red"]
    words += ["--log", "night.jsonl", "--force"]
    with printed_by(command, port, *words) as first:
        join = first.partition("The table")[2].split()[0]
        run = cli("join", join, "--name", "Blue", "--no-input")
        own = run.err.split()[-1]
    with printed_by(command, port, *words) as second:
        assert "Going on with The Game (Red, Blue), at move 0." in second
        assert json.loads(cli("join", own, "--no-input", "--json").out)["you"] == 2
    with printed_by(command, port, *words, "--new") as third:
        assert third.startswith("The Game for 2.")
        assert "opens nothing" in cli("join", own).err
    with printed_by(command, port) as fourth:
        assert "old links still work:\n  The Game (Red, Seat 2), at move 0" in fourth


@pytest.mark.posix
def test_a_hang_up_stops_a_busy_server_quietly():
    with Server("the-game", "-p", 1, stderr=subprocess.PIPE) as server:
        you = server.sit(server.seats[1])
        for _ in range(90):
            you.socket.send(json.dumps({"type": "say", "text": "avoid up1"}))
        you.hear()
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(SECONDS) == 128 + signal.SIGHUP
    with server.process.stderr as errors:
        assert errors.read() == ""
