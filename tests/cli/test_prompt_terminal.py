"""People at a real pseudo-terminal."""

import os
import re

import pytest

import playmat
from outside import announce_project
from positions import scripted

pytestmark = pytest.mark.posix
pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

THE_GAME = "game: the-game; players: 2; names: Red, Blue; deck: 5 97 12 90 45 83 47 71"
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Terminal:
    """A running ``playmat``, and the 80 by 24 screen that it draws on."""

    def __init__(self, words, environment):
        self.screen = pyte.HistoryScreen(80, 24, history=10_000)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.child = pexpect.spawn(words[0], words[1:], env=environment, dimensions=(24, 80))
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    @property
    def scrollback(self):
        return "\n".join(
            "".join(line[x].data for x in range(80)) for line in self.screen.history.top
        )

    @property
    def line(self):
        """The cursor's line, as far as the cursor."""
        cursor = self.screen.cursor
        return "".join(self.screen.buffer[cursor.y][x].data for x in range(cursor.x))

    def type(self, keys, until=r"\w+> "):
        """Send keys, and wait for the cursor to follow ``until``. False if the program ends."""
        self.child.send(keys)
        lines = self.received.count(b"\n") + ("\r" in keys)
        while True:
            try:
                data = self.child.read_nonblocking(65_536, timeout=60)
            except pexpect.EOF:
                self.child.wait()
                return False
            self.received += data
            self.stream.feed(data)
            if self.received.count(b"\n") >= lines and re.fullmatch(until, self.line):
                return True


@pytest.fixture
def terminal(command):
    """Resume, at a terminal, a game that a script has begun."""
    started = []

    def start(script, *flags, until=r"\w+> ", **variables):
        playmat.save_log(scripted(script), "g.jsonl")
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | variables
        started.append(Terminal([*command, "resume", "g.jsonl", *flags], environment))
        started[-1].type("", until)
        return started[-1]

    yield start
    for one in started:
        one.child.close(force=True)


@pytest.mark.parametrize(
    "script",
    [
        "game: the-game; players: 3",
        "game: cursed; players: 3",
        "game: dnup; players: 3; variant: quick",
    ],
)
def test_a_whole_game(terminal, cli, script):
    table = terminal(f"{script}; names: Red", "--seats", "human,greedy")
    goes_on = True
    while goes_on:
        game = playmat.read_log("g.jsonl")
        assert game.seat == 1
        playmat.run(twin := game.branch(game.moves), "greedy")
        goes_on = table.type(twin.events(1, game.moves + 1, game.moves + 2)[0]["move"] + "\r")
    assert table.child.exitstatus == 0
    assert playmat.read_log("g.jsonl").result.reason.replace("seat 1", "Red")[:20] in table.text
    assert "Seed: 1\nReplay it with: playmat replay g.jsonl" in table.text
    assert "╭" in table.text
    assert cli("verify", "g.jsonl").status == 0


def test_completion_history_choices_and_refusals(terminal):
    table = terminal(THE_GAME, "--seats", "human,greedy")
    table.type("hi\t", until="Red> hint ")
    table.type("\r")
    assert "bot's choice is" in table.text
    table.type(UP, until="Red> hint ")
    table.type("\x15" + "5 u1 12 u\t", until="Red> 5 u1 12 up")
    table.type("\r", until=r"Which, 1 to 2\?.* ")
    assert "1) 12 up1   2) 12 up2" in table.text
    table.type("2\r")
    assert "places 5 on up1 and 12 on up2" in table.text
    table.type("99 u1; end\r")
    assert table.text.endswith("Not allowed: 99 is not in seat 1's hand.\nRed>")
    table.type("shuffle\r")
    assert "Not understood: cannot read 'shuffle'" in table.text
    table.type("rules\r", until="Enter for more.* ")
    table.type("end 45 u1\r")
    assert "The rest of that line was not played" in table.text
    assert "Enter for more" not in table.scrollback + table.text
    assert not table.type(CTRL_C)
    assert table.child.exitstatus == 130
    assert "Saved. Go on with: playmat resume g.jsonl" in table.text
    assert playmat.read_log("g.jsonl").moves == 6


def test_two_people_never_see_each_others_secret_choice(command, root, tmp_path):
    path = announce_project(tmp_path / "site", root / "docs" / "examples" / "playmat-goofspiel")
    path = os.pathsep.join([*path, os.environ["PYTHONPATH"]])
    words = [*command, "play", "goofspiel", "--seats", "human", "--names", "Red,Blue"]
    table = Terminal(words, os.environ | {"TERM": "xterm", "PYTHONPATH": path})
    try:
        table.type("", until="Red, press Enter.* ")
        table.type("\r")
        table.type("7 8\r", until="Blue, press Enter.* ")
        assert "7" not in table.scrollback + table.text
        table.type("\r")
        table.type(UP + "seen\r")
        assert "Red chooses in secret" in table.text
        assert "chooses 7" not in table.scrollback + table.text
        table.type("3\r", until="Red, press Enter.* ")
        table.type("\r")
        assert "Red bids 7" in table.scrollback + table.text
    finally:
        table.child.close(force=True)


def test_forced_moves_are_made_and_undo_goes_back_past_them(terminal, cli):
    deck = "deck: i9 i1 c8 i2 i3 i4 c11"
    table = terminal(f"game: cursed; players: 2; names: Red; {deck}", "--seats", "human,greedy")
    assert "ends the turn (no choice)" in table.text
    table.type("fight 8\r")
    assert playmat.read_log("g.jsonl").moves > 4
    table.type("undo\r")
    assert "Took back fight 8 with 9 and the" in table.text
    assert not table.type(CTRL_D)
    assert table.child.exitstatus == 0
    assert playmat.read_log("g.jsonl").moves == 2
    assert cli("verify", "g.jsonl").status == 0


def test_people_who_share_a_terminal_see_nothing_of_each_other(terminal):
    table = terminal(THE_GAME, until="Red, press Enter.* ")
    assert "╭" not in table.text
    table.type("\r")
    for line in ("moves", "hint", "help", "47 up9"):
        table.type(line + "\r")
    assert "47" in table.scrollback
    table.type("5 u1 12 u1 end\r\r", until="Blue, press Enter.* ")  # One Enter too many.
    table.type("x", until="Blue, press Enter.* x")
    assert table.scrollback == ""
    assert table.text.startswith("Pass the terminal to Blue.\nBlue, press Enter")
    table.type("\x15\r")
    table.type(UP * 9 + "9\t\t7", until="Blue> 97")
    assert "│ 97 │" in table.text
    assert not re.search(r"\b4[57] [u│]", table.text + table.scrollback)
    assert not table.type(CTRL_C)
    assert "97" not in table.text + table.scrollback


def test_a_dumb_ascii_terminal_gets_plain_lines(terminal):
    table = terminal(THE_GAME, "--seats", "human,greedy", TERM="dumb", PYTHONIOENCODING="ascii")
    table.type("5\r", until="Which.* ")
    table.type("1\r")
    assert not table.type(CTRL_D)
    assert table.child.exitstatus == 0
    assert "Red places 5 on up1." in table.text
    assert table.received.isascii()
    assert b"\x1b" not in table.received


def test_no_color_means_no_colour(terminal):
    table = terminal(THE_GAME, "--seats", "human,greedy", NO_COLOR="1")
    assert "│ 47 │" in table.text
    cells = [cell for line in table.screen.buffer.values() for cell in line.values()]
    assert {cell.fg for cell in cells} == {"default"}
