game: liars-dice
description: One round, with one die each
players: 2-6
options:
  dice: 1
  sides: 6
