"""Names that Playmat took after release 1. They give way to a user's own, which may be older."""

_FIRST_BOTS = ("greedy", "expert")
_FIRST_VARIANTS = {
    "the-game": ("standard", "expert", "family", "lenient", "master", "on-fire", "silent"),
    "cursed": ("standard", "easy", "hard", "nightmare", "silent", "tactical"),
    "dnup": ("standard", "flat-deck", "gentle", "marathon", "quick"),
}


def is_later_game(game: str) -> bool:
    return game in ("face-to-face", "quick-and-easy")


def is_later_bot(game: str, name: str) -> bool:
    """For one of a game's own bots."""
    return game in _FIRST_VARIANTS and name not in _FIRST_BOTS


def is_later_variant(game: str, name: str) -> bool:
    """For one of a game's own variants."""
    return game in _FIRST_VARIANTS and name not in _FIRST_VARIANTS[game]
