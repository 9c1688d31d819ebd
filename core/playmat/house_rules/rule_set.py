"""The house rules of one setup, as the rest of Playmat meets them."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from playmat.house_rules.book import RuleBook
from playmat.house_rules.kinds import Use, Win
from playmat.house_rules.ledger import Ledger
from playmat.house_rules.notation import HouseNotation
from playmat.house_rules.referee import Referee, referee_of
from playmat.house_rules.saving import restore, saved
from playmat.house_rules.scenes import annotated, labelled_texts
from playmat.kernel import GameSpec, Options, Rules, Scene, View


def read_rules(
    spec: GameSpec, players: int, options: Options, written: Mapping[str, Any]
) -> "RuleSet":
    """``written`` is what ``to_json`` gives. Raises ``RuleMistakesError``."""
    return _cached(spec, players, options.model_dump_json(), json.dumps(written))


@lru_cache(maxsize=64)
def _cached(spec: GameSpec, players: int, options: str, written: str) -> "RuleSet":
    return RuleSet(spec, players, spec.options.model_validate_json(options), json.loads(written))


class RuleSet:
    """It is shared by all the games of its setup."""

    def __init__(
        self, spec: GameSpec, players: int, options: Options, written: dict[str, Any]
    ) -> None:
        self._made_from = spec, players, options, written
        self.book = book = RuleBook(spec, players, options, written)
        self.notation = HouseNotation(book)
        self.parameters: Mapping[str, Any] = written.get("parameters", {})
        self.counters: Mapping[str, Any] = book.additions.counters
        self.teams, self.lower_is_better = book.teams, book.lower_is_better
        self.splits_teams = any(rule.splits_teams for rule in book.of_kind(Win))
        acting = "do", "reply", "use", "score", "win"
        self.has_effects = any(rule.get(key) for rule in written.get("rules", ()) for key in acting)
        self.goals = tuple(rule.sentence for rule in (*book.scorers, *book.deciders))
        seats = [f"Seat {seat} has {_in_words(own)}" for seat, own in book.options.seats.items()]
        rules = [rule.sentence for rule in book.all if rule.changes_play]
        self.sentences = (*seats, *book.additions.sentences(), *rules)
        self.rules, own = spec.rules, book.terms.rules
        if own is not None:
            self.rules = (
                own if issubclass(own, spec.rules) else type(own.__name__, (own, spec.rules), {})
            )
        for rule in book.of_kind(Use):
            self.rules = rule.extend(self.rules)

    def new_referee(self, state: Rules[Any, Any]) -> Referee:
        ledger = Ledger(self.book.vocabulary, self.teams, self.counters)
        return Referee(self.book, state, ledger, self.unpickled)

    def unpickled(self, state: Any = None, ledger: Mapping[str, Any] | None = None) -> Any:
        """A blank state, or else the referee for one. Neither can be pickled by its class."""
        if ledger is None:
            return object.__new__(self.rules)
        referee = self.new_referee(state)
        vars(referee.ledger).update(ledger)
        return referee

    def to_json(self) -> dict[str, Any]:
        copy: dict[str, Any] = json.loads(json.dumps(self._made_from[-1]))
        return copy

    def acted(self, state: Rules[Any, Any]) -> dict[str, int]:
        tally, counts = referee_of(state).ledger.tally or Counter(), Counter[str]()
        for rule in self.book.all:
            if rule.changes_play and not isinstance(rule, Use):
                counts[rule.sentence] += tally[rule.number, "acted"]
        return dict(counts)

    def annotate(self, scene: Scene, view: View[Any], names: Mapping[int, str]) -> Scene:
        return annotated(scene, view, referee_of(view.state), names)

    saved, restore = staticmethod(saved), staticmethod(restore)

    def labels(self, view: View[Any]) -> dict[str, set[str]]:
        labels: dict[str, set[str]] = {}
        for rule, texts in labelled_texts(view, referee_of(view.state)).items():
            labels.setdefault(rule.text, set()).update(texts)
        return labels

    def labels_shown(self, view: View[Any]) -> list[int]:
        """The numbers of the labels that are on some card now."""
        labelled = labelled_texts(view, referee_of(view.state))
        return [rule.number for rule, texts in labelled.items() if texts]

    def __reduce__(self) -> tuple[Any, ...]:
        return read_rules, self._made_from


def _in_words(options: Mapping[str, Any]) -> str:
    return " and ".join(f"{name} {json.dumps(value)}" for name, value in options.items())
