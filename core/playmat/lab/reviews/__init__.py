"""Reviewing a game: the chance of winning, and the moves that mattered, as each seat knew them."""

from playmat.lab.reviews.reviewing import REVIEW_EFFORT, review
from playmat.lab.reviews.verdicts import Finding, GoodMove, Review, SeatSummary
