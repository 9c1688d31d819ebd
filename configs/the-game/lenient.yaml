game: the-game
description: A stuck seat is passed over
options:
  when_stuck: skip
