"""What each name in an expression stands for, and the code that reads it."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.syntax import names_in
from playmat.house_rules.vocabulary import SEAT_TERMS, Vocabulary
from playmat.kernel import Term

WORDS = {"true": True, "false": False, "none": None}


@dataclass(frozen=True)
class Context:
    """What an expression may name, which depends on the rule and the key that it stands under."""

    vocabulary: Vocabulary
    parameters: Mapping[str, Any]
    counters: Mapping[str, int]
    exposes: bool
    """Whether any rule lays a zone open, so that it may be read after all."""
    sentence: str = ""
    kind: str = ""
    """The kind of move or event that the rule is about."""
    bound: frozenset[str] = frozenset()
    masked: frozenset[str] = frozenset()
    """Names that hold another seat's hidden cards."""
    others: frozenset[str] = frozenset()
    """Names that never hold the seat itself."""
    is_public: bool = False
    before_set: bool = False
    terms_taken: bool = False
    """The move's terms were read earlier, and are passed in place of the move."""
    used: set[str] = field(default_factory=set)
    """Collects the terms that are named."""


class Names:
    """The part of the compiler that knows the names. A file's own hide the game's terms."""

    def __init__(self, context: Context) -> None:
        self.context, self._vocabulary = context, context.vocabulary
        self._move_terms = context.vocabulary.move_terms(context.kind)
        self._constants: dict[str, Any] = {}
        self._loops: dict[str, str] = {}
        self._others = set(context.others)

    def constant(self, value: Any) -> str:
        self._constants[name := f"c{len(self._constants)}"] = value
        return name

    def varies(self, node: ast.expr) -> bool:
        return not names_in(node).isdisjoint([*self._move_terms, *self._loops])

    def term(self, node: ast.expr) -> Term | None:
        """The game's term of this name, unless one of the file's own names hides it."""
        if not isinstance(node, ast.Name) or self._is_own(name := node.id.lower()):
            return None
        if term := self._move_terms.get(name) or self._vocabulary.terms.get(name):
            self.context.used.add(name)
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
        if name in context.counters:
            return f"s.referee.counters[{self.constant(name)}]"
        if name in context.parameters or name in WORDS:
            return self.constant({**WORDS, **context.parameters}[name])
        if name in SEAT_TERMS:
            return SEAT_TERMS[name][0]
        if (term := self.term(node)) is None:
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
        if name in vocabulary.options:
            return f"{name} is an option; write options.{name}"
        if name in ("options", "event"):
            return f"{name} needs a name after it, as in {name}.NAME"
        known = [*context.bound, *context.parameters, *context.counters, *self._move_terms]
        known += [*vocabulary.terms, *SEAT_TERMS, *(["hand"] * ("hands" in vocabulary.terms))]
        hint = suggestion(name, known)
        return f'unknown term {quoted(name)}; {hint} (a word needs quotes, as in "{name:.40}")'

    def _is_own(self, name: str) -> bool:
        context = self.context
        own = (self._loops, context.bound, context.masked, context.counters, context.parameters)
        return any(name in names for names in own)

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
        if self.context.exposes or not self._is_zone(node):
            return False
        match node:
            case ast.Name(name) if self._is_hand(name):
                return self.context.is_public and self._vocabulary.hides_hands
            case ast.Name(name):
                return name.lower() in self._vocabulary.face_down
            case ast.Subscript(ast.Name("hands"), key) if self._vocabulary.hides_hands:
                return self.context.is_public or ast.unparse(key) in self._others
        return False
