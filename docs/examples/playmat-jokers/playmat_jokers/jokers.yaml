game: the-game
description: Jokers go on any row, and leave its number as it was
parameters:
  jokers: 4
rules:
  - use: jokers
    with: {count: jokers}
