game: the-game
description: As written for release 1
extends: family
players: 2-4
options:
  hand_size: {2: 6, 3+: 5}
  backwards_steps: {add: [20], remove: [5]}
