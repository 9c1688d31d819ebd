game: hearts
description: One deal, with no passing
players: 4
options:
  passing: none
  cards_passed: 3
  safe_first_trick: true
  break_hearts: true
