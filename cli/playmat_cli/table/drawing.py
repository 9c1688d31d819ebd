"""Drawing the table."""

from playmat import RecordedGame
from playmat_cli.output import echo


def show_position(game: RecordedGame, seat: int | None) -> None:
    """Print the table as a seat sees it."""
    echo(game.view(seat).to_json())
