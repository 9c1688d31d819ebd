"""Solving small deals, whose answers can be worked out by hand."""

from pathlib import Path

import pytest

import playmat
from playmat.lab.solving.search import is_won
from positions import scripted

ONE_ROW = (
    "game: the-game; players: 1; set: highest_card=7; set: ascending_rows=1;"
    "set: descending_rows=0; set: hand_size=2"
)
THROWN_AWAY = f"{ONE_ROW}; deck: 2 3 4 5 6 7; 2 up1; 3 up1; end; 5 up1"


def played(name, players, seats, seed=1, **terms):
    game = playmat.new_game(name, players, seed=seed, record=True, **terms)
    playmat.run(game, seats)
    return game


def moves(game):
    return [event["move"] for event in game.events(None) if event["kind"] == "move"]


def test_the_move_that_threw_the_win_away_is_found():
    solution = playmat.solve(scripted(THROWN_AWAY))
    assert (solution.winnable, solution.until, solution.lost_from) == (True, 3, 4)
    assert moves(solution.line)[:5] == ["2 up1", "3 up1", "end", "4 up1", "5 up1"]
    assert is_won(solution.line)
    assert "every line of play loses" in " ".join(solution.sentences)


def test_no_is_said_only_when_every_line_was_tried():
    game = scripted(f"{ONE_ROW}; deck: 4 5 2 3 6 7; 4 up1; 5 up1; end")
    solution = playmat.solve(game)
    assert (solution.winnable, solution.until, solution.line) == (False, None, None)
    assert solution.sentences[0].startswith("No: ")
    hurried = playmat.solve(played("the-game", 1, "random"), effort=10)
    assert (hurried.winnable, hurried.until) == (None, None)
    assert hurried.sentences[0].startswith("None found")


def test_a_house_rule_is_followed():
    Path("no-four.yaml").write_text(
        "game: the-game\nrules:\n  - {rule: No 4 is played, forbid: place, if: card == 4}\n"
    )
    game = scripted(THROWN_AWAY.replace("players: 1", "players: 1; variant: no-four.yaml"))
    assert playmat.solve(game).winnable is False


def test_a_whole_deal_is_solved_and_the_answer_repeats():
    game = played("cursed", 2, "greedy", seed=4)
    solution = playmat.solve(game, effort=1_500)
    assert not is_won(game)
    assert is_won(solution.line)
    until, line = solution.until, moves(solution.line)
    assert line[:until] == moves(game)[:until]
    assert line[until] != moves(game)[until]
    assert solution.steps <= 1_500
    assert solution.to_json() == playmat.solve(game, effort=1_500).to_json()


def test_a_win_that_needs_a_later_shuffle_says_so():
    game = scripted(
        "game: cursed; players: 1; set: highest_value=2; set: seals=1; seed: 3;"
        "deck: c1 c2 i1 i2; deck: i2 i1 c1 c2; end"
    )
    solution = playmat.solve(game, open_hands=True)
    assert (solution.until, solution.shuffles) == (1, [2])
    assert "luck of the shuffle" in solution.sentences[-1]


def test_a_won_game_needs_no_search():
    game = scripted(f"{ONE_ROW}; deck: 2 3 4 5 6 7; 2; 3; end; 4; 5; end; 6; 7")
    solution = playmat.solve(game)
    assert (solution.winnable, solution.until, solution.steps) == (True, game.moves, 0)


@pytest.mark.parametrize(("name", "variant"), [("dnup", None), ("cursed", "traitor")])
def test_a_game_with_rivals_is_refused(name, variant):
    game = playmat.new_game(name, 3, seed=1, variant=variant, record=True)
    with pytest.raises(playmat.InputError, match="alone or as one team"):
        playmat.solve(game, open_hands=True)


def test_the_winning_line_is_an_ordinary_log_that_no_record_counts(cli):
    playmat.save_log(scripted(THROWN_AWAY), "lost.jsonl")
    assert "playmat solve lost.jsonl" in cli("review", "lost.jsonl", "--effort", 1).out
    [answer] = cli("solve", "lost.jsonl", "--log", "win.jsonl", "--json").lines
    assert (answer["winnable"], answer["until"], answer["line"]) == (True, 3, "win.jsonl")
    assert "The team wins" in cli("verify", "win.jsonl").out
    assert "human" not in playmat.read_log("win.jsonl").seats
    assert cli("solve", "lost.jsonl", "--log", "win.jsonl").status == 2
    assert "hindsight" in cli("solve", "lost.jsonl").out
