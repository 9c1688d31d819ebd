"""What the adviser makes of each decision, and which level of bot each seat plays like."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any

from playmat.bots import LEVELS, available_bots, canonical, make_bot, strongest_bot
from playmat.kernel import Game, View, checked_move, setup_of
from playmat.lab.reviews.effort import Budget, OutOfEffortError
from playmat.logs import RecordedGame, rests_on_guesses

_QUICK_SEARCH = "search:60"
_MOVES_PER_RANKING = 8  # An expert ranks all moves in the time that it takes to choose so many.
_SAME_STYLE = 0.9  # A seat that agrees with a bot so often is taken to be that bot.
_USUAL_LOSSES = 0.9  # Losses above this quantile are cut down to it, so that no one move decides.


@dataclass
class Decision:
    """A move that was not forced. It holds nothing that the seat did not know."""

    seat: int
    view: View[Any]
    played: Any
    advised: Any
    reasons: dict[str, str]
    """What the adviser says of each move, by its text."""
    loss: float
    """How far the move played is behind the advised one, on the adviser's own scale."""
    disputed: bool
    by_level: dict[str, tuple[Any, float]] = field(default_factory=dict)
    """The move of each stand-in, and its loss."""


def quick_bots(game: Game) -> list[str]:
    """The bots that are quick enough for playouts, the plainest first.

    Only a game that has levels is trusted to have a quick ``expert``.
    """
    bots = available_bots(game.spec)
    levels = [level for level in LEVELS if level in bots]
    names = ["greedy", *levels] if len(levels) > ("expert" in levels) else ["greedy"]
    return [name for name in names if name in bots] or ["random"]


class Adviser:
    """Ranks the moves at each decision, from the view of the seat that made it."""

    def __init__(self, game: RecordedGame, budget: Budget) -> None:
        self._game, self._budget = game, budget
        self.searches = (strongest := strongest_bot(setup_of(game))) == "search"
        self.name = _QUICK_SEARCH if self.searches else strongest
        self.bot = make_bot(setup_of(game), self.name)
        self._stand_ins = {name: make_bot(game.spec, name) for name in quick_bots(game)}
        self.decisions: list[Decision] = []
        self.skipped = self.unexamined = 0

    def examine(self, seat: int | None) -> None:
        """Go through the game in no order, so that what the effort reaches is spread over it."""
        game = self._game
        own = [at for at in range(game.moves) if seat in (None, game.mover(at + 1))]
        known = [at for at in own if not rests_on_guesses(game, game.mover(at + 1), at)]
        self.skipped, self.unexamined = len(own) - len(known), len(known)
        Random(0).shuffle(known)
        with suppress(OutOfEffortError):
            for at in known:
                then = game.at(at)
                self._budget.spend_on_moves("greedy", len(then.legal_moves()))
                with suppress(OutOfEffortError):  # A decision with fewer moves may still fit.
                    self._examine(then)
                    self.unexamined -= 1
                self._budget.report()
        self.decisions.sort(key=lambda decision: decision.view.moves)

    def _examine(self, then: Game) -> None:
        game, at, view = self._game, then.moves, then.view(then.seat)
        played = then.parse_move(game.events(then.seat, at + 1, at + 2)[0]["move"])
        if view.legal == [played]:
            return
        if not self.searches:
            self._budget.spend_on_moves("expert", len(view.legal), _MOVES_PER_RANKING)
        else:  # Sixty playouts, each of a round, or else about as long as the rest of the game.
            short = game.spec.evaluate is not None and not game.house_rules
            self._budget.spend(60 * (10 if short else min(game.moves - at + 10, 100)))
        ranking = self.bot.rank(view, Random(at))
        scores = {checked_move(then, advice.move): advice.score for advice in ranking}

        def loss(move: Any) -> float:
            """A move that the adviser does not list is no better than the last that it does."""
            return ranking[0].score - scores.get(move, ranking[-1].score)

        # A quick search's own tally would only contradict the review's larger one.
        advised, disputed = next(iter(scores)), played not in scores or loss(played) > 1e-9
        reasons = {str(advised): "it did best when each move was played on many times"}
        if not self.searches:
            reasons = {str(checked_move(then, advice.move)): advice.reason for advice in ranking}
        decision = Decision(view.state.seat, view, played, advised, reasons, loss(played), disputed)
        for name, bot in self._stand_ins.items():
            move = advised if name == self.name else bot.choose(then.view(then.seat), Random(at))
            decision.by_level[name] = (move := checked_move(then, move)), loss(move)
        self.decisions.append(decision)

    def levels(self) -> list[str]:
        """A stand-in for each seat: its own bot if that will do, or else the nearest to its moves.

        A seat whose moves were not examined is taken to play like those that were.
        """
        names, levels = [*self._stand_ins], []
        for seat, label in enumerate(self._game.seats, 1):
            name = canonical(label).partition(":")[0]
            if name == "search":
                name = names[-1]
            elif name not in (*names, "random"):
                own = [decision for decision in self.decisions if decision.seat == seat]
                name = _nearest(names, own or self.decisions)
            levels.append(name)
        return levels


def _nearest(names: list[str], decisions: Sequence[Decision]) -> str:
    """The bot that made nearly the same moves, or else the level that loses as much by its own."""
    if not decisions:
        return "casual" if "casual" in names else names[0]
    agreement = {n: fmean(d.by_level[n][0] == d.played for d in decisions) for n in names}
    if agreement[twin := max(reversed(names), key=agreement.__getitem__)] >= _SAME_STYLE:
        return twin
    losses = sorted(loss for d in decisions for _, loss in d.by_level.values() if loss > 0) or [1]
    most = losses[int(_USUAL_LOSSES * len(losses))]

    def distance(name: str) -> tuple[float, float]:
        gap = fmean(min(d.loss, most) - min(d.by_level[name][1], most) for d in decisions)
        return abs(gap), -agreement[name]

    return min([name for name in names if name != "greedy"] or names, key=distance)
