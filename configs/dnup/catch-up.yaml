game: dnup
description: The seat with the fewest points starts each round
options:
  starter: fewest-points
