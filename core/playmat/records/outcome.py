"""How a game stands, in words."""

from playmat.records.recorded import RecordedGame


def outcome(game: RecordedGame) -> list[str]:
    """The result in words, or whose move it is."""
    result, names = game.result, game.names
    if result is None:
        made = "1 move" if game.moves == 1 else f"{game.moves} moves"
        return [f"{names[game.seat or 1]} is to move, after {made}."]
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
