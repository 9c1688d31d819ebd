game: quick-and-easy
description: Exactly one card a turn
options:
  max_play: 1
