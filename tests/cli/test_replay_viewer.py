"""The full-screen replay, at a real pseudo-terminal of 80 by 24."""

import os

import pexpect
import pyte
import pytest

import playmat
from positions import scripted

pytestmark = pytest.mark.posix

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")


@pytest.fixture
def watch(command):
    """Open a game in the viewer. Gives the process, and a way to type and await words."""
    children = []

    def start(game, *flags, **variables):
        playmat.save_log(game, "g.jsonl")
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | variables
        words = [*command[1:], "replay", "g.jsonl", *flags]
        child = pexpect.spawn(command[0], words, env=environment, dimensions=(24, 80))
        children.append(child)
        screen = pyte.Screen(80, 24)
        stream = pyte.ByteStream(screen)

        def press(keys, *awaited):
            child.send(keys)
            while not all(words in "\n".join(screen.display) for words in awaited):
                stream.feed(child.read_nonblocking(65_536, timeout=60))
            return "\n".join(screen.display)

        press("", "q quit")
        return child, press

    yield start
    for child in children:
        child.close(force=True)


def test_stepping_jumping_playing_and_switching_seats(watch):
    game = scripted(
        "game: the-game; players: 2; names: Red, Blue; deck: 5 97 12 90 45 83 47 71;"
        "5 up1; 12 up1; end; 97 down1; 90 down1; end; 45 up2"
    )
    child, press = watch(game, "--open")
    press("", "all hands open", "Move 0 of 7", " 47 ", " 83 ")
    press(RIGHT, "Move 1 of 7", "Red places 5 on up1.")
    press(DOWN, "Move 3 of 7, turn 2")
    press(DOWN, "Move 6 of 7, turn 3")
    press(LEFT, "Move 5 of 7")
    press(UP, "Move 3 of 7")
    press(UP, "Move 0 of 7")
    press(END, "Move 7 of 7", "Red is to move")
    press(HOME + LEFT + RIGHT, "Move 1 of 7")
    press("6", "Jump to move 6")
    assert " 83 " not in press("\rs", "as Red saw it", "Move 6 of 7")
    press(" ", "Move 7 of 7")
    press("ss" + LEFT, "all hands open", "Move 6 of 7")
    press("q", "playmat resume g.jsonl --at 6")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_no_key_opens_the_hands_of_a_game_that_is_still_going(watch):
    _, press = watch(scripted("game: the-game; players: 2; deck: 5 97 12 90 45 83; 5 up1"))
    screen = press("s" + RIGHT, "Move 1 of 1")
    assert "as an onlooker saw it" in screen
    assert not any(words in screen for words in (" 45 ", " 83 ", "switch seat"))


def test_a_tall_table_scrolls_and_names_stay_text_in_ascii(watch):
    game = scripted("game: the-game; players: 5; names: Re\u0301d, \x1b[2J[red], C, D, E")
    child, press = watch(game, "--open", PYTHONIOENCODING="ascii", NO_COLOR="1")
    screen = press("", "scroll the table", "up1", r"\x1b[2J[red]")
    assert screen.isascii()
    press("j" * 20 + "7", "\nE ", "Jump to move 7")  # The digit comes after every j.
    assert "play higher" not in press("\x7f", "Move 0 of 0")
    child.send("\x03")
    child.expect(pexpect.EOF)
    assert child.wait() == 130
