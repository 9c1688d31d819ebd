"""A game's sentences as a page tells them: with names and players' words, and no codes."""

import re
from collections.abc import Mapping

from playmat.kernel import GameSpec
from playmat.logs import RecordedGame


def players_words(text: str, game: RecordedGame) -> str:
    """Any sentence about a game, such as an event, a refusal or a bot's reason."""
    return reworded(text, game.spec, game.names)


def reworded(text: str, spec: GameSpec, names: Mapping[int, str]) -> str:
    text = re.sub(r"(?<= )\?(?=[ .,]|$)", "a card", spec.look.words(text, names))
    named = {f"seat {seat}": name for seat, name in names.items() if name != f"Seat {seat}"}
    return re.sub(r"\bseat \d+\b", lambda seat: named.get(seat[0], seat[0]), text)
