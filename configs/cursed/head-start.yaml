game: cursed
description: Each seat begins with two items, and the team with a seal fewer
options:
  seals: {1: 2, 2-3: 3, 4-5: 4}
parameters:
  starting_items: 2
rules:
  - rule: Each seat begins with {starting_items} items
    when: start
    for: {each: seats}
    do: deal(pool, hands[each], starting_items)
