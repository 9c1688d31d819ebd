game: quick-and-easy
description: The game as published
players: 2-5
options:
  hand_size: 2
  highest_card: 10
  colours: 5
  min_play: 1
  max_play: 2
  win_at: 0
  talk: true
