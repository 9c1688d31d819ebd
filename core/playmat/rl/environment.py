"""The PettingZoo environment."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from playmat.display import scene_of
from playmat.errors import InputError, listing
from playmat.kernel import CUT_OFF, Game, Result, Setup, Shuffler, View, setup_of
from playmat.rl.features import Features
from playmat.rl.spelling import Spelling, Vocabulary
from playmat.rl.survey import card_texts, survey
from playmat.session import seed_or_new

Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """The agents ``seat_1``, ``seat_2`` and so on play one game after another.

    An agent stays selected until its actions have spelled a move.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "playmat",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        setup: Setup,
        reward: Callable[[Result, int], float] | None,
        features: Callable[[View[Any]], Sequence[float]] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise InputError(f"the only render mode is 'ansi', not {render_mode!r:.40}")
        self.render_mode = render_mode
        self._setup, self._reward = setup, reward
        self._game: Game | None = None
        self._seeds: Random | None = None  # Without a seed, a copy must not repeat these deals.

        views = list(survey(setup))
        moves = {str(move) for view in views for move in view.legal}
        self._vocabulary = Vocabulary(moves, card_texts(views[0]))
        self.words = self._vocabulary.words
        """What each action means."""
        own = features or setup.spec.features
        self._features: Callable[[View[Any]], Any] = own or Features(views)
        self._size = len(self._features(views[0]))

        self._seats = {f"seat_{seat}": seat for seat in range(1, setup.players + 1)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.words)) for agent in self._seats}
        self.observation_spaces = {
            agent: self._observation_space(np.inf if own else 1.0) for agent in self._seats
        }

    def _observation_space(self, bound: float) -> spaces.Dict:
        actions = len(self.words)
        values = spaces.Box(-bound, bound, (self._size + 2 * actions,), np.float32)
        mask = spaces.Box(0, 1, (actions,), np.int8)
        return spaces.Dict({"observation": values, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """The game being played. Read it, but move only with ``step``."""
        if self._game is None:
            raise InputError("no game is dealt yet; call reset() first")
        return self._game

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as ``new_game`` does for this seed, which also fixes the deals after it."""
        if seed is None:
            seed = self._seeds.getrandbits(63) if self._seeds else seed_or_new(None)
        else:
            seed = seed_or_new(seed)
            self._seeds = Random(seed)
        self._game = Game(self._setup, self._setup.deal(Shuffler(seed)))
        self.agents = list(self._seats)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_decision()

    def step(self, action: int | None) -> None:
        """Add a word to the move. An action that the mask forbids raises, and changes nothing."""
        self._require_an_agent()
        if self.game.result is not None:
            self._was_dead_step(action)
            return
        for move in self._spelling.take(action):
            self.game.play(move)
            self._begin_decision()

    def last(self, observe: bool = True) -> Any:
        self._require_an_agent()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        _ = self.game
        return super().agent_iter(max_iter)

    def _require_an_agent(self) -> None:
        if self.game.result is not None and not self.agents:
            raise InputError("the game is over, and every agent has left it; call reset()")

    def _begin_decision(self) -> None:
        game = self.game
        self._encoded: dict[int, NDArray[np.float32]] = {}
        self._spelling = Spelling(self._vocabulary, game.legal_moves())
        if game.result is None:
            self.agent_selection = f"seat_{game.seat}"
            return
        ended = self.truncations if game.result.ending == CUT_OFF else self.terminations
        for agent, seat in self._seats.items():
            ended[agent] = True
            self.rewards[agent] = float((self._reward or self._win_or_loss)(game.result, seat))
            self.infos[agent] = {"result": game.result.to_json()}
        self._accumulate_rewards()

    def _win_or_loss(self, result: Result, seat: int) -> float:
        players, are_rivals = self._setup.players, len(self._setup.teams) > 1
        if not result.decided or (are_rivals and len(result.winners) in (0, players)):
            return 0
        return 1 if seat in result.winners else -1

    def observe(self, agent: str) -> Observation:
        game, seat = self.game, self._seats.get(agent)
        if seat is None:
            raise InputError(f"the agents are {listing(self.possible_agents)}, not {agent!r:.40}")
        if seat not in self._encoded:
            self._encoded[seat] = self._encode(game.view(seat))
        return self._observation(self._encoded[seat], self._spelling if seat == game.seat else None)

    def choose(self, view: View[Any], policy: Callable[[Observation], int]) -> Any:
        """The move that a policy spells for a view, as a bot's ``choose`` must return it."""
        theirs = setup_of(view)
        if (theirs.spec.name, theirs.players) != (self._setup.spec.name, self._setup.players):
            made_for = f"{self._setup.spec.name} with {self._setup.players} players"
            raise InputError(f"this environment is for {made_for}, and the view is not")
        encoded, spelling = self._encode(view), Spelling(self._vocabulary, view.legal)
        while not (spelled := spelling.take(policy(self._observation(encoded, spelling)))):
            pass
        return spelled[0]

    def _encode(self, view: View[Any]) -> NDArray[np.float32]:
        values = np.asarray(self._features(view), np.float32)
        if values.shape != (self._size,):
            sizes = f"{self._size} for the first position, and {values.size} for this one"
            raise InputError(f"features must always give as many numbers, but gave {sizes}")
        return values

    def _observation(self, encoded: NDArray[np.float32], spelling: Spelling | None) -> Observation:
        """The view, then how often each word is in the move so far, then its latest word."""
        counts, latest = np.zeros((2, len(self.words)), np.float32)
        mask = np.zeros(len(self.words), np.int8)
        if spelling is not None:
            mask[spelling.allowed()] = 1
            for action in spelling.taken:
                counts[action] = (counts[action] + 1) / 2  # It nears 1 as a word repeats.
                latest[spelling.taken[-1]] = 1
        return {"observation": np.concatenate([encoded, counts, latest]), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the selected agent sees it, in plain text."""
        if self.render_mode is None:
            return None
        names = {seat: agent for agent, seat in self._seats.items()}
        scene = scene_of(self.game.view(self._seats[self.agent_selection]), names)
        lines = [
            f"{group.title}: {' '.join(face.card or face.text for face in group.faces)}".strip()
            for band in scene.bands
            for group in band
        ]
        return "\n".join([*scene.status, *lines])

    def close(self) -> None:
        """There is nothing to release."""
