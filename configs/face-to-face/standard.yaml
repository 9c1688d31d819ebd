game: face-to-face
description: The game as published
players: 2
options:
  hand_size: 6
  highest_card: 59
  min_play: 2
  backwards_steps: [10]
  draw_count: 2
  max_help: 1
