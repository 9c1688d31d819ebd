game: cursed
description: A strong item can mend a broken seal
parameters:
  price: 30
rules:
  - rule: On its turn, a seat may spend an item of {price} or more to mend a broken seal
    move: mend with {item}
    for: {item: hand}
    if: phase == "turn" and item.value >= price and seals < options.seals
    do:
      - put(item, discard)
      - seals += 1
