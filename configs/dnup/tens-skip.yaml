game: dnup
description: A set of tens costs the next seat its turn
players: 3-5
rules:
  - rule: A set of tens costs the next seat its turn
    before: play
    if: number == 10
    do: skip(next)
