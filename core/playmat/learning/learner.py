"""Improving a model from its own games, by proximal policy optimisation (Schulman and others)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from playmat.bots import Array, Block, Columns, Model
from playmat.kernel import Setup
from playmat.learning.optimiser import Optimiser
from playmat.learning.rewards import outcomes
from playmat.learning.self_play import Batch, Record

_POLICY_STEP, _CRITIC_STEP = 0.008, 0.002
_POLICY_TRACE, _CRITIC_TRACE = 0.5, 0.85  # How slowly the credit for what follows a move fades.
_POLICY_STEPS, _POLICY_BATCH = 16, 256
_RELEARNED = 4_000
_CAP = 2
_RIDGE = 30
_PASSES = 5
_CRITIC_STEPS, _CRITIC_BATCH = 0, 512
_CLIP = 0.5
_ENTROPY = 0.1
_REMEMBERED = 16_000  # Decisions, for the critic.
_MOST_COLUMNS = 400
_RAREST = 4  # A feature gets columns once it has come up so often in one round.


class Learner:
    def __init__(self, setup: Setup, model: Model, rng: np.random.Generator) -> None:
        self._setup, self._model, self._rng = setup, model, rng
        self._policy, self._critic = Optimiser(model.policy), Optimiser(model.critic)
        self._memory: list[Record] = []

    def learn(self, batches: Sequence[Batch], done: int, pace: float) -> None:
        """Learn from one round of games. ``pace`` falls from 1 towards 0 as training goes on."""
        records = [record for batch in batches for record in batch.records]
        if records and self._model.columns[0].width:
            new = sum(len(record.seats) for record in records)
            self._memory = _latest(
                self._memory + records, max(new, min(_REMEMBERED, 3000 + done // 3))
            )
            recent = _latest(self._memory, max(new, _RELEARNED))
            self._teach_policy(recent, self._teach_critic(recent, pace), pace)
        for group in range(len(self._model.columns)):
            self._add_columns(group, sum((batch.unknown[group] for batch in batches), Counter()))

    def _teach_critic(self, records: list[Record], pace: float) -> Array:
        """Returns how much better than expected each of the new decisions turned out."""
        memory, critic, players = self._memory, self._model.critic, self._setup.players
        new = sum(len(record.seats) for record in records)
        rows = [np.concatenate(each) for each in zip(*(r.critic_rows for r in memory), strict=True)]
        self._critic.prepare([matrix[:: 1 + len(matrix) // 2_000] for matrix in rows], self._rng)
        ends = outcomes(self._setup, memory)
        done = critic.forward(rows)
        values = done.output
        inputs = np.hstack([*rows, done.second])
        mean = inputs.mean(axis=0)
        inputs -= mean
        products = (inputs.T @ inputs).astype(float) / len(inputs)
        spread = products.diagonal() ** 0.5 + 0.1 * abs(mean) + 0.2
        ridge = _RIDGE / len(inputs) * spread**2
        inverse = np.linalg.inv(products + np.diag(ridge))
        heads = [*(weights[:, 64:] for weights in critic.inputs), critic.last]
        weights = np.vstack(heads)
        old = weights.copy()
        for _ in range(_PASSES):
            misses = _returns(memory, values, ends, _CRITIC_TRACE) - values
            change = (
                inverse @ (inputs.T @ misses / len(inputs) - ridge[:, None] * weights)
            ).astype(np.float32)
            weights += change
            values += inputs @ change + misses.mean(axis=0)
            critic.bias[:, 64:] += misses.mean(axis=0) - mean @ change
        for head, part in zip(heads, np.split(weights, np.cumsum(list(map(len, heads)))[:-1])):
            head[:] = part
        targets = _returns(memory, values, ends, _CRITIC_TRACE)
        returns = _returns(records, values[-new:], ends[-len(records) :], _POLICY_TRACE)
        for _ in range(_CRITIC_STEPS):
            picked = self._rng.integers(len(values), size=_CRITIC_BATCH)
            some = [matrix[picked] for matrix in rows]
            done = critic.forward(some)
            slopes = (done.output - targets[picked]) / (_CRITIC_BATCH * players)
            self._critic.step(some, None, done, slopes, _CRITIC_STEP * (0.3 + 0.7 * pace))
        advantages: Array = returns[:, 0] - values[-new:, 0]
        return (advantages - advantages.mean()) / (advantages.std() + 1e-6)

    def _teach_policy(self, records: list[Record], advantages: Array, pace: float) -> None:
        positions = np.concatenate([record.critic_rows[0] for record in records])
        counts, moves, priors, chosen, old_shares = (
            np.concatenate([getattr(record, name) for record in records])
            for name in ("counts", "moves", "priors", "chosen", "shares")
        )
        self._policy.prepare([positions, moves], self._rng)
        firsts, parts = counts.cumsum() - counts, max(1, round(len(counts) / _POLICY_BATCH))
        for _ in range(_POLICY_STEPS):
            if True:
                picked = self._rng.integers(len(counts), size=_POLICY_BATCH)
                sizes = counts[picked]
                starts = sizes.cumsum() - sizes
                lines = (firsts[picked] - starts).repeat(sizes) + np.arange(sizes.sum())
                rows = [positions[picked], moves[lines]]
                done = self._model.policy.forward(rows, sizes)
                scores = done.output[:, 0] + priors[lines]
                scores -= np.maximum.reduceat(scores, starts).repeat(sizes)
                logs = scores - np.log(np.add.reduceat(np.exp(scores), starts)).repeat(sizes)
                shares, made = np.exp(logs), starts + chosen[picked]
                ratios, gains = shares[made] / old_shares[picked], advantages[picked]
                pushes = gains * ratios.clip(0, _CAP) * ((ratios - 1) * np.sign(gains) < _CLIP)
                entropies = -np.add.reduceat(shares * logs, starts).repeat(sizes)
                slopes = shares * (pushes.repeat(sizes) + _ENTROPY * pace * (logs + entropies))
                slopes[made] -= pushes
                slopes = slopes[:, None] / len(picked)
                self._policy.step(rows, sizes, done, slopes, _POLICY_STEP * pace)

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
        model.critic.inputs[group] = np.pad(model.critic.inputs[group], [(0, added), (0, 0)])
        if group != 1:  # The policy never reads the hidden hands.
            inputs = model.policy.inputs
            inputs[group // 2] = np.pad(inputs[group // 2], [(0, added), (0, 0)])
        for number, record in enumerate(self._memory):
            rows = record.critic_rows
            rows[group] = np.pad(rows[group], [(0, 0), (0, added)])
            if group == 2:
                self._memory[number] = record._replace(
                    moves=np.pad(record.moves, [(0, 0), (0, added)])
                )


def _latest(records: list[Record], decisions: int) -> list[Record]:
    """The last games, which together have so many decisions."""
    totals = np.cumsum([len(record.seats) for record in reversed(records)])
    return records[-1 - int(np.searchsorted(totals, decisions)) :]


def _returns(records: Sequence[Record], values: Array, ends: Array, trace: float) -> Array:
    """What each position was worth, going by the critic's later ``values`` and the game's end.

    Values and returns count seats from the mover, and ``ends`` from seat 1.
    """
    players, lengths = ends.shape[1] // 2, np.array([len(record.seats) for record in records])
    seats = np.concatenate([record.seats for record in records])
    order = (seats[:, None] - 1 + np.arange(players)) % players
    order = np.hstack([order, order + players])
    by_seat, returns = np.empty_like(values), np.empty_like(values)
    np.put_along_axis(by_seat, order, values, axis=1)
    later, stops = ends.copy(), lengths.cumsum()
    for back in range(1, lengths.max() + 1):  # All the games go backwards together.
        games = np.flatnonzero(lengths >= back)
        lines = stops[games] - back
        returns[lines] = later[games]
        later[games] = trace * later[games] + (1 - trace) * by_seat[lines]
    return np.take_along_axis(returns, order, axis=1)
