game: cursed
description: A seat may draw a second card
rules:
  - rule: Once a turn, a seat may draw a second card
    move: again
    if: phase == "turn" and len(pool) > 0
    times: 1 per turn
    do: draw_card()
