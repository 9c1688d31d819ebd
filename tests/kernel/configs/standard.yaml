game: toy
players: 1-6
options: {}
