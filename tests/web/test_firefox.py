"""A table in Firefox, driven by WebDriver BiDi, since Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.sync.client import connect

import playmat
from serving import FLAWS, Server, dealt
from tapping import CLOCK, SCREENS

pytestmark = pytest.mark.slow

SECONDS = 60
TAP = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
HURRIED = 'localStorage["playmat-settings"] = `{"pace": false, "forced": false}`'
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
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {{{CLOCK}{HURRIED}}}")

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

    def touch(self, selector, *, times=1, to=None):
        """A tap, a double tap, or a drag, well after the last one."""
        (x, y), steps = self.find(selector), TAP * times
        if to:
            to_x, to_y = self.find(to)
            steps = [TAP[0], {"type": "pointerMove", "x": to_x, "y": to_y, "duration": 60}, TAP[1]]
        self.run("skew += 1000")
        self.gesture([{"type": "pointerMove", "x": x, "y": y}, *steps])

    def gesture(self, steps):
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.ask("input.performActions", context=self.tab, actions=[finger | {"actions": steps}])

    def flaws_at(self, size):
        viewport = dict(zip(("width", "height"), SCREENS[size], strict=True))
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
    links = server.lay(dealt("the-game", "human,greedy,greedy,greedy,greedy", variant="extreme"))
    you, tapped = server.sit(links[1]), []
    firefox.visit(links[1])
    firefox.find("#app.yours")
    assert [firefox.flaws_at(size) for size in reversed(SCREENS)] == [[]] * len(SCREENS)
    while (state := you.until(lambda state: state["legal"] or state["ending"]))["legal"]:
        firefox.find(f'#app[data-version="{state["version"]}"]:not(.sending)')
        tapped.append(move := state["legal"][-1])
        asks_first = "warning" in you.ask("check", text=move)
        card, _, row = move.partition(" ")
        if not row:
            firefox.touch("#actions:not(.settling) button", times=2)
        elif len(tapped) % 2:
            firefox.touch(f'[data-card="hand1 {card}"]', to=f'[data-place="{row}"]')
        else:
            firefox.touch(f'[data-card="hand1 {card}"]', times=2)
            firefox.touch(f'[data-place="{row}"]', times=2)
        if asks_first:
            firefox.touch("dialog:not(.settling) .answers button")
        you.until(lambda later: later["version"] > state["version"])
    records = playmat.read_log(server.log(links[1])).records
    assert [r["move"] for r in records if "move" in r and r["seat"] == 1] == tapped
    assert len(tapped) > 5
    firefox.find(".verdict.lost")
    firefox.visit(firefox.run("document.querySelectorAll('#actions a')[1].href"))
    firefox.touch("#last")
    firefox.find(".outcome.lost")
    assert firefox.flaws_at("small") == []


def test_firefox_plays_no_tap_that_was_made_while_the_server_was_away(firefox):
    with Server("dnup", "-p", 2, "--seed", 1) as first:
        link = first.seats[playmat.new_game("dnup", 2, seed=1).seat]
        firefox.visit(link)
        x, y = firefox.find("#actions:not(.settling) button")
        first.kill()
    firefox.gesture([{"type": "pointerMove", "x": x, "y": y}, *TAP])
    firefox.find("#prompt.trouble")
    with Server(port=first.port) as second:
        firefox.touch("#actions:not(.settling) button")
        firefox.find('#app[data-version="1"]')
        assert playmat.read_log(second.log(link)).moves == 1
