"""Many games at once: simulate, compare, tune, rank and review, and the statistics behind them."""

from playmat.lab.arms import Plan, plan_arms
from playmat.lab.comparison import Comparer, Comparison, compare
from playmat.lab.differences import Difference
from playmat.lab.jobs import Job
from playmat.lab.results import Example, RuleUse, Simulation, Standing, interval_of, value_of
from playmat.lab.reviews import REVIEW_EFFORT, Finding, GoodMove, Graph, Review, SeatSummary, review
from playmat.lab.runs import RULE_FAILED, Run, RunSpec, check_games
from playmat.lab.simulation import Measured, Simulator, simulate, sweep
from playmat.lab.solving import SOLVE_EFFORT, Solution, solve
from playmat.lab.statistics import Estimate
from playmat.lab.sweeps import row_label
from playmat.lab.tournaments.organizer import Organizer, tournament
from playmat.lab.tournaments.results import Entry, Tournament
from playmat.lab.tuned_file import tuned_path
from playmat.lab.tuning import Candidate, Tuner, Tuning, tune
