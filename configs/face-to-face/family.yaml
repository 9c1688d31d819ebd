game: face-to-face
description: Go back by 5 or 10, and always refill the hand
options:
  backwards_steps: [5, 10]
  draw_count: 6
