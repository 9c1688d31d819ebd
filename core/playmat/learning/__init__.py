"""Teaching a bot any game by self-play. ``playmat.bots`` has the bot itself."""

from playmat.learning.optimiser import Soap
from playmat.learning.trainer import Trainer
