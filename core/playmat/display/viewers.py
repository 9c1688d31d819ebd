"""Whose cards a replay or a review may show."""

from playmat.errors import ArgumentNeededError
from playmat.kernel import ONLOOKER, require_seat
from playmat.logs import RecordedGame


def viewer_for(game: RecordedGame, seat: int | None, *, open_hands: bool = False) -> int | None:
    """The ``seat`` asked for, or else None, for all hands open.

    But a game that is still going is seen as the one person in it, or as an onlooker if there
    are several, unless ``open_hands`` is set.
    """
    if seat is not None:
        return require_seat(game, seat)
    people = [seat for seat, who in enumerate(game.seats, 1) if who == "human"]
    if open_hands or game.result is not None or not people:
        return None
    return ONLOOKER if people[1:] else people[0]


def require_no_secrets(game: RecordedGame, doing: str, *, open_hands: bool) -> None:
    """Refuse what would give away the cards of a game that a person is still playing."""
    if viewer_for(game, None, open_hands=open_hands) is not None:
        message = f"this game is still going, and {doing} would give its hidden cards away"
        raise ArgumentNeededError(f"{message}; finish it first", "open_hands", code="unfinished")
