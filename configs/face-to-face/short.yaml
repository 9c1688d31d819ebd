game: face-to-face
description: Decks of 2 to 39, for a shorter race
options:
  highest_card: 39
