game: the-game
description: Everyone sees every hand
players: 2-5
rules:
  - rule: Everyone plays with an open hand
    when: start
    for: {each: seats}
    do: expose(hands[each])
