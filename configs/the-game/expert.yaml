game: the-game
description: Three cards a turn
options:
  min_play: 3
