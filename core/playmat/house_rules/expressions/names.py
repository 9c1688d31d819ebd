"""What each name in an expression stands for, and the code that reads it."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules.expressions.syntax import names_in
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.vocabulary import Vocabulary
from playmat.kernel import Term

WORDS = {"true": True, "false": False, "none": None}

# Each is the code that reads it, where ``s`` is the scope and ``st`` the state, and its help.
SEAT_TERMS = {
    "seat": ("s.seat", "the seat to move; in a when, the one that moved or that it is about"),
    "active": ("st.active", "the seat whose turn it is"),
    "seats": ("list(st.seats)", "every seat"),
    "others": ("[n for n in st.seats if n != s.seat]", "every seat but seat"),
    "players": ("st.players", "how many seats there are"),
    "turn": ("st.turn", "how many turns have begun"),
}
LATER_TERMS = {
    "next": ("neighbour(st, s.seat)", "the next seat in the direction of play that is not out"),
    "previous": ("neighbour(st, s.seat, -1)", "the same against the direction of play"),
    "team": ("[n for t in s.ledger.teams if s.seat in t for n in t]", "the seats of seat's team"),
}
"""A game's own terms, and bare words in a list, come before these."""


@dataclass
class Findings:
    """What compiling has found out about a rule."""

    terms: set[str] = field(default_factory=set)
    reads_secrets: bool = False
    """It reads the cards of a zone that not everyone sees."""
    card_names: set[str] = field(default_factory=set)
    """The names by which an effect is given its card."""
    seat_names: set[str] = field(default_factory=set)
    effects: set[str] = field(default_factory=set)
    piles: set[str] = field(default_factory=set)
    """The zones in which seats come to know where a card lies."""


@dataclass(frozen=True)
class Context:
    """What an expression may name, which depends on the rule and the key that it stands under."""

    vocabulary: Vocabulary
    parameters: Mapping[str, Any]
    added: Mapping[str, Term]
    """The variant's own counters and zones."""
    face_down: frozenset[str]
    """The zones that no rule can read. It is empty if any rule lays a zone open."""
    private: frozenset[str]
    """Likewise, those of each seat that only their owner can read."""
    secret: frozenset[str]
    """The zones that not everyone sees as the game begins."""
    sentence: str = ""
    kind: str = ""
    """The kind of move or event that the rule is about."""
    is_about_event: bool = False
    bound: frozenset[str] = frozenset()
    masked: frozenset[str] = frozenset()
    """Names that hold another seat's hidden cards."""
    others: frozenset[str] = frozenset()
    """Names that never hold the seat itself."""
    is_public: bool = False
    reads_all: bool = False
    """The game is over, so every card may be read."""
    before_set: bool = False
    terms_taken: bool = False
    """The move's terms were read earlier, and are passed in place of the move."""
    found: Findings = field(default_factory=Findings)

    @property
    def terms(self) -> dict[str, Term]:
        return {**self.vocabulary.terms, **self.added}

    @property
    def move_terms(self) -> dict[str, Term]:
        terms = {} if self.is_about_event else self.vocabulary.move_terms(self.kind)
        return {name: term for name, term in terms.items() if name not in self.added}


