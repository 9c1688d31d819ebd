"""Improving a model from its own games, by proximal policy optimisation (Schulman and others)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from playmat.bots import MOVES, POSITION, SECRETS, UNITS, Array, Block, Columns, Model
from playmat.kernel import Setup
from playmat.learning.critic import Critic
from playmat.learning.optimiser import Optimiser
from playmat.learning.rewards import outcomes
from playmat.learning.self_play import EACH_MOVE, Batch, Record

_POLICY_STEPS, _POLICY_BATCH, _POLICY_STEP = 16, 256, 0.022
_SETTLING = 30_000  # After so many decisions the steps begin to shrink, as less is left to find.
_CLIP, _MOST_WEIGHT = 0.5, 2  # Limits on a move's odds now, over its odds when it was made.
_ENTROPY = 0.1
_LEAST_DOUBT = 0.22  # As a share of the entropy that an untrained bot has, at first.
_FEWEST_REMEMBERED, _MOST_REMEMBERED = 3_000, 20_000  # Decisions, for the critic.
_RELEARNED = 3_000  # Decisions, for the policy.
_MOST_COLUMNS = 400
_RAREST = 4  # A feature gets columns once it has come up so often in one round.


class Learner:
    def __init__(self, setup: Setup, model: Model, rng: np.random.Generator) -> None:
        self._setup, self._model, self._rng = setup, model, rng
        self._optimiser, self._critic = Optimiser(model.policy), Critic(model.critic, rng)
        self._memory: list[Record] = []

    def learn(self, batches: Sequence[Batch], done: int, pace: float) -> None:
        """Learn from one round of games.

        ``pace`` falls from 1 towards 0 as training goes on. At 0, only the critic learns.
        """
        records = [record for batch in batches for record in batch.records if record.decisions]
        if records and self._model.columns[POSITION].width:
            # Early games are soon forgotten, since the bot then changes quickly.
            remembered = min(_MOST_REMEMBERED, _FEWEST_REMEMBERED + done // 6)
            self._memory = _latest(self._memory, remembered) + records
            advantages = self._critic.learn(self._memory, outcomes(self._setup, self._memory))
            recent = _latest(self._memory, _RELEARNED)
            step = _POLICY_STEP * pace / (1 + done / _SETTLING) ** 0.5
            if pace:
                self._teach_policy(recent, advantages, step, pace)
            for record in self._memory[: -len(recent)]:
                record.rows[EACH_MOVE] = record.rows[EACH_MOVE][:0].copy()
        for group in range(len(self._model.columns)):
            self._add_columns(group, sum((batch.unknown[group] for batch in batches), Counter()))

    def _teach_policy(
        self, records: list[Record], advantages: Array, step: float, pace: float
    ) -> None:
        positions, moves = (
            np.concatenate([record.rows[group] for record in records])
            for group in (POSITION, EACH_MOVE)
        )
        counts, chosen, old_shares = (
            np.concatenate([getattr(record, name) for record in records])
            for name in ("counts", "chosen", "shares")
        )
        advantages = advantages[-len(counts) :]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        self._optimiser.prepare([positions, moves[:: 1 + len(moves) // _RELEARNED]], self._rng)
        firsts = counts.cumsum() - counts
        for _ in range(_POLICY_STEPS):
            picked = self._rng.integers(len(counts), size=_POLICY_BATCH)
            sizes = counts[picked]
            starts = sizes.cumsum() - sizes
            lines = (firsts[picked] - starts).repeat(sizes) + np.arange(sizes.sum())
            rows = [positions[picked], moves[lines]]
            done = self._model.policy.forward(rows, sizes)

            logs = _log_shares(done.output[:, 0], starts, sizes)
            shares, made = np.exp(logs), starts + chosen[picked]
            ratios, gains = shares[made] / old_shares[picked], advantages[picked]
            pushes = gains * ratios.clip(0, _MOST_WEIGHT) * ((ratios - 1) * np.sign(gains) < _CLIP)
            entropies = -np.add.reduceat(shares * logs, starts).repeat(sizes)
            slopes = shares * (pushes.repeat(sizes) + _ENTROPY * pace**2 * (logs + entropies))
            slopes[made] -= pushes
            slopes = slopes[:, None] / _POLICY_BATCH
            self._optimiser.step(rows, sizes, done, slopes, step)
        # A policy that is sure of itself stops trying things. Damping it keeps its order of moves.
        doubt = -(shares @ logs) / np.log(sizes).sum()
        policy = self._model.policy
        for weights in (policy.last, *(matrix[:, UNITS:] for matrix in policy.inputs)):
            weights *= np.clip(doubt / (_LEAST_DOUBT * pace**2), 0.7, 1)

    def _add_columns(self, group: int, unknown: Counter[Block]) -> None:
        """Make room for the commonest new features. They have weights of 0 at first."""
        model, added = self._model, 0
        old = model.columns[group]
        blocks = old.blocks.copy()
        for block, times in unknown.most_common():
            if times >= _RAREST and old.width + added + block[1] <= _MOST_COLUMNS:
                blocks.append(block)
                added += block[1]
        if not added:
            return
        model.columns[group] = Columns(blocks)
        rows_added, columns_added = [(0, added), (0, 0)], [(0, 0), (0, added)]
        model.critic.inputs[group] = np.pad(model.critic.inputs[group], rows_added)
        if group != SECRETS:
            number = (POSITION, MOVES).index(group)
            model.policy.inputs[number] = np.pad(model.policy.inputs[number], rows_added)
        for record in self._memory:
            for number in (MOVES, EACH_MOVE) if group == MOVES else (group,):
                record.rows[number] = np.pad(record.rows[number], columns_added)


def _log_shares(scores: Array, starts: Array, sizes: Array) -> Array:
    """The log of the softmax, within each decision."""
    scores = scores - np.maximum.reduceat(scores, starts).repeat(sizes)
    logs: Array = scores - np.log(np.add.reduceat(np.exp(scores), starts)).repeat(sizes)
    return logs


def _latest(records: list[Record], decisions: int) -> list[Record]:
    """The last games, which together have so many decisions."""
    totals = np.cumsum([len(record.seats) for record in reversed(records)])
    return records[-1 - int(np.searchsorted(totals, decisions)) :]
