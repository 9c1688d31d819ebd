"""``tune``. A stand-in plays most of these games, so that every true win rate is known."""

import json
from pathlib import Path
from random import Random

import pytest

import playmat
from lab.lab_helpers import Flaky
from playmat.lab import tune
from playmat.lab.runs import Outcome, Run

RATES = {4: 0.1, 5: 0.5, 6: 0.3, 7: 0.7, 8: 0.5, 9: 0.95}  # By hand size; the standard is 7.
WON, LOST = (playmat.Result(winners, None, "end", "") for winners in ((1, 2), ()))


@pytest.fixture
def played(monkeypatch):
    """Each game's hand size and number."""
    games = []

    def play(run, number):
        size = run.setup.options.hand_size
        games.append((size, number))
        won = Random(run.seed_of(number) * 10 + size).random() < RATES[size]
        return Outcome(number, 1, WON if won else LOST, "", "", "", 1, {})

    monkeypatch.setattr(Run, "play", play)
    return games


def tuned(target, vary="hand_size=4..9", **terms):
    return tune("the-game", target=target, vary=vary, **{"seed": 1, "jobs": 1} | terms)


@pytest.mark.parametrize(("target", "size"), [("50%", 8), (0.3, 6), (70, 7)])
def test_it_finds_the_smallest_change_that_is_near(played, target, size):
    for seed in range(2):
        found = tuned(target, seed=seed)
        assert found.options == {"hand_size": size}
        assert found.win_rate.value == pytest.approx(RATES[size], abs=0.06)


def test_games_go_to_close_candidates_and_the_winner_gets_fresh_deals(played):
    found = tuned(0.46)
    games = {each.options["hand_size"]: each.simulation.games for each in found.candidates}
    assert games[4] == games[9] == 50 < games[8] / 3
    assert len(played) <= 2_000
    searched, confirmed = played[: sum(games.values())], played[sum(games.values()) :]
    assert len(confirmed) == found.simulation.games >= 600
    assert max(number for _, number in searched) < min(number for _, number in confirmed)
    assert found == tuned(0.46)


def test_it_says_when_no_candidate_is_near(played, cli):
    words = ["tune", "the-game", "--target", "85%", "--vary", "hand_size=4..7", "-j", 1]
    assert "No candidate was found near 85% +/-4" in cli(*words).out
    run = cli(*words, "--json")
    *candidates, answer = run.lines
    assert (run.status, len(candidates)) == (0, 4)
    assert (answer["options"], answer["near"]) == ({"hand_size": 7}, False)
    assert answer["win_rate"] == pytest.approx(0.7, abs=0.08)


def test_combinations_that_cannot_be_played_are_left_out(played):
    found = tuned(0.5, ["hand_size=5", "min_play=2,50"])
    assert found.options == {"hand_size": 5, "min_play": 2}
    assert "min_play=50" in found.refused[0]


def test_the_saved_variant_plays_the_answer_from_any_folder(cli, monkeypatch, tmp_path):
    Path("my rules.yaml").write_text("game: the-game\noptions: {win_at: 3}")
    Path("near.yaml").write_text("game: the-game\noptions: {highest_card: 60}")
    rules = ["--variant", "silent", "--variant", "my rules.yaml", "--variant", "near"]
    rules += ["--set", "Backwards-Steps=[5]", "--seats", "greedy", "-n", 30, "-j", 1]
    words = ["tune", "the-game", "--target", 1, "--vary", "hand_size=2,9", *rules, "--save", "ours"]
    answer = cli(*words, "--json").lines[-1]
    again = cli(*words)
    assert (again.status, again.out, "--force" in again.err) == (2, "", True)
    monkeypatch.chdir(tmp_path.parent)
    options = playmat.new_game("the-game", variant=tmp_path / answer["saved"]).options
    wanted = {
        "hand_size": 9,
        "talk": False,
        "win_at": 3,
        "highest_card": 60,
        "backwards_steps": [5],
    }
    assert wanted.items() <= json.loads(options.model_dump_json()).items()


def test_a_saved_value_is_for_the_count_that_was_tuned(played, cli):
    words = ["--players", 4, "--target", 0.1, "--vary", "hand_size=4..5", "--set", "min_play=1"]
    assert cli("tune", "the-game", *words, "-n", 200, "-j", 1, "--save", "four").status == 0
    options = [playmat.new_game("the-game", n, variant="four").options for n in range(1, 6)]
    assert [(each.hand_size, each.min_play) for each in options] == [
        (n, 1) for n in (8, 7, 6, 4, 6)
    ]


def test_a_count_that_the_other_settings_rule_out_is_left_out_of_the_file(played):
    path = tuned(0.5, "hand_size=8", options={"min_play": 7}, games=40).save("long-turns")
    assert playmat.check_variant("the-game", variant=path).players == (1, 2)


def test_games_that_never_end_are_not_won_in_a_search(monkeypatch):
    """With a hand of 4, a quarter of the games are won and the rest are cut off."""

    def play(run, number):
        if run.setup.options.hand_size == 4:
            result = LOST._replace(ending="move-cap") if number % 4 else WON
        else:
            result = LOST if number % 5 == 0 else WON
        return Outcome(number, 1, result, "", "", "", 1, {})

    monkeypatch.setattr(Run, "play", play)
    assert tuned(1, "hand_size=4,5", games=400).options == {"hand_size": 5}


def test_a_variant_is_never_replaced_by_one_that_extends_it(played):
    Path("mine.yaml").write_text("game: the-game")
    with pytest.raises(playmat.InputError, match="extends this file"):
        tuned(0.5, variant="mine.yaml").save("mine.yaml", force=True)
    assert Path("mine.yaml").read_text() == "game: the-game"


def test_a_bot_against_itself_is_tuned_for_seat_1():
    terms = {"seats": "greedy", "variant": "quick", "games": 21, "seed": 1, "jobs": 1}
    found = tune("dnup", 3, target=0.3, vary={"play_areas": [1, 2]}, **terms)
    assert found.win_rate == found.simulation.by_seat[0].win_rate


def test_no_answer_rests_on_failed_games():
    with pytest.raises(playmat.PlaymatError, match="no idea") as raised:
        tuned(0.5, seats=Flaky(), games=400)
    assert raised.value.code == "seat-failed"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"target": "150%"}, "the target runs from"),
        ({"target": "half"}, "the target runs from"),
        ({"vary": "hand_sise=4..5"}, "hand_size"),
        ({"vary": []}, "nothing is varied"),
        ({"vary": "seats=greedy,random"}, "not who plays"),
        ({"games": 5}, "need 24 games"),
        ({"tolerance": 0}, "the tolerance runs"),
    ],
)
def test_wrong_calls(wrong, message):
    with pytest.raises(playmat.InputError, match=message):
        tuned(**{"target": 0.5} | wrong)
