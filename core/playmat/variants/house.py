"""From the house-rule keys of a stack of layers to a rule book, with each mistake at its line."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from playmat.errors import listing, suggestion
from playmat.extensions import installed
from playmat.house_rules import RuleBook, RuleMistakeError, RuleMistakesError, rule_book
from playmat.kernel import HouseRules, Options, Setup
from playmat.variants.layers import Layer
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.nodes import Node, folded, from_data, named
from playmat.variants.parameters import named_entries, read_value
from playmat.variants.settings import Setting, UnresolvedError, read_setting
from playmat.variants.shapes import interpret, option_shapes
from playmat.variants.validation import check_alone, validate

if TYPE_CHECKING:
    from playmat.variants.stack import Stack

MOST_RULES = 200
_MOST_CHARACTERS = 200_000


def house_rules(
    stack: "Stack", players: int, options: Options
) -> HouseRules | list[Mistake] | None:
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
        return rule_book(stack.spec, players, options, written)
    except RuleMistakesError as error:
        return [reader.located(mistake) for mistake in error.mistakes]


def rule_places(stack: "Stack") -> list[Place]:
    """Where each rule begins."""
    lists = [layer.rule_keys["rules"].value for layer in stack.layers if "rules" in layer.rule_keys]
    return [rule.place for rules in lists for rule in rules]


def sentences_at(stack: "Stack", setup: Setup) -> list[tuple[str, Place]]:
    assert isinstance(setup.house_rules, RuleBook)
    sentences = [rule.sentence for rule in setup.house_rules.all]
    return list(zip(sentences, rule_places(stack), strict=True))


class _Reader:
    def __init__(self, stack: "Stack", players: int, options: Options) -> None:
        self._stack, self._spec, self._players, self._options = stack, stack.spec, players, options
        self._layers = [layer for layer in stack.layers if layer.rule_keys]
        self._rules: list[Node] = []
        self._parameters: dict[str, Any] = {}
        self.notes = Layer(self._layers[-1].place)
        """Collects the mistakes."""

    def written(self) -> dict[str, Any]:
        """The rules as plain data, with every table by player count resolved."""
        for name in self._stack.parameters:
            chain = self._stack.settings(name, self._players)
            self._parameters[name] = self._resolved(name, chain, []).plain()
        for layer in self._layers:
            self._add_rules(layer)
        parts = {
            "rules": [rule.plain() for rule in self._rules],
            "parameters": self._parameters,
            "counters": self._counters(),
            "seats": self._seats(),
        }
        return {key: part for key, part in parts.items() if part}

    def located(self, mistake: RuleMistakeError) -> Mistake:
        node, keys = Node(self._rules, self.notes.place), []
        for step in mistake.path:
            keys += [named(step)] if isinstance(step, str) else []
            steps = range(len(node.value)) if isinstance(node.value, list) else node.value
            if isinstance(steps, range | dict) and step in steps:
                node = node.value[step]
        return Mistake(node.place, ".".join(keys) or "rules", str(mistake))

    def _resolved(self, name: str, chain: list[Setting], start: Any) -> Node:
        node = Node(start, self.notes.place)
        try:
            for setting in chain:
                node = setting.apply(
                    node.value if isinstance(node.value, list) else [], self._players
                )
        except UnresolvedError as error:
            counts = (self._players,)
            self.notes.mistakes += [m._replace(key=name, players=counts) for m in error.mistakes]
            return Node(0, node.place)
        if chain and chain[-1].name == "value":  # Edits may have made a list too long.
            found = check_alone(chain[-1].model, "value", node, partial=False)
            self.notes.mistakes += [mistake._replace(key=name) for mistake in found]
        return node

    def _counters(self) -> dict[str, int]:
        counters = {}
        for layer in self._layers:
            entries = named_entries(
                replace(layer, mistakes=self.notes.mistakes), "counters", self._spec
            )
            for name, node in entries.items():
                if name in self._parameters:
                    self.notes.note(node, name, "a parameter has this name; choose another")
                if isinstance(node.value, str) and node.value in self._parameters:
                    node = Node(self._parameters[node.value], node.place)
                setting = read_value("number", name, node, self.notes.mistakes)
                counters[name] = self._resolved(name, [setting], 0).value
        return counters

    def _seats(self) -> dict[str, dict[str, Any]]:
        chains: dict[int, dict[str, list[Setting]]] = {}
        for layer in self._layers:
            node = layer.rule_keys.get("seats", Node({}, layer.place))
            for seat, name, value in self._seat_entries(node):
                setting = read_setting(self._spec.options, name, value, self.notes.mistakes)
                chains.setdefault(seat, {}).setdefault(name, []).append(setting)
        return {
            str(seat): self._seat_options(chains[seat])
            for seat in sorted(chains)
            if seat <= self._players
        }

    def _seat_entries(self, node: Node) -> list[tuple[int, str, Node]]:
        rows = node.value if isinstance(node.value, dict) else {"": node}
        may_hold = self._spec.terms.seat_options if self._spec.terms else ()
        entries = []
        for key, row in rows.items():
            number = key.lower().removeprefix("seat").strip()
            if not (number.isdecimal() and len(number) < 9 and isinstance(row.value, dict)):
                self.notes.note(
                    row, "seats", "give a seat's number and options: {1: {OPTION: VALUE}}"
                )
            elif not 1 <= int(number) <= (most := max(*self._stack.counts, self._players)):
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
        own = {
            name: self._resolved(name, c, shared.value[name].value) for name, c in chains.items()
        }
        options = validate(self._spec.options, shared.value | own, self.notes.place)
        if isinstance(options, list):
            self.notes.mistakes += [] if self.notes.mistakes else options
            return {}
        # A conflict that a lone player would have too is this seat's own, and not the table's.
        alone = dict(options.conflicts(1))
        for names, _ in options.conflicts(self._players):
            for name in [name for name in names if name in own and names in alone][:1]:
                self.notes.note(own[name], name, alone[names])
        return options.model_dump(mode="json", include=set(own))

    def _add_rules(self, layer: Layer) -> None:
        node = layer.rule_keys.get("rules", Node([], layer.place))
        if not isinstance(node.value, list):
            self.notes.note(node, "rules", "this is a list; begin each rule with a dash: - rule:")
            return
        if (room := MOST_RULES - len(self._rules)) < len(node.value):
            self.notes.note(node.value[room], "rules", f"a game takes {MOST_RULES} rules at most")
            return
        for written in node.value:
            rule = _with_folded_keys(written)
            if isinstance(keys := rule.value, dict):
                if "set" in keys:
                    self._read_options(keys["set"], self._spec.options)
                if "with" in keys and "use" in keys:
                    offered = installed().rules(self._spec).get(str(keys["use"].value).lower())
                    self._read_options(keys["with"], offered.options if offered else Options)
            self._rules.append(rule)

    def _read_options(self, node: Node, model: type[Options]) -> None:
        """Read the values of ``set`` or ``with`` as under ``options``. A parameter's name stays."""
        shapes = option_shapes(model)
        for name, value in node.value.items() if isinstance(node.value, dict) else ():
            if name in shapes and not (
                isinstance(value.value, str) and value.value in self._parameters
            ):
                node.value[name] = value = interpret(value, shapes[name])
                self.notes.mistakes += check_alone(model, name, value, partial=False)


def _with_folded_keys(node: Node) -> Node:
    if not isinstance(node.value, dict):
        return node
    keys = [folded(key) if key.replace("-", "_").isidentifier() else key for key in node.value]
    keys = keys if len(set(keys)) == len(keys) else list(node.value)
    return Node(
        dict(zip(keys, map(_with_folded_keys, node.value.values()), strict=True)), node.place
    )
