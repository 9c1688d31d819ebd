"""The variant files of the games that ship with Playmat, one folder a game."""
