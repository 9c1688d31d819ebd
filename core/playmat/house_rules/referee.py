"""Applying the house rules to one game. ``kernel/loop.py`` calls these methods, in this order."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playmat.house_rules.book import RESIGN
from playmat.house_rules.effects import announce
from playmat.house_rules.expressions import MOST_STEPS, Scope, Unseen
from playmat.house_rules.kinds import Allow, Names, Offer, When
from playmat.house_rules.ledger import Clock, Ledger
from playmat.house_rules.legality import PASSES, Legality
from playmat.house_rules.mistakes import failure
from playmat.house_rules.new_moves import ask_next, make_offered_move
from playmat.house_rules.options import Holding
from playmat.house_rules.vocabulary import ANY_MOVE, BOX, START
from playmat.kernel import ROUND_END, TURN, Result, Rules, Seen, Zone, plain, to_json

if TYPE_CHECKING:
    from playmat.house_rules.rule_set import RuleSet

_ALWAYS_HEARD = (TURN, "round", ROUND_END)

Details = dict[str, Any]


class Referee(Legality):
    __slots__ = (
        "_answers", "_clock", "_following", "_heard", "_is_deaf", "_mover", "_offered", "_turn",
        "_was_answered", "_watched",
    )  # fmt: skip

    # These hold only while a move is being made, so a copy begins without them.
    _mover: int
    _turn: int
    _clock: Clock
    _offered: tuple[Offer, Names] | None
    _following: Sequence[tuple[When, dict[str, Any]]]

    def __init__(self, book: "RuleSet", state: Rules[Any, Any], ledger: Ledger) -> None:
        super().__init__(book, state, ledger)
        self._heard: tuple[tuple[str, Zone[Any] | None, Details, Clock], ...] = ()
        """The events that a rule waits for."""
        self._was_answered = self._is_deaf = False
        """What a rule causes sets off no rule, until a new turn or round begins."""
        self._watched = book.watches_moves
        self._answers: Mapping[int, tuple[Offer, Names]] = {}

    def copy(self, state: Rules[Any, Any]) -> "Referee":
        return Referee(self.book, state, self.ledger.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self.book, self.state, self.ledger)

    # What the game asks or tells

    def zone_as_ruled(self, name: str, cards: Iterable[Any]) -> tuple[Iterable[Any], bool]:
        """The cards that a zone begins with, and whether seats remember where they lie in it."""
        if self.book.additions.deck is not None:
            cards = self.book.additions.changed_deck([*cards])
        return cards, name in self.book.piles

    def hear(self, kind: str, where: Zone[Any] | None, details: Details) -> None:
        book, ledger = self.book, self.ledger
        if kind in book.counted_events:
            ledger.count_event(kind)
        if self._is_deaf and kind in _ALWAYS_HEARD and book.waits_for_rounds:
            self._is_deaf = False
        if kind in book.after_events and not self._is_deaf:
            self._heard += ((kind, where, plain(details), ledger.clock(self.state.turn)),)

    def is_out(self, seat: int) -> bool:
        is_out = self.book.terms.is_out
        return is_out is not None and is_out(self.state, seat)

    def has_touched(self, zone: Zone[Any]) -> bool:
        return zone.name in self.ledger.touched or bool(zone.title)

    def facts(self) -> dict[str, Any]:
        order, counters = self.state.kernel.order, self.ledger.counters
        facts = {
            "counters": counters,
            "teams": self.book.teams if self.book.additions.has_teams else None,
            "direction": order.direction if self.book.uses("reverse") else None,
            "skips": order.skips,
            "next_turn": order.next_seat,
        }
        return {name: to_json(value) for name, value in facts.items() if value}

    # Make

    def begin(self) -> None:
        """Get ready for a deal, or for a position that no move has led to."""
        self.listed, self.ledger.acting = None, ""
        self._mover, self._turn = self.state.seat, self.state.turn
        self._scope.steps = MOST_STEPS
        self.state.options = self._live or self.state.options

    def after_deal(self) -> None:
        state, scope = self.state, self._scope
        if self.book.has_box and all(zone.name != BOX for zone in state.kernel.zones):
            state.zone(BOX, Seen.BY_NOBODY)
        for deck in self.book.additions.lay_out(state):
            state.shuffle(deck)
        self.ledger.is_dealt = True
        scope.seat = self._mover = state.seat
        scope.turn = self._turn = state.turn
        for rule in self.book.after_events.get(START, ()):
            rule.act(scope, {})

    def read_answers(self, moves: dict[int, Any]) -> None:
        """Secret answers are all read before the first of them changes anything."""
        if self.is_asking():
            self._answers = {s: self.new_moves(self.scope(s))[move] for s, move in moves.items()}

    def before_move(self, move: Any) -> bool:
        """Returns whether it is a move that the game does not know."""
        book, state, ledger, scope = self.book, self.state, self.ledger, self._scope
        scope.seat = self._mover = state.seat
        scope.turn = self._turn = state.turn
        scope.steps = MOST_STEPS
        scope.clock = self.listed = None
        self._following, ledger.acting = (), ""
        is_new = type(move) is str and book.offers_for(move) is not None
        if is_new:
            self._before_new_move(move)
        else:
            kind = book.terms.kind_of(move)
            is_watched = kind in self._watched or (kind := ANY_MOVE) in self._watched
            if is_watched and self._before_games_move(move, kind):
                ledger.count_event(PASSES)
            elif PASSES in ledger.events:
                ledger.events = {name: n for name, n in ledger.events.items() if name != PASSES}
            if self.lender is not None and state.result is None:
                self.lender.take(move)
        state.options = self._live or state.options  # Until ``find_moves``.
        return is_new

    def _before_new_move(self, move: str) -> None:
        self._offered = None
        if move != RESIGN:
            self._offered = self._answers.get(self.state.seat) or self.new_moves(self._scope)[move]
            if not self.is_asking():
                self._prepare(move, ANY_MOVE)

    def _before_games_move(self, move: Any, kind: str) -> bool:
        """Returns whether it is a pass: it ends the turn, and only because a rule allows that."""
        is_allowed = self._prepare(move, kind) is not None
        if self.ledger.acting and self.state.result is None:
            is_possible = is_allowed and self.can_carry_out(move, kind)
            if not is_possible and self.games_refusal(move):
                raise failure(self.ledger.acting, "its do takes away what the move needs")
        return is_allowed and self.book.may_resign and self.book.vocabulary.moves[kind].ends_turn

    def _prepare(self, move: Any, kind: str) -> Allow | None:
        """Read the move's terms, and act by any rule that allows it or comes before it."""
        book, state, scope = self.book, self.state, self._scope
        if rules := book.after_moves.get(kind):
            self._following = [(rule, rule.action.terms_of(scope, move)) for rule in rules]
            self._clock = self.ledger.clock(state.turn)
        for forbid in book.limited_forbids.get(kind, ()):
            forbid.let_through(scope, move)
        is_refused = kind in book.allows and self.games_refusal(move)
        allow = self.allowing(move, scope) if is_refused else None
        if allow is not None:
            allow.use(scope, move)
        for rule in book.befores.get(kind, ()):
            rule.act(scope, rule.action.terms_of(scope, move))
        return allow

    def make_new_move(self) -> None:
        state, terms = self.state, self.book.terms
        if self._offered is not None:
            self._was_answered = self.is_asking()
            make_offered_move(self, self._scope, *self._offered)
            must_wait = state.result or state.kernel.after_round or self.ledger.questions
            if terms.settle and not must_wait:
                terms.settle(state)
        elif terms.give_up:
            terms.give_up(state)

    def after_move(self) -> None:
        if self._following:
            self._scope.clock = self._clock
            for rule, terms in self._following:
                rule.act(self._scope, terms)

    # Settle

    def follow_events(self) -> bool:
        while self._heard:
            event, self._heard = self._heard[0], self._heard[1:]
            self._follow(*event)
        if not self.ledger.questions or self.state.result is not None:
            return False
        self._answers = {}
        return ask_next(self, self._scope)

    def _follow(self, kind: str, where: Zone[Any] | None, details: Details, clock: Clock) -> None:
        state, scope = self.state, self._scope
        scope.seat = details.get("seat") or details.get("owner") or self._mover
        if where is not None and "cards" in details and not where.is_seen_by(scope.seat):
            details["cards"] = Unseen(len(details["cards"]))
        scope.event, scope.turn = details, clock["turn"]
        scope.clock = clock if kind == TURN else {**clock, "turn": self._turn}
        # A round that ends the game has its rules too, but they cannot undo that.
        result = state.result if kind == ROUND_END else None
        state.result = None if result else state.result
        for rule in self.book.after_events[kind]:
            rule.act(scope, {})
        if result and state.result is None:
            scores = self.book.terms.scores
            state.result = result._replace(scores=tuple(scores(state))) if scores else result

    def look_again(self) -> bool:
        if self.ledger.turn_to_end is not None and self._end_turn():
            return True
        self._is_deaf = not self._was_answered
        if settle := self.book.terms.settle:
            settle(self.state)
        self._is_deaf = self._was_answered = False
        return self._heard != () or self.state.kernel.after_round is not None

    def _end_turn(self) -> bool:
        """Whether a rule's ``end_turn()`` has now been carried out."""
        ledger, state, end_turn = self.ledger, self.state, self.book.terms.end_turn
        turn, ledger.turn_to_end = ledger.turn_to_end, None
        if turn != state.turn:
            return False
        self._is_deaf = True
        if end_turn is None:
            state.begin_turn()
        elif not end_turn(state):
            ledger.turn_to_end = turn
        self._is_deaf = False
        return ledger.turn_to_end is None

    def find_moves(self) -> None:
        """Give the state the options of the seat to move, and find that seat's moves."""
        state, ledger, scope = self.state, self.ledger, self._scope
        scope.seat, scope.clock, scope.steps = state.seat, None, MOST_STEPS
        holding, allows, forbids = self._rules_in_force(
            scope, only_options=state.result is not None
        )
        may_allow = allows or state.kernel.choices is not None  # Another seat's rules may differ.
        self._watched = self.book.watches_moves if may_allow else self.book.follows_moves
        if holding != ledger.sets_in_force:
            self._tell_of_options(scope, holding)
        if state.result is not None:
            ledger.questions, ledger.interrupted, state.kernel.after_round = (), None, None
            return
        moves, forbidding, gave_way = self._decide(scope, allows, forbids)
        for rule in forbidding:
            ledger.count(rule.number, "gave way" if gave_way else "acted")
        if moves:
            self.listed = state.seat, moves
        elif self.book.terms.give_up:
            self.book.terms.give_up(state)
            if (result := state.result) is not None and forbidding:
                reason = f"{result.reason}, by the house rule: {forbidding[0].sentence}"
                state.result = result._replace(reason=reason)
        else:
            sentence = ledger.acting or ledger.meddler or "The changes to the options"
            raise failure(sentence, f"it leaves seat {state.seat} no move, and the game no result")

    def judge(self, result: Result) -> Result:
        """The last word on the scores and the winners."""
        scope = self.scope()
        for rule in self.book.judges:
            result = rule.judge(scope, result)
            self.ledger.count(rule.number)
        return result

    def _tell_of_options(self, scope: Scope, holding: Holding) -> None:
        """The story tells of each ``set`` rule that begins to hold."""
        for number in holding:
            if number not in self.ledger.sets_in_force and self.state.result is None:
                self.ledger.count(number)
                scope.heading = self.book.all[number].sentence
                announce(scope)
        self.ledger.sets_in_force = holding


def referee_of(state: Rules[Any, Any]) -> Referee:
    assert isinstance(state.kernel.referee, Referee)
    return state.kernel.referee
