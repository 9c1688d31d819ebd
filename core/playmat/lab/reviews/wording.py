"""A review in a player's words: how the game went, what its graph shows, and each moment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, floor
from typing import Any

from playmat.bots import is_team
from playmat.display import joined, outlines_json, players_words
from playmat.kernel import ONLOOKER, setup_of
from playmat.lab.reviews.decisions import Decision
from playmat.lab.reviews.results import Graph, Review
from playmat.logs import RecordedGame

_MOST_PRAISED = 2
_FLAT = 0.1
_SMALL_CHANCE, _SMALL_SCORE = 0.02, 0.5
_DRIFT = 1.2  # A stretch stands out where the line moves so many times as fast as on average.


def graph_of(
    game: RecordedGame,
    measure: str,
    chances: list[list[float]],
    leads: list[float],
    viewer: int | None,
) -> Graph:
    """Higher on the graph is always better."""
    setup, everyone = setup_of(game), list(game.names)
    if measure == "wins":
        stays_together = setup.house_rules is None or not setup.house_rules.splits_teams
        sides = setup.teams if stays_together else [(seat,) for seat in everyone]
        lines = [_line(game, side, [row[min(side) - 1] for row in chances]) for side in sides]
        note = f"As far as {game.names[viewer]} could tell." if viewer and game.players > 1 else ""
        return Graph(measure, "Chance of winning", note, 0, 1, lines)
    sign = -1 if measure == "score" and setup.lower_is_better else 1
    unit, lowest, highest = _unit(game, measure), floor(min(leads)), ceil(max(leads))
    what = "How long the game would last" if measure == "turns" else "How the game would end"
    note = (
        f"{what}, on average, if it were played on from each point. "
        f"{'Fewer' if sign < 0 else 'More'} is better. This shows more than a small chance to win."
    )
    line = _line(game, everyone, [sign * lead for lead in leads])
    worst, best = sign * min(lowest, highest - 1), sign * highest
    return Graph(measure, f"Expected {unit}", note, worst, best, [line])


def in_words(
    review: Review, game: RecordedGame, graphs: list[Graph], decisions: Sequence[Decision]
) -> Review:
    """A review that has its figures, with its words as well."""
    course = [_course(game, graph, review.you) for graph in graphs[:1]]
    if game.result is None:
        course.insert(0, "The game is still going.")
    reasons = {decision.view.moves: decision.reasons for decision in decisions}
    return replace(
        review,
        unit=_unit(game, review.measure),
        summary=" ".join([*course, *_on_mistakes(review, game)]),
        graphs=graphs,
        moments=sorted(_moments(review, game, reasons), key=lambda moment: moment["at"]),
    )


def _line(game: RecordedGame, seats: Sequence[int], values: list[float]) -> dict[str, Any]:
    is_everyone = len(seats) == game.players > 1
    name = "The team" if is_everyone else joined([game.names[seat] for seat in seats])
    return {"name": name, "seats": list(seats), "values": values}


def _unit(game: RecordedGame, measure: str) -> str:
    if measure != "score":
        return {"wins": "percentage points", "turns": "turns"}[measure]
    house_rules = setup_of(game).house_rules
    return "points" if house_rules and house_rules.goals else game.spec.score_unit


def _course(game: RecordedGame, graph: Graph, you: int | None) -> str:
    """It follows the reviewed seat, or else the side that ends highest."""
    line = max(graph.lines, key=lambda line: (you in line["seats"], line["values"][-1]))
    values, whose = line["values"], "" if is_team(game) else f" for {line['name']}"
    subject = {
        "wins": f"the chance of winning{whose}",
        "score": "the expected result",
        "turns": "the expected length of the game",
    }[graph.measure]

    def change(start: int, stop: int) -> str:
        if graph.measure == "wins":
            return f"went from {values[start]:.0%} to {values[stop]:.0%}"
        return f"went from {values[start]:z.0f} to {values[stop]:z.0f} {_unit(game, graph.measure)}"

    if game.result is None or not game.result.decided:
        return f"From the deal to move {game.moves}, {subject} {change(0, -1)}."
    has_won = line["seats"][0] in game.result.winners
    heights = [(value - graph.worst) / (graph.best - graph.worst) for value in values]
    start, stop = _steepest_rise([height if has_won else -height for height in heights])
    moves = f"at move {stop}" if stop == start + 1 else f"in moves {start + 1} to {stop}"
    verdict = "won" if has_won else "lost"
    stands_out = 3 * abs(heights[stop] - heights[start]) > max(heights) - min(heights)
    if graph.measure != "wins":
        worst = f" Things went worst {moves}, when {subject} {change(start, stop)}."
        return f"A win was never likely.{worst if stands_out else ''}"
    if max(heights) - min(heights) < _FLAT:
        return f"A win{whose} was {'always' if has_won else 'never'} likely."
    if not stands_out:
        return f"The game was {verdict} little by little: {subject} {change(0, -1)}."
    return f"The game was {verdict} above all {moves}, when {subject} {change(start, stop)}."


def _steepest_rise(heights: Sequence[float]) -> tuple[int, int]:
    """The positions before and after the stretch that gains most for its length, or two zeros."""
    drift = _DRIFT * (max(heights) - min(heights)) / len(heights)
    tilted = [height - drift * at for at, height in enumerate(heights)]
    lowest = start = stop = 0
    for at, height in enumerate(tilted):
        if height <= tilted[lowest]:
            lowest = at
        elif height - tilted[lowest] > tilted[stop] - tilted[start]:
            start, stop = lowest, at
    return start, stop


def _on_mistakes(review: Review, game: RecordedGame) -> Iterator[str]:
    if review.you == ONLOOKER:
        yield "No move is judged yet, since that would name hidden cards."
    elif firm := [finding for finding in review.findings if not finding.within_noise]:
        whose = f", by {game.names[firm[0].seat]}" * (game.players > 1)
        what = "For the score, the" if review.measure == "score" else "The"
        yield f"{what} costliest mistake found is move {firm[0].at + 1}{whose}."
    elif any(summary.decisions for summary in review.seats):
        whose = f" by {game.names[review.you]}" if review.you and game.players > 1 else ""
        yield f"No move{whose} stands out as a mistake."


def _moments(
    review: Review, game: RecordedGame, reasons: dict[int, dict[str, str]]
) -> Iterator[dict[str, Any]]:
    """Each has the move ``made`` and the ``other``, as outlines with a ``reason``."""

    def moment(at: int, seat: int, kind: str, worth: str, *moves: str) -> dict[str, Any]:
        outlines = outlines_json(game.at(at), seat, moves, game.names)
        made, other = (
            outline | {"reason": players_words(reasons[at].get(move, ""), game)}
            for move, outline in zip(moves, outlines, strict=True)
        )
        return {"at": at, "seat": seat, "kind": kind, "worth": worth, "made": made, "other": other}

    for found in review.findings:
        gain = _amount(review, game, found.cost.value)
        is_small = found.cost.value < (_SMALL_CHANCE if review.measure == "wins" else _SMALL_SCORE)
        kind, worth = "slip" if is_small else "mistake", f"With the better move, expect {gain}."
        if found.exact:
            worth = "The better move wins against any play, and nothing wins after the move made."
        elif found.within_noise:
            kind, worth = "doubt", f"The other move gave {gain}, but that may be luck."
        yield moment(found.at, found.seat, kind, worth, found.played, found.better)
    praised = [move for seat in review.seats for move in seat.best if move.gain.excludes_zero]
    for move in sorted(praised, key=lambda move: -move.gain.value)[:_MOST_PRAISED]:
        worth = f"Beside the obvious move, expect {_amount(review, game, move.gain.value)}."
        yield moment(move.at, move.seat, "good", worth, move.played, move.instead)


def _amount(review: Review, game: RecordedGame, value: float) -> str:
    value *= 100 if review.measure == "wins" else 1
    about = f"about {value:.0f}" if value >= 2 else f"about {value:.1f}"
    about = about if value >= 0.05 else "slightly"
    if review.measure == "wins":
        return f"{about} more wins in 100 games"
    if not is_team(game):
        return f"{about} more points of lead over the rivals"
    is_fewer = review.measure == "score" and setup_of(game).lower_is_better
    return f"{about} {'fewer' if is_fewer else 'more'} {_unit(game, review.measure)}"
