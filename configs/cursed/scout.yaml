game: cursed
description: An item buys a look at the top of the pool
rules:
  - rule: A seat may spend an item to look at the top three cards of the pool
    move: scout with {item}
    for: {item: hand}
    if: phase == "turn"
    do:
      - put(item, discard)
      - peek(pool, 3, seat)
