game: the-game
description: Two jokers each set a row back to its start
deck:
  add: [joker, joker]
rules:
  - rule: A joker goes on any row
    allow: place
    if: card == "joker"
  - rule: A joker sets its row back to its start
    when: place
    if: card == "joker"
    do: tops[row] = 1 if row in ["up1", "up2"] else 100
