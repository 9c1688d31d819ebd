"""The house rules of one setup, as the rest of Playmat meets them."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from playmat.house_rules.book import RuleBook
from playmat.house_rules.kinds import Use
from playmat.house_rules.ledger import Ledger
from playmat.house_rules.notation import HouseNotation
from playmat.house_rules.referee import Referee, referee_of
from playmat.house_rules.saving import restore, saved
from playmat.house_rules.scenes import annotate, labelled_texts
from playmat.kernel import GameSpec, Options, Rules, View


def read_rules(
    spec: GameSpec, players: int, options: Options, written: Mapping[str, Any]
) -> "RuleSet":
    """``written`` is what ``to_json`` gives. Raises ``RuleMistakesError``."""
    return _cached(spec, players, options.model_dump_json(), json.dumps(written))


@lru_cache(maxsize=64)
def _cached(spec: GameSpec, players: int, options: str, written: str) -> "RuleSet":
    return RuleSet(spec, players, spec.options.model_validate_json(options), json.loads(written))


class RuleSet(RuleBook):
    """It is shared by all the games of its setup."""

    def __init__(
        self, spec: GameSpec, players: int, options: Options, written: dict[str, Any]
    ) -> None:
        super().__init__(spec, players, options, written)
        self._made_from = spec, players, options, written
        self.notation = HouseNotation(self)
        self.parameters: Mapping[str, Any] = written.get("parameters", {})
        self.counters: Mapping[str, Any] = self.additions.counters
        self.splits_teams = any(rule.splits_teams for rule in self.deciders)
        acting = "do", "reply", "use", "score", "win"
        self.has_effects = any(rule.get(key) for rule in written.get("rules", ()) for key in acting)
        self.goals = tuple(rule.sentence for rule in self.judges)
        seats = [f"Seat {seat} has {_in_words(own)}" for seat, own in self.options.seats.items()]
        rules = [rule.sentence for rule in self.all if rule.changes_play]
        self.sentences = (*seats, *self.additions.sentences(), *rules)
        self.rules, own = spec.rules, self.terms.rules
        if own is not None:
            self.rules = (
                own if issubclass(own, spec.rules) else type(own.__name__, (own, spec.rules), {})
            )
        for rule in self.of_kind(Use):
            self.rules = rule.extend(self.rules)

    def new_referee(self, state: Rules[Any, Any]) -> Referee:
        ledger = Ledger(self.teams, self.counters)
        ledger.meddler = "" if self.additions.deck is None else "The changes to the deck"
        return Referee(self, state, ledger)

    def blank_state(self) -> Any:
        return object.__new__(self.rules)

    def to_json(self) -> dict[str, Any]:
        copy: dict[str, Any] = json.loads(json.dumps(self._made_from[-1]))
        return copy

    def acted(self, state: Rules[Any, Any]) -> dict[str, int]:
        tally, counts = referee_of(state).ledger.tally or Counter(), Counter[str]()
        for rule in self.all:
            if rule.changes_play and not isinstance(rule, Use):
                counts[rule.sentence] += tally[rule.number, "acted"]
        return dict(counts)

    annotate, saved, restore = staticmethod(annotate), staticmethod(saved), staticmethod(restore)

    def labels(self, view: View[Any]) -> dict[str, set[str]]:
        labels: dict[str, set[str]] = {}
        for rule, texts in labelled_texts(view).items():
            labels.setdefault(rule.text, set()).update(texts)
        return labels

    def labels_shown(self, view: View[Any]) -> list[int]:
        """The numbers of the labels that are on some card now."""
        return [rule.number for rule, texts in labelled_texts(view).items() if texts]

    def __reduce__(self) -> tuple[Any, ...]:
        return read_rules, self._made_from


def _in_words(options: Mapping[str, Any]) -> str:
    return " and ".join(f"{name} {json.dumps(value)}" for name, value in options.items())
