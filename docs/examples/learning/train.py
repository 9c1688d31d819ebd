"""Train a masked policy for Face to Face against a rival that acts at random."""

import gymnasium
from sb3_contrib import MaskablePPO

import playmat


class AgainstRandom(gymnasium.Env):
    """One seat of a Playmat environment, as the single-agent one that Stable-Baselines3 needs."""

    def __init__(self, game):
        self.table = playmat.rl.env(game)
        self.observation_space = self.table.observation_space("seat_1")["observation"]
        self.action_space = self.table.action_space("seat_1")

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.table.reset(seed=seed)
        self.learner = str(self.np_random.choice(self.table.agents))
        return self.wait_for_turn()[0], {}

    def step(self, action):
        self.table.step(action)
        return self.wait_for_turn()

    def action_masks(self):
        return self.table.observe(self.learner)["action_mask"].astype(bool)

    def wait_for_turn(self):
        table, me = self.table, self.learner
        while table.game.result is None and table.agent_selection != me:
            mask = table.observe(table.agent_selection)["action_mask"]
            table.step(self.np_random.choice(mask.nonzero()[0]))
        seen = table.observe(me)["observation"]
        return seen, table.rewards[me], table.terminations[me], table.truncations[me], {}


if __name__ == "__main__":
    model = MaskablePPO("MlpPolicy", AgainstRandom("face-to-face"), batch_size=256, seed=1)
    model.learn(40_000).save("policy.zip")
