game: the-game
description: Four wild numbers go on any row, but a turn has four cards at most
parameters:
  wild: [20, 40, 60, 80]
  most: 4
rules:
  - rule: A wild card goes on any row
    allow: place
    if: card in wild
  - rule: A turn has {most} cards at most
    forbid: place
    if: len(played) >= most
  - {label: wild, cards: wild}
