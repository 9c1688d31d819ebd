"""A run of training: rounds of self-play, each followed by learning."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from playmat.bots import Model, Saved, Trained
from playmat.kernel import Setup
from playmat.learning.learner import Learner
from playmat.learning.self_play import Record, play_batch
from playmat.workers import Workers

_BATCHES, _BATCH = 8, 128  # They do not depend on the number of workers, and so nor does the bot.


def train_rounds(
    setup: Setup, start: Saved, decisions: int, seed: int, workers: Workers
) -> Iterator[tuple[Saved, list[Record]]]:
    """Go on from ``start`` for so many decisions. Gives the bot and its games after each round."""
    rng = np.random.default_rng([abs(seed), start.decisions])
    model = deepcopy(start.draft or start.model) or Model.new(setup.players, rng)
    learner, done = Learner(setup, model, rng), 0
    bot = Trained(setup, Saved(start.rules, start.teacher, 0, None))
    with threadpool_limits(1):  # Sums then come out the same on any number of cores.
        while done < decisions:
            seeds = [f"{seed}/train/{start.decisions + done}/{n}" for n in range(_BATCHES)]
            play = partial(play_batch, setup, bot, model, _BATCH)
            batches = list(workers.map(play, seeds, [(setup, [bot])]))
            learner.learn(batches, pace=1 - done / decisions)
            records = [record for batch in batches for record in batch.records]
            done += max(sum(len(record.seats) for record in records), _BATCHES * _BATCH)
            models = (start.model, deepcopy(model)) if start.teacher else (deepcopy(model), None)
            yield Saved(start.rules, start.teacher, start.decisions + done, *models), records
