game: quick-and-easy
description: The team may sit out three turns
parameters:
  breathers: 3
rules:
  - rule: In a game, {breathers} turns may end with no card placed
    allow: end
    times: breathers
