"""The bots of this game, and what they are made of."""
