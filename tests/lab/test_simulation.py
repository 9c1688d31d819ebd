"""``simulate`` from Python: what it counts, and that only the seed decides it."""

import multiprocessing
import sys
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

import playmat
from lab.lab_helpers import Fatal, First, Flaky
from playmat.lab import jobs
from playmat.lab.runs import MOST_GAMES
from playmat.lab.simulation import simulate
from playmat.workers import cores


@pytest.fixture
def eager_pool(monkeypatch):
    """Even a small run goes to the worker processes."""
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)


def by_hand(game, seats, seed, number, **rules):
    played = playmat.new_game(game, len(seats), seed=seed * MOST_GAMES + number, **rules)
    playmat.run(played, seats)
    return played


def test_a_cooperative_run_adds_up_its_games():
    run = simulate("the-game", 2, seats="greedy", games=30, seed=1, variant="family", jobs=1)
    games = [by_hand("the-game", ["greedy"] * 2, 1, n, variant="family") for n in range(1, 31)]
    scores = [game.result.scores[0] for game in games]
    assert 0 < run.win_rate.value == fmean(bool(game.result.winners) for game in games) < 1
    assert run.mean_score.value == pytest.approx(fmean(scores))
    assert run.score_counts == Counter(scores)
    assert run.moves == sum(game.moves for game in games)
    assert run.endings == Counter(game.result.ending for game in games)
    assert run.best.number == scores.index(min(scores)) + 1
    assert run.worst.number == scores.index(max(scores)) + 1


def test_a_competitive_run_rotates_its_bots_and_counts_both_ways():
    run = simulate("dnup", seats="greedy,random,greedy", games=12, seed=2, variant="quick", jobs=1)
    table, bot_wins, seat_wins, bot_points = [0, 1, 2], Counter(), Counter(), Counter()
    for number in range(1, 13):
        result = by_hand("dnup", [run.seats[b] for b in table], 2, number, variant="quick").result
        seat_wins[result.winners[0] - 1] += 1
        bot_wins[table[result.winners[0] - 1]] += 1
        bot_points.update(dict(zip(table, result.scores, strict=True)))
        table.insert(0, table.pop())
    assert [bot.wins for bot in run.by_bot] == [bot_wins[n] for n in range(3)]
    assert [seat.wins for seat in run.by_seat] == [seat_wins[n] for n in range(3)]
    assert [bot.mean_score.value for bot in run.by_bot] == [bot_points[n] / 12 for n in range(3)]


def test_lost_games_of_cursed_have_no_score():
    run = simulate("cursed", 4, seats="greedy", games=40, seed=1, variant="easy", jobs=1)
    assert 0 < run.scored == run.endings["survived"] < run.decided == 40
    assert run.best.result.scores[0] == min(run.score_counts)
    assert run.worst.result.scores is None


def test_a_rate_is_of_all_games_and_an_abandoned_one_is_not_won():
    options = {"max_round_actions": 24}
    run = simulate("dnup", 2, seats="greedy", games=30, seed=1, options=options, jobs=1)
    assert 0 < run.scored == run.decided == 30 - run.endings["abandoned"] < 30
    for places in (run.by_bot, run.by_seat, run.by_turn_order):
        assert sum(each.win_rate.value for each in places) == pytest.approx(run.decided / 30)
    assert run.worst.result.ending == "abandoned"
    none = simulate("dnup", seats="greedy", games=2, options={"max_round_actions": 1}, jobs=1)
    assert (none.games, none.win_rate.value, none.mean_score) == (2, 0, None)


def test_jobs_and_chunks_change_no_figure(eager_pool, monkeypatch):
    terms = {"seats": ["greedy", First()], "games": 41, "seed": 5, "variant": "quick"}
    alone = simulate("dnup", 3, jobs=1, **terms)
    assert simulate("dnup", 3, jobs=2, **terms) == alone
    monkeypatch.setattr(jobs, "_LARGEST_CHUNK", 1)
    assert simulate("dnup", 3, jobs=1, **terms) == alone
    assert multiprocessing.active_children() == []


def test_workers_need_no_variant_file(tmp_path, monkeypatch):
    (file := tmp_path / "mine.yaml").write_text("game: the-game\noptions: {min_play: 3}")
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 1e-9)
    terms = {"seats": "random", "games": 30, "seed": 3}
    run = simulate("the-game", variant=file, jobs=2, progress=lambda _: file.unlink(True), **terms)
    assert run.moves == simulate("the-game", variant="expert", jobs=1, **terms).moves


def test_a_game_that_is_not_installed_reaches_the_workers(eager_pool):
    spec = replace(playmat.games()["the-game"], display=None)
    runs = [simulate(spec, seats="random", games=9, seed=1, jobs=jobs) for jobs in (1, 2)]
    assert runs[0] == runs[1]


def test_a_run_starts_in_this_process():
    children = []
    simulate("dnup", seats="greedy", games=1, jobs=2,
             progress=lambda _: children.append(multiprocessing.active_children()))  # fmt: skip
    assert children == [[]]


def test_runs_with_neighbouring_seeds_share_no_deal(tmp_path):
    for seed in (-1, 0, 1):
        simulate("the-game", seats="random", games=10, seed=seed, logs=tmp_path, jobs=1)
    decks = {path.read_text().splitlines()[1] for path in tmp_path.glob("*.jsonl")}
    assert len(decks) == 30


def test_progress_has_the_figures_of_a_shorter_run():
    seen = []
    simulate("the-game", seats="random", games=40, seed=1, jobs=1, progress=seen.append)
    assert seen[-1].games == 40
    assert seen[1] == simulate("the-game", seats="random", games=seen[1].games, seed=1, jobs=1)


def test_a_bot_that_raises_loses_nothing_and_its_game_can_be_played_again(eager_pool):
    run = simulate("the-game", seats=Flaky(), games=60, seed=1, jobs=2)
    assert run.failed > len(run.failures) == 10
    assert run.games == run.decided == 60 - run.failed
    failure = run.failures[0]
    with pytest.raises(playmat.SeatError) as raised:
        playmat.run(playmat.new_game("the-game", seed=failure.seed), Flaky())
    assert str(raised.value) == failure.fault


def test_a_run_in_which_every_game_fails_gives_up():
    class Quitter(First):
        def choose(self, view, rng):
            sys.exit("bye")

    run = simulate("the-game", seats=Quitter(), games=10**6, jobs=1)
    assert (run.games, run.failed) == (0, 10)


def test_a_dead_worker_is_a_clear_error(eager_pool):
    with pytest.raises(playmat.PlaymatError, match="a worker process died"):
        simulate("the-game", seats=Fatal(), games=50, jobs=2)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"games": 0}, "games runs from 1"),
        ({"games": 2.0}, "games runs from 1"),
        ({"jobs": 0}, "jobs runs from 1"),
        ({"seed": 10**20}, "at most 20 digits"),
        ({"seats": "greedy,human"}, "not human"),
        ({"seats": "gredy"}, "did you mean greedy"),
        ({"seats": [First]}, "a name or a Bot"),
        ({"seats": "exec:./no-such-program"}, "cannot start"),
        ({"move_timeout": 0}, "timeout"),
    ],
)
def test_wrong_calls(wrong, message):
    with pytest.raises(playmat.InputError, match=message):
        simulate("the-game", **{"games": 1} | wrong)
