"""The strongest bot for Cursed!"""

from math import exp
from random import Random

from playmat import Advice, Bot, View, shortcut
from playmat_cursed.bots import last_round, reasons
from playmat_cursed.bots.features import Position
from playmat_cursed.bots.hands import bits_of
from playmat_cursed.bots.lookahead import legal_ways, revised
from playmat_cursed.bots.new_moves import spoiling_move, way_out
from playmat_cursed.bots.plans import NO_FIGHT, Verdict, best_score, fighting_plans, judge
from playmat_cursed.bots.remarks import remarks
from playmat_cursed.bots.table import in_play
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed

_MOST_FIGHTS_RANKED = 60
_OFFERED = 0.08  # Chosen and not learned, so that a person's ``cheap`` counts: about 2 in waste.


def _only_move(legal: list[Move]) -> Move | None:
    return legal[0] if len(legal) == 1 else None


class Expert(Bot[Cursed]):
    """Makes the move that leaves the best chance of winning, as a learned network judges it."""

    @shortcut(_only_move)
    def choose(self, view: View[Cursed], rng: Random) -> Move:
        if move := _only_move(view.legal) or spoiling_move(view, rng):
            return move
        if view.state.phase == "last-round":
            return _last_fights(view, rng)[0].move  # type: ignore[no-any-return]
        verdicts = _verdicts(view, _position(view), rng, judge_alone=False)
        return max(verdicts, key=lambda move: verdicts[move].score)

    def rank(self, view: View[Cursed], rng: Random) -> list[Advice]:
        """A score is the log-odds of a win, or in the last round the final score, negated."""
        if move := spoiling_move(view, rng):
            return [Advice(move, 0.0, "you win if the team loses")]
        if view.state.phase == "last-round":
            return _last_fights(view, rng)
        position = _position(view)
        verdicts = _verdicts(view, position, rng)
        best = max(verdict.score for verdict in verdicts.values())
        for fight in _cheapest_fights(view):
            if fight not in verdicts and len(verdicts) <= _MOST_FIGHTS_RANKED:
                # It was left out as plainly worse, so it cannot be first.
                score, risk = _judge_fight(position, fight)
                verdicts[fight] = Verdict(min(score, best - 1e-3), risk)
        advice = [
            Advice(move, score, reasons.reason(position, move, risk))
            for move, (score, risk) in verdicts.items()
        ]
        return sorted(advice, key=lambda entry: -entry.score)

    def speak(self, view: View[Cursed]) -> list[str]:
        return remarks(view.state, view.you) if view.you and view.state.may_talk else []

    def public_reason(self, view: View[Cursed], move: Move) -> str:
        """What another seat can read from a move, given its view just before it."""
        return reasons.public_reason(view.state, move)


def win_chance(view: View[Cursed]) -> float:
    """How likely a team of experts is to win from here, as far as the viewer can tell."""
    position = Position(view.state, view.you or view.state.seat, in_play(view))
    if result := view.state.result:
        return float(position.seat in result.winners)
    return 1 / (1 + exp(-best_score(position)))


def _verdicts(
    view: View[Cursed], position: Position, rng: Random, *, judge_alone: bool = True
) -> dict[Move, Verdict]:
    """Each legal move that begins a plan worth judging, with its best plan's verdict."""
    stop = PASS if view.state.attackers else END
    plans = fighting_plans(position) if position.to_come or position.is_attack else []
    if stop in view.legal:
        if not (plans or judge_alone or view.house_rules):
            return {stop: Verdict(0, 0)}
        plans.insert(0, NO_FIGHT)
    verdicts: dict[Move, Verdict] = {}
    for plan in plans:
        move, verdict = plan.first or stop, judge(position, plan)
        if plan.fought & position.team.cheap and position.helpers():
            verdict = verdict._replace(score=verdict.score - _OFFERED)
        if move not in verdicts or verdict.score > verdicts[move].score:
            verdicts[move] = verdict
    if stop not in view.legal and (view.house_rules or not verdicts):
        for fight in _cheapest_fights(view)[:8]:
            verdicts.setdefault(fight, _judge_fight(position, fight))
    if not view.house_rules:
        return verdicts
    scores = {move: verdict.score for move, verdict in verdicts.items()}
    return {
        move: Verdict(score, verdicts[move].risk if move in verdicts else 0.0)
        for move, score in revised(scores, view, position, rng).items()
    }


def _judge_fight(position: Position, fight: Fight) -> Verdict:
    start = NO_FIGHT.and_fight(position, fight.creature, bits_of(fight.items))
    plans = [start, *fighting_plans(position, start)] if position.is_attack else [start]
    return max(judge(position, plan) for plan in plans)


def _last_fights(view: View[Cursed], rng: Random) -> list[Advice]:
    moves: list[Move] = [END] if END in view.legal else []
    moves += _cheapest_fights(view)
    if not moves:
        return [Advice(way_out(view, rng), 0.0, "the house rules leave nothing better")]
    position = _position(view)
    advice = [last_round.judge(position, move) for move in moves]
    return sorted(advice, key=lambda entry: -entry.score)


def _position(view: View[Cursed]) -> Position:
    position = Position(view.state, view.state.seat, in_play(view))
    if view.house_rules:
        position.ways = legal_ways(position, view.legal)
    return position


def _cheapest_fights(view: View[Cursed]) -> list[Fight]:
    """Every legal fight, the least waste first, unless they are very many."""
    fights = [move for move in view.legal if isinstance(move, Fight)]
    fights.sort(key=lambda fight: (fight.waste, len(fight.items)))
    if len(fights) <= _MOST_FIGHTS_RANKED:
        return fights
    share = _MOST_FIGHTS_RANKED // len(view.state.targets())
    by_creature: dict[int, list[Fight]] = {}
    for fight in fights:
        by_creature.setdefault(fight.creature, []).append(fight)
    return [fight for alike in by_creature.values() for fight in alike[: share or 1]]
