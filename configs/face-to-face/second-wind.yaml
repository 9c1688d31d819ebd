game: face-to-face
description: Each seat may exchange two cards with its draw pile
rules:
  - rule: Twice a game, before placing, a seat may draw a card and shuffle one back
    move: exchange {mine}
    for: {mine: hand}
    if: not played and len(draws[seat]) > 0
    times: 2 per seat
    do:
      - deal(draws[seat], hand)
      - put(mine, draws[seat])
      - shuffle(draws[seat])
