game: cursed
description: The game as published
players: 1-5
options:
  seals: {1: 3, 2-3: 4, 4-5: 5}
  highest_value: 40
  highest_item: null
  display_limit: 6
  group_size: 2
  voluntary_seal: false
  partial_defence: false
  talk: true
