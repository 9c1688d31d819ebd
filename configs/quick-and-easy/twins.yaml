game: quick-and-easy
description: Equal numbers match, as colours do
rules:
  - rule: A card may go on another of the same number
    allow: place
    if: gap == 0 and len(played) < options.max_play