class Names:
    """The part of the compiler that knows the names. A file's own hide the game's terms."""

    def __init__(self, context: Context) -> None:
        self.context, self._vocabulary = context, context.vocabulary
        self._move_terms = context.move_terms
        self._terms = context.terms
        self.constants: dict[str, Any] = {}
        self._loops: dict[str, str] = {}
        self._others = set(context.others)

    def constant(self, value: Any) -> str:
        """A name for a value in the code. One value has the same name in every expression."""
        self.constants[name := f"c{id(value)}"] = value
        return name

    def varies(self, node: ast.expr) -> bool:
        return not names_in(node).isdisjoint([*self._move_terms, *self._loops])

    def term(self, node: ast.expr) -> Term | None:
        """The term of this name, unless a parameter or a loop's name hides it."""
        if not isinstance(node, ast.Name):
            return None
        name, added = node.id.lower(), self.context.added
        if self._is_bound(name) or (name not in added and self._is_own(name)):
            return None
        if term := self._move_terms.get(name) or self._terms.get(name):
            self.context.found.terms.add(name)
        return term

    def _name(self, node: ast.Name) -> str:
        name, context = node.id.lower(), self.context
        if name in self._loops:
            return self._loops[name]
        if name in context.masked:
            message = f"{name} is a hidden card of the seat that moved, so this cannot read it"
            raise RuleMistakeError(message)
        if name in context.bound:
            return f"s.names[{self.constant(name)}]"
        if name in context.parameters or name in WORDS:
            return self.constant({**WORDS, **context.parameters}[name])
        if name in SEAT_TERMS and name not in context.added:
            return SEAT_TERMS[name][0]
        if (term := self.term(node)) is None:
            if name in LATER_TERMS:
                return LATER_TERMS[name][0]
            raise RuleMistakeError(self._unknown(name))
        if term.by:
            loop = f", and loop as in [{name}[s] for s in seats]" if term.by == "SEAT" else ""
            message = (
                f"{name} is a table by {term.by.lower()}, so it cannot be looped over or used "
            )
            raise RuleMistakeError(message + f"whole; write {name}[{term.by}]{loop}")
        if name not in self._move_terms:
            return f"{self.constant(term.read)}(st)"
        if context.terms_taken:
            return f"m[{self.constant(name)}]"
        return f"{self.constant(term.read)}(st, m)"

    def _unknown(self, name: str) -> str:
        vocabulary, context = self._vocabulary, self.context
        if kinds := [kind for kind in vocabulary.moves if name in vocabulary.move_terms(kind)]:
            kind = "a move" if len(kinds) == len(vocabulary.moves) else " and ".join(kinds)
            about = f"is about {context.kind}" if context.kind else "is about no move"
            return f"{name} is a term of {kind}, but this {about}; use it in a rule of that kind"
        if name in ("score", "scores", "won"):
            return f"{name} is known only at the end, in a score or win rule; or add it to counters"
        if name in vocabulary.options:
            return f"{name} is an option; write options.{name}"
        if name in ("options", "event"):
            return f"{name} needs a name after it, as in {name}.NAME"
        known = [*context.bound, *context.parameters, *self._move_terms]
        known += [*self._terms, *SEAT_TERMS, *LATER_TERMS, *(["hand"] * ("hands" in self._terms))]
        hint = suggestion(name, known)
        return f'unknown term {quoted(name)}; {hint} (a word needs quotes, as in "{name:.40}")'

    def _is_bound(self, name: str) -> bool:
        return name in self._loops or name in self.context.bound or name in self.context.masked

    def _is_own(self, name: str) -> bool:
        return self._is_bound(name) or name in self.context.added or name in self.context.parameters

    def _is_hand(self, name: str) -> bool:
        name = name.lower()
        return name == "hand" and not self._is_own(name) and "hands" in self._vocabulary.terms

    def _is_zone(self, node: ast.expr) -> bool:
        if isinstance(node, ast.IfExp):
            return self._is_zone(node.body) and self._is_zone(node.orelse)
        term = self.term(node.value if isinstance(node, ast.Subscript) else node)
        if term and term.zone:
            return bool(term.by) == isinstance(node, ast.Subscript)
        return isinstance(node, ast.Name) and self._is_hand(node.id)

    def _is_hidden(self, node: ast.expr) -> bool:
        """Whether a node names cards that it can never read. Play finds the other cases."""
        context = self.context
        if context.reads_all or not self._is_zone(node):
            return False
        match node:
            case ast.Name(name) if self._is_hand(name):
                return context.is_public and "hands" in context.private
            case ast.Name(name) | ast.Subscript(ast.Name(name)) if (
                name.lower() in context.face_down
            ):
                return True
            case ast.Subscript(ast.Name(name), key) if name.lower() in context.private:
                return context.is_public or ast.unparse(key) in self._others
        return False
