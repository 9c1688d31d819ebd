"""A table in Firefox, driven by WebDriver BiDi, since Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.sync.client import connect

from serving import FLAWS, SIZES, dealt

SECONDS = 120
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(self, code):
        script = f"(async () => JSON.stringify(await ({code})))()"
        target = {"context": self.tab}
        done = self.ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"].get("value", "null"))

    def find(self, selector):
        """The middle of an element, once it is there."""
        return self.run(
            f"""new Promise(function look(done) {{
                const box = document.querySelector({selector!r})?.getBoundingClientRect();
                if (box) done([box.x + box.width / 2, box.y + box.height / 2].map(Math.round));
                else setTimeout(look, 20, done);
            }})"""
        )

    def tap(self, selector):
        x, y = self.find(selector)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        pointer = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.tab, actions=[pointer])

    def flaws_at(self, size):
        viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
        self.ask("browsingContext.setViewport", context=self.tab, viewport=viewport)
        self.run("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return self.run(f"({FLAWS})()")

    def visit(self, link):
        self.ask("browsingContext.navigate", context=self.tab, url=link, wait="complete")


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or pytest.skip("no firefox-esr is on the PATH")
    Path("profile").mkdir()
    settings = (f"user_pref({json.dumps(key)}, {json.dumps(OFFLINE[key])});\n" for key in OFFLINE)
    Path("profile/user.js").write_text("".join(settings))
    words = [program, "--headless", "--no-remote", "--profile", "profile"]
    words += ["--remote-debugging-port", "0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            with connect(
                next(filter(None, found))[0] + "/session", proxy=None, max_size=None
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_firefox_fits_the_table_taps_a_game_to_its_end_and_replays_it(firefox, server):
    links = server.lay(dealt("the-game", "human,greedy,greedy,greedy,greedy"))
    watcher = server.sit(links[0])
    firefox.visit(links[1])
    firefox.find("#app.yours")
    assert [firefox.flaws_at(size) for size in reversed(SIZES)] == [[]] * 3
    while watcher.until(lambda state: state["to_move"] in ([1], []))["to_move"]:
        version = watcher.state["version"]
        firefox.find(f'#app[data-version="{version}"]')
        firefox.find("#app.yours:not(.sending) #actions:not(.settling), #turn:has(#actions:empty)")
        firefox.run("skew += 1000")
        if firefox.run("document.querySelector('#mat .lit') !== null"):
            firefox.tap("#mat .card.lit")
            firefox.tap("#mat .group.lit")
        else:
            firefox.tap("#actions button")
        watcher.until(lambda state: state["version"] > version)  # noqa: B023
    firefox.find(".outcome.lost")
    firefox.visit(firefox.run("document.querySelector('#actions a').href"))
    firefox.tap("#last")
    firefox.find(".outcome.lost")
    assert [firefox.flaws_at(size) for size in SIZES] == [[]] * 3
