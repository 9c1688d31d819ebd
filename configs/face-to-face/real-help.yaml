game: face-to-face
description: Helping the rival must be worth something
parameters:
  least_help: 5
rules:
  - rule: A card on a rival's row moves it back by at least {least_help}
    forbid: place
    if: owner != seat and -gap < least_help
