"""A game told in plain sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from playmat import RecordedGame
from playmat.records.recorded import Record
from playmat_cli.output import command_line


def sentences(events: Iterable[Record]) -> Iterator[str]:
    """One line for each event."""
    for event in events:
        yield event["text"]


def outcome(game: RecordedGame) -> list[str]:
    """The result in words, or whose move it is."""
    result, names = game.result, game.names
    if result is None:
        return [f"{names[game.seat or 1]} is to move, after {game.moves} moves."]
    if not result.decided:
        verdict = "No result"
    elif game.spec.cooperative:
        verdict = "The team wins" if result.winners else "The team loses"
    else:
        winners = " and ".join(names[seat] for seat in result.winners) or "Nobody"
        verdict = f"{winners} {'win' if len(result.winners) > 1 else 'wins'}"
    lines = [f"{verdict}: {result.reason}."]
    if result.scores is not None:
        each = ", ".join(f"{names[seat]}: {score}" for seat, score in enumerate(result.scores, 1))
        scores = f"Score: {result.scores[0]}" if game.spec.cooperative else f"Scores: {each}"
        lines.append(scores + (" (lower is better)." if game.spec.lower_is_better else "."))
    return lines


def farewell(game: RecordedGame, log: Path | None) -> list[str]:
    """How the game stands, and the command that picks it up. The seed is a secret until the end."""
    lines = outcome(game)
    if game.result is not None:
        lines.append(f"Seed: {game.seed}")
    if log is not None and game.result is not None:
        lines.append(f"Replay it with: {command_line('replay', log)}")
    elif log is not None:
        lines.append(f"Saved. Go on with: {command_line('resume', log)}")
    return lines
