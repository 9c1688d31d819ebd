"""Which moves are legal: the game's, plus those allowed, less those forbidden, plus the new."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from playmat.errors import listing
from playmat.house_rules.book import RESIGN, RuleBook
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds import Allow, Forbid, Offer, Reply
from playmat.house_rules.kinds.reply import Names
from playmat.house_rules.ledger import Ledger
from playmat.house_rules.playable import Lender
from playmat.house_rules.vocabulary import ANY_MOVE
from playmat.kernel import Options, Rules

T = TypeVar("T")

PASSES = "passes in a row"
"""Counts, among the events, the moves that ended a turn only because a rule allowed it."""
_ROUNDS_OF_PASSING = 2
"""Once a rule has let every seat pass so often in a row, a seat may resign."""

NewMoves = dict[str, tuple[Offer, Names]]
"""Each text, with what offers it and the names that it stands for."""


Decision = tuple[list[Any], Sequence[Forbid], Sequence[Forbid]]
"""The legal moves, the rules that took one away, and those that gave way to leave one."""


class Legality:
    """The half of a referee that lists moves, and changes nothing."""

    __slots__ = ("book", "ledger", "lender", "listed", "state")

    def __init__(self, book: RuleBook, state: Rules[Any, Any], ledger: Ledger) -> None:
        self.book, self.state, self.ledger = book, state, ledger
        has_playable = book.additions.has_playable_zones
        self.lender = Lender(ledger, state) if has_playable else None
        self.listed: tuple[int, list[Any]] | None = None
        """The seat and its moves as the last move left them, kept for the first to ask."""

    def scope(self, seat: int | None = None) -> Scope:
        return Scope(self.ledger, self.state, seat or self.state.seat)

    def options_for(self, seat: int) -> Options:
        options = self.book.options
        return options.options(seat, options.holding(self.scope(seat)))

    def is_asking(self) -> bool:
        return self.ledger.interrupted is not None

    def asked(self) -> Reply:
        reply = self.book.all[self.ledger.questions[0].rule].reply
        assert reply is not None
        return reply

    def legal_moves(self) -> list[Any]:
        listed, self.listed, state = self.listed, None, self.state
        if listed is not None and listed[0] == state.seat:
            return listed[1]
        options, state.options = state.options, self.options_for(state.seat)
        try:
            return self.decision(self.scope())[0]
        finally:
            state.options = options

    def decision(self, scope: Scope) -> Decision:
        book, state = self.book, self.state
        if self.is_asking():
            return list(self.new_moves(scope)), (), ()
        is_simple = self.lender is None and book.additions.deck is None
        unfiltered = moves = state.legal_moves() if is_simple else self._games_moves()
        filters = book.filters_in_force(scope, None)
        if moves and not filters and not book.new_moves:
            return moves, (), ()
        forbids: list[Forbid] = []
        forbidding: list[Forbid] = []
        if filters:
            forbids = [rule for rule in filters if isinstance(rule, Forbid)]
            if len(forbids) < len(filters):
                allows = [rule for rule in filters if isinstance(rule, Allow)]
                unfiltered = moves + self._allowed(allows, moves, scope)
            moves = self._not_forbidden(forbids, unfiltered, scope, forbidding)
        if not moves and (spare_moves := book.terms.spare_moves) and not book.is_old:
            spare = self.ask_game(lambda: list(spare_moves(state)))
            moves = self._not_forbidden(forbids, spare, scope, [])
        new: list[Any] = []
        if book.new_moves and state.kernel.choices is None:  # Else it would be held as a choice.
            forbids = [rule for rule in forbids if rule.about == ANY_MOVE]
            new = self._not_forbidden(forbids, list(self.new_moves(scope)), scope, forbidding)
        if moves and self.ledger.events.get(PASSES, 0) >= _ROUNDS_OF_PASSING * state.players:
            new.append(RESIGN)
        if moves or (new and not book.terms.give_up):
            return moves + new, forbidding, ()
        if not book.terms.give_up:
            return unfiltered, (), forbidding
        last_resort = list(book.terms.stuck_moves(state)) if book.terms.stuck_moves else []
        return new + (last_resort or [RESIGN] * bool(new)), forbidding, ()

    def new_moves(self, scope: Scope) -> NewMoves:
        """The new moves that are open now, before any ``forbid``; or else the replies."""
        if self.is_asking():
            offers: list[Offer] = [self.asked()]
            names = self.ledger.questions[0].names
        else:
            offers, names = [r.offer for r in self.book.new_moves if scope.may_use(r.limit)], {}
        moves: NewMoves = {}
        for offer in offers:
            for text, chosen in offer.moves(scope, names).items():
                moves.setdefault(text, (offer, chosen))
        return moves

    def why_illegal(self, move: Any) -> str | None:
        scope = self.scope()
        if self.is_asking() or self.book.offers_for(move) is not None:
            return None if move in self.decision(scope)[0] else self._why_not_new(move, scope)
        reason = refusal = self.games_refusal(move)
        if refusal is None or self.allowing(move, scope):
            reason = self._why_forbidden(move, self.book.vocabulary.kind_of(move), scope)
        if reason is None:
            return None
        moves, _, gave_way = self.decision(scope)
        return None if move in moves or (gave_way and not refusal) else reason

    def ask_game(self, method: Callable[..., T], *arguments: Any) -> T:
        """The game's answer, with the cards of playable zones counted as in the hand."""
        return method(*arguments) if self.lender is None else self.lender.lent(method, *arguments)

    def games_refusal(self, move: Any) -> str | None:
        refusal = self.ask_game(self.state.why_illegal, move)
        if refusal and self.lender and self.lender.is_empty_handed():
            return refusal if self.state.why_illegal(move) else None
        return refusal

    def allowing(self, move: Any, scope: Scope) -> Allow | None:
        """The first rule that allows a move which the game refuses."""
        kind = self.book.vocabulary.kind_of(move)
        if kind in self.book.allows and self.can_carry_out(move, kind):
            for rule in self.book.allows[kind]:
                if (
                    rule.may_apply(scope)
                    and scope.may_use(rule.limit)
                    and rule.picked(scope, [move])
                ):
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

    def _allowed(self, rules: list[Allow], legal: list[Any], scope: Scope) -> list[Any]:
        allowed: dict[Any, None] = {}
        for rule in sorted(rules, key=attrgetter("about")):
            if scope.may_use(rule.limit):
                known = set(legal)
                refused = [move for move in self._allowable(rule.about) if move not in known]
                allowed |= dict.fromkeys(rule.picked(scope, refused))
        return list(allowed)

    def _not_forbidden(
        self, rules: list[Forbid], moves: list[Any], scope: Scope, acting: list[Forbid]
    ) -> list[Any]:
        """The moves less those that these rules forbid. Each that does is added to ``acting``."""
        kind_of, barred = self.book.terms.kind_of, set()
        of_kind = {ANY_MOVE: moves}
        for rule in rules:
            if (kind := rule.about) not in of_kind:
                of_kind[kind] = [move for move in moves if kind_of(move) == kind]
            if forbidden := rule.forbidden(scope, of_kind[kind]):
                barred.update(forbidden)
                acting.append(rule)
        return [move for move in moves if move not in barred] if barred else moves

    def _why_forbidden(self, move: Any, kind: str, scope: Scope) -> str | None:
        for rule in self.book.forbids.get(kind, ()):
            if rule.may_apply(scope) and rule.forbidden(scope, [move]):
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
            return (
                "a seat may resign only when it has nothing left but new moves, or all keep passing"
            )
        offer = offers[0]
        if isinstance(offer, Reply):
            return f"{move} is an answer, and nothing has been asked: {offer.sentence}"
        if not scope.may_use(self.book.all[offer.number].limit):
            return f"the house rule is used up: {offer.sentence}"
        fitting = [text.lower().split() for text, (by, _) in open_moves.items() if by is offer]
        for place, word in enumerate(move.lower().split() if fitting else ()):
            choices = list(dict.fromkeys(words[place] for words in fitting))
            if word not in choices:
                name = offer.words[place][1:-1]
                return f"for {name}, choose from {listing(choices)}: {offer.sentence}"
            fitting = [words for words in fitting if words[place] == word]
        return f"the house rule does not allow it now: {offer.sentence}"
