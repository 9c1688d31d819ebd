"""A real server on loopback, clients for it, and a hand that taps in a browser."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from playmat_web.client import socket_and_key

SECONDS = 60
SIZES = {"upright": (390, 720), "sideways": (844, 340), "laptop": (1366, 650)}
NAMES = ["Red", "Blue Heron", "Green", "Yellowhammer", "Purple"]
QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


class Server:
    """``playmat serve`` as a process of its own. It is stopped when the ``with`` block ends."""

    def __init__(self, *words, port=0, pace=0, **popen):
        command = [sys.executable, "-m", "playmat_cli", "serve", "--json", *map(str, words)]
        command += ["--port", str(port), "--pace", str(pace)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen)
        self.links = json.loads(self.process.stdout.readline())
        assert "error" not in self.links, self.links
        self.address, self.key = self.links["url"].split("#key=")
        self.port = urlsplit(self.address).port
        self.seats = {seat["seat"]: seat["url"] for seat in self.links["seats"]}
        self._exits = ExitStack()
        self.http = self._exits.enter_context(
            httpx.Client(base_url=self.address, timeout=SECONDS, trust_env=False, verify=False)
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._exits.close()
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def api(self, method, path, key=None, **details):
        key = self.key if key is None else key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.http.request(method, f"api/{path}", headers=headers, **details)

    def open(self, game, seats, **wish):
        """Open a table as the lobby does. Returns its links by seat, the onlookers' at 0."""
        response = self.api("POST", "tables", json={"game": game, "seats": seats, **wish})
        assert response.status_code == 201, response.text
        table = response.json()
        return {0: table["watch"]} | {seat["seat"]: seat["url"] for seat in table["seats"]}

    def sit(self, link):
        return self._exits.enter_context(Seat(link))


def table_of(link):
    return urlsplit(link).path.rpartition("/")[2]


def key_of(link):
    return socket_and_key(link)[1]


class Seat:
    """A client that speaks the protocol by hand, and keeps every message that it is sent."""

    def __init__(self, link, hello=None, **options):
        address, key = socket_and_key(link)
        self.heard, self.state = [], None
        self.socket = connect(address, proxy=None, close_timeout=1, **options)
        self.socket.send(json.dumps(hello or {"type": "hello", "protocol": 1, "key": key}))
        self.welcome = self.hear()
        if self.welcome["type"] == "welcome":
            self.hear()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def hear(self):
        self.heard.append(message := json.loads(self.socket.recv(SECONDS)))
        if message["type"] == "state":
            self.state = message
        return message

    def until(self, condition):
        while not condition(self.state):
            self.hear()
        return self.state

    def ask(self, kind, **details):
        self.socket.send(json.dumps({"type": kind, "id": 1, **details}))
        while (message := self.hear()).get("id") != 1:
            pass
        return message

    def play(self, move=None):
        """By default the first legal move, once there is one."""
        move = move or self.until(lambda state: state["legal"])["legal"][0]
        return self.ask("move", text=move, version=self.state["version"])


def chromium(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    return program and playwright.chromium.launch(executable_path=program, args=QUIET)


# What is wrong with how a page lies on the screen.
FLAWS = """() => {
    const flaws = [], mat = document.getElementById("mat"), root = document.documentElement;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) flaws.push("it scrolls");
    if (mat.scrollHeight > mat.clientHeight) flaws.push("the table scrolls");
    for (const part of document.querySelectorAll("#mat, #seats, #dock, #caption, #actions")) {
        if (part.scrollWidth > part.clientWidth) flaws.push(`${part.id} scrolls sideways`);
    }
    const wanted = "#mat .card, #mat h2, #seats > *, #dock .round, #caption, #prompt, .outcome";
    for (const part of document.querySelectorAll(wanted)) {
        const { left, top, width, height } = part.getBoundingClientRect();
        const at = (y) => document.elementFromPoint(left + width / 2, top + y * height);
        const shows = part.contains(at(0.3)) && part.contains(at(0.8));
        if (width && height && !shows) flaws.push(`${part.textContent} is covered`);
    }
    return flaws;
}"""
