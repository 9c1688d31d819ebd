"""Starting a game from a position, and checking one against what a script expects."""

from playmat.positions.checks import check_position
from playmat.positions.loading import with_position
from playmat.positions.text import game_of, read_position
