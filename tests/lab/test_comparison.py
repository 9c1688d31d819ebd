"""Arms, paired differences, and the sentences about them."""

import pytest
from scipy import stats

import playmat
from playmat.lab.arms import plan_arms
from playmat.lab.comparison import compare, games_for
from playmat.lab.runs import MOST_GAMES, RunSpec
from playmat.lab.simulation import simulate


def plans(game, *arms, **terms):
    return plan_arms(RunSpec.of(game, **terms), arms)


def second_arm(game, *arms, games=60, **terms):
    return compare(game, *arms, games=games, seed=1, jobs=1, **terms).arms[1]


@pytest.mark.parametrize(
    ("arm", "bot", "options"),
    [
        ("greedy", "greedy", {"min_play": 2}),
        ("Search:20 + Master", "search:20", {"min_play": 3, "hand_size": 6}),
        ("variant:expert", "expert", {"min_play": 3}),
        ("bot:expert", "expert", {"min_play": 2}),
        ("expert+hand_size=5", "expert", {"min_play": 3, "hand_size": 5}),
        ("expert+greedy", "greedy", {"min_play": 3}),
        ("hand-size={1: 8, 2+: 4}+random", "random", {"hand_size": 4}),
        ("min_play=1+master", "expert", {"min_play": 1, "hand_size": 6}),
        ("a+b=c.yaml", "expert", {"hand_size": 9}),
        ("silent+exec:run c++ x=1", "exec:run c++ x=1", {"talk": False}),
    ],
)
def test_reading_an_arm(tmp_path, arm, bot, options):
    (tmp_path / "a+b=c.yaml").write_text("game: the-game\noptions: {hand_size: 9}")
    trial = plans("the-game", "standard", arm)[1].run
    assert trial.seats == (bot, bot)
    assert options.items() <= trial.setup.options.model_dump().items()


def test_only_a_name_with_two_meanings_gets_a_note():
    both, explicit = plans("the-game", "expert", "bot:expert")
    assert "variant:expert" in both.notes[0]
    assert (both.run.seats[0], both.run.setup.options.min_play) == ("expert", 2)
    assert "bot:expert" in plans("the-game", "standard", "expert")[1].notes[0]
    assert explicit.notes == plans("dnup", "expert", "greedy")[0].notes == ()


def test_a_competitive_bot_takes_one_seat():
    def seats(*arms, **terms):
        return [plan.run.seats for plan in plans("dnup", *arms, players=3, **terms)]

    assert seats("expert", "quick") == [("expert", "greedy", "greedy"), ("greedy",) * 3]
    assert seats("expert", "greedy", seats="random")[1] == ("greedy", "random", "random")
    assert seats("standard", "quick") == [("expert",) * 3] * 2


def test_all_arms_share_a_table_unless_they_say_otherwise(tmp_path):
    (tmp_path / "big.yaml").write_text("game: dnup\nplayers: 4-5")
    found = plans("dnup", "standard", "big.yaml", "players=3")
    assert [plan.run.setup.players for plan in found] == [4, 4, 3]


@pytest.mark.parametrize(
    ("arms", "message"),
    [
        (["greedy"], "from 2 to 20 arms"),
        (["greedy"] * 21, "from 2 to 20 arms"),
        (["greedy", "mastr"], "did you mean master"),
        (["greedy", "greedy+"], "is no bot, variant"),
        (["greedy", "greedy+random"], "one bot at most"),
        (["greedy", "human"], "not human"),
        (["greedy", "trained"], "playmat train"),
        (["greedy", "master+trained:bots/gone.json"], "cannot read|no such|No such"),
        (["greedy", "min_ply=3"], "min_play"),
        (["greedy", "players=two"], "whole number"),
        (["greedy", "gone.yaml"], "gone.yaml"),
    ],
)
def test_wrong_arms(arms, message):
    with pytest.raises(playmat.InputError, match=message):
        compare("the-game", *arms)


def test_the_usual_number_of_deals_follows_from_the_bots():
    assert games_for(plans("the-game", "standard", "master"), None) == 500
    assert games_for(plans("the-game", "standard", "master", seats="greedy"), None) == 10_000
    assert games_for(plans("dnup", "search", "search:20"), None) == 30


def test_differences_are_paired_by_deal():
    arm = second_arm("the-game", "standard", "family", seats="greedy")
    assert arm.simulation == simulate(
        "the-game", seats="greedy", games=60, seed=1, variant="family"
    )
    scores = {}
    for variant in ("family", "standard"):
        seeds = range(MOST_GAMES + 1, MOST_GAMES + 61)
        games = [playmat.new_game("the-game", seed=seed, variant=variant) for seed in seeds]
        scores[variant] = [playmat.run(game, "greedy").scores[0] for game in games]
    expected = stats.ttest_rel(*scores.values()).confidence_interval()
    assert arm.difference.score.estimate[1:] == pytest.approx(tuple(expected))
    wins, score, _ = arm.difference.verdict.splitlines()
    assert wins.endswith("more than noise: the game is easier.")
    assert score.endswith("more than noise: it scores better.")


def test_a_rule_that_changes_nothing_shows_no_difference():
    difference = second_arm("the-game", "standard", "silent", seats="random").difference
    assert difference.moves.estimate == (0, 0, 0)
    assert all("the same in every pair" in sentence for sentence in difference.verdict.splitlines())


def test_a_few_games_prove_nothing():
    difference = second_arm("the-game", "random", "greedy", games=10).difference
    assert difference.score.estimate.excludes_zero
    assert not difference.score.clear
    assert "needs 30 pairs" in difference.verdict.splitlines()[1]


def test_a_bot_is_followed_round_the_table():
    arm = second_arm("dnup", "random", "greedy", seats="random", players=3, variant="quick")
    assert arm.difference.win_rate.estimate.value > 0.4
    assert arm.difference.verdict.splitlines()[0].endswith("it wins more often.")


def test_a_rule_that_favours_a_seat_is_called_less_fair():
    # The last seat is dealt one card and the others two, so it goes out first.
    rigged = "cards=[1/5, 2/6, 3/7, 4/8, 9/10]"
    terms = {"seats": "greedy", "players": 3, "variant": "quick"}
    length, fairness = second_arm(
        "dnup", "standard", rigged, **terms
    ).difference.verdict.splitlines()
    assert length.endswith("games are shorter.")
    assert fairness.endswith("the game is less fair.")
    assert (
        second_arm("dnup", rigged, "standard", **terms)
        .difference.verdict.splitlines()[1]
        .endswith("fairer.")
    )
