game: quick-and-easy
description: No table talk
options:
  talk: false
