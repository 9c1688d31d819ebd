"""Reading one effect: a call, or a change to a number."""

import ast
from collections.abc import Sequence
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules.additions import title_of
from playmat.house_rules.effects.cards import Chosen
from playmat.house_rules.effects.registry import EFFECTS
from playmat.house_rules.effects.story import announce, tell
from playmat.house_rules.expressions import (
    Compiled,
    Compiler,
    Context,
    Scope,
    names_in,
    number,
    parse_statements,
    text_of,
)
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.vocabulary import as_written
from playmat.kernel import Effect, Term

COUNTS = "a counter"
"""Stands among the effects found for a change to one of the variant's counters."""

_STEPS_AN_EFFECT = 250


def compile_effect(text: str, context: Context) -> Compiled:
    compiler = Compiler(context)
    match parse_statements(text):
        case [ast.Expr(ast.Call(ast.Name(name), arguments, []))]:
            code = _call(compiler, name.lower(), arguments)
        case [ast.Assign([target], value)]:
            code = _change(compiler, target, value)
        case [ast.AugAssign(target, ast.Add() | ast.Sub() as operator, value)]:
            code = _change(compiler, target, ast.BinOp(target, operator, value))
        case _:
            forms = ", ".join(f"{name}()" for name in EFFECTS) + " or NAME += N"
            raise RuleMistakeError(f"{quoted(text)} is not one effect; use {forms}, one a line")
    return compiler.function(f"s.spend({_STEPS_AN_EFFECT}); {code}", text)


def _call(compiler: Compiler, name: str, arguments: Sequence[ast.expr]) -> str:
    own, found = compiler.context.vocabulary.game.effects, compiler.context.found
    found.effects.add(name)
    if name in own:
        if arguments:
            raise RuleMistakeError(f"write {name}(), with no values")
        return f"{compiler.constant(_run_games_own)}(s, {compiler.constant(own[name])})"
    if name not in EFFECTS:
        hint = suggestion(name, [*EFFECTS, *own])
        raise RuleMistakeError(f"unknown effect {quoted(name)}; {hint}")
    takes, _, run = EFFECTS[name]
    roles = takes.replace(",", "").split()
    if not len(roles) - len(run.__defaults__ or ()) <= len(arguments) <= len(roles):
        form = takes.removesuffix(', "bottom"')
        raise RuleMistakeError(f"write {name}({form}), not {len(arguments)} values")
    codes = [_argument(compiler, *pair) for pair in zip(roles, arguments, strict=False)]
    if name in ("peek", "put", "deal"):
        pile = arguments[0 if name == "peek" else 1]
        found.piles |= names_in(pile.value if isinstance(pile, ast.Subscript) else pile)
    return f"{compiler.constant(run)}({', '.join(['s', *codes])})"


def _argument(compiler: Compiler, role: str, node: ast.expr) -> str:
    if role == "CARD":
        compiler.context.found.card_names |= names_in(node)
        name = ast.unparse(node).lower()
        zone = f"s.names.get({compiler.constant('@' + name)})"
        fields = f"{compiler.value(node)}, {zone}, {compiler.constant(name)}"
        return f"{compiler.constant(Chosen)}({fields})"
    if role == '"bottom"':
        if (where := ast.unparse(node).strip("'").lower()) not in ("bottom", "top"):
            raise RuleMistakeError(f'{text_of(node)} is no end of a pile; write "bottom"')
        return compiler.constant(where)
    if role not in ("FROM", "TO", "ZONE"):
        return compiler.seat(node) if role == "SEAT" else compiler.value(node)
    if code := compiler.zone(node):
        return code
    terms = compiler.context.terms
    zones = [as_written(name, term) for name, term in terms.items() if term.zone]
    hint = suggestion(ast.unparse(node), ["hand"] * ("hands" in terms) + zones)
    raise RuleMistakeError(f"{text_of(node)} is no zone that a rule may touch; {hint}")


def _change(compiler: Compiler, target: ast.expr, value: ast.expr) -> str:
    context, is_entry = compiler.context, isinstance(target, ast.Subscript)
    name = ast.unparse(target.value if isinstance(target, ast.Subscript) else target).lower()
    term = compiler.term(ast.Name(name))
    if term is None or term.write is None:
        choices = [as_written(n, t) for n, t in context.terms.items() if t.write]
        hint = f", or {suggestion(name, choices)}" if choices else ""
        raise RuleMistakeError(f"{text_of(target)} cannot be changed; add it to counters{hint}")
    if bool(term.by) != is_entry:
        hint = ", or give the counter {per: seat}" if is_entry and name in context.added else ""
        form = as_written(name, term)
        raise RuleMistakeError(f"{text_of(target)} cannot be changed; write {form}{hint}")
    context.found.effects.add(COUNTS if name in context.added else "a fact")
    key = [compiler.key(term, target.slice)] if isinstance(target, ast.Subscript) else []
    codes = [compiler.constant(name), compiler.constant(term), compiler.value(value), *key]
    return f"{compiler.constant(_write)}(s, {', '.join(codes)})"


def _run_games_own(scope: Scope, own: Effect) -> None:
    announce(scope)
    scope.ledger.touch()
    own.run(scope.state)


def _write(scope: Scope, name: str, term: Term, value: Any, *key: Any) -> None:
    def read() -> Any:
        return term.read(scope.state)[key[0]] if key else term.read(scope.state)

    assert term.write is not None
    before = read()
    term.write(scope.state, *key, number(value))
    if name not in scope.ledger.counters:
        scope.ledger.touch()
    if read() != before and not scope.is_quiet:
        label = title_of(name)
        if key and term.by not in ("SEAT", "KEY"):
            label = f"{term.by.capitalize()} {key[0]}"
        elif key:
            label += f" of seat {key[0]}" if term.by == "SEAT" else f" of {key[0]}"
        tell(scope, "rule-number", name=label, value=read())
