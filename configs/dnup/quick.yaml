game: dnup
description: The first seat out wins
options:
  points_to_win: 1
