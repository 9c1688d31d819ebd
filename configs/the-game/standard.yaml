game: the-game
description: The game as published
players: 1-5
options:
  hand_size: {1: 8, 2: 7, 3-5: 6}
  highest_card: 99
  ascending_rows: 2
  descending_rows: 2
  min_play: 2
  min_play_endgame: 1
  draw_limit: 100
  backwards_steps: [10]
  when_stuck: end
  start: first
  fire_cards: []
  win_at: 0
  talk: true
