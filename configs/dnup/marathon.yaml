game: dnup
description: Twice the points to win
options:
  points_to_win: {2: 4, 3-5: 8}
