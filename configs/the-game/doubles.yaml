game: the-game
description: A double reverses the direction of play
players: 3-5
rules:
  - rule: A double reverses the direction of play
    when: place
    if: card % 11 == 0
    do: reverse()
