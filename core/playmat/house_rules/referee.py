"""Applying the house rules to one game. ``kernel/loop.py`` calls these methods, in this order."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from playmat.errors import PlaymatError
from playmat.house_rules.book import RESIGN, RuleBook
from playmat.house_rules.effects import announce
from playmat.house_rules.expressions import Scope, Unseen
from playmat.house_rules.kinds import Allow, Offer, Rule
from playmat.house_rules.kinds.reply import Names
from playmat.house_rules.ledger import Clock, Ledger
from playmat.house_rules.legality import PASSES, Legality
from playmat.house_rules.mistakes import failure
from playmat.house_rules.new_moves import ask_next, make_offered_move
from playmat.house_rules.undeclared import plain
from playmat.house_rules.vocabulary import ANY_MOVE, BOX, START
from playmat.kernel import ROUND_END, TURN, Result, Rules, Seen, Teams, Zone, to_json

_CHANGED_DECK = "The changes to the deck"
_ALWAYS_HEARD = (TURN, "round", ROUND_END)


class _Heard(NamedTuple):
    """An event that a rule waits for."""

    kind: str
    where: Zone[Any] | None
    details: dict[str, Any]
    clock: Clock


class Referee(Legality):
    __slots__ = (
        "_blank", "_clock", "_following", "_heard", "_is_deaf", "_live", "_mover", "_offered",
        "_scope", "_turn", "_was_answered",
    )  # fmt: skip

    # These hold only while a move is being made, so a copy begins without them.
    _scope: Scope
    _mover: int
    _turn: int
    _offered: dict[int, tuple[Offer, Names]]
    _following: Sequence[tuple[Rule, dict[str, Any]]]
    _clock: Clock
    _was_answered: bool

    def __init__(
        self, book: RuleBook, state: Rules[Any, Any], ledger: Ledger, blank: Callable[[], Any]
    ) -> None:
        super().__init__(book, state, ledger)
        self._blank = blank
        self._live: Any = book.options.live and book.options.live(state)
        self._heard: tuple[_Heard, ...] = ()
        self._is_deaf = False
        """What a rule causes sets off no rule, until a new turn or round begins."""

    @property
    def teams(self) -> Teams:
        return self.book.teams

    @property
    def waits_for_rounds(self) -> bool:
        return self.book.waits_for_rounds

    @property
    def changes_goal(self) -> bool:
        return bool(self.book.scorers or self.book.deciders or self.book.additions.has_teams)

    def copy(self, state: Rules[Any, Any]) -> "Referee":
        return Referee(self.book, state, self.ledger.copy(), self._blank)

    def blank_state(self) -> tuple[Any, ...]:
        return self._blank, ()

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {name: v for name, v in vars(self.ledger).items() if name != "vocabulary"}
        return self._blank, (self.state, fields)

    # What the game asks or tells

    def zone_as_ruled(self, name: str, cards: Iterable[Any]) -> tuple[Iterable[Any], bool]:
        """The cards that a zone begins with, and whether seats remember where they lie in it."""
        if self.book.additions.deck is not None:
            cards = self.book.additions.changed_deck([*cards])
        return cards, name in self.book.piles

    def hear(self, kind: str, where: Zone[Any] | None, details: dict[str, Any]) -> None:
        book, ledger = self.book, self.ledger
        if kind in book.counted_events:
            ledger.count_event(kind)
        if self._is_deaf and kind in _ALWAYS_HEARD and book.waits_for_rounds:
            self._is_deaf = False
        if kind in book.after_events and not self._is_deaf:
            self._heard += (_Heard(kind, where, plain(details), ledger.clock(self.state.turn)),)

    def hear_of_turn(self) -> None:
        if TURN not in self.book.vocabulary.own_events:
            self.hear(TURN, None, {"seat": self.state.seat})

    def is_out(self, seat: int) -> bool:
        is_out = self.book.terms.is_out
        return is_out is not None and is_out(self.state, seat)

    def has_touched(self, zone: Zone[Any]) -> bool:
        return zone.name in self.ledger.touched or bool(zone.title)

    def facts(self) -> dict[str, Any]:
        order, counters = self.state.kernel.order, self.ledger.counters
        facts = {
            "counters": counters,
            "teams": self.teams if self.book.additions.has_teams else None,
            "direction": order.direction if self.book.uses("reverse") else None,
            "skips": order.skips,
            "next_turn": order.next_seat,
        }
        return {name: to_json(value) for name, value in facts.items() if value}

    # Make

    def before_deal(self) -> None:
        self.begin({})
        self.ledger.meddler = "" if self.book.additions.deck is None else _CHANGED_DECK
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
            rule.after(scope, {})

    def begin(self, moves: dict[int, Any]) -> None:
        """Secret answers are all read before the first of them changes anything."""
        self.listed = None
        self.ledger.acting = ""
        self._is_deaf = self._was_answered = False
        self._scope = scope = Scope(self.ledger, self.state, self.state.seat)
        self._mover, self._turn = self.state.seat, self.state.turn
        self._offered = {}
        for scope.seat in moves if self.book.offers else ():
            if self.book.offers_for(move := moves[scope.seat]):
                self._offered[scope.seat] = self.new_moves(scope)[move]

    def before_move(self, move: Any) -> None:
        book, state, scope = self.book, self.state, self._scope
        scope.seat = self._mover = state.seat
        scope.turn = self._turn = state.turn
        scope.clock, self._following = None, ()
        if type(move) is str and book.offers_for(move) is not None:
            if not self.is_asking() and move != RESIGN:
                self._prepare(move, ANY_MOVE)
            return
        kind, allow = book.terms.kind_of(move), None
        if kind in book.watches_moves or (kind := ANY_MOVE) in book.watches_moves:
            allow = self._prepare(move, kind)
            if self.ledger.acting and state.result is None:
                self._require_cards(move, kind, is_allowed=allow is not None)
        if allow is not None and book.may_resign and book.vocabulary.moves[kind].ends_turn:
            self.ledger.count_event(PASSES)
        elif PASSES in self.ledger.events:
            self.ledger.events = {k: n for k, n in self.ledger.events.items() if k != PASSES}
        if self.lender is not None and state.result is None:
            self.lender.take(move)
        state.options = self._live or state.options

    def _prepare(self, move: Any, kind: str) -> Allow | None:
        """Read the move's terms, and act by any rule that allows it or comes before it."""
        book, state, scope = self.book, self.state, self._scope
        if rules := book.after_moves.get(kind):
            self._following = [(rule, rule.terms_of(scope, move)) for rule in rules]
            self._clock = self.ledger.clock(state.turn)
        for forbid in book.limited_forbids.get(kind, ()):
            forbid.let_through(scope, move)
        is_refused = kind in book.allows and self.games_refusal(move)
        allow = self.allowing(move, scope) if is_refused else None
        if allow is not None:
            allow.use(scope, move)
        for rule in book.befores.get(kind, ()):
            rule.before(scope, move)
        return allow

    def make_new_move(self, move: Any) -> bool:
        """False for one of the game's own moves."""
        book, state = self.book, self.state
        if state.seat in self._offered:
            self._was_answered = self.is_asking()
            make_offered_move(self, self._scope, *self._offered[state.seat])
            if not self.ledger.questions:
                self._let_game_look()
        elif book.may_resign and book.terms.give_up and move == RESIGN:
            book.terms.give_up(state)
        else:
            return False
        return True

    def after_move(self) -> None:
        if self._following:
            self._scope.clock = self._clock
            for rule, terms in self._following:
                rule.after(self._scope, terms)

    def blame(self, error: Exception) -> None:
        """The game's own code has failed. Raise that as the failure of a rule that meddled."""
        if self.ledger.meddler and not isinstance(error, PlaymatError):
            cause = f"the game cannot go on from where it left things ({type(error).__name__})"
            raise failure(self.ledger.meddler, cause) from error

    def _require_cards(self, move: Any, kind: str, *, is_allowed: bool) -> None:
        """A rule that has acted before a move must have left it possible."""
        if is_allowed and self.can_carry_out(move, kind):
            return
        if self.games_refusal(move):
            raise failure(self.ledger.acting, "its do takes away what the move needs")

    # Settle

    def follow_events(self) -> None:
        state, scope = self.state, self._scope
        while self._heard:
            (kind, where, details, clock), self._heard = self._heard[0], self._heard[1:]
            scope.seat = details.get("seat") or details.get("owner") or self._mover
            if where is not None and "cards" in details and not where.is_seen_by(scope.seat):
                details["cards"] = Unseen(len(details["cards"]))
            scope.event, scope.turn = details, clock["turn"]
            scope.clock = clock if kind == TURN else {**clock, "turn": self._turn}
            # A round that ends the game has its rules too, but they cannot undo that.
            result = state.result if kind == ROUND_END else None
            state.result = None if result else state.result
            for rule in self.book.after_events[kind]:
                rule.after(scope, {})
            if result and state.result is None:
                scores = self.book.terms.scores
                state.result = result._replace(scores=tuple(scores(state))) if scores else result

    def ask(self) -> bool:
        """Whether a seat must now reply."""
        return bool(self.ledger.questions) and ask_next(self, self._scope)

    def end_turn(self) -> bool:
        """Whether a rule's ``end_turn()`` has now been carried out."""
        ledger, state, end_turn = self.ledger, self.state, self.book.terms.end_turn
        if ledger.turn_to_end is None:
            return False
        turn, ledger.turn_to_end = ledger.turn_to_end, None
        if turn != state.turn:
            return False
        self.state.options = self._live or self.state.options
        self._is_deaf = True
        if end_turn is None:
            state.begin_turn()
        elif not end_turn(state):
            ledger.turn_to_end = turn
        self._is_deaf = False
        return ledger.turn_to_end is None

    def look_again(self) -> bool:
        """Let the game see who is out, and whether it is over. Returns whether that led to more."""
        self._is_deaf = not self._was_answered
        self._let_game_look()
        self._is_deaf = self._was_answered = False
        return bool(self._heard) or self.state.kernel.after_round is not None

    def find_moves(self) -> None:
        """Give the state the options of the seat to move, and find that seat's moves."""
        state, ledger = self.state, self.ledger
        scope = self.scope()
        if self._live is not None:
            holding = self.book.options.holding(scope)
            state.options = self.book.options.options(state.seat, holding)
            if holding != ledger.sets_in_force:
                self._tell_of_options(scope, holding)
        if state.result is not None:
            ledger.questions, ledger.interrupted, state.kernel.after_round = (), None, None
            return
        moves, forbidding, gave_way = self.decision(scope)
        for rule in set(forbidding):
            ledger.count(rule.number)
        for rule in gave_way:
            ledger.count(rule.number, "gave way")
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
        for rule in self.book.scorers:
            result = rule.score(scope, result)
        for rule in self.book.deciders:
            result = rule.decide(scope, result)
        for rule in (*self.book.scorers, *self.book.deciders):
            self.ledger.count(rule.number)
        return result

    def _let_game_look(self) -> None:
        settle, state = self.book.terms.settle, self.state
        if settle and state.result is None and state.kernel.after_round is None:
            self.state.options = self._live or self.state.options
            settle(state)

    def _tell_of_options(self, scope: Scope, holding: tuple[int, ...]) -> None:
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
