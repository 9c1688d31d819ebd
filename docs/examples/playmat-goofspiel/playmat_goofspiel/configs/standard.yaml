game: goofspiel
description: Thirteen prizes in random order
players: 2-6
options:
  cards: 13
