"""The stages of a review, and the share of the effort that each gets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Any

from playmat.bots import Solver, is_team
from playmat.display import viewer_for
from playmat.errors import PlaymatError
from playmat.inputs import checked_count
from playmat.kernel import setup_of
from playmat.lab.reviews.chances import Forecast
from playmat.lab.reviews.decisions import Adviser, Decision
from playmat.lab.reviews.effort import Budget, OutOfEffortError
from playmat.lab.reviews.move_costs import MoveComparer, Pair
from playmat.lab.reviews.results import Finding, GoodMove, Review, SeatSummary
from playmat.lab.reviews.stand_ins import StandIns, estimator
from playmat.lab.reviews.wording import graph_of, in_words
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
_SELDOM = 0.05  # A graph that rises above that chance no more often than this looks flat.
_LAST_MOVES = 16
_MOVES_PER_SOLUTION, _GUESSES_PER_SOLUTION = 2_500, 100
_GOOD_MOVES = 2


def review(
    game: RecordedGame,
    seat: int | None = None,
    *,
    top: int = 3,
    effort: int = REVIEW_EFFORT,
    open_hands: bool = False,
    progress: Callable[[float], None] = lambda done: None,
) -> Review:
    """The chance of winning, and the ``top`` costliest decisions, of one seat or of all.

    A game always gets the same review. The ``effort`` bounds the work, and ``progress`` hears the
    share that is done.

    While a person is still playing the game, it is reviewed as that person, or as an onlooker if
    there are several, unless ``open_hands`` is set. An onlooker gets the graph alone.
    """
    require_history(game, "a review")
    seat = viewer_for(game, seat, open_hands=open_hands)
    top = checked_count("top", top, MOST_FINDINGS)
    effort = checked_count("effort", effort, HIGHEST_EFFORT)
    budget = Budget(game, steps_for(game, effort), progress)

    adviser = Adviser(game, budget)
    # An ordinary game needs far less than this bound.
    budget.begin(_RANKING_SHARE, effort * _RANKING_PER_EFFORT + 5_000)
    adviser.examine(seat)
    decisions, levels = adviser.decisions, adviser.levels()

    stand_ins = StandIns(game, levels, budget)
    forecast = Forecast(game, viewer := _graphs_viewer(game, seat), stand_ins)
    budget.begin(LEARNING_SHARE)
    forecast.learn()
    budget.begin(_GRAPH_SHARE)
    chances, leads = forecast.course()

    budget.begin(_SOLVING_SHARE)
    thrown_away, still_won = _solve(game, decisions, budget)
    drawn, measure = _measures(game, forecast, chances)
    measure = "wins" if thrown_away else measure
    graphs = [graph_of(game, each, chances, leads, viewer) for each in drawn if len(chances) > 1]
    comparer = MoveComparer(game, adviser, stand_ins, forecast, measure)

    settled = {finding.at for finding in thrown_away} | (still_won if measure == "wins" else set())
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
    seats = [each for each in game.names if seat in (None, each)]
    praised = [pair for each in seats for pair in _hard_to_find(decisions, each)]
    comparer.compare(praised, _PRAISING_SHARE)
    progress(1.0)

    findings = [*thrown_away, *filter(None, (_finding(pair, comparer.measure) for pair in leaders))]
    figures = Review(
        sorted(findings, key=lambda finding: -finding.cost.value)[:top],
        comparer.measure,
        len(decisions) + adviser.skipped,
        len(disputed),
        adviser.name,
        levels[0] if len(set(levels)) == 1 else ",".join(levels),
        levels,
        chances,
        [_seat_summary(s, levels[s - 1], decisions, praised, comparer.measure) for s in seats],
        adviser.skipped,
        adviser.unexamined + sum(not pair.is_measured for pair in leaders),
        seat,
    )
    return in_words(figures, game, graphs, decisions)


def steps_for(game: RecordedGame, effort: int) -> float:
    return effort * _STEPS_PER_EFFORT * (1 if estimator(game) else _WITHOUT_ESTIMATES)


def _graphs_viewer(game: RecordedGame, seat: int | None) -> int | None:
    """Where a goal may be secret, the seats see the chances differently, so it keeps to one."""
    house_rules = setup_of(game).house_rules
    if seat is None and house_rules and house_rules.splits_teams:
        return min(game.result.winners if game.result else (), default=1)
    return seat


def _measures(
    game: RecordedGame, forecast: Forecast, chances: list[list[float]]
) -> tuple[list[str], str]:
    """The measures that are worth a graph, the most telling first, and what moves are compared by.

    Whole playouts give few wins to compare, and a team with little hope has few to lose.
    """
    other, hopes = forecast.lead_measure, [row[0] for row in chances if is_team(game)]
    if other is None:
        return ["wins"], "wins"
    if not hopes:
        return ["wins"], "wins" if forecast.estimates and chances else other
    if hopes[-1] < 1 and fmean(hope >= _LITTLE_HOPE for hope in hopes) < _SELDOM:
        return [other, "wins"], other
    if other == "score" and (fmean(hopes) < _LITTLE_HOPE or not forecast.estimates):
        return ["wins", other], other
    return ["wins"], "wins"


def _solve(
    game: RecordedGame, decisions: list[Decision], budget: Budget
) -> tuple[list[Finding], set[int]]:
    """Near the end: the sure wins that were thrown away, and the positions where one was kept."""
    thrown_away, still_won = list[Finding](), set[int]()
    late = [d for d in decisions if game.result and d.view.moves >= game.moves - _LAST_MOVES]
    with suppress(OutOfEffortError):
        for decision in reversed(late):
            view, played = decision.view, decision.played
            budget.spend_on_moves("greedy", len(view.legal), _MOVES_PER_SOLUTION / 2)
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
            if solver.work <= 0 and budget.left <= 0:  # Earlier positions are harder still.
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
    at, seat, reason = decision.view.moves, decision.seat, decision.reasons[moves[1]]
    return Finding(at, seat, *moves, reason, cost, pair.win_rates, len(pair.ends))


def _seat_summary(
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
