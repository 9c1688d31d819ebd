"""A real server on loopback, clients for it, and a hand that taps in a browser."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import playmat
from playmat.logs import fresh_log_path, history_of
from playmat_web.client import socket_and_key
from playmat_web.store import Store, TableRecord, new_key
from playmat_web.table import ServedTable

SECONDS = 30
SIZES = {"upright": (390, 720), "sideways": (844, 340), "laptop": (1366, 650)}
NAMES = ["Red", "Blue Heron", "Green", "Yellowhammer", "Purple"]
SHORT = {"highest_card": 13, "hand_size": 2, "backwards_steps": [1]}  # Options of The Game.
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
        self.key = self.links["url"].partition("#key=")[2]
        self.port = port or urlsplit(self.links["url"]).port
        self.address = f"http://127.0.0.1:{self.port}/"
        self.seats = {seat["seat"]: seat["url"] for seat in self.links["seats"]}
        self._seated = ExitStack()
        self.http = httpx.Client(base_url=self.address, timeout=SECONDS, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.unseat_all()
        self.http.close()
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

    def lay(self, game, *, hints=False):
        """Leave a table's files for the server to find, so that a test can choose its cards."""
        store, log = Store(self.port), fresh_log_path(game.spec.name)
        record = TableRecord(table=store.new_table_id(), hints=hints)
        people = [seat for seat, label in enumerate(game.seats, 1) if label == "human"]
        keys = {seat: new_key() for seat in (0, *people)}
        for seat, key in keys.items():
            record = record.with_key(seat, key)
        table = ServedTable(record, store, print)
        table.begin(game, log)
        table.close()
        return {seat: f"{self.address}t/{record.table}#key={key}" for seat, key in keys.items()}

    def log(self, link):
        return Store(self.port).logs(table_of(link))[-1]

    def sit(self, link, hello=None, **options):
        return self._seated.enter_context(Seat(link, hello, **options))

    def unseat_all(self):
        self._seated.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def dealt(game, seats, seed=1, names=NAMES, **settings):
    seats = seats.split(",")
    dealt = playmat.new_game(game, len(seats), seed=seed, record=True, **settings)
    history_of(dealt).reseat(seats, names[: len(seats)])
    return dealt


def table_of(link):
    return urlsplit(link).path.rpartition("/")[2]


def key_of(link):
    return socket_and_key(link)[1]


class Seat:
    """A client that speaks the protocol by hand, and keeps every message that it is sent."""

    def __init__(self, link, hello=None, **options):
        address, key = socket_and_key(link)
        self.heard, self.state = [], None
        opening = connect(address, proxy=None, close_timeout=1, max_queue=None, **options)
        self.socket = opening.__enter__()
        self.socket.send(json.dumps(hello or {"type": "hello", "protocol": 1, "key": key}))
        self.welcome = self.hear()
        if self.welcome["type"] == "welcome":
            self.hear()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def is_dropped(self):
        """Reads until the server closes the connection."""
        with suppress(ConnectionClosed):
            while True:
                self.hear()
        return True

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

    def answer(self, kind):
        """Say ``allow`` or ``keep`` to a wish to undo, once there is one."""
        return self.ask(kind, wish=self.until(lambda state: state["undo"])["undo"]["wish"])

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
