game: the-game
description: Seat 1 has more cards and need place only one, as for a child
players: 2-5
seats:
  1: {hand_size: 8, min_play: 1}
