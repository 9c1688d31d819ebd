"""Whether a deal could have been won, with every card known."""

from playmat.lab.solving.solution import SOLVE_EFFORT, Solution, solve
