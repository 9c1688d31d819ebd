"""Checking an expression against the terms, and compiling it once.

No text from a file reaches the compiled code. That is put together here from the accepted forms
alone: a name becomes a numbered constant, and every loop and result is bounded (see values.py).
"""

import ast
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from textwrap import indent
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules.expressions import values
from playmat.house_rules.expressions.names import Context, Names
from playmat.house_rules.expressions.syntax import names_in, parse_expression, text_of
from playmat.house_rules.mistakes import FAILURES, RuleMistakeError, failure
from playmat.kernel import ONLOOKER, Term, neighbour

Compiled = Callable[[values.Scope, Any], Any]
"""Takes a scope, and a move, the move's terms or a list of moves."""

FUNCTIONS = ("len", "min", "max", "sum", "abs", "any", "all")
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!=", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_MOST_LOOPS = 4
_STEPS_A_CHOICE = 25
_RUNTIME = {
    **{f.__name__: f for f in (len, min, max, sum, abs, any, all, list)},
    **{name: getattr(values, name) for name in ("add", "bounded", "each", "look", "number")},
    "neighbour": neighbour,
    "FAILURES": FAILURES,
    "__builtins__": {},
}


def compile_value(text: str, context: Context) -> Compiled:
    compiler = Compiler(context)
    return compiler.function(f"return {compiler.value(parse_expression(text))}", text)


def compile_list(text: str, context: Context) -> Compiled:
    """A list to choose from."""
    compiler = Compiler(context)
    code = compiler.listing(parse_expression(text), _STEPS_A_CHOICE)
    return compiler.function(f"return {code}", text)


def compile_zone(text: str, context: Context) -> Compiled | None:
    """What gives the zone itself, if the text names one."""
    compiler = Compiler(context)
    code = compiler.zone(parse_expression(text))
    return None if code is None else compiler.function(f"return {code}", text)


def define(body: str, on_failure: str, constants: Mapping[str, Any]) -> Compiled:
    tried = f" try:\n{indent(body, '  ')}\n except FAILURES as e: {on_failure}"
    source = f"def f(s, m):\n st = s.state\n{tried}"
    namespace: dict[str, Any] = {**_RUNTIME, **constants}
    with warnings.catch_warnings(action="ignore"):
        exec(source, namespace)
    compiled: Compiled = namespace["f"]
    return compiled


class Compiler(Names):
    """Turns a tree into code, in which ``s`` is the scope, ``st`` the state and ``m`` the move."""

    def __init__(self, context: Context, *, remembers: bool = False) -> None:
        super().__init__(context)
        self._remembers = remembers

    def function(self, body: str, text: str, on_failure: str = "raise fail(e)") -> Compiled:
        fail = partial(failure, self.context.sentence, source=text)
        return define(body, on_failure, {**self.constants, "fail": fail})

    def value(self, node: ast.expr, *, size_only: bool = False) -> str:
        if zone := self.zone(node):
            if size_only:
                return zone
            if self.context.reads_all:
                return f"list({zone})"
            if not names_in(node).isdisjoint(self.context.secret):
                self.context.found.reads_secrets = True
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
                numbers = self.constant(self._vocabulary.hand_numbers)
                return f"st.kernel.zones[{numbers}[s.seat]]"
            case ast.Name() if (term := self.term(node)) and term.zone and not term.by:
                return f"{self.constant(term.read)}(st)"
            case ast.Subscript(table, key) if (term := self.term(table)) and term.zone and term.by:
                return f"{self.constant(term.read)}(st)[{self.key(term, key)}]"
            case ast.IfExp(test, yes, no) if self._is_zone(yes) and self._is_zone(no):
                return f"({self.zone(yes)} if {self.value(test)} else {self.zone(no)})"
        return None

    def key(self, table: Term, node: ast.expr) -> str:
        return self.seat(node) if table.by == "SEAT" else self.value(node)

    def seat(self, node: ast.expr) -> str:
        if isinstance(node, ast.Name):
            self.context.found.seat_names.add(node.id.lower())
        return self.value(node)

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
            case ast.BinOp(ast.Call(ast.Name("len")), ast.Add(), ast.Call(ast.Name("len"))):
                return f"({value(node.left)} + {value(node.right)})"  # This needs no bound.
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
                return f"{self.constant(term.read)}(st)[{self.key(term, key)}]"
            case ast.Subscript(items, key):
                return f"{self.listing(items)}[{value(key)}]"
            case ast.Attribute(owner, name):
                return self._attribute(owner, name.lower())
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name.lower(), arguments)
        forms = "whole numbers, quoted words, lists, + - * // %, comparisons, and, or, not"
        raise RuleMistakeError(f"{text_of(node)} is no form that a rule can use; use {forms}")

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
            arguments = f"s, {self.constant(name)}, {context.before_set}"
            code = f"st.kernel.referee.book.options.read({arguments})"
        elif whose == "event" and not self._is_own(whose):
            if not context.is_about_event or context.kind not in vocabulary.events:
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
        if name not in FUNCTIONS:
            hint = f"{suggestion(name, FUNCTIONS)} (an effect belongs by itself under do)"
            raise RuleMistakeError(f"unknown function {quoted(name)}; {hint}")
        if name in ("min", "max") and len(arguments) > 1:
            return f"{name}({', '.join(map(self.value, arguments))})"
        if len(arguments) != 1:
            raise RuleMistakeError(f"{name}() takes one value, not {len(arguments)}")
        [argument] = arguments
        if name in ("len", "abs"):
            return f"{name}({self.value(argument, size_only=name == 'len')})"
        if name == "any" and (overlap := self._overlap(argument)):
            return overlap
        is_loop = isinstance(argument, ast.GeneratorExp)
        code = f"{name}({self._loop(argument) if is_loop else self.listing(argument, 1)})"
        return f"number({code})" if name == "sum" else code

    def _overlap(self, node: ast.expr) -> str | None:
        """``x in PARAMETER ... for x in TERM`` is the commonest loop, and a set is far quicker."""
        match node:
            case ast.GeneratorExp(
                ast.Compare(ast.Name(item), [ast.In()], [ast.Name(name)])
                | ast.BoolOp(
                    ast.And(), [ast.Compare(ast.Name(item), [ast.In()], [ast.Name(name)]), *_]
                ),
                [ast.comprehension(ast.Name(target), ast.Name() as items, [], 0)],
            ) if item == target != name and self.term(items) and not self._loops:
                among = None if name in self.context.bound else self.context.parameters.get(name)
                if isinstance(among, list) and list not in map(type, among):
                    test = (
                        f"not {self.constant(frozenset(among))}.isdisjoint({self.listing(items)})"
                    )
                    is_whole = isinstance(node.elt, ast.Compare)
                    return f"({test})" if is_whole else f"({test} and any({self._loop(node)}))"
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
            self._loops = {**self._loops, name: f"v{self.constant(loop)}"}
            clauses += f" for {self._loops[name]} in {items}"
            clauses += "".join(f" if {self.value(test, size_only=True)}" for test in loop.ifs)
        code = self.value(node.elt) + clauses
        self._loops, self._others = outer, others
        return code
