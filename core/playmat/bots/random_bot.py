"""The bot that moves at random."""

from random import Random
from typing import Any

from playmat.kernel import Bot, View


class RandomBot(Bot[Any]):
    """Makes any legal move, each as likely as the next."""

    def choose(self, view: View[Any], rng: Random) -> Any:
        return rng.choice(view.legal)
