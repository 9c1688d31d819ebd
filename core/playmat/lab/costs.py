"""What games are taken to cost, for choosing how many to play.

Timing the bots instead would make the number of games, and so the figures, depend on the machine.
"""

from playmat.lab.runs import Run
from playmat.session import seat_label

BUDGET = 120_000
"""A minute on two cores, in milliseconds."""

_COSTS = {"random": 6, "greedy": 6, "search": 2_000, "expert:deep": 2_000}
_USUAL_COST = 120


def cost_of(run: Run) -> int:
    """The nominal milliseconds of one game, which its slowest bot decides."""
    labels = map(seat_label, run.seats)
    return max(_COSTS.get(bot) or _COSTS.get(bot.partition(":")[0], _USUAL_COST) for bot in labels)
