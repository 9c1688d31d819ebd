"""The bots that play any game, and finding a bot by its name."""

from playmat.bots.names import (
    HUMAN,
    OBJECT,
    PROGRAM,
    available_bots,
    bot_rng,
    canonical,
    fill_seats,
    is_program,
    make_bot,
    strongest_bot,
)
from playmat.bots.rollouts import Worth, play_out, rollout_bot, worth
