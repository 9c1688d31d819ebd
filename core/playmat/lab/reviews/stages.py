"""The stages of a review, and the share of the effort that each gets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Any

from playmat.bots import Solver, is_team
from playmat.errors import InputError, PlaymatError
from playmat.inputs import as_int
from playmat.kernel import require_seat
from playmat.lab.reviews.chances import Forecast
from playmat.lab.reviews.decisions import Adviser, Decision
from playmat.lab.reviews.effort import Effort, OutOfEffortError
from playmat.lab.reviews.move_costs import MoveComparer, Pair
from playmat.lab.reviews.results import Finding, GoodMove, Review, SeatSummary
from playmat.lab.reviews.stand_ins import StandIns
from playmat.lab.statistics import Estimate
from playmat.logs import RecordedGame, require_history

REVIEW_EFFORT = 6_000
HIGHEST_EFFORT = 1_000_000
MOST_FINDINGS = 50

_STEPS_PER_EFFORT, _RANKING_PER_EFFORT = 15, 40
_WITHOUT_ESTIMATES = 1.8  # Whole playouts need so many times the steps.
_RANKING_SHARE, LEARNING_SHARE, _GRAPH_SHARE, _SOLVING_SHARE = 0.1, 0.4, 0.02, 0.03
_SCREENING_SHARE, _MEASURING_SHARE, _PRAISING_SHARE = 0.18, 0.18, 0.09
_EFFORT_PER_SUSPECT = 500  # With less, screening would tell too little.
_LITTLE_HOPE = 0.2  # Below this chance, points tell moves apart better than wins do.
_LAST_MOVES = 16
_MOVES_PER_SOLUTION, _GUESSES_PER_SOLUTION = 2_500, 100
_GOOD_MOVES = 2


def review(
    game: RecordedGame,
    seat: int | None = None,
    *,
    top: int = 3,
    effort: int = REVIEW_EFFORT,
    progress: Callable[[float], None] = lambda done: None,
) -> Review:
    """The chance of winning, and the ``top`` costliest decisions, of one seat or of all.

    A game always gets the same review. The ``effort`` bounds the work, and ``progress`` hears the
    share that is done.
    """
    require_history(game, "a review")
    seat = None if seat is None else require_seat(game, seat)
    top, effort = _count("top", top, MOST_FINDINGS), _count("effort", effort, HIGHEST_EFFORT)
    steps = steps_for(game, effort)
    work = Effort(game, steps, progress)

    adviser = Adviser(game, work)
    # An ordinary game needs far less than this bound.
    work.begin(_RANKING_SHARE, effort * _RANKING_PER_EFFORT + 5_000)
    adviser.examine(seat)
    decisions, levels = adviser.decisions, adviser.levels()

    stand_ins = StandIns(game.spec, levels, work)
    forecast = Forecast(game, seat, stand_ins)
    work.begin(LEARNING_SHARE)
    forecast.learn()
    work.begin(_GRAPH_SHARE)
    chances = forecast.chances()

    work.begin(_SOLVING_SHARE)
    thrown_away, still_won = _solve(game, decisions, work)
    in_points = not thrown_away and _points_tell_more(game, forecast, chances)
    if in_points:
        forecast.learn_scores()
    comparer = MoveComparer(adviser, stand_ins, forecast, "score" if in_points else "wins")

    settled = {finding.at for finding in thrown_away} | (set() if in_points else still_won)
    disputed = [Pair(d, d.played, d.advised) for d in decisions if d.disputed]
    suspects = _worst_first([pair for pair in disputed if pair.decision.view.moves not in settled])
    kept = max(top, 2)
    leaders = comparer.screen(
        suspects[: max(effort // _EFFORT_PER_SUSPECT, top)], kept, _SCREENING_SHARE
    )
    # The leaders were picked partly for their luck, so only new guesses give a fair estimate.
    for pair in leaders:
        pair.ends.clear()
    comparer.compare(leaders, _MEASURING_SHARE)
    seats = [seat] if seat else list(game.names)
    praised = [pair for each in seats for pair in _hard_to_find(decisions, each)]
    comparer.compare(praised, _PRAISING_SHARE)
    progress(1.0)

    findings = [*thrown_away, *filter(None, (_finding(pair, comparer.measure) for pair in leaders))]
    return Review(
        sorted(findings, key=lambda finding: -finding.cost.value)[:top],
        comparer.measure,
        len(decisions) + adviser.skipped,
        len(disputed),
        adviser.name,
        levels[0] if len(set(levels)) == 1 else ",".join(levels),
        levels,
        chances,
        [_summary(each, levels[each - 1], decisions, praised, comparer.measure) for each in seats],
        adviser.skipped,
        adviser.unexamined + sum(not pair.is_measured for pair in leaders),
    )


def steps_for(game: RecordedGame, effort: int) -> float:
    return effort * _STEPS_PER_EFFORT * (1 if game.spec.evaluate else _WITHOUT_ESTIMATES)


def _count(name: str, value: int, most: int) -> int:
    number = as_int(value)
    if number is None or not 1 <= number <= most:
        raise InputError(f"{name} runs from 1 to {most:,}, not {value!r:.40}")
    return number


def _points_tell_more(game: RecordedGame, forecast: Forecast, chances: list[list[float]]) -> bool:
    """Whole playouts give few wins to compare, and a team with little hope has few to lose."""
    if not (forecast.has_scores and forecast.estimates and chances):
        return forecast.has_scores
    return is_team(game) and fmean(chance for [chance] in chances) < _LITTLE_HOPE


def _solve(
    game: RecordedGame, decisions: list[Decision], work: Effort
) -> tuple[list[Finding], set[int]]:
    """Near the end: the sure wins that were thrown away, and the positions where one was kept."""
    thrown_away, still_won = list[Finding](), set[int]()
    late = [d for d in decisions if game.result and d.view.moves >= game.moves - _LAST_MOVES]
    with suppress(OutOfEffortError):
        for decision in reversed(late):
            view, played = decision.view, decision.played
            work.spend_on_moves("greedy", len(view.legal), _MOVES_PER_SOLUTION / 2)
            solver = Solver(Random(view.moves), _MOVES_PER_SOLUTION, _GUESSES_PER_SOLUTION)
            with suppress(PlaymatError):  # A house rule may fail in one line of play.
                if not solver.surely_loses(view, played):
                    if decision.disputed and solver.surely_wins(view, played):
                        still_won.add(view.moves)
                elif (sure := solver.first_sure_win(view, view.legal)) is not None:
                    reason = "it wins against any play, and no play wins after the move made"
                    moves, cost = (str(played), str(sure)), Estimate(1.0, 1.0, 1.0)
                    finding = Finding(view.moves, decision.seat, *moves, reason, cost, (0, 1), 0)
                    thrown_away.append(finding)
            if solver.work <= 0 and work.left <= 0:  # Earlier positions are harder still.
                break
    return thrown_away, still_won


def _worst_first(disputed: list[Pair]) -> list[Pair]:
    """In the adviser's order. A seat that misses one move turn after turn is told so once."""
    alike: dict[tuple[int, Any], list[Pair]] = {}
    distinct = []
    for pair in sorted(disputed, key=lambda pair: -pair.decision.loss):
        kept = alike.setdefault((pair.decision.seat, pair.worse), [])
        if not any(_share_a_better_move(pair, other) for other in kept):
            kept.append(pair)
            distinct.append(pair)
    return distinct


