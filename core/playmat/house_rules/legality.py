"""Which moves are legal: the game's, plus those allowed, less those forbidden, plus the new."""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from playmat.errors import PlaymatError, listing
from playmat.house_rules.book import RESIGN
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds import Allow, Forbid, Names, Offer, Reply
from playmat.house_rules.ledger import Ledger
from playmat.house_rules.mistakes import failure
from playmat.house_rules.options import Holding
from playmat.house_rules.playable import Lender
from playmat.house_rules.vocabulary import ANY_MOVE
from playmat.kernel import STUMBLES, Options, Rules

if TYPE_CHECKING:
    from playmat.house_rules.rule_set import RuleSet

T = TypeVar("T")

PASSES = "passes in a row"
"""Counts, among the events, the moves that ended a turn only because a rule allowed it."""
_ROUNDS_OF_PASSING = 2
"""Once a rule has let every seat pass so often in a row, a seat may resign."""
_NO_RESIGNING = "a seat may resign only when it has nothing left but new moves, or all keep passing"

NewMoves = dict[str, tuple[Offer, Names]]
"""Each text, with what offers it and the names that it stands for."""

Decision = tuple[list[Any], list[Forbid], bool]
"""The legal moves, the rules that bar some, and whether those gave way so as to leave a move."""


