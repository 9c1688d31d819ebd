"""The policy that train.py saved, as a bot: --seats my_bot.py:MyBot"""

from sb3_contrib import MaskablePPO

import playmat

ENV = playmat.rl.env("face-to-face")
MODEL = MaskablePPO.load("policy.zip")


def policy(seen):
    mask = seen["action_mask"].astype(bool)
    return MODEL.predict(seen["observation"], action_masks=mask, deterministic=True)[0]


class MyBot(playmat.Bot):
    def choose(self, view, rng):
        return ENV.choose(view, policy)
