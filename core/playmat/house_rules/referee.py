"""Making a move under house rules: the game's part, and then all that the rules add."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from playmat.house_rules.effects import report
from playmat.house_rules.kinds import Rule
from playmat.house_rules.ledger import Awaited, Clock
from playmat.house_rules.legality import Legality, picked
from playmat.house_rules.mistakes import failure
from playmat.house_rules.notation import RESIGN
from playmat.house_rules.values import Scope, Unseen, plain
from playmat.house_rules.vocabulary import ANY_MOVE, BOX, START
from playmat.kernel import ONLOOKER, Event, Rules, Seen, Zone, journal_of, sees, zones_of

if TYPE_CHECKING:
    from playmat.house_rules.book import RuleBook


class _Heard(NamedTuple):
    """An event that a rule waits for."""

    kind: str
    where: Zone[Any] | None
    details: dict[str, Any]
    clock: Clock


class Referee(Legality):
    """Applies a rule book to one state."""

    def __init__(self, book: "RuleBook", state: Rules[Any, Any]) -> None:
        super().__init__(book, state)
        self._heard: tuple[_Heard, ...] = ()

    def set_up(self, deal: Callable[[], None]) -> None:
        state = self.state
        state.options = self.book.live_options(self)
        self.in_game = True
        deal()
        self.in_game = False
        if self.book.has_box and all(zone.name != BOX for zone in zones_of(state)):
            state.zone(BOX, Seen.BY_NOBODY)
        self.is_dealt = True
        scope = self.scope()
        for rule in self.book.whens.get(START, ()):
            self._follow(rule, scope, {}, self.clock())
        self._finish_move(scope, self.clock())

    def hear(self, kind: str, where: Zone[Any] | None, details: Mapping[str, Any]) -> None:
        """Take note of one of the game's events."""
        if kind in self.book.counted_events:
            self.count_event(kind)
        if kind in self.book.whens and kind not in self.book.vocabulary.moves:
            self._heard += (_Heard(kind, where, plain(dict(details)), self.clock()),)

    def apply(self, move: Any) -> None:
        book, state, scope = self.book, self.state, Scope(self, self.state, self.state.seat)
        self.listed, self.acting = None, ""
        if self.awaited is not None:
            self._reply(move, scope)
            return
        is_new = bool(book.new_moves) and self.is_house_text(move)
        if is_new and move == RESIGN and book.terms.give_up:
            book.terms.give_up(state)
            return
        kind = ANY_MOVE if is_new else book.kind_of(move)
        clock = self.clock() if book.whens else {}
        followers = book.whens.get(kind)
        waiting = [(rule, _terms(rule, state, move)) for rule in followers] if followers else ()
        for rule in book.limited_forbids.get(kind, ()):
            if self.may_act(rule, scope.seat) and picked(rule, scope, [move]):
                self.charge(rule, scope.seat)
        if is_new:
            rule, names = self._new_move(move, scope)
            if rule.reply is None:
                self._settle()
        else:
            self._games_move(move, kind, scope)
        for follower, terms in waiting:
            self._follow(follower, scope, terms, clock)
        if is_new and rule.reply and state.result is None:
            self._ask(rule, names, scope)
        self._finish_move(scope, clock)

    def _games_move(self, move: Any, kind: str, scope: Scope) -> None:
        state = self.state
        is_refused = kind in self.book.allows and self.games_refusal(move)
        if is_refused and (rule := self.allowing(move, scope)):
            self.touch(*(zone for zone in zones_of(state) if zone.owner == scope.seat))
            self.charge(rule, scope.seat)
            self._act(rule, scope, _terms(rule, state, move))
            if state.result is not None:
                return
            if rule.effects and not self.can_carry_out(move, kind):
                raise failure(rule.sentence, "its do takes away what the move needs")
        state.options = self.book.live_options(self)
        self.ask_game("apply", move)

    def _new_move(self, move: str, scope: Scope) -> tuple[Rule, Mapping[str, Any]]:
        rule, names = self.new_moves(scope)[move]
        hands = [zone for zone in zones_of(self.state) if zone.owner is not None]
        for name in rule.masked:  # Where the hand is open, or the card is no secret, it is known.
            holders = [zone for zone in hands if names[name] in zone and sees(scope.seat, zone)]
            viewers = (ONLOOKER, *self.state.seats)
            known = {s for s in viewers if holders and all(sees(s, zone) for zone in holders)}
            scope.seen_by[names[name]] = known
        scope.names = names
        self.charge(rule, scope.seat)
        self._act(rule, scope, None, tells=rule.kind != "reply")
        if rule.masked:
            self._retell(rule, names, scope)
        return rule, names

    def _retell(self, rule: Rule, names: Mapping[str, Any], scope: Scope) -> None:
        """Tell each seat the cards in a new move's text that it has come to see."""
        journal = journal_of(self.state)
        if journal is None or not journal.events or journal.events[0].kind != "move":
            return
        told, by_seat = journal.events[0], {}
        for seat in {ONLOOKER, *self.state.seats} - {scope.seat}:
            hidden = frozenset(n for n in rule.masked if seat not in scope.seen_by[names[n]])
            text = rule.text(names, hidden)
            does = self.book.notation.describe(self.state, text)
            by_seat[seat] = {**told.details, "move": text, "does": does}
        journal.events[0] = Event("move", told.details, by_seat[ONLOOKER], told.watchers, by_seat)

    def _ask(self, rule: Rule, names: Mapping[str, Any], scope: Scope) -> None:
        """Hand the decision to the seat that replies, if it has an answer."""
        assert rule.reply is not None
        state, mover = self.state, self.state.seat
        scope.names = {name: value for name, value in names.items() if name not in rule.masked}
        seat = rule.reply.value(scope, None)
        if type(seat) is not int or seat not in state.seats:
            raise failure(rule.sentence, f"by must be a seat from 1 to {state.players}")
        self.awaited, state.seat = Awaited(rule.number, mover, scope.names), seat
        if not self.new_moves(self.scope()):
            self.awaited, state.seat = None, mover

    def _reply(self, move: str, scope: Scope) -> None:
        assert self.awaited is not None
        self._new_move(move, scope)
        self.state.seat, self.awaited = self.awaited.mover, None
        self._settle()
        self._finish_move(scope, {})

    def _follow(self, rule: Rule, scope: Scope, terms: Any, clock: Clock) -> None:
        """Run a ``when`` rule, once for each choice of its names. That counts as one time."""
        if self.state.result is not None or not self.may_act(rule, scope.seat, clock):
            return
        scope.names, has_acted = {}, False
        for _ in rule.choices(scope, terms):
            self._act(rule, scope, terms, tells=not has_acted)
            has_acted = True
            if self.state.result is not None:
                break
        if has_acted:
            self.charge(rule, scope.seat, clock)

    def _act(self, rule: Rule, scope: Scope, terms: Any, *, tells: bool = True) -> None:
        if tells:
            self.count(rule)
            report(self.state, "rule", rule=rule.sentence)
        self.acting = rule.sentence
        for effect in rule.effects:
            if self.state.result is None:
                effect(scope, terms)

    def _finish_move(self, scope: Scope, clock: Clock) -> None:
        """Run the rules for each event, let the game look again, and find the next decision."""
        state, terms = self.state, self.book.terms
        if self._heard:
            self._follow_events(scope, clock)
        self._settle()
        self._heard = ()  # What a when rule does sets off no further rule.
        self.fix_options()
        if state.result is not None:
            return
        decision = self.decision()
        for rule in set(decision.forbidding):
            self.count(rule)
        if decision.moves:
            self.listed = state.seat, decision.moves
        elif terms.give_up:
            terms.give_up(state)
        else:
            sentence = self.acting or self.book.sentences[-1]
            raise failure(sentence, f"it leaves seat {state.seat} no move, and the game no result")

    def _settle(self) -> None:
        state, settle = self.state, self.book.terms.settle
        if settle and state.result is None and self.awaited is None:
            state.options = self.book.live_options(self)
            settle(state)

    def _follow_events(self, scope: Scope, before: Clock) -> None:
        heard, self._heard, mover = self._heard, (), scope.seat
        for kind, where, details, clock in heard:
            scope.seat = details.get("seat") or details.get("owner") or mover
            if where is not None and "cards" in details and not sees(scope.seat, where):
                details["cards"] = Unseen(len(details["cards"]))
            scope.event = details
            for rule in self.book.whens[kind]:
                self._follow(rule, scope, {}, {**clock, "turn": before.get("turn", clock["turn"])})


def _terms(rule: Rule, state: Rules[Any, Any], move: Any) -> dict[str, Any]:
    return {name: term.read(state, move) for name, term in rule.move_terms.items()}
