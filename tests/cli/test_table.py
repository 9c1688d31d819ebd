"""Drawing scenes, telling the story, and completing commands in a shell."""

import io
import os
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from rich.console import Console

import playmat
from playmat import Face, Group, Scene
from playmat.display.scenes import scene_of
from playmat.display.story import sentences
from playmat_cli.drawing import draw
from positions import scripted


def drawn(scene, width=80, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    console = Console(file=file, width=width, height=24, color_system=None, legacy_windows=False)
    draw(scene, console)
    return file.buffer.getvalue().decode(encoding).splitlines()


def story(game):
    return list(sentences(game.events(1), game.names))


def test_a_grid_lines_up_whatever_its_cards():
    faces = [Face("7"), Face("7"), Face("queen"), Face("?", notes=["seen"]), Face(""), Face("?")]
    assert drawn(Scene([], [[Group("Grid", faces, columns=3)]]), 40, "ascii")[1:] == [
        "Grid",
        ".-------. .-------. .-------.",
        "|   7   | |   7   | | queen |",
        "'-------' '-------' '-------'",
        ".-------. .-------. .-------.",
        "|   ?   | |       | |   ?   |",
        "'-------' '-------' '-------'",
        "seen",
    ]


@pytest.mark.parametrize("width", [20, 25, 40])
def test_a_grid_keeps_its_rows_in_a_narrow_terminal(width):
    faces = [Face(str(number), notes=["a long note"]) for number in range(10, 20)]
    lines = drawn(Scene([], [[Group("Grid", faces, columns=5)]]), width)
    assert [line.count("╭") for line in lines if "╭" in line] == [5, 5]
    assert max(map(cell_len, lines)) <= width


def test_backs_with_notes_are_drawn_in_place_and_others_counted():
    def hand(*notes):
        return drawn(Scene([], [[Group("Hand", [Face("?"), Face("?", notes=notes), Face("?")])]]))

    assert hand()[1:] == ["Hand: 3 cards"]
    *_, middle, bottom, note = hand("red")
    assert middle.count("?") == 3
    assert note.index("red") == bottom.index("╰", 1)


def test_a_list_of_names_breaks_between_them():
    row = Group("up1", [Face("5")], ["backwards: Seat 2, Seat 3", "a note that has no commas"])
    assert drawn(Scene([], [[row]]), 17)[-4:] == [
        "backwards:",
        "Seat 2, Seat 3",
        "a note that has",
        "no commas",
    ]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_equal_cards_are_joined_and_backs_are_counted(encoding):
    hand = Group("Hand", [Face("5", "1"), Face("5", "7"), Face("9", notes=["best"])])
    scene = Scene(["Round 1"], [[Group("North", [Face("?")] * 3, ["out"])], [hand]])
    assert drawn(scene, 24, encoding) == [
        "-- Round 1 -------------",
        "North: 3 cards, out",
        "Hand",
        ".---.---.   .---.",
        "| 5 | 5 |   | 9 |",
        "'-1-'-7-'   '---'",
        "            best",
    ]


@pytest.mark.parametrize("width", [20, 40, 80])
def test_a_big_hand_wraps_and_loses_no_card(width):
    cards = [Face(str(100 + n // 30 * n)) for n in range(60)]
    lines = drawn(Scene(["a fact " * 20], [[Group("名前" * 20, cards, ["a note " * 20])]]), width)
    assert max(map(cell_len, lines)) <= width
    shown = [word for line in lines if "│" in line for word in line.replace("│", " ").split()]
    assert shown == [card.text for card in cards]


def test_users_text_stays_text():
    name = "[red]\x1b[2J:cat:"
    lines = drawn(Scene([name], [[Group(name, [Face(name, notes=[name])], [name])]]))
    assert "\n".join(lines).count(r"[red]\x1b[2J:cat:") == 5


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
@pytest.mark.parametrize("players", [2, 4, 5])
def test_a_standard_table_and_its_prompt_fit_a_standard_terminal(name, players):
    game = playmat.new_game(name, players, seed=1, record=True)
    playmat.run(game, "greedy")
    for moves in range(0, game.moves, 9):
        then = game.at(moves)
        lines = drawn(scene_of(then.view(then.seat), game.names))
        assert len(lines) < 24
        assert max(map(cell_len, lines)) <= 80


def test_a_turn_is_one_sentence_and_its_talk_one_line():
    game = scripted(
        "game: the-game; players: 2; names: Red, Deep Blue; set: hand_size=2;"
        "deck: 20 97 10 90 50 51; 20 up1; 2: say careful up2; 2: say avoid down; 10 up1;"
        "2: say avoid up2; end; 97 down1"
    )
    assert story(game) == [
        "Red places 20 on up1 and 10 on up1 (backwards), ends the turn and draws 50 and 51.",
        'Deep Blue says "avoid up2 down".',
        "Deep Blue places 97 on down1.",
    ]


def test_a_solo_game_is_not_one_sentence():
    game = scripted("game: the-game; players: 1; set: min_play=1; deck: 5 6; 5 u1; end; 6 u1; end")
    assert [line[:22] for line in story(game)] == [f"Seat 1 places {n} on up1" for n in (5, 6)]


def test_the_readme_picture_can_be_drawn_and_asks_nothing_of_the_network(root):
    picture = runpy.run_path(str(root / "docs" / "make_picture.py"))["picture"]()
    assert "Drawpile" in "".join(ElementTree.fromstring(picture).itertext())
    assert picture.count("//") == 1  # The name of SVG's namespace.


@pytest.mark.posix
def test_bash_completes_games_variants_and_seats():
    folder = Path(sys.executable).parent
    if not (folder / "playmat").exists():
        pytest.skip("the playmat command is not installed beside this Python")
    script = """
        eval "$(playmat --show-completion bash)"
        offer() {
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _playmat_completion playmat; echo "${COMPREPLY[@]}"
        }
        offer playmat play th
        offer playmat play dnup --variant q
        offer playmat play cursed --seats human,gr
    """
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True)
    assert run.stdout.splitlines() == ["the-game", "quick", "human,greedy"], run.stderr
