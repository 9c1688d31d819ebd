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
    rules_of,
    trained_path,
)
from playmat.errors import ArgumentNeededError, InputError
from playmat.inputs import is_file, write_file
from playmat.kernel import Bot
from playmat.lab import Comparer, Comparison, Difference, Plan, RunSpec
from playmat.learning.learner import Learner
from playmat.learning.self_play import Record, play_batch
from playmat.workers import Workers

_BATCHES, _BATCH = 8, 128  # They do not depend on the number of workers, and so nor does the bot.
_MOST_DECISIONS = 1_000_000_000
_PLAIN, _UNDER_HOUSE_RULES, _FROM_EXPERT = 150_000, 120_000, 50_000
"""The decisions of a usual run, which take about as long as each other."""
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
        has_expert = "expert" in available_bots(self.setup.spec) and not from_nothing
        self.start = Saved(rules_of(self.setup), "expert" if has_expert else None, 0, None)
        if is_file(self.path) and not force:
            self.start = self._earlier_bot(file, from_nothing=from_nothing)
        self.saved = self.start
        usual = _UNDER_HOUSE_RULES if self.setup.house_rules else _PLAIN
        usual = _FROM_EXPERT if self.start.teacher else usual
        self.decisions = usual if decisions is None else decisions
        if not 1 <= self.decisions <= _MOST_DECISIONS:
            raise InputError(f"the decisions run from 1 to {_MOST_DECISIONS:,}, not {decisions}")
        self._decisions_a_game = 1.0
        self._check_folder()

    def _earlier_bot(self, file: str, *, from_nothing: bool) -> Saved:
        try:
            saved = load_trained(self.setup, file)
            if from_nothing and saved.teacher:
                raise InputError(f"this bot started from {saved.teacher}", place=str(self.path))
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
        model = deepcopy(start.draft or start.model) or Model.new(setup.players, rng)
        learner = Learner(setup, model, rng)
        bot = Trained(setup, replace(start, model=None, draft=None))  # Quicker to send.
        while self.done < self.decisions:
            total = self.saved.decisions
            seeds = [f"{seed}/train/{total}/{number}" for number in range(_BATCHES)]
            play = partial(play_batch, setup, bot, model, _BATCH)
            with threadpool_limits(1):  # Sums then come out the same on any number of cores.
                batches = list(workers.map(play, seeds, [(setup, [bot])]))
                learner.learn(batches, total, pace=1 - total / (start.decisions + self.decisions))
            if not (records := [record for batch in batches for record in batch.records]):
                raise InputError("there is nothing to learn: no seat ever has a choice of moves")
            made = sum(len(record.seats) for record in records)
            self._decisions_a_game = made / len(records)
            latest = {"draft" if start.teacher else "model": deepcopy(model)}
            self.saved = replace(start, decisions=total + made, **latest)  # type: ignore[arg-type]
            yield records

    def save(self) -> None:
        write_file(self.path, self.saved.to_bytes(), "trained bot", force=True)

    def usual_games(self) -> int:
        """Enough for the measurement to take a fair part of the run."""
        share = 0.5 if self.start.teacher else 0.15
        return int(np.clip(round(share * self.decisions / self._decisions_a_game, -1), 30, 1_000))

    def plans(self) -> list[Plan]:
        """The game's quick bots, the one to beat first, and the new bot last.

        Unless all seats win together, each sits among bots of the first kind.
        """
        setup, teacher = self.setup, self.start.teacher
        names = [name for name in available_bots(setup.spec) if name not in ("search", TRAINED)]
        rival = teacher or ("greedy" if "greedy" in names else "random")
        bots: dict[str, str | Bot[Any]] = {name: name for name in (rival, *names)}
        if teacher and self.start.model:
            bots[_EARLIER] = Trained(setup, self.start)
        newest = replace(self.saved, model=self.saved.draft or self.saved.model)
        bots[TRAINED] = Trained(setup, newest)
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
        if self.saved.draft and not arm.simulation.failed and all(map(self._no_worse, differences)):
            self.saved = replace(self.saved, model=self.saved.draft, draft=None)
        return comparison

    def _no_worse(self, difference: Difference | None) -> bool:
        """By wins, and where those are level, by scores."""
        if difference is None or (wins := difference.win_rate.estimate) is None:
            return False
        score = difference.score.estimate.value if difference.score.estimate else 0
        return (wins.value, -score if self.setup.lower_is_better else score) >= (0, 0)
