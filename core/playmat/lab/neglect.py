"""Whether bots make anything of some house rules, so that a verdict does not blame the rules.

The first games of a run are watched, to see what the rules offered and what the bots took. Some are
played again without the rules that say who wins, to see whether the bots would move otherwise.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from playmat.errors import PlaymatError, listing
from playmat.house_rules import RuleSet, read_rules, referee_of
from playmat.kernel import Game, NamedCard, Setup, setup_of, state_of
from playmat.logs import RecordedGame
from playmat.session import Lineup

GAMES_WATCHED = 100
_GAMES_PLAYED_TWICE = 20
_FEWEST_GAMES = 5
_MOVES_WATCHED, _CHOICES_WATCHED = 500, 100
_NEARLY_UNUSED = 0.1


class Usage(NamedTuple):
    """What one game showed. Each thing is named as a sentence would name it."""

    offered: set[str]
    used: set[str]
    goals: tuple[str, ...] = ()
    """The goals that acted in this game, if it was played again without them."""
    heeded_goals: bool = False


class WatchedGame(Game):
    """A game with house rules that notes its first moves, and what the rules offered at each."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.made: list[tuple[int, str]] = []
        self.offered, self.used = set[str](), set[str]()
        kernel = state_of(self).kernel
        self._cards = {str(c): f"the card {c}" for c in kernel.cards if isinstance(c, NamedCard)}
        self._zones = {z.name: f'the cards of "{z.title}"' for z in kernel.zones if z.is_playable}
        self._things = {*self._cards.values(), *self._zones.values()}

    def play(self, move: Any) -> None:
        if len(self.made) < _MOVES_WATCHED:
            self.made.append((state_of(self).seat, str(move)))
            if not referee_of(state_of(self)).is_asking():
                self.used |= self._things_in(move)
                self.offered.update(_rules_offering(self, self.offered))
                choices = self.legal_moves() if self._things - self.offered else []
                self.offered.update(*map(self._things_in, choices[:_CHOICES_WATCHED]))
        super().play(move)

    def _things_in(self, move: Any) -> set[str]:
        parts = self.outline(move).parts if self._things else ()
        names = ((self._cards.get(part.text), self._zones.get(part.zone)) for part in parts)
        return self._things.intersection(chain(*names))


class WatchedRecordedGame(WatchedGame, RecordedGame):
    """An outside program can play only a game that is recorded."""


class Neglect:
    """Adds up the usage in one run's games."""

    def __init__(self) -> None:
        self._offered, self._used = Counter[str](), Counter[str]()
        self._goals: dict[str, None] = {}
        self._heeded = Counter[bool]()

    def add(self, usage: Usage | None) -> None:
        if usage is not None:
            self._offered.update(sorted(usage.offered | usage.used))
            self._used.update(usage.used)
            self._goals |= dict.fromkeys(usage.goals)
            self._heeded[usage.heeded_goals] += bool(usage.goals)

    def sentences(self) -> Iterator[str]:
        for thing, games in self._offered.items():
            if games >= _FEWEST_GAMES and (used := self._used[thing]) < _NEARLY_UNUSED * games:
                how = f"used {thing} in only {used} of" if used else f"never used {thing} in"
                yield f"The bots {how} the first {games} games in which they could."
        if self._heeded[False] >= _FEWEST_GAMES and not self._heeded[True]:
            goals = listing([f'"{goal}"' for goal in self._goals], 3)
            same = f"in {self._heeded[False]} games, every move was the same without it"
            yield f"The bots do not play for {goals}: {same}."


def usage_in(game: WatchedGame, number: int, seat: Callable[[Setup], Lineup]) -> Usage:
    """``seat`` deals the game again under other rules, and seats its bots."""
    setup = setup_of(game)
    rules = setup.house_rules
    assert isinstance(rules, RuleSet)
    acted = [sentence for sentence, times in rules.acted(state_of(game)).items() if times]
    used = game.used | (game.offered & set(map(_rule, acted)))
    goals = [r for r in rules.all if r.sentence in rules.goals or "lose" in r.found.effects]
    met = tuple(rule.sentence for rule in goals if rule.sentence in acted)
    if not met or number > _GAMES_PLAYED_TWICE:
        return Usage(game.offered, used)
    written, numbers = rules.to_json(), {rule.number for rule in goals}
    written["rules"] = [rule for n, rule in enumerate(written["rules"]) if n not in numbers]
    try:
        others = read_rules(setup.spec, setup.players, setup.options, written)
        with seat(setup._replace(house_rules=others)) as lineup:
            while lineup.game.moves < len(game.made) and lineup.step():
                pass
        assert isinstance(lineup.game, WatchedGame)
        return Usage(game.offered, used, met, heeded_goals=lineup.game.made != game.made)
    except PlaymatError:  # As from a bot that was trained for just these rules.
        return Usage(game.offered, used, met, heeded_goals=True)


def _rules_offering(game: Game, known: set[str]) -> Iterator[str]:
    """The rules that give the seat to move a new move, or allow it one."""
    referee = referee_of(state_of(game))
    book, scope = referee.book, referee.scope()
    new = referee.new_moves(scope)
    allows = {_rule(rule.sentence) for rules in book.allows.values() for rule in rules}
    for move in game.legal_moves():
        if book.offers_for(move) is None:
            is_extra = allows - known and referee.games_refusal(move)
            if is_extra and (rule := referee.allowing(move, scope)):
                yield _rule(rule.sentence)
        elif move in new:
            yield _rule(new[move][0].sentence)


def _rule(sentence: str) -> str:
    return f'the rule "{sentence}"'
