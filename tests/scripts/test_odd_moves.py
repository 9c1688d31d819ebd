"""A script means the same whatever its game's moves and cards look like."""

from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.scripts import follow, parse_script, runner, start_script
from playmat.session import Lineup
from toy_games import start

ODD_MOVES = ["5", "4", "-", ">", "- 5", "> 5", "3 - 4", "1. 5", "(3) 4", "5.", "5; 4", "5 4"]
ODD_MOVES += ["round 1 - 5", "turn 2) 4", "- 2: 5", "5; 2: 4"]


class Odd(playmat.Rules):
    def setup(self):
        self.deck = self.zone("deck", playmat.Seen.BY_ALL, cards=["a", "b", "b?", "wild?"])
        self.shuffle(self.deck)
        self.begin_turn(1)

    def legal_moves(self):
        return ODD_MOVES

    def apply(self, move):
        pass


@pytest.fixture
def odd(monkeypatch):
    """Play a script in a game whose moves look like bullets, numbers and lists."""
    spec = start(Odd).spec
    monkeypatch.setattr(runner, "find_game", lambda name: spec)

    def play(text):
        script = parse_script(text, "s")
        game = start_script(script)
        follow(Lineup(game, "human"), script.steps)
        return game

    return play


@pytest.mark.parametrize("form", ["{}", "{}  # why", "1: {}", "Seat 1: {} # why: not; 2: 4"])
def test_what_the_game_reads_as_one_move_is_one_move(odd, form):
    game = odd("\n".join(map(form.format, ODD_MOVES)))
    assert [record["move"] for record in game.records if "move" in record] == ODD_MOVES


def test_an_illegal_move_is_not_taken_for_a_bullet_and_a_legal_one(odd):
    with pytest.raises(playmat.IllegalMoveError, match="> 4"):
        odd("> 4")


def test_a_cards_name_may_end_in_a_question_mark(odd):
    game = odd("deck: wild? b? a? b")
    assert game.records[1] == {"deck": ["wild?", "b?", "a", "b"], "guessed": [2]}


@pytest.mark.parametrize("name", playmat.games())
def test_a_shipped_game_takes_no_list_mark_for_part_of_a_move(name):
    game, rng = playmat.new_game(name, seed=1, record=True), Random(1)
    lines = [f"game: {name}", "seed: 1"]
    while game.result is None and game.moves < 60:
        game.play(move := rng.choice(game.legal_moves()))
        lines.append(rng.choice(["- ", "1. ", "2) ", "3 - ", "Turn 4 - ", "* "]) + str(move))
    Path("s.txt").write_text("\n".join(lines))
    assert playmat.run_script("s.txt").records[1:] == game.records[1:]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Red, Blue   # my friends", ["Red", "Blue"]),
        ("Ann, Bob #2", ["Ann", "Bob"]),
        ("Ann #1, Bob #2", ["Ann"]),
        ("Ann, Bob#2", ["Ann", "Bob#2"]),
        ("Ann, 'Bob # or is it 'Rob'?", ["Ann", "'Bob"]),
        ('Ann "A # as in "Annie"', ['Ann "A']),
        ('"Ann, Jr", Bob # "friends"', ["Ann, Jr", "Bob"]),
        ('"Ann #1", Bob #2', ["Ann #1", "Bob"]),
    ],
)
def test_a_comment_may_follow_the_names(line, names):
    assert parse_script(f"names: {line}", "s").name_list() == names


def test_a_seats_number_counts_before_a_name_like_it():
    script = parse_script("names: Seat 2, Seat 1\nSeat 1: end", "s")
    script.number_seats()
    assert script.steps[0].seat == 1
