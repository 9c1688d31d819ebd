"""Reviewing a game: the chance of winning, and the moves that mattered, as each seat knew them."""

from playmat.lab.reviews.results import Finding, GoodMove, Review, SeatSummary
from playmat.lab.reviews.stages import REVIEW_EFFORT, review
