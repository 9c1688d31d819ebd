game: the-game
description: Three cards lie open for anyone to place
zones:
  market: {seen: all, playable: true}
rules:
  - rule: Three cards lie open, and anyone may place them
    when: turn
    do: deal(draw, market, 3 - len(market))
