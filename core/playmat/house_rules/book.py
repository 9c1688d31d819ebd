"""All the house rules of one setup, read once and sorted by the moment at which each acts."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from playmat.house_rules import kinds
from playmat.house_rules.additions import Additions
from playmat.house_rules.expressions import SEAT_TERMS, Context, Findings, joined
from playmat.house_rules.mistakes import RuleMistakeError, RuleMistakesError
from playmat.house_rules.options import OptionsInForce
from playmat.house_rules.vocabulary import ANY_MOVE, BOX, Vocabulary, zones_in
from playmat.kernel import ROUND_END, TURN, GameSpec, Options, Shuffler

RESIGN = "resign"

RuleT = TypeVar("RuleT", bound=kinds.Rule)
MoveRuleT = TypeVar("MoveRuleT", bound=kinds.MoveRule)


class RuleBook:
    def __init__(
        self, spec: GameSpec, players: int, options: Options, written: Mapping[str, Any]
    ) -> None:
        """Raises ``RuleMistakesError``."""
        dealt = spec.rules(options, players, spec.rules_version, Shuffler(0), None)
        self.spec, self.vocabulary = spec, Vocabulary(spec, dealt)
        self.terms = self.vocabulary.game
        self.additions = Additions(self.vocabulary, written)
        self.teams = self.additions.teams()
        self.is_old = "version" not in written
        """Whether they come from a log of format 2, and so must act as they did then."""
        self.all = self._read(written)

        sets, whens = self.of_kind(kinds.SetOptions), self.of_kind(kinds.When)
        allows, forbids = self.of_kind(kinds.Allow), self.of_kind(kinds.Forbid)
        seats = {int(seat): own for seat, own in written.get("seats", {}).items()}
        self.options = OptionsInForce(options, seats, sets)
        self.in_force = joined(
            [(rule.number, rule.condition) for rule in sets],
            [(rule, rule.guard) for rule in sorted(allows, key=lambda rule: rule.about)],
            [(rule, rule.guard) for rule in forbids],
        )
        """Finds the ``set`` rules that hold, and the ``allow`` and ``forbid`` rules that could."""
        self.new_moves, self.label_rules = self.of_kind(kinds.NewMove), self.of_kind(kinds.Label)
        self.allows, self.forbids = self._by_kind(allows), self._by_kind(forbids)
        self.limited_forbids = self._by_kind(rule for rule in forbids if rule.limit)
        self.befores = self._by_kind(self.of_kind(kinds.Before))
        self.after_moves = self._by_kind(rule for rule in whens if not rule.is_about_event)
        self.after_events = self._by_kind(rule for rule in whens if rule.is_about_event)
        self.follows_moves = {*self.befores, *self.after_moves, *self.limited_forbids}
        self.watches_moves = {*self.follows_moves, *self.allows}
        """The kinds of move at which some rule may act, without an ``allow`` in force and with."""
        self.scorers, self.deciders = self.of_kind(kinds.Score), self.of_kind(kinds.Win)
        self.judges: list[kinds.Score | kinds.Win] = [*self.scorers, *self.deciders]
        self.changes_goal = bool(self.judges or self.additions.has_teams)
        self.offers = [rule.offer for rule in self.new_moves]
        self.offers += [rule.reply for rule in self.all if rule.reply]
        moves = self.vocabulary.moves
        lets_seats_pass = any(moves[kind].ends_turn for kind in self.allows)
        self.may_resign = bool(self.terms.give_up and (self.new_moves or lets_seats_pass))

        best = [rule.best for rule in self.scorers if rule.best]
        self.lower_is_better = best[-1] == "lowest" if best else spec.lower_is_better
        for scorer in self.scorers:
            scorer.lower_is_better = self.lower_is_better
        periods = {period for rule in self.all if rule.limit for period in rule.limit.periods}
        self.counted_events = periods - {"turn"}
        awaits_events = bool(self.after_events or self.counted_events)
        self.hears_turns = awaits_events and TURN not in self.vocabulary.own_events
        self.has_box = any(BOX in rule.found.terms for rule in self.all)
        self.waits_for_rounds = not self.is_old or ROUND_END in self.after_events
        self.piles = self._piles()
        """The face-down zones in which seats remember where each card lies."""

    def of_kind(self, kind: type[RuleT]) -> list[RuleT]:
        return [rule for rule in self.all if isinstance(rule, kind)]

    def uses(self, effect: str) -> bool:
        return any(effect in rule.found.effects for rule in self.all)

    def offers_for(self, move: Any) -> list[kinds.Offer] | None:
        """Those whose move this could be. None if it is the game's, and [] for ``resign``."""
        if type(move) is not str:
            return None
        if move == RESIGN and self.may_resign:
            return []
        if not self.offers:
            return None
        words = move.lower().split()
        return [offer for offer in self.offers if offer.fits(words)] or None

    def _read(self, written: Mapping[str, Any]) -> list[kinds.Rule]:
        rules: list[kinds.Rule] = []
        mistakes: list[RuleMistakeError] = list(self.additions.mistakes())
        context = self._context(written)
        for number, keys in enumerate(written.get("rules", [])):
            foreign = keys.get(kinds.FOREIGN) if isinstance(keys, dict) else None
            names = frozenset(map(str, foreign) if isinstance(foreign, list) else ())
            reader = kinds.Reader(number, self._without(names, context), names, is_old=self.is_old)
            with reader.at(number):
                kind = kinds.kind_of(keys)
                own = {key: value for key, value in keys.items() if key != kinds.FOREIGN}
                rules.append(kind(kind.Keys.read(own, f"{kind.key} rule"), reader))
            mistakes += reader.mistakes
        if mistakes:
            raise RuleMistakesError(mistakes)
        return rules

    def _context(self, written: Mapping[str, Any]) -> Context:
        vocabulary, zones = self.vocabulary, self.additions.zones
        face_down = {name for name, keys in zones.items() if keys.seen == "nobody"}
        private = {name for name, keys in zones.items() if keys.seen == "owner"}
        exposes = "expose" in json.dumps([*map(_effects_of, written.get("rules", ()))]).lower()
        return Context(
            vocabulary,
            written.get("parameters", {}),
            self.additions.terms(),
            face_down=frozenset(() if exposes else vocabulary.face_down | face_down),
            private=frozenset(() if exposes else vocabulary.private | private),
            secret=frozenset(["hand", "hands", *vocabulary.secret, *face_down, *private]),
        )

    def _without(self, foreign: frozenset[str], context: Context) -> Context:
        """A name that another file declares never hides one of the game's terms."""
        vocabulary = self.vocabulary
        of_moves = [name for kind in vocabulary.moves for name in vocabulary.move_terms(kind)]
        common = "hand", "options", "event", "next", "previous", "team", *SEAT_TERMS
        terms = foreign.intersection([*common, *vocabulary.terms, *of_moves])
        return replace(
            context,
            parameters={name: v for name, v in context.parameters.items() if name not in terms},
            added={name: term for name, term in context.added.items() if name not in terms},
            found=Findings(),
        )

    def _by_kind(self, rules: Iterable[MoveRuleT]) -> dict[str, list[MoveRuleT]]:
        """The rules about each kind of move or event, in order. Those on any move join each."""
        listed = list(rules)
        about = {rule.about for rule in listed}
        about |= self.vocabulary.moves.keys() if ANY_MOVE in about else set()
        return {kind: [r for r in listed if r.about in (kind, ANY_MOVE)] for kind in sorted(about)}

    def _piles(self) -> set[str]:
        """A rule that shuffles what it deals leaves nobody knowing where a card lies."""
        names: set[str] = set()
        for rule in self.all:
            if "shuffle" not in rule.found.effects or "peek" in rule.found.effects:
                names |= rule.found.piles
        terms, dealt = self.vocabulary.terms, self.vocabulary.dealt
        own = [terms[name] for name in (names & terms.keys()) - {BOX} if terms[name].zone]
        piles = {zone.name for term in own for zone in zones_in(term, dealt) if zone.is_face_down}
        for name, keys in self.additions.zones.items():
            if name in names and keys.seen == "nobody":
                piles |= {name, *(f"{name}{seat}" for seat in dealt.seats)}
        return piles


def _effects_of(rule: Any) -> Any:
    return [rule.get("do"), _effects_of(rule.get("reply"))] if isinstance(rule, dict) else None
