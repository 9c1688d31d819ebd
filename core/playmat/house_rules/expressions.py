"""Checking an expression against the terms, and compiling it once.

No text from a file reaches the compiled code. That is put together here from the accepted forms
alone: a name becomes a numbered constant, and every loop and result is bounded (see values.py).
"""

import ast
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules import values
from playmat.house_rules.mistakes import FAILURES, RuleMistakeError, failure
from playmat.house_rules.syntax import names_in, parse_expression, text_of
from playmat.house_rules.vocabulary import EFFECTS, SEAT_TERMS, Vocabulary
from playmat.kernel import ONLOOKER, Term

Compiled = Callable[[values.Scope, Any], Any]
"""Takes a scope, and a move, the move's terms or a list of moves."""

FUNCTIONS = ("len", "min", "max", "sum", "abs", "any", "all")
WORDS = {"true": True, "false": False, "none": None}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!=", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_MOST_LOOPS = 4
_RUNTIME = {
    **{f.__name__: f for f in (len, min, max, sum, abs, any, all, list)},
    **{name: getattr(values, name) for name in ("add", "bounded", "each", "look", "number")},
    "FAILURES": FAILURES,
    "__builtins__": {},
}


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


def compile_value(text: str, context: Context, *, is_list: bool = False) -> Compiled:
    compiler, tree = Compiler(context), parse_expression(text)
    code = compiler.listing(tree, 1) if is_list else compiler.value(tree)
    return compiler.function(f"return {code}", text)


def compile_filter(text: str, context: Context) -> tuple[Compiled | None, Compiled | None]:
    """A condition on moves: a guard that needs no move, and what picks from a list of them.

    Whatever does not depend on the move is worked out once, since this runs at every decision.
    """
    tree, compiler = parse_expression(text), Compiler(context)
    is_and = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And)
    parts = list(tree.values) if isinstance(tree, ast.BoolOp) and is_and else [tree]
    first = []
    while parts and not compiler.varies(parts[0]):
        first.append(compiler.value(parts.pop(0)))
    guard = compiler.function(f"return {' and '.join(first)}", text) if first else None
    compiler = Compiler(context, remembers=True)
    body = f"memo = {{}}; return [m for m in m if {' and '.join(map(compiler.value, parts))}]"
    return guard, compiler.function(body, text) if parts else None


