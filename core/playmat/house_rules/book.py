"""All the house rules of one setup, compiled once and shared by its games."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from playmat.house_rules.joining import extended, joined, referee_of
from playmat.house_rules.kinds import Rule
from playmat.house_rules.ledger import live_options
from playmat.house_rules.mistakes import RuleMistakesError
from playmat.house_rules.names import Context
from playmat.house_rules.notation import HouseNotation
from playmat.house_rules.reading import RuleReader
from playmat.house_rules.scenes import annotated, labelled_texts
from playmat.house_rules.vocabulary import ANY_MOVE, BOX, Vocabulary
from playmat.kernel import GameSpec, Options, Rules, Scene, Shuffler, View, Zone


def rule_book(
    spec: GameSpec, players: int, options: Options, written: Mapping[str, Any]
) -> "RuleBook":
    """``written`` is what ``to_json`` gives. Raises ``RuleMistakesError``."""
    return _cached(spec, players, options.model_dump_json(), json.dumps(written))


@lru_cache(maxsize=64)
def _cached(spec: GameSpec, players: int, options: str, written: str) -> "RuleBook":
    return RuleBook(spec, players, spec.options.model_validate_json(options), json.loads(written))


class RuleBook:
    def __init__(
        self, spec: GameSpec, players: int, options: Options, written: dict[str, Any]
    ) -> None:
        self.spec, self._players, self._options, self._written = spec, players, options, written
        self.parameters: Mapping[str, Any] = written.get("parameters", {})
        self.counters: Mapping[str, int] = written.get("counters", {})
        self._seats = {int(seat): own for seat, own in written.get("seats", {}).items()}
        dealt = spec.rules(options, players, spec.rules_version, Shuffler(0), None)
        self.vocabulary = vocabulary = Vocabulary(spec, dealt)
        self.terms = vocabulary.game
        exposes = "expose" in json.dumps([*map(_effects_of, written.get("rules", ()))]).lower()
        context = Context(vocabulary, self.parameters, self.counters, exposes)
        self.all = _read(RuleReader(spec, dealt, context), written.get("rules", []))
        self.has_box = BOX in context.used

        by_kind: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.all:
            by_kind[rule.kind].append(rule)
        self.sets, self.new_moves, self.labels = by_kind["set"], by_kind["move"], by_kind["label"]
        self.forbids, self.allows, self.whens = (
            self._by_subject(by_kind[kind]) for kind in ("forbid", "allow", "when")
        )
        self.limited_forbids = self._by_subject([rule for rule in by_kind["forbid"] if rule.limit])
        periods = {period for rule in self.all if rule.limit for period in rule.limit.periods}
        self.counted_events = periods - {"turn"}
        self.sets_of = {"": self.sets} | {
            name: [rule for rule in self.sets if name in rule.value] for name in vocabulary.options
        }
        """The ``set`` rules for each option, and under "" all of them."""
        changes = [*self._seats.values(), *(rule.value for rule in self.sets)]
        self.live_options = live_options(options, {name for each in changes for name in each})
        self._options_cache: dict[tuple[int, tuple[Rule, ...]], Options] = {}

        own = [f"Seat {seat} has {_in_words(values)}" for seat, values in self._seats.items()]
        self.sentences = (*own, *(rule.sentence for rule in self.all if rule.kind != "label"))
        self.notation = HouseNotation(self)
        self.game = extended(self, by_kind["use"])
        """The rules as they are without the referee."""
        self.rules = joined(self)

    def _by_subject(self, rules: list[Rule]) -> dict[str, list[Rule]]:
        """The rules about each kind of move or event, in order. Those on any move join each."""
        kinds = self.vocabulary.moves
        subjects = {rule.about for rule in rules}
        return {
            subject: [
                r for r in rules if r.about in (subject, ANY_MOVE if subject in kinds else "")
            ]
            for subject in sorted(subjects | kinds.keys() if ANY_MOVE in subjects else subjects)
        }

    def kind_of(self, move: Any) -> str:
        kind = self.terms.kind_of(move)
        return kind if kind in self.terms.moves else ANY_MOVE

    def of_kind(self, kind: str, moves: list[Any]) -> list[Any]:
        kind_of = self.kind_of if kind == ANY_MOVE else self.terms.kind_of
        return [move for move in moves if kind_of(move) == kind]

    def options(self, seat: int, in_force: tuple[Rule, ...] = ()) -> Options:
        """A seat's options while these ``set`` rules hold."""
        key = seat if seat in self._seats else 0, in_force
        if (options := self._options_cache.get(key)) is None:
            values = self._options.model_dump() | self._seats.get(seat, {})
            for rule in in_force:
                values |= rule.value
            if len(self._options_cache) > 1_000:
                self._options_cache.clear()
            options = self._options_cache[key] = self.spec.options.model_validate(values)
        return options

    def touchable(self, state: Rules[Any, Any]) -> list[Zone[Any]]:
        """The zones that effects may move cards from."""
        terms = self.vocabulary.terms
        zones = [t for name, t in terms.items() if t.zone and (self.has_box or name != BOX)]
        return [z for t in zones for z in (t.read(state).values() if t.by else [t.read(state)])]

    def to_json(self) -> dict[str, Any]:
        copy: dict[str, Any] = json.loads(json.dumps(self._written))
        return copy

    def acted(self, state: Rules[Any, Any]) -> dict[str, int]:
        tally, counts = referee_of(state).tally or Counter(), Counter[str]()
        for rule in self.all:
            if rule.kind not in ("label", "use"):
                counts[rule.sentence] += tally[rule.number]
        return dict(counts)

    def annotate(self, scene: Scene, view: View[Any], names: Mapping[int, str]) -> Scene:
        return annotated(scene, view, referee_of(view.state))

    def labels_shown(self, view: View[Any]) -> list[Rule]:
        """The labels that are on some card now."""
        return [
            rule for rule, texts in labelled_texts(view, referee_of(view.state)).items() if texts
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return rule_book, (self.spec, self._players, self._options, self._written)


def _read(reader: RuleReader, written: list[Any]) -> list[Rule]:
    rules = [reader.read(number, rule) for number, rule in enumerate(written)]
    if reader.mistakes:
        raise RuleMistakesError(reader.mistakes)
    return [rule for rule in rules if rule]


def _effects_of(rule: Any) -> Any:
    return [rule.get("do"), _effects_of(rule.get("reply"))] if isinstance(rule, dict) else None


def _in_words(options: Mapping[str, Any]) -> str:
    return " and ".join(f"{name} {json.dumps(value)}" for name, value in options.items())
