"""One file never changes what another means, and no rule shows a card by accident."""

import json
from pathlib import Path

import pytest

import playmat
from house_rules.writing import DECK, rule, story
from playmat.kernel import ONLOOKER
from positions import legal

FAULTS = Path(__file__).with_name("faults")


@pytest.mark.parametrize("name", ["twin-leak", "if-in-hand"])
def test_a_card_that_leaves_a_hand_unseen_is_masked(name):
    game = playmat.run_script(FAULTS / f"{name}.txt")
    assert ["buries ?" in story(game, seat) for seat in (1, 2, ONLOOKER)] == [False, True, True]


def test_a_card_from_a_seats_own_hidden_zone_is_masked_too(ruled):
    rules = "zones: {sleeve: {seen: owner, per: seat}}\n" + rule(
        "when: start|do: deal(draw, sleeve[1]) -- move: pat {c}|for: {c: 'sleeve[seat]'}"
    )
    assert "pats ?" in story(ruled("the-game", rules, DECK + "pat 80"), 2)


@pytest.mark.parametrize("order", [1, -1])
def test_one_files_counter_does_not_hide_a_term_from_another(order):
    variants = ["mulligan", FAULTS / "counts-played.yaml"][::order]
    game = playmat.new_game("the-game", 2, seed=1, variant=variants, record=True)
    for move in (legal(game)[0], legal(game)[1], "end"):
        game.play(move)
    playmat.save_log(game, "game.jsonl")
    for each in (game, playmat.read_log("game.jsonl")):
        assert ("mulligan" in legal(each), each.view(1).facts["counters"]) == (True, {"played": 2})


def test_one_files_parameter_does_not_change_anothers_bare_word():
    Path("a.yaml").write_text(rule("move: call {w}|for: {w: [red, blue]}"))
    Path("b.yaml").write_text("parameters: {red: 7}")
    assert "call red" in legal(playmat.new_game("the-game", variant=["a.yaml", "b.yaml"]))


def test_sharing_a_counter_by_accident_names_both_files():
    files = [FAULTS / "three-tokens.yaml", FAULTS / "earn-tokens.yaml"]
    with pytest.raises(playmat.InputError, match=r"earn-tokens.yaml:2.*three-tokens.yaml"):
        playmat.new_game("the-game", variant=files)


def test_a_file_may_set_and_use_the_counter_of_one_that_it_extends():
    text = f"extends: {json.dumps(str(FAULTS / 'counts-played.yaml'))}\ncounters: {{played: 7}}\n"
    Path("more.yaml").write_text(text + rule("when: start|do: played += 1"))
    game = playmat.new_game("the-game", variant="more.yaml")
    assert game.view(1).facts["counters"] == {"played": 8}


def test_the_words_of_new_terms_stay_words_in_a_list(ruled):
    assert "go next" in legal(ruled("the-game", rule("move: go {w}|for: {w: [next, team]}")))
