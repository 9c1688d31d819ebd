game: awkward
players: 1-3
