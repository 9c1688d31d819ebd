game: cursed
description: Three seals
options:
  seals: 3
