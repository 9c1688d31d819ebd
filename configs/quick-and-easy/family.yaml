game: quick-and-easy
description: Three cards in hand, and five cards left still wins
options:
  hand_size: 3
  win_at: 5
