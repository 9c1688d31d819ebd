"""From the house-rule keys of a stack of layers to a rule book, with each mistake at its line."""

import json
import re
from collections.abc import Iterable

from playmat.extensions import installed
from playmat.house_rules import FOREIGN, RuleMistakeError, RuleMistakesError, read_rules
from playmat.kernel import HouseRules, Options
from playmat.variants.layers import Layer
from playmat.variants.mistakes import Mistake
from playmat.variants.nodes import Node, folded, from_data, named
from playmat.variants.shapes import interpret
from playmat.variants.stack import Stack
from playmat.variants.table_keys import TableKeys
from playmat.variants.validation import options_of

MOST_RULES = 200
_MOST_CHARACTERS = 200_000
_VERSION = 2
"""Rules that a log or a script holds without a version are read as log format 2 had them."""


def house_rules(stack: Stack, players: int, options: Options) -> HouseRules | list[Mistake] | None:
    """The house rules for one player count, or their mistakes. None if there is nothing to them."""
    keys = TableKeys(stack, players)
    place, found = keys.place, keys.found
    parts = {
        "rules": Node(_rules(stack, keys), place),
        "parameters": Node(keys.parameters, place),
        "counters": Node(keys.counters(), place),
        "seats": Node(keys.seats(options), place),
        "zones": Node(keys.zones(), place),
        "deck": Node(keys.deck(), place),
        "teams": keys.teams(),
    }
    written = {key: part.plain() for key, part in parts.items() if part.value}
    if found or not written:
        return found or None
    if all(layer.path or "version" in layer.rule_keys for layer in keys.layers):
        written = {"version": _VERSION, **written}
    from_data(written, place, found, "rules")  # A log must be able to hold them.
    if len(json.dumps(written)) > _MOST_CHARACTERS:
        message = f"the rules have {_MOST_CHARACTERS:,} characters at most, all files together"
        found.note(place, "rules", message, "too-large")
    try:
        return found or read_rules(stack.spec, players, options, written)
    except RuleMistakesError as error:
        return [_located(mistake, Node(parts, place)) for mistake in error.mistakes]


def _located(mistake: RuleMistakeError, root: Node) -> Mistake:
    node = root if mistake.path and isinstance(mistake.path[0], str) else root.value["rules"]
    for step in mistake.path:
        if node.has(step):
            node = node.value[step]
    keys = [named(step) for step in mistake.path if isinstance(step, str) and step]
    return Mistake(node.place, ".".join(keys) or "rules", str(mistake))


def _rules(stack: Stack, keys: TableKeys) -> list[Node]:
    rules: list[Node] = []
    for layer in keys.layers:
        written, place = layer.rule_keys.get("rules", Node([], layer.place))
        if not isinstance(written, list):
            keys.found.note(place, "rules", "this is a list; begin each rule with a dash: - rule:")
        elif (room := MOST_RULES - len(rules)) < len(written):
            message = f"a game takes {MOST_RULES} rules at most"
            keys.found.note(written[room].place, "rules", message)
        else:
            foreign = _declared(keys.layers) - _declared(stack.lineage(layer))
            rules += [_rule(stack, keys, _with_folded_keys(rule), foreign) for rule in written]
    return rules


def _rule(stack: Stack, keys: TableKeys, rule: Node, foreign: set[str]) -> Node:
    """A rule with its options read, and a note of the ``foreign`` names that it uses."""
    if rule.has("set"):
        _read_options(keys, rule.value["set"], stack.spec.options)
    if rule.has("with") and rule.has("use"):
        offered = installed().rules(stack.spec).get(str(rule.value["use"].value).lower())
        _read_options(keys, rule.value["with"], offered.options if offered else Options)
    used = foreign and foreign.intersection(re.findall(r"\w+", str(rule.plain()).lower()))
    if used and isinstance(rule.value, dict):
        rule.value[FOREIGN] = Node([Node(name, rule.place) for name in sorted(used)], rule.place)
    return rule


def _read_options(keys: TableKeys, table: Node, model: type[Options]) -> None:
    """Read the values of ``set`` or ``with`` as under ``options``. A parameter's name stays."""
    for name, option in options_of(model).items():
        if table.has(name) and table.value[name].value not in list(keys.parameters):
            table.value[name] = interpret(table.value[name], option.shape)
            keys.found += option.check(table.value[name])


def _declared(layers: Iterable[Layer]) -> set[str]:
    """The names that these layers give to parameters, counters and zones."""
    nodes = [x.rule_keys.get(key) for x in layers for key in ("parameters", "counters", "zones")]
    tables = [node.value for node in nodes if node and isinstance(node.value, dict)]
    return {folded(name) for table in tables for name in table}


def _with_folded_keys(node: Node) -> Node:
    if not isinstance(node.value, dict):
        return node
    keys = [folded(key) if key.replace("-", "_").isidentifier() else key for key in node.value]
    keys = keys if len(set(keys)) == len(keys) else list(node.value)
    values = map(_with_folded_keys, node.value.values())
    return Node(dict(zip(keys, values, strict=True)), node.place)
