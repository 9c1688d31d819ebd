"""The seat ``trained``."""

import re
from collections.abc import Collection, Iterable
from random import Random
from typing import Any

import numpy as np

from playmat.bots.trained.file import Saved
from playmat.bots.trained.habits import Habit, WithHabits
from playmat.bots.trained.layout import layout_of
from playmat.bots.trained.model import MOVES, Decision, Model
from playmat.extensions import installed
from playmat.kernel import Advice, Bot, Setup, View, state_of

_TEMPERATURE = 0.1  # A little chance breaks ties, and gets it out of a circle of moves.
_GUESSES = 3
_MOST_FORCED_MOVES = 100


class Trained(Bot[Any]):
    """Plays by what ``playmat train`` has learned for one set of rules."""

    def __init__(self, setup: Setup, saved: Saved) -> None:
        self._setup, self._saved, self._layout = setup, saved, layout_of(setup)
        self._expert = self.expert_with(saved.habits) if saved.trials else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Trained, (self._setup, self._saved)

    def expert_with(self, habits: Collection[Habit]) -> Bot[Any]:
        assert self._saved.trials is not None
        expert = installed().bots(self._setup.spec)["expert"]()
        margin = self._saved.trials.margin
        return WithHabits(expert, self._layout.deck, habits, margin) if habits else expert

    def decide(self, view: View[Any], rng: Random) -> Decision:
        return Decision(self._saved.model, self._layout, view, rng)

    def choose(self, view: View[Any], rng: Random) -> Any:
        if len(view.legal) == 1:
            return view.legal[0]
        if self._expert is not None:
            return self._expert.choose(view, rng)
        decision = self.decide(view, rng)
        return decision.candidates[_pick(decision, rng)]

    def rank(self, view: View[Any], rng: Random) -> list[Advice]:
        """The network's score is how far a move falls behind the chosen one, in log-odds."""
        if len(view.legal) <= 1:
            return [Advice(move, 0.0, "it is the only legal move") for move in view.legal]
        if self._expert is not None:
            return self._expert.rank(view, rng)
        decision = self.decide(view, rng)
        best, scores = _pick(decision, rng), decision.scores.tolist()
        reasons = _reasons(self._saved.model, decision, best, view)
        return [
            Advice(decision.candidates[n], min(0.0, round(scores[n] - scores[best], 2)), reason)
            for n, reason in sorted(enumerate(reasons), key=lambda x: (x[0] != best, -scores[x[0]]))
        ]

    def speak(self, view: View[Any]) -> Iterable[str]:
        return () if self._expert is None else self._expert.speak(view)

    def chance(self, view: View[Any]) -> float:
        """The viewer's chance to win among trained bots, over a few guesses at the hidden cards."""
        model, seat = self._saved.model, view.you or view.state.seat
        if view.state.result is not None:
            return float(seat in view.state.result.winners)
        rng, chances, players = Random(view.moves), [], view.state.players
        for _ in range(1 if view.you is None else _GUESSES):
            game = view.sample(rng)
            for _ in range(_MOST_FORCED_MOVES):  # The critic has met only real choices.
                if len(legal := game.legal_moves()) != 1:
                    break
                game.play(legal[0])
            if game.result is not None:
                chances.append(float(seat in game.result.winners))
                continue
            state = state_of(game)
            rows = self.decide(game.view(state.seat), rng).critic_rows(state)
            outputs = model.critic.forward(rows).output[0]
            chances.append(outputs[players + (seat - state.seat) % players])
        return float(np.clip(np.mean(chances), 0.01, 0.99))


def _pick(decision: Decision, rng: Random) -> int:
    return rng.choices(range(len(decision.candidates)), decision.shares(_TEMPERATURE))[0]


def _reasons(model: Model, decision: Decision, best: int, view: View[Any]) -> list[str]:
    """For each move, the feature that most sets it apart."""
    policy, blocks, moves = model.policy, model.columns[MOVES].blocks, decision.moves
    slopes = policy.backward(decision.done, np.ones((len(moves), 1)))[0] @ policy.inputs[-1].T
    effects = (moves[best] - moves) * (slopes + slopes[best])
    effects[best] = effects.sum(axis=0)
    starts = np.cumsum([0, *(size for _, size in blocks)])[:-1]

    def seat_number(match: re.Match[str]) -> str:
        return str((view.state.seat + int(match[1]) - 1) % view.state.players + 1)

    reasons = []
    for number in range(len(moves)):
        if effects[number].any():
            name = blocks[np.add.reduceat(effects[number], starts).argmax()][0]
            verdict = "better" if number == best else "worse"
            name = re.sub(r"\+(\d+)", seat_number, name).replace("_", " ")
            reasons.append(f"it did {verdict} in training, mostly for {name}")
        else:
            reasons.append("its training does not tell it from the first choice")
    return reasons
