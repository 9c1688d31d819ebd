players: 2-4
options:
  hand_size: 3
