"""Finding the habits that improve an expert, by trying each for whole games.

Under most house rules one move gains a fraction of a point, which a few minutes of play cannot
tell from luck. The same choice, made all through a game, gains enough to be seen.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import numpy as np

from playmat.bots import Array, Habit, Trained, Trials, as_value, is_new
from playmat.kernel import Bot, Game, Setup, Shuffler, View
from playmat.learning.rewards import outcomes
from playmat.learning.self_play import Batch, Recorder, play_game

Tries = list[list[frozenset[Habit]]]
"""The habits of each team, in each of several games on one deal."""

_GAMES_A_DEAL = 4
_USUAL_EFFECT = 0.2  # Of a habit on the reward, where a win counts 2 and luck about 1.
_DOUBT = {"favour": 0.1, "card": 0.03, "number": 0.03, "seat": 0.03}
"""What a habit must be seen to gain. An expert knows its own game's moves best."""
_CLOSE = 0.25  # The share of decisions that count as close.
_EVERY = 10  # The critic learns from one decision in so many, which saves time.


def survey(setup: Setup, expert: Bot[Any], seed: int) -> Trials:
    """Watch the expert, to see which kinds of move there are and how its scores are spread."""
    watcher, rng = _Watcher(expert), Random(seed)
    while watcher.games < 20 and watcher.decisions < 500:
        play_game(Game(setup, setup.deal(Shuffler(rng.getrandbits(63)))), [watcher])
        watcher.games += 1
    habits, gaps = sorted(watcher.habits), watcher.gaps or [0]
    size = len(habits)
    return Trials(habits, float(np.quantile(gaps, _CLOSE)), np.zeros((size, size + 1)).tolist())


class _Watcher(Bot[Any]):
    def __init__(self, expert: Bot[Any]) -> None:
        self._expert, self.games, self.decisions = expert, 0, 0
        self.habits: set[Habit] = set()
        self.gaps: list[float] = []

    def choose(self, view: View[Any], rng: Random) -> Any:
        self.decisions += 1
        for move in view.legal:
            if is_new(view, move):
                kind, parts, _, _ = view.outline(move)
                self.habits |= {Habit(kind, "never"), Habit(kind, "always")}
                for part in parts:
                    if part.kind in ("card", "number", "seat"):
                        self.habits.add(Habit(kind, part.kind))
        best: dict[str, float] = {}
        for move, score, _ in self._expert.rank(view, rng):
            if not is_new(view, move := as_value(view, move, rng)):
                best.setdefault(view.outline(move).kind, score)
        if len(scores := list(best.values())) > 1:
            self.habits.update(Habit(kind, "favour") for kind in best)
            self.gaps.append(scores[0] - scores[1])
        return self._expert.choose(view, rng)

    def speak(self, view: View[Any]) -> Iterable[str]:
        return self._expert.speak(view)


def draw_tries(trials: Trials, teams: int, rng: np.random.Generator) -> Tries:
    """Habits are tried about as often as they are likely to be the best (Thompson sampling)."""
    mean, covariance = _effects(trials)
    noise = rng.normal(size=(_GAMES_A_DEAL, teams, len(mean))) @ np.linalg.cholesky(covariance).T
    return [[_best(trials, effects) for effects in game] for game in mean + noise]


def best_habits(trials: Trials) -> frozenset[Habit]:
    return _best(trials, _effects(trials)[0])


def _effects(trials: Trials) -> tuple[Array, Array]:
    """What each habit adds to the reward, by ridge regression: the means and their covariance."""
    size = len(trials.habits)
    totals = np.reshape(trials.totals, (size, size + 1))
    covariance = np.linalg.inv(totals[:, :-1] + np.eye(size) / _USUAL_EFFECT**2)
    doubts = [_DOUBT.get(habit.way, 0) for habit in trials.habits]
    return covariance @ totals[:, -1] - doubts, covariance


def _best(trials: Trials, effects: Array) -> frozenset[Habit]:
    effect = dict(zip(trials.habits, effects, strict=True))
    chosen: list[Habit] = []
    for kind in dict.fromkeys(habit.kind for habit in effect):
        never, always, favour = Habit(kind, "never"), Habit(kind, "always"), Habit(kind, "favour")
        details = [h for h in effect if h.kind == kind and h not in (never, always, favour)]
        ways = [[], [never], [favour], [always, *(h for h in details if effect[h] > 0)]]
        chosen += max(ways, key=lambda way: sum(effect.get(habit, -np.inf) for habit in way))
    return frozenset(chosen)


def play_tries(setup: Setup, bot: Trained, task: tuple[str, Tries]) -> Batch:
    (seed, tries), batch = task, Batch.empty()
    deal = Random(seed).getrandbits(63)
    for habits in tries:
        game = Game(setup, setup.deal(Shuffler(deal)))
        recorder = Recorder(bot, game, batch)
        by_seat = {s: h for team, h in zip(setup.teams, habits, strict=True) for s in team}
        play_game(game, [_Follower(bot.expert_with(by_seat[s]), recorder) for s in sorted(by_seat)])
        batch.records.append(recorder.record())
    return batch


class _Follower(Bot[Any]):
    def __init__(self, bot: Bot[Any], recorder: Recorder) -> None:
        self._bot, self._recorder = bot, recorder

    def choose(self, view: View[Any], rng: Random) -> Any:
        if self._recorder.decisions % _EVERY:
            self._recorder.decisions += len(view.legal) > 1
        else:
            self._recorder.choose(view, Random(view.moves))
        return self._bot.choose(view, rng)

    def speak(self, view: View[Any]) -> Iterable[str]:
        return self._bot.speak(view)


def with_results(
    trials: Trials, setup: Setup, tries: Sequence[Tries], batches: Sequence[Batch]
) -> Trials:
    """Games are compared only with those on the same deal, so that its luck cancels out."""
    rewards = outcomes(setup, [record for batch in batches for record in batch.records])
    rewards = np.stack([rewards[:, np.array(team) - 1].mean(axis=1) for team in setup.teams], 1)
    rows = [
        [[habit in tried for habit in trials.habits] for tried in game]
        for deal in tries
        for game in deal
    ]
    table = np.dstack([np.array(rows), rewards])
    table = table.reshape(len(tries), _GAMES_A_DEAL, *table.shape[1:])
    table = (table - table.mean(axis=1, keepdims=True)).reshape(-1, table.shape[-1])
    return trials._replace(totals=(trials.totals + table[:, :-1].T @ table).round(6).tolist())
