"""Reviewing a game: the chance of winning, and the moves that mattered, as each seat knew them."""

from playmat.lab.reviews.decisions import quick_bots
from playmat.lab.reviews.results import Finding, GoodMove, Graph, Review, SeatSummary
from playmat.lab.reviews.stages import HIGHEST_EFFORT, REVIEW_EFFORT, review
