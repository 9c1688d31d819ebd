game: hearts
description: Each seat first passes three cards to the left
options:
  passing: left
