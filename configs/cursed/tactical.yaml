game: cursed
description: Break a seal by choice, and keep the fights of a failed defence
options:
  voluntary_seal: true
  partial_defence: true