class Legality:
    """The half of a referee that lists moves, and changes nothing."""

    __slots__ = ("_live", "_scope", "book", "ledger", "lender", "listed", "state")

    def __init__(self, book: "RuleSet", state: Rules[Any, Any], ledger: Ledger) -> None:
        self.book, self.state, self.ledger = book, state, ledger
        self._scope = scope = Scope(book.vocabulary, ledger, state, 1)
        """That of the move that is being made."""
        self._live: Any = book.options.live and book.options.live(scope)
        self.lender = Lender(scope) if book.additions.has_playable_zones else None
        self.listed: tuple[int, list[Any]] | None = None
        """The seat and its moves as the last move left them, kept for the first to ask."""

    def scope(self, seat: int | None = None) -> Scope:
        return Scope(self.book.vocabulary, self.ledger, self.state, seat or self.state.seat)

    def options_for(self, seat: int) -> Options:
        return self.book.options.of(seat, self.book.options.holding(self.scope(seat)))

    def is_asking(self) -> bool:
        return self.ledger.interrupted is not None

    def asked(self) -> Reply:
        reply = self.book.all[self.ledger.questions[0].rule].reply
        assert reply is not None
        return reply

    def legal_moves(self) -> list[Any]:
        listed, self.listed = self.listed, None
        try:
            return listed[1] if listed and listed[0] == self.state.seat else self.decision()[0]
        except STUMBLES as error:
            self.blame(error)
            raise

    def blame(self, error: Exception) -> None:
        """The game's own code has failed. Raise that as the failure of a rule that meddled."""
        if self.ledger.meddler and not isinstance(error, PlaymatError):
            cause = f"the game cannot go on from where it left things ({type(error).__name__})"
            raise failure(self.ledger.meddler, cause) from error

    def decision(self) -> Decision:
        state, scope = self.state, self.scope()
        options, state.options = state.options, self._live or state.options
        try:
            return self._decide(scope, *self._rules_in_force(scope)[1:])
        finally:
            state.options = options

    def _rules_in_force(
        self, scope: Scope, *, only_options: bool = False
    ) -> tuple[Holding, Sequence[Allow], Sequence[Forbid]]:
        """Also gives the state the options of the seat to move."""
        book, state = self.book, self.state
        if not only_options and self.ledger.interrupted is None:
            holding, allows, forbids = book.in_force(scope, None)
        else:
            holding, allows, forbids = book.options.holding(scope), (), ()
        if self._live is not None:
            state.options = book.options.of(state.seat, holding)
        return holding, allows, forbids

    def _decide(self, scope: Scope, allows: Sequence[Allow], forbids: Sequence[Forbid]) -> Decision:
        book, state, events = self.book, self.state, self.ledger.events
        if self.ledger.interrupted is not None:
            return list(self.new_moves(scope)), [], False
        is_simple = self.lender is None and book.additions.deck is None
        moves = state.legal_moves() if is_simple else self._games_moves()
        if allows:
            moves = moves + self._allowed(allows, moves, scope)
        unfiltered = moves
        forbidding: list[Forbid] = []
        if forbids:
            moves = self._not_forbidden(forbids, moves, scope, forbidding)
        if moves and not book.new_moves and PASSES not in events:
            return moves, forbidding, False
        if not moves and (spare_moves := book.terms.spare_moves) and not book.is_old:
            spare = self.ask_game(lambda: list(spare_moves(state)))
            moves = self._not_forbidden(forbids, spare, scope, [])
        new: list[Any] = []
        if book.new_moves and state.kernel.choices is None:  # Else it would be held as a choice.
            forbids = [rule for rule in forbids if rule.about == ANY_MOVE]
            new = self._not_forbidden(forbids, list(self.new_moves(scope)), scope, forbidding)
        if moves and events.get(PASSES, 0) >= _ROUNDS_OF_PASSING * state.players:
            new.append(RESIGN)
        if moves or (new and not book.terms.give_up):
            return moves + new, forbidding, False
        if not book.terms.give_up:
            return unfiltered, forbidding, bool(forbidding)
        last_resort = list(book.terms.stuck_moves(state)) if book.terms.stuck_moves else []
        return new + (last_resort or [RESIGN] * bool(new)), forbidding, False

    def new_moves(self, scope: Scope) -> NewMoves:
        """The new moves that are open now, before any ``forbid``; or else the replies."""
        if self.is_asking():
            offers: list[Offer] = [self.asked()]
            names = self.ledger.questions[0].names
        else:
            offers, names = [r.offer for r in self.book.new_moves if scope.may_use(r.limit)], {}
        moves: NewMoves = {}
        for offer in offers:
            for text, chosen in offer.moves(scope, names, scope.seat).items():
                moves.setdefault(text, (offer, chosen))
        return moves

    def why_illegal(self, move: Any) -> str | None:
        scope = self.scope()
        if self.is_asking() or self.book.offers_for(move) is not None:
            return None if move in self.decision()[0] else self._why_not_new(move, scope)
        reason = refusal = self.games_refusal(move)
        if refusal is None or self.allowing(move, scope):
            reason = self._why_forbidden(move, self.book.vocabulary.kind_of(move), scope)
        if reason is None:
            return None
        moves, _, gave_way = self.decision()
        return None if move in moves or (gave_way and not refusal) else reason

    def ask_game(self, method: Callable[..., T], *arguments: Any) -> T:
        """The game's answer, with the cards of playable zones counted as in the hand."""
        return method(*arguments) if self.lender is None else self.lender.lent(method, *arguments)

    def games_refusal(self, move: Any) -> str | None:
        if self.lender is None:
            return self.state.why_illegal(move)
        refusal = self.lender.lent(self.state.why_illegal, move)
        is_excused = refusal and self.lender.is_empty_handed() and not self.state.why_illegal(move)
        return None if is_excused else refusal

    def allowing(self, move: Any, scope: Scope) -> Allow | None:
        """The first rule that allows a move which the game refuses."""
        kind = self.book.vocabulary.kind_of(move)
        if kind in self.book.allows and self.can_carry_out(move, kind):
            for rule in self.book.allows[kind]:
                if scope.may_use(rule.limit) and rule.fits(scope, move):
                    return rule
        return None

    def can_carry_out(self, move: Any, kind: str) -> bool:
        may_allow = self.book.vocabulary.moves[kind].may_allow
        if may_allow is not None:
            return self.ask_game(may_allow, self.state, move)
        return move in self._allowable(kind)

    def _games_moves(self) -> list[Any]:
        """With a playable zone, or with cards that may be equal."""
        moves = self.ask_game(self.state.legal_moves)
        if self.lender is not None and self.lender.is_empty_handed():
            moves = moves + self.state.legal_moves()
        return list(dict.fromkeys(moves))

    def _allowable(self, kind: str) -> list[Any]:
        allowable = self.book.vocabulary.moves[kind].allowable
        return [] if allowable is None else self.ask_game(lambda: list(allowable(self.state)))

    def _allowed(self, rules: Sequence[Allow], legal: list[Any], scope: Scope) -> list[Any]:
        allowed: dict[Any, None] = {}
        for rule in rules:
            if scope.may_use(rule.limit):
                known = set(legal)
                refused = [move for move in self._allowable(rule.about) if move not in known]
                allowed |= dict.fromkeys(rule.pick(scope, refused))
        return list(allowed)

    def _not_forbidden(
        self, rules: Sequence[Forbid], moves: list[Any], scope: Scope, acting: list[Forbid]
    ) -> list[Any]:
        """The moves less those that these rules forbid. Each that does is added to ``acting``."""
        kind_of, barred = self.book.terms.kind_of, set()
        of_kind = {ANY_MOVE: moves}
        for rule in rules:
            if rule.limit and scope.may_use(rule.limit):
                continue
            if (kind := rule.about) not in of_kind:
                of_kind[kind] = [move for move in moves if kind_of(move) == kind]
            if forbidden := rule.pick(scope, of_kind[kind]):
                barred.update(forbidden)
                if rule not in acting:
                    acting.append(rule)
        return list(filterfalse(barred.__contains__, moves)) if barred else moves

    def _why_forbidden(self, move: Any, kind: str, scope: Scope) -> str | None:
        for rule in self.book.forbids.get(kind, ()):
            if rule.forbids(scope, move):
                return f"a house rule forbids it: {rule.sentence}"
        return None

    def _why_not_new(self, move: Any, scope: Scope) -> str:
        if self.is_asking():
            form, sentence = " ".join(self.asked().words), self.asked().sentence
            return f"seat {scope.seat} must answer with {form}, by the house rule: {sentence}"
        open_moves = self.new_moves(scope)
        if move in open_moves and (reason := self._why_forbidden(move, ANY_MOVE, scope)):
            return reason
        if not (offers := self.book.offers_for(move)):
            return _NO_RESIGNING
        offer = offers[0]
        if isinstance(offer, Reply):
            return f"{move} is an answer, and nothing has been asked: {offer.sentence}"
        if not scope.may_use(self.book.all[offer.number].limit):
            return f"the house rule is used up: {offer.sentence}"
        fitting = [text.lower().split() for text, (by, _) in open_moves.items() if by is offer]
        for place, word in enumerate(move.lower().split() if fitting else ()):
            choices = list(dict.fromkeys(words[place] for words in fitting))
            if word not in choices:
                return f"for {offer.names[place]}, choose from {listing(choices)}: {offer.sentence}"
            fitting = [words for words in fitting if words[place] == word]
        return f"the house rule does not allow it now: {offer.sentence}"
