game: cursed
description: Two seals
options:
  seals: 2
