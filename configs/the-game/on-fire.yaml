game: the-game
description: Six cards must be covered by the end of the next turn
options:
  fire_cards: [22, 33, 44, 55, 66, 77]
