game: cursed
description: Three times a game, a fight may fall a little short
parameters:
  margin: 3
rules:
  - rule: Three times a game, a fight may fall short by up to {margin}
    allow: fight
    if: waste >= -margin
    times: 3
