game: the-game
description: Five cards stay in the box, and nobody knows which
parameters:
  removed: 5
rules:
  - rule: "{removed} cards go back in the box unseen"
    when: start
    do: deal(draw, box, removed)
