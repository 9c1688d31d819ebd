game: the-game
description: A card left in a hand counts double
rules:
  - rule: A card that is left in a hand counts double
    score: len(draw) + 2 * sum(len(hands[s]) for s in seats)
