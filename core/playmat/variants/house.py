"""From the house-rule keys of a stack of layers to a rule book, with each mistake at its line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from playmat.errors import listing, suggestion
from playmat.extensions import installed
from playmat.house_rules import FOREIGN, RuleMistakeError, RuleMistakesError, RuleSet, read_rules
from playmat.kernel import HouseRules, Options, Setup
from playmat.variants.layers import Layer
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.nodes import Node, folded, from_data, named
from playmat.variants.settings import Setting, read_setting
from playmat.variants.shapes import interpret, option_shapes
from playmat.variants.stack import Stack
from playmat.variants.table_keys import TableKeys
from playmat.variants.validation import check_alone, validate

MOST_RULES = 200
_MOST_CHARACTERS = 200_000
_VERSION = 2
"""Rules that a log or a script holds without a version are read as log format 2 had them."""


def house_rules(stack: Stack, players: int, options: Options) -> HouseRules | list[Mistake] | None:
    """The house rules for one player count, or their mistakes. None if there is nothing to them."""
    reader = _Reader(stack, players, options)
    written, found = reader.written(), reader.notes.mistakes
    if not found and written:
        from_data(written, reader.notes.place, found, "rules")  # A log must be able to hold them.
        if len(json.dumps(written)) > _MOST_CHARACTERS:
            message = f"the rules have {_MOST_CHARACTERS:,} characters at most, all files together"
            found.append(Mistake(reader.notes.place, "rules", message, code="too-large"))
    if found or not written:
        return found or None
    try:
        return read_rules(stack.spec, players, options, written)
    except RuleMistakesError as error:
        return [reader.located(mistake) for mistake in error.mistakes]


def rule_places(stack: Stack) -> list[Place]:
    """Where each rule begins."""
    lists = [layer.rule_keys["rules"].value for layer in stack.layers if "rules" in layer.rule_keys]
    return [rule.place for rules in lists for rule in rules]


def sentences_at(stack: Stack, setup: Setup) -> list[tuple[str, Place]]:
    assert isinstance(setup.house_rules, RuleSet)
    sentences = [rule.sentence for rule in setup.house_rules.book.all]
    return list(zip(sentences, rule_places(stack), strict=True))


class _Reader(TableKeys):
    def __init__(self, stack: Stack, players: int, options: Options) -> None:
        super().__init__(stack, players)
        self._spec, self._options = stack.spec, options
        self._rules: list[Node] = []

    def written(self) -> dict[str, Any]:
        """The rules as plain data, with every table by player count resolved."""
        rules = [rule for layer in self.layers for rule in self._rules_of(layer)]
        parts = {
            "rules": rules,
            "parameters": self.parameters,
            "counters": self.counters(),
            "seats": self._seats(),
            "zones": self.zones(),
            "deck": self.deck(),
            "teams": self.teams(),
        }
        written: dict[str, Any] = {key: part for key, part in parts.items() if part}
        is_old = any(not x.path and "version" not in x.rule_keys for x in self.layers)
        return written if is_old or not written else {"version": _VERSION, **written}

    def located(self, mistake: RuleMistakeError) -> Mistake:
        first = mistake.path[0] if mistake.path else 0
        node = Node(self._rules if isinstance(first, int) else self.nodes, self.notes.place)
        keys = [named(step) for step in mistake.path if isinstance(step, str) and step]
        for step in mistake.path:
            steps = range(len(node.value)) if isinstance(node.value, list) else node.value
            if isinstance(steps, range | dict) and step in steps:
                node = node.value[step]
        return Mistake(node.place, ".".join(keys) or "rules", str(mistake))

    def _seats(self) -> dict[str, dict[str, Any]]:
        chains: dict[int, dict[str, list[Setting]]] = {}
        for layer in self.layers:
            node = layer.rule_keys.get("seats", Node({}, layer.place))
            for seat, name, value in self._seat_entries(node):
                setting = read_setting(self._spec.options, name, value, self.notes.mistakes)
                chains.setdefault(seat, {}).setdefault(name, []).append(setting)
        return {
            str(seat): self._seat_options(chains[seat])
            for seat in sorted(chains)
            if seat <= self.players
        }

    def _seat_entries(self, node: Node) -> list[tuple[int, str, Node]]:
        rows = node.value if isinstance(node.value, dict) else {"": node}
        spec = self._spec
        may_hold = spec.terms.seat_options if spec.terms else list(spec.options.model_fields)
        entries = []
        for key, row in rows.items():
            number = key.lower().removeprefix("seat").strip()
            if not (number.isdecimal() and len(number) < 9 and isinstance(row.value, dict)):
                self.notes.note(
                    row, "seats", "give a seat's number and options: {1: {OPTION: VALUE}}"
                )
            elif not 1 <= int(number) <= (most := max(*self.stack.counts, self.players)):
                self.notes.note(
                    row, "seats", f"there is no seat {number}: seats run from 1 to {most}"
                )
            else:
                for name, value in row.value.items():
                    if folded(name) in may_hold:
                        entries.append((int(number), folded(name), value))
                    elif folded(name) in self._spec.options.model_fields:
                        hint = (
                            f"one seat may have {listing(may_hold)}" if may_hold else "use options:"
                        )
                        self.notes.note(value, folded(name), f"this is for the whole table; {hint}")
                    else:
                        hint = suggestion(folded(name), may_hold)
                        self.notes.note(value, named(name), f"unknown option; {hint}")
        return entries

    def _seat_options(self, chains: Mapping[str, list[Setting]]) -> dict[str, Any]:
        shared = from_data(self._options.model_dump(mode="json"), self.notes.place, [])
        assert shared is not None
        own = {name: self.resolved(name, c, shared.value[name].value) for name, c in chains.items()}
        options = validate(self._spec.options, shared.value | own, self.notes.place)
        if isinstance(options, list):
            self.notes.mistakes += [] if self.notes.mistakes else options
            return {}
        # A conflict that a lone player would have too is this seat's own, and not the table's.
        alone = dict(options.conflicts(1))
        for names, _ in options.conflicts(self.players):
            for name in [name for name in names if name in own and names in alone][:1]:
                self.notes.note(own[name], name, alone[names])
        return options.model_dump(mode="json", include=set(own))

    def _rules_of(self, layer: Layer) -> Iterator[Any]:
        node = layer.rule_keys.get("rules", Node([], layer.place))
        if not isinstance(node.value, list):
            self.notes.note(node, "rules", "this is a list; begin each rule with a dash: - rule:")
            return
        if (room := MOST_RULES - len(self._rules)) < len(node.value):
            self.notes.note(node.value[room], "rules", f"a game takes {MOST_RULES} rules at most")
            return
        foreign = _declared(self.layers) - _declared(self.stack.lineage(layer))
        for written in node.value:
            self._rules.append(rule := _with_folded_keys(written))
            if not isinstance(keys := rule.value, dict):
                yield rule.plain()
                continue
            if "set" in keys:
                self._read_options(keys["set"], self._spec.options)
            if "with" in keys and "use" in keys:
                offered = installed().rules(self._spec).get(str(keys["use"].value).lower())
                self._read_options(keys["with"], offered.options if offered else Options)
            used = foreign and foreign.intersection(re.findall(r"\w+", str(rule.plain()).lower()))
            yield rule.plain() | ({FOREIGN: sorted(used)} if used else {})

    def _read_options(self, node: Node, model: type[Options]) -> None:
        """Read the values of ``set`` or ``with`` as under ``options``. A parameter's name stays."""
        shapes = option_shapes(model)
        for name, value in node.value.items() if isinstance(node.value, dict) else ():
            if name in shapes and not (
                isinstance(value.value, str) and value.value in self.parameters
            ):
                node.value[name] = value = interpret(value, shapes[name])
                self.notes.mistakes += check_alone(model, name, value, partial=False)


def _declared(layers: Iterable[Layer]) -> set[str]:
    """The names that these layers give to parameters, counters and zones."""
    nodes = [x.rule_keys.get(key) for x in layers for key in ("parameters", "counters", "zones")]
    return {
        folded(name)
        for node in nodes
        if node and isinstance(node.value, dict)
        for name in node.value
    }


def _with_folded_keys(node: Node) -> Node:
    if not isinstance(node.value, dict):
        return node
    keys = [folded(key) if key.replace("-", "_").isidentifier() else key for key in node.value]
    keys = keys if len(set(keys)) == len(keys) else list(node.value)
    return Node(
        dict(zip(keys, map(_with_folded_keys, node.value.values()), strict=True)), node.place
    )
