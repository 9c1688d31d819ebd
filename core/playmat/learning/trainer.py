"""One run of ``playmat train``: rounds of self-play and learning, and then a measurement."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from playmat.bots import (
    TRAINED,
    Model,
    Saved,
    Trained,
    available_bots,
    load_trained,
    make_bot,
    rules_of,
    trained_path,
)
from playmat.errors import ArgumentNeededError, InputError
from playmat.inputs import is_file, write_file
from playmat.kernel import Bot
from playmat.lab import Comparer, Comparison, Difference, Plan, RunSpec
from playmat.learning.habits import best_habits, draw_tries, play_tries, survey, with_results
from playmat.learning.learner import Learner
from playmat.learning.self_play import Record, play_batch
from playmat.workers import Workers

_BATCHES, _BATCH = 8, 128  # They do not depend on the number of workers, and so nor does the bot.
_MOST_DECISIONS = 1_000_000_000
_PLAIN, _SLOW = 100_000, 60_000
"""The decisions of a usual run. Each takes longer under house rules, or with an expert."""
_EARLIER = "trained before"


class Trainer:
    """It goes on from the bot that is in its file already, unless ``force`` starts it again."""

    def __init__(
        self,
        run_spec: RunSpec,
        file: str = "",
        decisions: int | None = None,
        *,
        from_nothing: bool = False,
        force: bool = False,
    ) -> None:
        self._run_spec, self.setup = run_spec, run_spec.setup()
        self.path = trained_path(self.setup, file)
        rng = np.random.default_rng(abs(run_spec.seed))
        self.start = Saved(rules_of(self.setup), 0, Model.new(self.setup.players, rng))
        self.from_expert = "expert" in available_bots(self.setup.spec) and not from_nothing
        if is_file(self.path) and not force:
            self.start = self._earlier_bot(file, from_nothing=from_nothing)
            self.from_expert = self.start.trials is not None
        self.saved = self.start
        usual = _SLOW if self.setup.house_rules or self.from_expert else _PLAIN
        self.decisions = usual if decisions is None else decisions
        if not 1 <= self.decisions <= _MOST_DECISIONS:
            raise InputError(f"the decisions run from 1 to {_MOST_DECISIONS:,}, not {decisions}")
        self._decisions_a_game = 1.0
        self._check_folder()

    def _earlier_bot(self, file: str, *, from_nothing: bool) -> Saved:
        try:
            saved = load_trained(self.setup, file)
            if from_nothing and saved.trials:
                raise InputError("this bot started from expert", place=str(self.path))
        except InputError as error:
            message = f"{error}; choose another file"
            raise ArgumentNeededError(message, "force", code="file-exists") from None
        return saved

    def _check_folder(self) -> None:
        """Before any work is done."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.path.parent).close()
        except (OSError, ValueError) as error:
            message = f"cannot keep a bot here: {getattr(error, 'strerror', None) or error}"
            raise InputError(message, code="bad-file", place=str(self.path)) from None
        if self.path.is_dir():
            raise InputError("this is a folder; name a file", code="bad-file", place=str(self.path))

    @property
    def done(self) -> int:
        """The decisions of this run so far."""
        return self.saved.decisions - self.start.decisions

    def learn(self, workers: Workers) -> Iterator[list[Record]]:
        """Gives the games of each round, once ``saved`` has what was learned from them."""
        setup, start, seed = self.setup, self.start, self._run_spec.seed
        rng = np.random.default_rng([abs(seed), start.decisions])
        model, trials = deepcopy(start.model), start.trials
        if self.from_expert and trials is None:
            trials = survey(setup, make_bot(setup, "expert"), seed)
        learner = Learner(setup, model, rng)
        bot = Trained(setup, replace(start, model=model, trials=trials))
        while self.done < self.decisions:
            total = self.saved.decisions
            seeds = [f"{seed}/train/{total}/{number}" for number in range(_BATCHES)]
            with threadpool_limits(1):  # Sums then come out the same on any number of cores.
                if trials is None:
                    play = partial(play_batch, setup, bot, _BATCH)
                    batches = list(workers.map(play, seeds, [(setup, [bot])]))
                    learner.learn(batches, total, 1 - total / (start.decisions + self.decisions))
                else:
                    tries = [draw_tries(trials, len(setup.teams), rng) for _ in seeds]
                    play_each = partial(play_tries, setup, bot)
                    tasks = list(zip(seeds, tries, strict=True))
                    batches = list(workers.map(play_each, tasks, [(setup, [bot])]))
                    trials = with_results(trials, setup, tries, batches)
                    learner.learn(batches, total, pace=0)
            records = [record for batch in batches for record in batch.records]
            if not (made := sum(record.decisions for record in records)):
                raise InputError("there is nothing to learn: no seat ever has a choice of moves")
            self._decisions_a_game = made / len(records)
            self.saved = Saved(start.rules, total + made, deepcopy(model), trials, start.habits)
            yield records

    @property
    def newest(self) -> Saved:
        """The bot with the habits that now seem best, whether or not they have held up."""
        trials = self.saved.trials
        return replace(self.saved, habits=tuple(sorted(best_habits(trials))) if trials else ())

    def save(self) -> None:
        write_file(self.path, self.saved.to_bytes(), "trained bot", force=True)

    def usual_games(self) -> int:
        """Enough for the measurement to take a fair part of the run."""
        share = 0.3 if self.from_expert else 0.15
        return int(np.clip(round(share * self.decisions / self._decisions_a_game, -1), 30, 1_000))

    def plans(self) -> list[Plan]:
        """The game's quick bots, the one to beat first, and the new bot last.

        Unless all seats win together, each sits among bots of the first kind.
        """
        setup = self.setup
        names = [name for name in available_bots(setup.spec) if name not in ("search", TRAINED)]
        rival = "greedy" if "greedy" in names else "random"
        rival = "expert" if self.from_expert else rival
        bots: dict[str, str | Bot[Any]] = {name: name for name in (rival, *names)}
        if self.start.habits:
            bots[_EARLIER] = Trained(setup, self.start)
        bots[TRAINED] = Trained(setup, self.newest)
        team = setup.teams[0] if setup.cooperative or len(setup.teams) > 1 else (1,)
        plans = []
        for label, bot in bots.items():
            seats = tuple(bot if seat in team else rival for seat in range(1, setup.players + 1))
            seated = replace(self._run_spec, players=setup.players, seats=seats)
            with suppress(InputError):  # A plugin's bot may need an argument.
                plans.append(Plan(label, seated.run(), seated, ()))
        return plans

    def measure(self, games: int, workers: Workers, advance: Callable[[int], object]) -> Comparison:
        """Play fresh deals. A bot that started from a strong one plays only if it is no weaker."""
        comparer = Comparer(self.plans(), games, None)
        comparison = comparer.run(workers, lambda: advance(comparer.played))
        arm = comparison.arms[-1]
        differences = [arm.difference]
        if comparison.arms[-2].label == _EARLIER:
            differences.append(comparison.from_previous[-1])
        if not arm.simulation.failed and all(map(self._no_worse, differences)):
            self.saved = self.newest
        return comparison

    def _no_worse(self, difference: Difference | None) -> bool:
        """By wins, and where those are level, by scores."""
        if difference is None or (wins := difference.win_rate.estimate) is None:
            return False
        score = difference.score.estimate.value if difference.score.estimate else 0
        return (wins.value, -score if self.setup.lower_is_better else score) >= (0, 0)
