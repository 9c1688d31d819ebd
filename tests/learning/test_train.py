"""``playmat train``, and the seat that it makes."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import playmat
from playmat import Bot, GameSpec, InputError, Options, Rules, Seen
from playmat.bots import (
    Habit,
    evaluator,
    is_trained,
    load_trained,
    make_bot,
    strongest_bot,
    trained_files,
    trained_path,
    with_trained_files,
)
from playmat.kernel import setup_of
from playmat.lab import RunSpec
from playmat.learning import Trainer, learner, trainer
from playmat.workers import cores, open_workers

QUICK = ["quick-and-easy", "--seed", 1, "--jobs", 1, "--games", 2, "--decisions", 200]


class Showing(Rules):
    """Each seat shows one of its three cards, and the higher card wins."""

    def setup(self):
        deck = self.zone("deck", Seen.BY_NOBODY, cards=range(1, 11))
        self.hands, self.shown = self.seat_zones("hand", Seen.BY_OWNER), {1: 0, 2: 0}
        self.table = self.zone("table", Seen.BY_ALL)
        self.shuffle(deck)
        deck.deal(self.hands.values(), each=3)
        self.begin_turn(1)

    def legal_moves(self):
        return sorted(self.hands[self.seat])

    def apply(self, move):
        self.hands[self.seat].move(move, self.table)
        self.shown[self.seat] = move
        if self.seat == 1:
            self.begin_turn()
        else:
            winner = max(self.shown, key=self.shown.get)
            self.finish("shown", "both have shown", winners=[winner], scores=self.shown)


class Highest(Bot):
    def choose(self, view, rng):
        return max(move for move in view.legal if type(move) is int)


CONFIGS = Path(__file__).parents[1] / "kernel" / "configs"
SHOWING = GameSpec(name="toy", title="Toy", rules=Showing, options=Options, configs=CONFIGS)


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr(trainer, "_BATCHES", 2)
    monkeypatch.setattr(trainer, "_BATCH", 50)
    monkeypatch.setattr(learner, "_POLICY_BATCH", 64)


def train(game, decisions, players=2, *, jobs=1, variant=None, seed=1, **how):
    run = Trainer(RunSpec.of(game, players, None, variant, seed=seed), "", decisions, **how)
    with open_workers(jobs) as workers:
        list(run.learn(workers))
    run.save()
    return run


def test_it_learns_a_game_and_then_serves_as_its_default_bot_and_its_evaluation():
    setup = RunSpec.of(SHOWING, 2).setup()
    assert (strongest_bot(setup), evaluator(setup)) == ("search", None)
    train(SHOWING, 1_500)
    assert strongest_bot(setup) == "trained"

    views = [playmat.new_game(SHOWING, 2, seed=seed).view(1) for seed in range(40)]
    bot, chance = playmat.make_bot(SHOWING, "trained"), evaluator(setup)
    shortfalls = [max(view.legal) - bot.choose(view, Random(0)) for view in views]
    assert np.mean(shortfalls) < 0.6  # At random, it is 2.75.
    chances = {top: [chance(v) for v in views if max(v.legal) == top] for top in (7, 10)}
    assert np.mean(chances[7]) + 0.3 < np.mean(chances[10]) < 1
    for view in views[:5]:
        advice = bot.rank(view, Random(0))
        assert advice[0].move == bot.choose(view, Random(0))
        assert sorted(entry.move for entry in advice) == view.legal
        assert advice[0].score == 0 > advice[1].score >= advice[2].score
        assert "better in training, mostly for" in advice[0].reason


def test_a_seed_gives_the_same_file_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)
    files = [
        train("quick-and-easy", 300, jobs=jobs, seed=seed, force=True).path.read_bytes()
        for jobs, seed in ((1, 1), (2, 1), (1, 2))
    ]
    assert files[0] == files[1] != files[2]


@pytest.mark.parametrize(
    ("game", "players", "variant"),
    [("cursed", 3, "traitor"), ("dnup", 3, ["pass-left", "quick"]), ("the-game", 2, "market")],
)
def test_under_house_rules_it_decides_by_its_view_alone(game, players, variant):
    run = train(game, 250, players, variant=variant, from_nothing=True)
    bot, rng = make_bot(run.setup, "trained"), Random(0)
    chance = evaluator(run.setup, must_know_rules=True)
    table = playmat.new_game(game, players, seed=2, variant=variant)
    while table.result is None and table.moves < 12:
        view = table.view(table.seat)
        twin = view.sample(rng).view(table.seat)
        assert bot.rank(view, Random(1)) == bot.rank(twin, Random(1))
        assert 0 < chance(view) == chance(twin) < 1
        table.play(bot.choose(view, rng))


def swapping(tmp_path, rule):
    """Showing, with an expert that knows nothing of a new move."""
    path = tmp_path / "swap.yaml"
    path.write_text(f"game: toy\nrules:\n  - {{rule: A seat may swap, times: 1 per turn, {rule}}}")
    return replace(SHOWING, bots={"expert": Highest}), str(path)


SWAP = "move: 'swap {card}', for: {card: hand}, do: ['put(card, table)', 'deal(deck, hand, 2)']"


def test_from_the_expert_it_learns_habits_and_plays_them_once_they_have_held_up(tmp_path):
    spec, variant = swapping(tmp_path, SWAP)
    run = train(spec, 2_500, variant=variant)
    assert run.newest.habits == (Habit("swap", "always"),)
    view = playmat.new_game(spec, 2, seed=1, variant=variant).view(1)
    cards = view.zones["hand1"]
    assert make_bot(run.setup, "trained").choose(view, Random(0)) == max(cards)

    run.measure(100, open_workers(1), lambda deals: None)
    run.save()
    bot = make_bot(run.setup, "trained")
    assert bot.choose(view, Random(0)) == f"swap {min(cards)}"
    assert [entry.move for entry in bot.rank(view, Random(0))] == [f"swap {min(cards)}", max(cards)]
    assert 0 < evaluator(run.setup)(view) < 1

    tried = run.saved.trials.totals[0][0]
    again = train(spec, 100, variant=variant)
    assert again.saved.habits == run.saved.habits and again.saved.trials.totals[0][0] >= tried > 0


def test_habits_that_do_worse_on_fresh_deals_are_not_played(tmp_path, monkeypatch):
    spec, variant = swapping(tmp_path, SWAP.replace(", 'deal(deck, hand, 2)'", ""))
    run = train(spec, 100, variant=variant)
    harmful = {Habit("swap", "always"), Habit("swap", "card")}
    monkeypatch.setattr(trainer, "best_habits", lambda trials: harmful)
    comparison = run.measure(60, open_workers(1), lambda deals: None)
    run.save()
    assert comparison.arms[-1].difference.win_rate.estimate.value < -0.1
    assert load_trained(run.setup).habits == ()


def test_the_command_says_which_habits_a_bot_has(cli):
    flags = ["-p", 1, "--variant", "scout", "--set", "highest_value=6", *QUICK[1:]]
    run = cli("train", "cursed", *flags)
    assert run.status == 0 and "starting from expert" in run.err
    assert "The seat trained plays as expert does" in run.out


def test_the_command_measures_the_bot_and_goes_on_from_it(cli):
    first = cli("train", *QUICK, "--json")
    *arms, last = first.lines
    assert first.status == 0 and "100%" in first.err
    assert [arm["arm"] for arm in arms] == ["greedy", "random", "trained"]
    assert last["seat"] == "trained" and last["kept"] and Path(last["file"]).exists()

    again = cli("train", *QUICK)
    assert f"going on after {last['decisions']:,}" in again.err
    assert "trained against greedy" in again.out
    assert json.loads(Path(last["file"]).read_bytes())["decisions"] >= last["decisions"] + 200
    assert cli("simulate", "quick-and-easy", "-n", 2, "--json").lines[-1]["seats"][0] == "trained"
    assert cli("train", *QUICK, "--force", "--json").lines[-1] == last


def test_ctrl_c_keeps_what_has_been_learned(cli, monkeypatch):
    learn = learner.Learner.learn

    def stop_in_the_third_round(self, batches, done, pace):
        if done >= 200:
            raise KeyboardInterrupt
        learn(self, batches, done, pace)

    monkeypatch.setattr(learner.Learner, "learn", stop_in_the_third_round)
    run = cli("train", *QUICK, "--decisions", 10_000, "--out", "Bot.json")
    assert run.status == 130 and "run the same command again" in run.err
    assert 200 <= json.loads(Path("Bot.json").read_bytes())["decisions"] < 1_000
    assert cli("simulate", "quick-and-easy", "-n", 2, "--seats", "trained:Bot.json").status == 0
    assert not is_trained(RunSpec.of("quick-and-easy").setup())


def test_a_file_that_is_missing_damaged_or_for_other_rules_is_a_clear_error(cli):
    def refusal(seat, *flags):
        run = cli("simulate", "quick-and-easy", "-n", 1, "--seats", seat, *flags)
        assert run.status == 2
        return " ".join(run.err.split())

    assert "run playmat train quick-and-easy --players 2" in refusal("trained")
    assert "cannot read the trained bot" in refusal("trained:bot.json")
    good = train("quick-and-easy", 200).path.read_text()
    Path("bot.json").write_text(good)
    assert "trained with players 2, and here it is 3" in refusal("trained:bot.json", "-p", 3)
    assert "option hand_size" in refusal("trained:bot.json", "--set", "hand_size=3")

    def edited(edit):
        data = json.loads(good)
        edit(data)
        return json.dumps(data)

    for text in (
        good[: len(good) // 2],
        "[]",
        edited(lambda data: data.update(habits=[["place", "evil.py:Bot"]])),
        edited(lambda data: data.update(trials=[[["place", "favour"]], 1, [[0]]])),
        edited(lambda data: data.update(model=None)),
        edited(lambda data: data.update(trained_bot=99)),
        edited(lambda data: data["model"]["policy"][0].pop()),
        edited(lambda data: data["model"]["features"].pop()),
        edited(lambda data: data["model"]["critic"][-1][0].__setitem__(0, float("nan"))),
    ):
        Path("bad.json").write_text(text)
        assert "bad.json: this is not a trained bot's file" in refusal("trained:bad.json")


def test_training_replaces_no_other_file_and_finds_a_bad_place_at_once(cli):
    Path("notes.txt").write_text("mine")
    run = cli("train", *QUICK, "--out", "notes.txt")
    assert run.status == 2 and "--force" in run.err and Path("notes.txt").read_text() == "mine"
    for flags in (["--out", "notes.txt/bot.json"], ["--out", "."], ["--decisions", 0]):
        run = cli("train", *QUICK, *flags)
        assert run.status == 2 and "Training" not in run.err


def test_a_machine_without_the_file_can_be_lent_it():
    setup = train(SHOWING, 100).setup
    files = trained_files([(setup, ["search"])])
    trained_path(setup).unlink()
    assert with_trained_files(files, strongest_bot, setup) == "trained"
    game = playmat.new_game(SHOWING, 2, seed=1)
    assert with_trained_files(files, playmat.run, game, "trained").decided
    with pytest.raises(InputError, match="no bot has been trained"):
        make_bot(setup_of(game), "trained")


@pytest.mark.slow
def test_a_cluster_trains_the_same_bot_as_one_core(cli):
    from distributed import LocalCluster

    assert cli("train", *QUICK, "--out", "here.json").status == 0
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **loopback) as cluster:
        flags = [*QUICK[:3], *QUICK[5:], "--cluster", cluster.scheduler_address]
        assert cli("train", *flags, "--out", "there.json").status == 0
    assert Path("there.json").read_bytes() == Path("here.json").read_bytes()
