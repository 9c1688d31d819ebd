game: hanabi
description: Five colours, eight clues and three lives
players: 2-5
options:
  hand_size: {2-3: 5, 4-5: 4}
  clues: 8
  lives: 3
