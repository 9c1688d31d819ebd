"""Conditions that are tried at every decision, and so are worth making quick."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from playmat.house_rules.expressions.compiler import Compiled, Compiler, define
from playmat.house_rules.expressions.names import Context
from playmat.house_rules.expressions.syntax import parse_expression
from playmat.house_rules.expressions.values import Scope

_READS_A_TERM = re.compile(r"(c\d+)\(st\)")


class Condition(NamedTuple):
    """One that needs no move. Its code is kept, so that several can be joined."""

    holds: Compiled
    code: str
    constants: Mapping[str, Any]


ALWAYS = Condition(lambda scope, move: True, "True", {})


def compile_condition(text: str, context: Context) -> Condition:
    compiler = Compiler(context)
    code = compiler.value(parse_expression(text))
    return Condition(compiler.function(f"return {code}", text), code, compiler.constants)


def compile_filter(text: str, context: Context) -> tuple[Condition, Compiled]:
    """A condition on moves: its parts that need no move, and what picks from a list of them."""
    tree, compiler = parse_expression(text), Compiler(context)
    is_and = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And)
    parts = list(tree.values) if isinstance(tree, ast.BoolOp) and is_and else [tree]
    first = ["True"]
    while parts and not compiler.varies(parts[0]):
        first.append(compiler.value(parts.pop(0)))
    # A later part may rule every move out too. If it fails, an earlier one may be meant to skip it.
    later = " and ".join(["True", *(compiler.value(p) for p in parts if not compiler.varies(p))])
    test = compiler.constant(compiler.function(f"return {later}", text, on_failure="return True"))
    holds = compiler.function(f"return {' and '.join(first)} and {test}(s, m)", text)
    guard = Condition(holds, " and ".join([*first, later]), compiler.constants)
    compiler = Compiler(context, remembers=True)
    picked = f"[m for m in m if {' and '.join(map(compiler.value, parts))}]" if parts else "m"
    return guard, compiler.function(f"memo = {{}}; return {picked}", text)


def joined(*groups: Sequence[tuple[Any, Condition]]) -> Compiled:
    """One function that gives, for each group, a tuple of the things whose conditions hold.

    It reads each term only once. If anything fails in it, the conditions are tried one by one, so
    that the right one is blamed.
    """

    def one_by_one(scope: Scope) -> list[tuple[Any, ...]]:
        return [tuple([thing for thing, c in group if c.holds(scope, None)]) for group in groups]

    constants: dict[str, Any] = {"one_by_one": one_by_one}
    lines = []
    for number, group in enumerate(groups):
        lines.append(f"held{number} = ()")
        for thing, condition in group:
            constants |= {**condition.constants, f"thing{id(thing)}": (thing,)}
            lines.append(f"if {condition.code}: held{number} += thing{id(thing)}")
    lines.append("return " + "".join(f"held{number}, " for number in range(len(groups))))
    code = "\n".join(lines)
    reads = [f"t{name} = {name}(st)" for name in dict.fromkeys(_READS_A_TERM.findall(code))]
    body = "\n".join([*reads, _READS_A_TERM.sub(r"t\1", code)])
    return define(body, "return one_by_one(s)", constants)
