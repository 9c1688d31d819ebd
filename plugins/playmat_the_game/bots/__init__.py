"""This game's bots and their helper modules."""
