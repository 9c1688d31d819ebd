"""A hint that teaches: a bot's plan for the whole turn, made from one seat's view alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playmat.bots import make_bot
from playmat.errors import MoveError, PlaymatError
from playmat.kernel import Advice, Bot, View, checked_move, setup_of
from playmat.session.hopeless import why_hopeless

_RUNNERS_UP = 2
_LONGEST_PLAN = 20
_GUESSES = 8  # A plan goes on only while it looks the same in so many guesses at hidden cards.


class PlannedMove(NamedTuple):
    """A move's text, what it does in the game's words, and the bot's reason."""

    move: str
    does: str
    reason: str


@dataclass(frozen=True)
class Idea:
    """A player's own move: its ``rank`` among those ``weighed``, and how the turn would go on."""

    plan: tuple[PlannedMove, ...]
    rank: int | None
    weighed: int
    verdict: str


@dataclass(frozen=True)
class Hint:
    """The ``plan`` runs until the turn ends or would depend on a card that is not yet seen."""

    bot: str
    plan: tuple[PlannedMove, ...]
    others: tuple[PlannedMove, ...]
    """Other ways to begin, which really differ."""
    hopeless: str | None
    """Why no move can win, if none can."""
    idea: Idea | None

    @property
    def move(self) -> str:
        return self.plan[0].move

    @property
    def lines(self) -> list[str]:
        """The hint in sentences. One that begins with spaces belongs to the one above."""
        lines = [self.hopeless] if self.hopeless else []
        if self.idea is not None:
            lines += [self.idea.verdict, *_steps(self.idea.plan)]
            if self.idea.plan[0].move == self.move:
                return lines
        moves = "; ".join(step.move for step in self.plan)
        lines += [f"The {self.bot} bot's choice is {moves}", *_steps(self.plan)]
        begin = "Or begin with" if len(self.plan) > 1 else "Or"
        others = () if self.idea or self.hopeless else self.others
        return lines + [f"{begin} {other.move}: {other.reason}." for other in others]

    def to_json(self) -> dict[str, Any]:
        return {
            "bot": self.bot,
            "move": self.move,
            "plan": _as_json(self.plan),
            "others": _as_json(self.others),
            "hopeless": self.hopeless,
            "idea": self.idea and vars(self.idea) | {"plan": _as_json(self.idea.plan)},
        }


def _as_json(moves: Sequence[PlannedMove]) -> list[dict[str, str]]:
    return [move._asdict() for move in moves]


def _steps(plan: Sequence[PlannedMove]) -> list[str]:
    reasons = [f": {step.reason}" if step.reason else "" for step in plan]
    return [f"  It {step.does}{reason}." for step, reason in zip(plan, reasons, strict=True)]


class Adviser:
    """``rng_at`` gives the bot's generator after so many moves, as if it held the seat."""

    def __init__(self, name: str, bot: Bot[Any], rng_at: Callable[[int], Random]) -> None:
        self._name, self._bot, self._rng_at = name, bot, rng_at

    def rank(self, view: View[Any]) -> list[Advice]:
        """If house rules allow none of the bot's moves, ``search`` takes its place."""
        if ranking := self._legal_ranking(view):
            return ranking
        self._name, self._bot = "search", make_bot(view.spec, "search")
        return self._legal_ranking(view)

    def _legal_ranking(self, view: View[Any]) -> list[Advice]:
        """A bot may give a move as its text, or one that the game allows but does not list."""
        listed, ranking = set(view.legal), []
        for advice in self._bot.rank(view, self._rng_at(view.moves)):
            if advice.move in listed:
                ranking.append(advice)
            else:
                with suppress(MoveError):
                    move = checked_move(view.sample(Random(0)), advice.move)
                    ranking.append(advice._replace(move=move))
        return ranking

    def hint(self, view: View[Any], idea: Any = None) -> Hint:
        ranking = self.rank(view)
        plan = self._plan(view, ranking[0])
        shown = [ranking[0]]
        planned = {step.move for step in plan}
        taken = [advice for advice in ranking if str(advice.move) in planned]
        for advice in ranking[1:]:
            if len(shown) > _RUNNERS_UP:
                break
            if not any(_are_alike(view, advice, other) for other in (*taken, *shown)):
                shown.append(advice)
        others = tuple(_planned(view, advice) for advice in shown[1:])
        weighed = None if idea is None else self._weigh(view, idea, ranking, plan)
        return Hint(self._name, plan, others, why_hopeless(view, self._bot), weighed)

    def _weigh(
        self, view: View[Any], move: Any, ranking: list[Advice], plan: tuple[PlannedMove, ...]
    ) -> Idea:
        best, bot = ranking[0], f"the {self._name} bot"
        advice = next((advice for advice in ranking if advice.move == move), None)
        if advice is None:
            verdict = f"{move} is legal, but {bot} does not consider it."
            return Idea(self._plan(view, Advice(move, 0, "")), None, len(ranking), verdict)
        if advice is best:
            return Idea(plan, 1, len(ranking), f"{move} is {bot}'s own choice.")
        rank = 1 + sum(other.score > advice.score for other in ranking)
        if rank == 1 or _are_alike(view, advice, best):
            rank, verdict = 1, f"{move} is as good as {bot}'s own choice."
        else:
            verdict = f"{move} is number {rank} of the {len(ranking)} moves that {bot} weighs."
        return Idea(self._plan(view, advice), rank, len(ranking), verdict)

    def _plan(self, view: View[Any], first: Advice) -> tuple[PlannedMove, ...]:
        plan = [_planned(view, first)]
        with suppress(PlaymatError):  # With no guess that fits, the plan ends here.
            plan += self._rest_of_turn(view, first.move)
        return tuple(plan)

    def _rest_of_turn(self, start: View[Any], move: Any) -> Iterator[PlannedMove]:
        rng = Random(start.moves)
        guesses = [start.sample(rng) for _ in range(_GUESSES)]
        for _ in range(_LONGEST_PLAN - 1):
            for guess in guesses:
                guess.play(move)
            view = guesses[0].view(start.you)
            if not view.legal or _progress(view) != _progress(start):
                return
            if any(guess.view(start.you) != view for guess in guesses[1:]):
                return
            if not (ranking := self._legal_ranking(view)):
                return
            move = ranking[0].move
            yield _planned(view, ranking[0])


def _progress(view: View[Any]) -> tuple[object, ...]:
    """What changes when a turn ends, chance acts, or a card comes to light."""
    return view.state.turn, view.state.kernel.shuffles, view.unseen


def _planned(view: View[Any], advice: Advice) -> PlannedMove:
    does = setup_of(view).notation.describe(view.state, advice.move)
    return PlannedMove(str(advice.move), does, advice.reason)


def _are_alike(view: View[Any], one: Advice, other: Advice) -> bool:
    """Whether two moves are one, or differ only in which of two like places they name."""
    words = str(one.move).split(), str(other.move).split()
    if len(words[0]) != len(words[1]):
        return False
    differences = [pair for pair in zip(*words, strict=True) if pair[0] != pair[1]]
    if len(differences) != 1:
        return not differences
    [(this, that)], zones = differences, view.zones
    if this not in zones or that not in zones:
        return False
    if one.score == other.score and one.reason.replace(this, that) == other.reason:
        return True
    same_kind = this.rstrip("0123456789") == that.rstrip("0123456789")
    same_owner = zones[this].owner == zones[that].owner
    return same_kind and same_owner and list(zones[this]) == list(zones[that])