def _share_a_better_move(one: Pair, other: Pair) -> bool:
    return one.better in other.decision.view.legal or other.better in one.decision.view.legal


def _hard_to_find(decisions: Sequence[Decision], seat: int) -> list[Pair]:
    """The seat's right moves where the plainest bot would have gone most wrong."""
    pairs = []
    for decision in decisions:
        plain_move, loss = next(iter(decision.by_level.values()))
        if decision.seat == seat and not decision.disputed and loss > 1e-9:
            pairs.append((loss, Pair(decision, plain_move, decision.played)))
    return [pair for _, pair in sorted(pairs, key=lambda entry: -entry[0])[:_GOOD_MOVES]]


def _agreed_gain(pair: Pair, measure: str) -> Estimate | None:
    """What the second move gains. None unless it does, and also wins at least as often."""
    if not pair.is_measured:
        return None
    gain, (worse, better) = pair.difference(measure), pair.win_rates
    return gain if gain.value > 0 and better >= worse else None


def _finding(pair: Pair, measure: str) -> Finding | None:
    if (cost := _agreed_gain(pair, measure)) is None:
        return None
    decision, moves = pair.decision, (str(pair.worse), str(pair.better))
    at, seat, reason = decision.view.moves, decision.seat, decision.reason
    return Finding(at, seat, *moves, reason, cost, pair.win_rates, len(pair.ends))


def _summary(
    seat: int, level: str, decisions: Sequence[Decision], praised: Sequence[Pair], measure: str
) -> SeatSummary:
    own = [decision for decision in decisions if decision.seat == seat]
    best = [
        GoodMove(pair.decision.view.moves, seat, str(pair.better), str(pair.worse), gain)
        for pair in praised
        if pair.decision.seat == seat and (gain := _agreed_gain(pair, measure))
    ]
    best.sort(key=lambda move: -move.gain.value)
    return SeatSummary(seat, level, len(own), sum(decision.disputed for decision in own), best)
