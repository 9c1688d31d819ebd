game: the-game
description: Three cards a turn, from a smaller hand
extends: expert
options:
  hand_size: {1: 7, 2: 6, 3-5: 5}
