game: the-game
description: No table talk
options:
  talk: false
