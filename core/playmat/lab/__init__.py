"""Many games at once: simulate, compare and review, and the statistics behind them."""

from playmat.lab.arms import Plan, plan_arms
from playmat.lab.comparison import Comparison, compare, games_for, measure_arms
from playmat.lab.differences import is_mirror
from playmat.lab.executors import make_executor
from playmat.lab.results import Example, Simulation, Standing, interval_of, value_of
from playmat.lab.reviews import REVIEW_EFFORT, Finding, Review, review
from playmat.lab.runs import RunSpec, check_games
from playmat.lab.simulation import GAMES, LogFolder, measure, simulate
from playmat.lab.statistics import Estimate
from playmat.lab.sweep import Row, row_label, sweep_rows
