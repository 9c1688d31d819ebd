"""Reading the keys of a stack that lay the table: seats, counters, zones, the deck and teams."""

import re
from collections.abc import Iterator
from typing import Any

from playmat.errors import listing
from playmat.house_rules import PER_WHAT, DeckKeys, ZoneKeys
from playmat.kernel import Options
from playmat.variants.layers import Layer
from playmat.variants.mistakes import Mistakes
from playmat.variants.nodes import Node, folded, from_data, known_entries
from playmat.variants.parameters import MOST_NAMES, named_entries, parameter
from playmat.variants.settings import Setting, UnresolvedError, applied, read_setting
from playmat.variants.stack import Stack
from playmat.variants.validation import Option, options_of, validate

MOST_ZONES = 20


class TableKeys:
    """Each method gives its key for one player count, and adds its mistakes to ``found``."""

    def __init__(self, stack: Stack, players: int) -> None:
        self._stack, self._players = stack, players
        self.layers = [layer for layer in stack.layers if layer.rule_keys]
        self.place, self.found = self.layers[-1].place, Mistakes()
        self.parameters = {
            name: self._resolved(stack.settings(name, players)) for name in stack.parameters
        }
        self._owners: dict[str, tuple[str, Layer]] = {}

    def seats(self, shared: Options) -> dict[str, Node]:
        chains: dict[int, dict[str, list[Setting]]] = {}
        for node in self._nodes("seats"):
            for key, row in node.value.items() if isinstance(node.value, dict) else [("", node)]:
                number = key.lower().removeprefix("seat").strip()
                if not (number.isdecimal() and len(number) < 9 and isinstance(row.value, dict)):
                    message = "give a seat's number and options: {1: {OPTION: VALUE}}"
                    self.found.note(row.place, "seats", message)
                elif self._has_seat(int(number), "seats", row):
                    for name, setting in self._seat_settings(row):
                        chains.setdefault(int(number), {}).setdefault(name, []).append(setting)
        seated = sorted(seat for seat in chains if seat <= self._players)
        return {str(seat): self._seat_options(shared, chains[seat]) for seat in seated}

    def counters(self) -> dict[str, Node]:
        counters: dict[str, Node] = {}
        pers: dict[str, Node] = {}
        for name, node in self._entries("counters"):
            start, written = node, node.value if isinstance(node.value, dict) else {}
            keys = {folded(key): value for key, value in written.items()}
            if "per" in keys or "start" in keys:
                start = keys.pop("start", Node(0, node.place))
                if "per" in keys:
                    pers[name] = _per(keys.pop("per"))
                if keys or (name in pers and not pers[name].value):
                    self.found.note(node.place, name, PER_WHAT)
            if isinstance(start.value, str) and start.value in self.parameters:
                start = self.parameters[start.value]._replace(place=start.place)
            start = self._value(parameter(name, int), start)
            value = {"per": pers[name], "start": start} if name in pers else start.value
            counters[name] = Node(value, node.place)
        return counters

    def zones(self) -> dict[str, Node]:
        """A file may change some keys of a zone of one that it extends."""
        zones: dict[str, Node] = {}
        for name, node in self._entries("zones"):
            keys = (zones[name].value if name in zones else {}) | self._fields(ZoneKeys, name, node)
            zones[name] = Node(keys, node.place)
            if "seen" not in keys and not self.found:
                message = "seen is missing; write seen: all, owner or nobody"
                self.found.note(node.place, name, message)
            if "deck" in keys:
                keys["deck"] = Node(folded(str(keys["deck"].value)), keys["deck"].place)
            if len(zones) > MOST_ZONES:
                message = f"a game takes {MOST_ZONES} at most"
                self.found.note(node.place, "zones", message, "too-large")
                break
        return zones

    def deck(self) -> dict[str, Node]:
        """Each file adds to the two lists."""
        deck: dict[str, Node] = {}
        for node in self._nodes("deck"):
            for key, (cards, place) in self._fields(DeckKeys, "deck", node).items():
                if isinstance(cards, list):
                    deck[key] = Node(deck[key].value + cards if key in deck else cards, place)
                    self.found += options_of(DeckKeys)[key].check(deck[key])
        return deck

    def teams(self) -> Node:
        """The last file that has teams decides."""
        if not (nodes := self._nodes("teams")):
            return Node([], self.place)
        node = self._value(parameter("teams", list), nodes[-1])
        teams = node.plain() or []
        if not all(isinstance(t, list) and all(type(seat) is int for seat in t) for t in teams):
            message = "give a list of seats for each team: [[1, 3], [2, 4]]"
            self.found.note(node.place, "teams", message)
        elif node.place.line:  # A log knows only its own count, and so may keep any seat.
            for seat in (seat for team in teams for seat in team):
                if not self._has_seat(seat, "teams", node):
                    break
        return node

    def _nodes(self, key: str) -> list[Node]:
        return [layer.rule_keys[key] for layer in self.layers if key in layer.rule_keys]

    def _value(self, option: Option, node: Node) -> Node:
        """A value that is read as an option's is, and so may be a table by player count."""
        return self._resolved([read_setting(option, node, self.found)])

    def _resolved(self, chain: list[Setting], start: Node | None = None) -> Node:
        try:
            node = applied(chain, self._players, start)
        except UnresolvedError as error:
            self.found += [mistake._replace(players=(self._players,)) for mistake in error.args]
            return Node(0, self.place)
        if chain[-1].inherits(self._players):  # Edits may have made a list too long.
            self.found += chain[-1].option.check(node)
        return node

    def _has_seat(self, seat: int, key: str, node: Node) -> bool:
        most = max(*self._stack.counts, self._players)
        if not 1 <= seat <= most:
            self.found.note(node.place, key, f"there is no seat {seat}: seats run from 1 to {most}")
        return 1 <= seat <= most

    def _seat_settings(self, row: Node) -> Iterator[tuple[str, Setting]]:
        terms, options = self._stack.spec.terms, options_of(self._stack.spec.options)
        may_hold = terms.seat_options if terms else list(options)
        hint = f"one seat may have {listing(may_hold)}" if may_hold else "it goes under options:"
        misplaced = dict.fromkeys(options, f"it is for the whole table, and {hint}")
        for name, node in known_entries(row, may_hold, self.found, misplaced, "option").items():
            yield name, read_setting(options[name], node, self.found)

    def _seat_options(self, shared: Options, chains: dict[str, list[Setting]]) -> Node:
        values = self._tree(shared.model_dump(mode="json")).value
        own = {name: self._resolved(chain, values[name]) for name, chain in chains.items()}
        options = validate(type(shared), values | own, self.place)
        if isinstance(options, list):
            self.found += [] if self.found else options
            return Node({}, self.place)
        # A conflict that a lone player would have too is this seat's own, and not the table's.
        alone = dict(options.conflicts(1))
        for names, _ in options.conflicts(self._players):
            for name in [name for name in names if name in own and names in alone][:1]:
                self.found.note(own[name].place, name, alone[names])
        return self._tree(options.model_dump(mode="json", include=set(own)))

    def _tree(self, data: Any) -> Node:
        node = from_data(data, self.place, self.found)
        assert node is not None  # It has been a tree before.
        return node

    def _entries(self, key: str) -> Iterator[tuple[str, Node]]:
        """The counters or the zones. Two files share a name only if one extends the other."""
        for layer in self.layers:
            for name, node in named_entries(layer, key, self.found).items():
                kind, owner = self._owners.setdefault(name, (key, layer))
                if name in self.parameters or kind != key:
                    what = "a parameter" if kind == key else "a counter"
                    self.found.note(node.place, name, f"{what} has this name; choose another")
                elif layer.path and owner.path and owner not in self._stack.lineage(layer):
                    message = f"{owner.path} has {key} of this name too, and the two would share "
                    message += "it; rename one, or let this file extend that"
                    self.found.note(node.place, name, message)
                yield name, node

    def _fields(self, model: type[Options], name: str, node: Node) -> dict[str, Node]:
        options = options_of(model)
        if not isinstance(node.value, dict):
            message = f"this needs a table, with keys such as {next(iter(options))}"
            self.found.note(node.place, name, message)
            return {}
        entries = known_entries(node, options, self.found)
        return {key: self._value(options[key], value) for key, value in entries.items()}


def _per(node: Node) -> Node:
    """What a counter has one number for. It is empty if that is no word or short list of them."""
    if not isinstance(written := node.plain(), list):
        return Node(folded(str(written)), node.place)
    are_words = all(re.fullmatch(r"[\w/-]{1,40}", str(key)) for key in written)
    return node if are_words and len(written) <= MOST_NAMES else Node("", node.place)
