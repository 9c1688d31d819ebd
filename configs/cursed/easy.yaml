game: cursed
description: Five seals
options:
  seals: 5
