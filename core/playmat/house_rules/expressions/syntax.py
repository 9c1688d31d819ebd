"""From an expression's text to its tree, within limits and with mistakes in plain words."""

import ast
import keyword
import re
import warnings

from playmat.errors import quoted
from playmat.house_rules.mistakes import RuleMistakeError

LONGEST_EXPRESSION = 1_000
DEEPEST = 30

CUT_BY_YAML = (
    "inside YAML's [...] or {...}, a comma or a bracket cuts an expression short; "
    "use block style, with one entry a line, or put the expression in quotes"
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")


def is_cut(text: str) -> bool:
    """Whether brackets are left open, or closed with none open."""
    bare = re.sub(r"\"[^\"]*\"|'[^']*'", "", text)
    return sum(map(bare.count, "([")) != sum(map(bare.count, ")]"))


def parse_expression(text: str) -> ast.expr:
    match parse_statements(text):
        case [ast.Expr(value)]:
            return value
        case [ast.Assign()]:
            raise RuleMistakeError(f"{quoted(text)} has a single =; write == to compare")
    raise RuleMistakeError(f"{quoted(text)} is not one expression; effects belong under do")


def parse_statements(text: str) -> list[ast.stmt]:
    if len(text) > LONGEST_EXPRESSION:
        message = f"an expression has {LONGEST_EXPRESSION:,} characters at most; split the rule"
        raise RuleMistakeError(message)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text.translate(_TYPOGRAPHY).split()))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise RuleMistakeError(f"cannot read {quoted(text)}; {_remedy(text)}") from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST + 3):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RuleMistakeError(f"an expression nests {DEEPEST} deep at most; split the rule")
    return tree.body


def _remedy(text: str) -> str:
    if is_cut(text):
        return f"its brackets do not match. Note that {CUT_BY_YAML}"
    if re.search(r"=[<>]", text):
        return "write <= or >=, with the = last"
    if re.search(r"(?<![=!<>+-])=(?!=)", text):
        return "write == to compare"
    if re.search(r"&&|\|\||!(?!=)|\b(AND|OR|NOT|IN)\b", text):
        return "write and, or, not and in as words, in lower case"
    return "write it as in Python, such as gap > 10 and card not in played"


def names_in(node: ast.AST) -> set[str]:
    return {part.id.lower() for part in ast.walk(node) if isinstance(part, ast.Name)}


def text_of(node: ast.AST) -> str:
    """A part of an expression, for a message."""
    return quoted(ast.unparse(node))


def is_name(text: str) -> bool:
    """Whether an expression can use it as a name."""
    reserved = keyword.iskeyword(text) or text in ("true", "false", "none")
    return re.fullmatch(r"[a-z][a-z0-9_]{0,39}", text) is not None and not reserved
