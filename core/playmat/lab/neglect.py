"""Whether bots make anything of some house rules, so that a verdict does not blame the rules.

The first games of a run are gone through again, to see what the rules offered, what the bots took,
and whether they would have moved otherwise without the rules that say who wins.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from playmat.errors import PlaymatError, listing
from playmat.house_rules import RuleSet, read_rules, referee_of
from playmat.kernel import Game, NamedCard, Rules, Setup, setup_of, state_of
from playmat.logs import RecordedGame
from playmat.session import Lineup

GAMES_WATCHED = 100
GAMES_PLAYED_TWICE = 20
_FEWEST_GAMES = 5
_MOVES_WATCHED, _CHOICES_WATCHED = 500, 100
_NEARLY_UNUSED = 0.1


class Usage(NamedTuple):
    """What one game showed. Each thing is named as a sentence would name it."""

    offered: frozenset[str]
    used: frozenset[str]
    goals: tuple[str, ...]
    """The goals that acted in this game, if it was played again without them."""
    heeded_goals: bool


class WatchedGame(Game):
    """A game that lists its moves, which costs far less than recording it."""

    __slots__ = ("made",)

    def __init__(self, setup: Setup, state: Rules[Any, Any]) -> None:
        super().__init__(setup, state)
        self.made: list[tuple[int, str]] = []

    def play(self, move: Any) -> None:
        seat = state_of(self).seat
        super().play(move)
        self.made.append((seat, str(move)))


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


def usage_in(
    game: Game,
    acted: Mapping[str, int],
    start: Callable[[Setup], Game],
    seat: Callable[[Game], Lineup] | None,
) -> Usage:
    """``start`` deals the game again. If it is to be played again too, ``seat`` seats its bots."""
    setup = setup_of(game)
    rules = setup.house_rules
    assert isinstance(rules, RuleSet)
    offered, used = set[str](), set[str]()
    again = start(setup)
    cards, zones = _additions(again)
    things = {*cards.values(), *zones.values()}

    def things_in(move: Any) -> set[str]:
        parts = again.outline(move).parts if things else ()
        return things & {name for p in parts for name in (cards.get(p.text), zones.get(p.zone))}

    for mover, text in _moves(game):
        if mover == again.seat and not referee_of(state_of(again)).is_asking():
            used |= things_in(text)
            offered.update(_rules_offering(again, offered))
            for move in again.legal_moves()[:_CHOICES_WATCHED] if things - offered else ():
                offered |= things_in(move)
        again.play_as(mover, text)
    used |= offered & {_rule(sentence) for sentence, times in acted.items() if times}
    goals = [r for r in rules.all if r.sentence in rules.goals or "lose" in r.found.effects]
    met = tuple(rule.sentence for rule in goals if seat and acted.get(rule.sentence))
    heeded = False
    if seat and met:
        written, numbers = rules.to_json(), {rule.number for rule in goals}
        written["rules"] = [rule for n, rule in enumerate(written["rules"]) if n not in numbers]
        try:
            others = read_rules(setup.spec, setup.players, setup.options, written)
            with seat(start(setup._replace(house_rules=others))) as lineup:
                heeded = not _plays_alike(lineup, game)
        except PlaymatError:  # As from a bot that was trained for just these rules.
            heeded = True
    return Usage(frozenset(offered), frozenset(used), met, heeded)


def _moves(game: Game) -> list[tuple[int, str]]:
    """The first moves of a game that is watched or recorded, each with its seat."""
    if isinstance(game, WatchedGame):
        return game.made[:_MOVES_WATCHED]
    assert isinstance(game, RecordedGame)
    made = [(record["seat"], record["move"]) for record in game.records if "move" in record]
    return made[:_MOVES_WATCHED]


def _plays_alike(lineup: Lineup, game: Game) -> bool:
    while lineup.game.moves < min(game.moves, _MOVES_WATCHED) and lineup.step():
        pass
    return _moves(lineup.game) == _moves(game)


def _additions(game: Game) -> tuple[dict[str, str], dict[str, str]]:
    """What to call each named card and each playable zone."""
    kernel = state_of(game).kernel
    cards = {str(card): f"the card {card}" for card in kernel.cards if isinstance(card, NamedCard)}
    return cards, {z.name: f'the cards of "{z.title}"' for z in kernel.zones if z.is_playable}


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