class Compiler:
    """Turns a tree into code, in which ``s`` is the scope, ``st`` the state and ``m`` the move."""

    def __init__(self, context: Context, *, remembers: bool = False) -> None:
        self.context, self._vocabulary = context, context.vocabulary
        self._move_terms = context.vocabulary.move_terms(context.kind)
        self._remembers = remembers
        self._constants: dict[str, Any] = {}
        self._loops: dict[str, str] = {}
        self._others = set(context.others)

    def function(self, body: str, text: str) -> Compiled:
        source = f"def f(s, m):\n st = s.state\n try: {body}\n except FAILURES as e: raise fail(e)"
        fail = partial(failure, self.context.sentence, source=text)
        namespace: dict[str, Any] = {**_RUNTIME, **self._constants, "fail": fail}
        with warnings.catch_warnings(action="ignore"):
            exec(source, namespace)
        compiled: Compiled = namespace["f"]
        return compiled

    def constant(self, value: Any) -> str:
        self._constants[name := f"c{len(self._constants)}"] = value
        return name

    def varies(self, node: ast.expr) -> bool:
        return not names_in(node).isdisjoint([*self._move_terms, *self._loops])

    def value(self, node: ast.expr) -> str:
        if zone := self.zone(node):
            return f"look({zone}, {ONLOOKER if self.context.is_public else 's.seat'})"
        code = self._form(node)
        if self._remembers and isinstance(node, ast.Call | ast.ListComp) and not self.varies(node):
            key = self.constant(object())
            return f"(memo[{key}] if {key} in memo else memo.setdefault({key}, {code}))"
        return code

    def listing(self, node: ast.expr, steps: int = 0) -> str:
        """A list whose items are read. A loop over it costs ``steps`` for each."""
        if self._is_hidden(node):
            which = "it may read only what is public" if self.context.is_public else ""
            message = f"this reads the hidden cards of {text_of(node)}; "
            raise RuleMistakeError(message + (which or "use len(), or expose() them first"))
        return f"each(s, {self.value(node)}, {steps})" if steps else self.value(node)

    def zone(self, node: ast.expr) -> str | None:
        """The code for a zone itself, if that is what the node names."""
        match node:
            case ast.Name(name) if self._is_hand(name):
                self.context.used.add("hands")
                return f"{self.constant(self._vocabulary.terms['hands'].read)}(st)[s.seat]"
            case ast.Name() if (term := self.term(node)) and term.zone and not term.by:
                return f"{self.constant(term.read)}(st)"
            case ast.Subscript(table, key) if (term := self.term(table)) and term.zone and term.by:
                return f"{self.constant(term.read)}(st)[{self.value(key)}]"
            case ast.IfExp(test, yes, no) if self._is_zone(yes) and self._is_zone(no):
                return f"({self.zone(yes)} if {self.value(test)} else {self.zone(no)})"
        return None

    def term(self, node: ast.expr) -> Term | None:
        """The game's term of this name, unless one of the file's own names hides it."""
        if not isinstance(node, ast.Name) or self._is_own(name := node.id.lower()):
            return None
        if term := self._move_terms.get(name) or self._vocabulary.terms.get(name):
            self.context.used.add(name)
        return term

    def _form(self, node: ast.expr) -> str:
        value = self.value
        match node:
            case ast.Constant(int(whole)) if abs(whole) > values.LARGEST_NUMBER:
                raise RuleMistakeError(f"a number is {values.LARGEST_NUMBER:,} at most")
            case ast.Constant(int() | str() | None as constant):
                return self.constant(constant)
            case ast.Name():
                return self._name(node)
            case ast.List(items) | ast.Tuple(items):
                return f"bounded(s, [{', '.join(map(value, items))}])"
            case ast.ListComp() | ast.GeneratorExp():
                return f"bounded(s, [{self._loop(node)}])"
            case ast.BoolOp(operator, parts):
                joint = " and " if isinstance(operator, ast.And) else " or "
                return f"({joint.join(map(value, parts))})"
            case ast.UnaryOp(ast.Not() | ast.USub() | ast.UAdd() as sign, operand):
                word = {ast.Not: "not ", ast.USub: "-", ast.UAdd: "+"}[type(sign)]
                return f"({word}{value(operand)})"
            case ast.BinOp(left, ast.Add(), right):
                return f"add(s, {value(left)}, {value(right)})"
            case ast.BinOp(left, ast.Sub() | ast.Mult() | ast.FloorDiv() | ast.Mod() as op, right):
                word = {ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}[type(op)]
                return f"number(+{value(left)} {word} +{value(right)})"  # Only a number has a +.
            case ast.BinOp(_, ast.Div()):
                raise RuleMistakeError(
                    '/ is not a sign here; write // to divide, or "1/5" for a card'
                )
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp(test, yes, no):
                return f"({value(yes)} if {value(test)} else {value(no)})"
            case ast.Subscript(table, key) if (term := self.term(table)) and term.by:
                return f"{self.constant(term.read)}(st)[{value(key)}]"
            case ast.Subscript(items, key):
                return f"{self.listing(items)}[{value(key)}]"
            case ast.Attribute(owner, name):
                return self._attribute(owner, name.lower())
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name.lower(), arguments)
        forms = "whole numbers, quoted words, lists, + - * // %, comparisons, and, or, not"
        raise RuleMistakeError(f"{text_of(node)} is no form that a rule can use; use {forms}")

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

    def _comparison(self, node: ast.Compare) -> str:
        sides = [node.left, *node.comparators]
        for side, other in zip(sides[:2], sides[1::-1], strict=True):
            if (term := self.term(side)) and term.words:
                for part in other.elts if isinstance(other, ast.List | ast.Tuple) else [other]:
                    self._check_word(part, term)
        code = self.value(node.left)
        for operator, side in zip(node.ops, node.comparators, strict=True):
            read = self.listing if isinstance(operator, ast.In | ast.NotIn) else self.value
            code += f" {_COMPARISONS[type(operator)]} {read(side)}"
        return f"({code})"

    def _check_word(self, node: ast.expr, term: Term) -> None:
        text = ast.unparse(node).replace(" ", "")
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if node.value not in term.words:
                hint = suggestion(node.value, term.words)
                raise RuleMistakeError(f"this is never {quoted(node.value)}; {hint}")
        elif text in term.words and not self._is_own(text):
            raise RuleMistakeError(f'the word {text} needs quotes; write "{text}"')

    def _attribute(self, owner: ast.expr, name: str) -> str:
        vocabulary, context = self._vocabulary, self.context
        whose = owner.id.lower() if isinstance(owner, ast.Name) else ""
        known: Any
        if whose == "options" and not self._is_own(whose):
            what, known = "option", vocabulary.options
            code = f"s.referee.option(s.seat, {self.constant(name)}, {context.before_set})"
        elif whose == "event" and not self._is_own(whose):
            if context.kind in vocabulary.moves or context.kind not in vocabulary.events:
                raise RuleMistakeError("only a when rule about an event has event.NAME")
            what, known = f"detail of {context.kind}", vocabulary.events[context.kind]
            code = f"s.event[{self.constant(name)}]"
        else:
            what, known = "attribute of a card", vocabulary.game.card
            read = self.constant(values.attribute_reader(vocabulary.card_types))
            code = f"{read}({self.value(owner)}, {self.constant(name)})"
        if known is not None and name not in known:
            raise RuleMistakeError(f"{quoted(name)} is no {what}; {suggestion(name, known)}")
        return code

    def _call(self, name: str, arguments: list[ast.expr]) -> str:
        if name in EFFECTS:
            raise RuleMistakeError(f"{name}() is an effect; it belongs by itself under do")
        if name not in FUNCTIONS:
            raise RuleMistakeError(
                f"unknown function {quoted(name)}; {suggestion(name, FUNCTIONS)}"
            )
        if name in ("min", "max") and len(arguments) > 1:
            return f"{name}({', '.join(map(self.value, arguments))})"
        if len(arguments) != 1:
            raise RuleMistakeError(f"{name}() takes one value, not {len(arguments)}")
        [argument] = arguments
        if name in ("len", "abs"):
            return f"{name}({self.value(argument)})"
        if name == "any" and (overlap := self._overlap(argument)):
            return overlap
        is_loop = isinstance(argument, ast.GeneratorExp)
        code = f"{name}({self._loop(argument) if is_loop else self.listing(argument, 1)})"
        return f"number({code})" if name == "sum" else code

    def _overlap(self, node: ast.expr) -> str | None:
        """``x in PARAMETER for x in TERM`` is the commonest loop, and a set does it far quicker."""
        match node:
            case ast.GeneratorExp(
                ast.Compare(ast.Name(item), [ast.In()], [ast.Name(name)]),
                [ast.comprehension(ast.Name(target), ast.Name() as items, [], 0)],
            ) if item == target != name and self.term(items) and not self._loops:
                among = None if name in self.context.bound else self.context.parameters.get(name)
                if isinstance(among, list) and list not in map(type, among):
                    return (
                        f"(not {self.constant(frozenset(among))}.isdisjoint({self.listing(items)}))"
                    )
        return None

    def _loop(self, node: Any) -> str:
        if len(node.generators) > _MOST_LOOPS:
            raise RuleMistakeError(f"a comprehension has {_MOST_LOOPS} loops at most")
        outer, others, clauses = self._loops, self._others, ""
        steps = sum(isinstance(part, ast.expr) for part in ast.walk(node))
        for loop in node.generators:
            if not isinstance(loop.target, ast.Name) or loop.is_async:
                raise RuleMistakeError("a loop takes one name, as in [c for c in hand]")
            items, name = self.listing(loop.iter, steps), loop.target.id.lower()
            is_other = ast.unparse(loop.iter) == "others" and not self._is_own("others")
            self._others = self._others | {name} if is_other else self._others - {name}
            self._loops = {**self._loops, name: f"v{self.constant(None)}"}
            clauses += f" for {self._loops[name]} in {items}"
            clauses += "".join(f" if {self.value(test)}" for test in loop.ifs)
        code = self.value(node.elt) + clauses
        self._loops, self._others = outer, others
        return code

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
