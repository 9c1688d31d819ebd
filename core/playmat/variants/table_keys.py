"""Reading the keys of a stack that lay the table: counters, zones, the deck and teams."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playmat.errors import suggestion
from playmat.house_rules import PER_WHAT, DeckKeys, ZoneKeys
from playmat.kernel import Options
from playmat.variants.counts import MOST_PLAYERS
from playmat.variants.layers import Layer
from playmat.variants.nodes import Node, folded, named
from playmat.variants.parameters import MOST_NAMES, named_entries, read_value
from playmat.variants.settings import Setting, UnresolvedError, read_setting
from playmat.variants.stack import Stack
from playmat.variants.validation import check_alone

MOST_ZONES = 20


class TableKeys:
    """Each method gives its key as plain data for one player count."""

    def __init__(self, stack: Stack, players: int) -> None:
        self.stack, self.players = stack, players
        self.layers = [layer for layer in stack.layers if layer.rule_keys]
        self.notes = Layer(self.layers[-1].place)
        """Collects the mistakes."""
        self.nodes: dict[str, Node] = {}
        """What has been read, for finding the line of a mistake that is noticed later."""
        self.parameters: dict[str, Any] = {
            name: self.resolved(name, stack.settings(name, players), []).plain()
            for name in stack.parameters
        }
        self._owners: dict[str, tuple[str, Layer]] = {}

    def resolved(self, name: str, chain: list[Setting], start: Any) -> Node:
        node = Node(start, self.notes.place)
        try:
            for setting in chain:
                node = setting.apply(
                    node.value if isinstance(node.value, list) else [], self.players
                )
        except UnresolvedError as error:
            counts = (self.players,)
            self.notes.mistakes += [m._replace(key=name, players=counts) for m in error.mistakes]
            return Node(0, node.place)
        if chain and chain[-1].name == "value":  # Edits may have made a list too long.
            found = check_alone(chain[-1].model, "value", node, partial=False)
            self.notes.mistakes += [mistake._replace(key=name) for mistake in found]
        return node

    def counters(self) -> dict[str, Any]:
        counters: dict[str, Any] = {}
        nodes: dict[str, Node] = {}
        self.nodes["counters"] = Node(nodes, self.notes.place)
        for name, node in self._entries("counters"):
            keys = (
                {folded(k): v for k, v in node.value.items()}
                if isinstance(node.value, dict)
                else {}
            )
            per = counters[name]["per"] if isinstance(counters.get(name), dict) else None
            start = node
            if not keys.keys().isdisjoint(("per", "start")):
                start = keys.pop("start", Node(0, node.place))
                per = _per(keys.pop("per").plain()) if "per" in keys else per
                if keys or per == "":
                    self.notes.note(node, name, PER_WHAT)
            nodes[name] = node
            if isinstance(start.value, str) and start.value in self.parameters:
                start = Node(self.parameters[start.value], start.place)
            value = self.resolved(name, [read_value("number", name, start, self.notes.mistakes)], 0)
            counters[name] = {"per": per, "start": value.value} if per else value.value
        return counters

    def zones(self) -> dict[str, Any]:
        """A file may change some keys of a zone of one that it extends."""
        zones: dict[str, Node] = {}
        for name, node in self._entries("zones"):
            inherited = zones[name].value if name in zones else {}
            zones[name] = Node(inherited | self._fields(ZoneKeys, name, node), node.place)
            if "seen" not in zones[name].value and not self.notes.mistakes:
                self.notes.note(node, name, "seen is missing; write seen: all, owner or nobody")
            if "deck" in (keys := zones[name].value):
                keys["deck"] = Node(folded(str(keys["deck"].value)), keys["deck"].place)
            if len(zones) > MOST_ZONES:
                self.notes.note(node, "zones", f"a game takes {MOST_ZONES} at most", "too-large")
                break
        self.nodes["zones"] = Node(zones, self.notes.place)
        return dict(self.nodes["zones"].plain())

    def deck(self) -> dict[str, Any]:
        """Each file adds to the two lists."""
        deck: dict[str, Node] = {}
        for node in self._nodes("deck"):
            for key, cards in self._fields(DeckKeys, "deck", node).items():
                if isinstance(cards.value, list):
                    deck[key] = Node(
                        [*(deck[key].value if key in deck else []), *cards.value], cards.place
                    )
        for key, cards in deck.items():
            self.notes.mistakes += check_alone(DeckKeys, key, cards, partial=False)
        self.nodes["deck"] = Node(deck, self.notes.place)
        return dict(self.nodes["deck"].plain())

    def teams(self) -> list[list[int]]:
        """The last file that has teams decides."""
        if not (nodes := self._nodes("teams")):
            return []
        setting = read_value("list", "teams", nodes[-1], self.notes.mistakes)
        self.nodes["teams"] = node = self.resolved("teams", [setting], [])
        teams: list[list[int]] = node.plain() or []
        most = min(max(*self.stack.counts, self.players), MOST_PLAYERS)
        if not all(isinstance(t, list) and all(type(seat) is int for seat in t) for t in teams):
            self.notes.note(node, "teams", "give a list of seats for each team: [[1, 3], [2, 4]]")
        elif node.place.line:  # A log knows only its own count, and so may keep any seat.
            for seat in [seat for team in teams for seat in team if not 1 <= seat <= most][:1]:
                self.notes.note(
                    node, "teams", f"there is no seat {seat}: seats run from 1 to {most}"
                )
        return teams

    def _nodes(self, key: str) -> list[Node]:
        return [layer.rule_keys[key] for layer in self.layers if key in layer.rule_keys]

    def _entries(self, key: str) -> Iterator[tuple[str, Node]]:
        """The counters or the zones. Two files share a name only if one extends the other."""
        for layer in self.layers:
            noting = replace(layer, mistakes=self.notes.mistakes)
            for name, node in named_entries(noting, key, self.stack.spec).items():
                kind, owner = self._owners.setdefault(name, (key, layer))
                if name in self.parameters or kind != key:
                    what = "a parameter" if kind == key else "a counter"
                    self.notes.note(node, name, f"{what} has this name; choose another")
                elif layer.path and owner.path and owner not in self.stack.lineage(layer):
                    message = (
                        f"{owner.path} has {key} of this name too, and the two would share it; "
                    )
                    self.notes.note(
                        node, name, message + "rename one, or let this file extend that"
                    )
                yield name, node

    def _fields(self, model: type[Options], name: str, node: Node) -> dict[str, Node]:
        """Each key of a table, read as an option is."""
        names = list(model.model_fields)
        if not isinstance(node.value, dict):
            self.notes.note(node, name, f"this needs a table, with keys such as {names[0]}")
            return {}
        fields = {}
        for written, value in node.value.items():
            if (key := folded(written)) in names:
                setting = read_setting(model, key, value, self.notes.mistakes)
                fields[key] = self.resolved(key, [setting], [])
            else:
                self.notes.note(value, named(written), f"unknown key; {suggestion(key, names)}")
        return fields


def _per(written: Any) -> Any:
    """What a counter has one number for. It is empty if that is no word or short list of them."""
    if not isinstance(written, list):
        return folded(str(written))
    are_words = all(re.fullmatch(r"[\w/-]{1,40}", str(key)) for key in written)
    return written if are_words and 0 < len(written) <= MOST_NAMES else ""
