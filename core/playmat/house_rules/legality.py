"""Which moves are legal: the game's, plus those allowed, less those forbidden, plus the new."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from playmat.errors import PlaymatError, listing
from playmat.house_rules.kinds import Rule
from playmat.house_rules.ledger import Ledger
from playmat.house_rules.mistakes import failure
from playmat.house_rules.notation import RESIGN
from playmat.house_rules.values import Scope
from playmat.house_rules.vocabulary import ANY_MOVE
from playmat.kernel import Rules, choices_of

if TYPE_CHECKING:
    from playmat.house_rules.book import RuleBook


NewMoves = dict[str, tuple[Rule, Mapping[str, Any]]]
"""Each text, with its rule and the names that it stands for."""


class Decision(NamedTuple):
    moves: list[Any]
    forbidding: Sequence[Rule] = ()
    """The rules that took a move away."""
    gave_way: bool = False
    """They left none, so they do not apply."""


class Legality(Ledger):
    def __init__(self, book: "RuleBook", state: Rules[Any, Any]) -> None:
        super().__init__(book, state)
        self.in_game = False
        """Whether the game's own code is running."""
        self.listed: tuple[int, list[Any]] | None = None
        """The seat and its moves as the last move left them, kept for the first to ask."""

    def legal_moves(self) -> list[Any]:
        listed, self.listed = self.listed, None
        state = self.state
        if listed is not None and listed[0] == state.seat:
            return listed[1]
        options, state.options = state.options, self.options_for(state.seat)
        try:
            return self.decision().moves
        finally:
            state.options = options

    def why_illegal(self, move: Any) -> str | None:
        scope = self.scope()
        if self.awaited is not None or self.is_house_text(move):
            return None if move in self.decision().moves else self._why_not_new(move, scope)
        refusal = self.games_refusal(move)
        if refusal is None or self.allowing(move, scope):
            rule = self._forbidding(move, self.book.kind_of(move), scope)
            if rule is None:
                return None
            reason = f"a house rule forbids it: {rule.sentence}"
        else:
            reason = refusal
        decision = self.decision()
        return None if move in decision.moves or (decision.gave_way and not refusal) else reason

    def scope(self) -> Scope:
        return Scope(self, self.state, self.state.seat)

    def decision(self) -> Decision:
        book, state, scope = self.book, self.state, Scope(self, self.state, self.state.seat)
        if self.awaited is not None:
            return Decision(list(self.new_moves(scope)))
        unfiltered = moves = self.ask_game("legal_moves")
        if book.allows and (allowed := self._allowed(moves, scope)):
            unfiltered = moves = moves + allowed
        forbidding: list[Rule] = []
        for kind, rules in book.forbids.items():
            if gone := self._barred(rules, kind, moves, scope, forbidding):
                moves = [move for move in moves if move not in gone]
        # While seats choose in secret, any move would be held as the seat's choice.
        new = list(self.new_moves(scope)) if book.new_moves and choices_of(state) is None else []
        if new and (
            gone := self._barred(book.forbids.get(ANY_MOVE, ()), "", new, scope, forbidding)
        ):
            new = [move for move in new if move not in gone]
        if moves or (new and not book.terms.give_up):
            return Decision(moves + new, forbidding)
        if not book.terms.give_up:
            return Decision(unfiltered, (), gave_way=True)
        last_resort = list(book.terms.stuck_moves(state)) if book.terms.stuck_moves else []
        return Decision(new + (last_resort or [RESIGN] * bool(new)), forbidding)

    def new_moves(self, scope: Scope) -> NewMoves:
        """The new moves that are open now, before any ``forbid``; or else the replies."""
        rules, names = self.book.new_moves, {}
        if self.awaited is not None:
            reply = self.book.all[self.awaited.rule].reply
            rules, names = [reply] if reply else [], dict(self.awaited.names)
        moves: NewMoves = {}
        for rule in rules:
            if self.may_act(rule, scope.seat):
                scope.names = names
                found = {rule.text(chosen): (rule, chosen) for chosen in rule.choices(scope)}
                for text in sorted(found, key=_by_size):
                    moves.setdefault(text, found[text])
        return moves

    def is_house_text(self, move: Any) -> bool:
        return type(move) is str and self.book.notation.rules_for(move) is not None

    def ask_game(self, method: str, *arguments: Any) -> Any:
        """Call a method of the game as it is without this referee."""
        before, self.in_game = self.in_game, True
        try:
            return getattr(self.book.game, method)(self.state, *arguments)
        except (LookupError, ValueError, StopIteration) as error:
            if isinstance(error, PlaymatError) or not self.moved_by:
                raise
            cause = f"the game cannot go on from where it moved the cards ({type(error).__name__})"
            raise failure(self.moved_by, cause) from error
        finally:
            self.in_game = before

    def games_refusal(self, move: Any) -> str | None:
        refusal: str | None = self.ask_game("why_illegal", move)
        return refusal

    def allowing(self, move: Any, scope: Scope) -> Rule | None:
        """The first rule that allows a move which the game refuses."""
        name = self.book.kind_of(move)
        for rule in self.book.allows.get(name, ()):
            if not self.can_carry_out(move, name):
                break
            if self.may_act(rule, scope.seat) and picked(rule, scope, [move]):
                return rule
        return None

    def can_carry_out(self, move: Any, name: str) -> bool:
        kind = self.book.terms.moves[name]
        if kind.may_allow is not None:
            return kind.may_allow(self.state, move)
        return kind.allowable is not None and move in kind.allowable(self.state)

    def _allowed(self, legal: list[Any], scope: Scope) -> list[Any]:
        allowed: dict[Any, None] = {}
        for name, rules in self.book.allows.items():
            for rule in rules:
                if (rule.guard is None or rule.guard(scope, None)) and self.may_act(
                    rule, scope.seat
                ):
                    allowable, known = self.book.terms.moves[name].allowable, set(legal)
                    assert allowable is not None
                    refused = [move for move in allowable(self.state) if move not in known]
                    allowed |= dict.fromkeys(picked(rule, scope, refused))
        return list(allowed)

    def _barred(
        self, rules: Sequence[Rule], kind: str, moves: list[Any], scope: Scope, acting: list[Rule]
    ) -> set[Any]:
        """The forbidden moves of a kind, or with "" of any. Adds their rules to ``acting``."""
        barred: set[Any] = set()
        of_kind = None if kind else moves
        for rule in rules:
            if rule.limit is not None and self.may_act(rule, scope.seat):
                continue
            if rule.guard is not None and not rule.guard(scope, None):
                continue
            if of_kind is None:
                of_kind = self.book.of_kind(kind, moves)
            if hit := rule.condition(scope, of_kind) if rule.condition else of_kind:
                barred.update(hit)
                acting.append(rule)
        return barred

    def _forbidding(self, move: Any, kind: str, scope: Scope) -> Rule | None:
        acting: list[Rule] = []
        self._barred(self.book.forbids.get(kind, ()), "", [move], scope, acting)
        return acting[0] if acting else None

    def _why_not_new(self, move: Any, scope: Scope) -> str:
        book = self.book
        if self.awaited is not None:
            rule = book.all[self.awaited.rule]
            assert rule.reply is not None
            form = " ".join(rule.reply.words)
            return f"seat {scope.seat} must answer with {form}, by the house rule: {rule.sentence}"
        if move in self.new_moves(scope) and (rule_ := self._forbidding(move, ANY_MOVE, scope)):
            return f"a house rule forbids it: {rule_.sentence}"
        rules = book.notation.rules_for(move)
        if not rules:
            return "a seat may resign only when it has nothing left but new moves"
        if rules[0].kind == "reply":
            return f"{move} is an answer, and nothing has been asked: {rules[0].sentence}"
        rule = rules[0]
        if not self.may_act(rule, scope.seat):
            return f"the house rule is used up: {rule.sentence}"
        fitting = [
            text.lower().split() for text, (r, _) in self.new_moves(scope).items() if r is rule
        ]
        for place, word in enumerate(move.lower().split() if fitting else ()):
            choices = list(dict.fromkeys(words[place] for words in fitting))
            if word not in choices:
                name = rule.words[place][1:-1]
                return f"for {name}, choose from {listing(choices)}: {rule.sentence}"
            fitting = [words for words in fitting if words[place] == word]
        return f"the house rule does not allow it now: {rule.sentence}"


def picked(rule: Rule, scope: Scope, moves: list[Any]) -> list[Any]:
    """The moves for which a rule's ``if`` holds."""
    if rule.guard is not None and not rule.guard(scope, None):
        return []
    return moves if rule.condition is None else rule.condition(scope, moves)


def _by_size(text: str) -> list[tuple[int, str]]:
    """Sorts texts with their numbers by size, whatever the order of a hand."""
    return [(len(word), word) for word in text.split()]
