game: cursed
description: No table talk
options:
  talk: false
