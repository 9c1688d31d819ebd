game: the-game
description: Go back by 5 or 10, and win with fewer than 10 cards left
options:
  backwards_steps: [5, 10]
  win_at: 9
