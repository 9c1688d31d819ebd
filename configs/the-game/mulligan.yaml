game: the-game
description: Each seat may swap its whole hand for a new one, once
rules:
  - rule: Once a game, before placing, a seat may shuffle its hand back and draw a new one
    move: mulligan
    if: not played and draw
    times: 1 per seat
    do:
      - deal(hand, draw, len(hand))
      - shuffle(draw)
      - deal(draw, hand, options.hand_size)
