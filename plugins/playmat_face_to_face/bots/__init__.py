"""This game's bots."""
