"""The bots that play any game, and finding a bot by its name."""

from typing import TYPE_CHECKING

from playmat.bots.from_file import bot_from_file, is_bot_file
from playmat.bots.generator import bot_rng
from playmat.bots.lookahead import Lookahead, once_for_rules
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
from playmat.bots.trained.store import (
    TRAINED,
    is_trained,
    rules_of,
    trained_files,
    trained_path,
    with_trained_files,
)
from playmat.extensions import on_first_use

if TYPE_CHECKING:
    from playmat.bots.rollouts import (
        LONGEST_ROUND,
        Worth,
        evaluation,
        evaluator,
        is_team,
        shuffles_in,
        worth,
    )
    from playmat.bots.sure_wins import Solver
    from playmat.bots.trained.bot import Trained
    from playmat.bots.trained.file import Saved, Trials, load_trained
    from playmat.bots.trained.habits import Habit, as_value, is_new
    from playmat.bots.trained.model import MOVES, POSITION, SECRETS, Model
    from playmat.bots.trained.network import UNITS, Array, Block, Columns, Network, Pass
else:
    __getattr__ = on_first_use(
        __name__,
        rollouts="LONGEST_ROUND Worth evaluation evaluator is_team shuffles_in worth",
        sure_wins="Solver",
        **{
            "trained.bot": "Trained",
            "trained.file": "Saved Trials load_trained",
            "trained.habits": "Habit as_value is_new",
            "trained.model": "MOVES POSITION SECRETS Model",
            "trained.network": "UNITS Array Block Columns Network Pass",
        },
    )
