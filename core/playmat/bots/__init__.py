"""The bots that play any game, and finding a bot by its name."""

from typing import TYPE_CHECKING

from playmat.bots.from_file import bot_from_file, is_bot_file
from playmat.bots.generator import bot_rng
from playmat.bots.names import (
    HUMAN,
    LEVELS,
    OBJECT,
    PROGRAM,
    available_bots,
    canonical,
    fill_seats,
    is_program,
    make_bot,
    runs_outside_code,
    strongest_bot,
)
from playmat.extensions import on_first_use

if TYPE_CHECKING:
    from playmat.bots.rollouts import (
        LONGEST_ROUND,
        Worth,
        evaluation,
        is_team,
        play_out,
        rollout_bot,
        worth,
    )
    from playmat.bots.sure_wins import Solver
else:
    __getattr__ = on_first_use(
        __name__,
        rollouts="LONGEST_ROUND Worth evaluation is_team play_out rollout_bot worth",
        sure_wins="Solver",
    )
