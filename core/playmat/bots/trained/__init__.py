"""The bot that ``playmat train`` teaches: what it sees, how it decides, and its file."""
