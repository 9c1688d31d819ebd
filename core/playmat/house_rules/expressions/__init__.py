"""The language of conditions and values: parsing it, checking it, and compiling it."""

from playmat.house_rules.expressions.compiler import (
    Compiled,
    Compiler,
    compile_list,
    compile_value,
    compile_zone,
)
from playmat.house_rules.expressions.conditions import (
    ALWAYS,
    Condition,
    compile_condition,
    compile_filter,
    joined,
)
from playmat.house_rules.expressions.names import LATER_TERMS, SEAT_TERMS, Context, Findings
from playmat.house_rules.expressions.syntax import (
    CUT_BY_YAML,
    is_cut,
    is_name,
    names_in,
    parse_expression,
    parse_statements,
    text_of,
)
from playmat.house_rules.expressions.values import MOST_STEPS, Scope, Unseen, number
