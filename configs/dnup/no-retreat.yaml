game: dnup
description: Each seat may flip or take only three times a round
rules:
  - rule: A seat may flip or take three times a round
    forbid: move
    if: move == "flip" or "take" in move
    after: 3 per seat per round
