game: dnup
description: The game as published, with an unofficial card list
players: 2-5
options:
  cards:
    2+: [1/5, 1/6, 1/6, 1/7, 1/7, 1/8, 1/9, 2/4, 2/4, 2/5, 2/5, 2/6, 2/9, 2/10,
         3/4, 3/5, 3/6, 3/7, 3/8, 3/9, 4/6, 4/7, 4/8, 5/7, 5/8, 6/7]
    3+: [1/10, 2/8, 3/6, 4/5]
    4+: [1/8, 1/9, 2/6, 2/7, 3/4, 3/5]
    5+: [3/10, 4/9, 5/8, 6/7]
  start_card: 1/5
  starter: start-card
  awards: {2: [1], 3-5: [2, 1]}
  points_to_win: {2: 2, 3-5: 4}
  play_areas: {2: 2, 3-5: 1}
  beaten_set: return
  free_add: false
  lower_beats_higher: false
  max_round_actions: 600
