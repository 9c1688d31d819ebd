"""Many games at once: simulate, compare, tune and review, and the statistics behind them."""

from playmat.lab.arms import Plan, notes_on, plan_arms
from playmat.lab.comparison import Comparison, compare, games_for, measure_arms
from playmat.lab.differences import Difference, is_mirror
from playmat.lab.precision import read_precision
from playmat.lab.results import Example, RuleUse, Simulation, Standing, interval_of, value_of
from playmat.lab.reviews import REVIEW_EFFORT, Finding, GoodMove, Review, SeatSummary, review
from playmat.lab.runs import RULE_FAILED, RunSpec
from playmat.lab.simulation import SweepRow, games_in_a_row, log_folders, measure, simulate, sweep
from playmat.lab.statistics import Estimate
from playmat.lab.sweeps import Row, row_label, sweep_rows
from playmat.lab.tuned_file import tuned_path
from playmat.lab.tuning import Candidate, Tuner, Tuning, tune
