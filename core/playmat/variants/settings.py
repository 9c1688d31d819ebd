"""One option's setting: a value, a table by player count, or an edit of an inherited list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from playmat.errors import quoted, suggestion
from playmat.kernel import ADDITIVE
from playmat.variants.counts import ANY_COUNT, match_counts, name_players, read_counts
from playmat.variants.mistakes import Mistake, Mistakes
from playmat.variants.nodes import Node, folded, given_twice
from playmat.variants.shapes import form_of, interpret, is_list, wanted
from playmat.variants.validation import Option

_EDITS = ("remove", "add")
MOST_ROWS = 100


class Change(NamedTuple):
    """What a setting does at some player counts."""

    counts: frozenset[int]
    action: str
    """``set`` a value, ``join`` a row of an additive list, or ``remove`` or ``add`` items."""
    value: Node


class UnresolvedError(Exception):
    """A setting gives no value for some player count. The arguments are its mistakes."""


class Setting(NamedTuple):
    """It has no ``changes`` if it was written wrongly, which has been reported."""

    option: Option
    written: Node
    changes: list[Change]

    def inherits(self, players: int) -> bool:
        """Whether it builds on the value that came before."""
        changes = self._changes_for(players) or self.changes
        return bool(changes) and changes[0].action in _EDITS

    def apply(self, inherited: Node | None, players: int) -> Node:
        """The value for one player count. Raises ``UnresolvedError``."""
        if not self.changes:
            raise UnresolvedError
        changes = self._changes_for(players)
        if not changes and any(change.action == "set" for change in self.changes):
            message = "the table has a gap: no row fits; add one, or narrow players"
            raise UnresolvedError(Mistake(self.written.place, self.option.name, message))
        items = []
        if inherited and isinstance(inherited.value, list) and self.inherits(players):
            items = inherited.value
        for _, action, node in changes:
            if action == "set":
                return node
            items = self._without(items, node.value) if action == "remove" else items + node.value
        return Node(items, self.written.place)

    def _changes_for(self, players: int) -> list[Change]:
        return [change for change in self.changes if players in change.counts]

    def _without(self, items: list[Node], unwanted: list[Node]) -> list[Node]:
        """Remove one copy of each unwanted item."""
        keys = list(map(self.option.identity, items))
        held, to_remove, found = Counter(keys), Counter[str](), Mistakes()
        for item in unwanted:
            key = self.option.identity(item)
            to_remove[key] += 1
            if to_remove[key] > held[key]:
                amount = f"only {held[key]}" if held[key] else "none"
                message = f"{item.shown()} cannot be removed: the list holds {amount}; "
                message += "drop it, or give remove a table by player count"
                found.note(item.place, self.option.name, message)
        if found:
            raise UnresolvedError(*found)
        kept = []
        for key, item in zip(keys, items, strict=True):
            to_remove[key] -= 1
            if to_remove[key] < 0:
                kept.append(item)
        return kept


def applied(chain: Sequence[Setting], players: int, start: Node | None = None) -> Node:
    """The value that some settings leave, each building on the last. Raises ``UnresolvedError``."""
    value = chain[0].apply(start, players)
    for setting in chain[1:]:
        value = setting.apply(value, players)
    return value


def read_setting(option: Option, node: Node, found: Mistakes, *, resolved: bool = False) -> Setting:
    """Read and check every row, used or not. A ``resolved`` value cannot be a table or an edit."""
    reader = _SettingReader(option)
    changes = [reader.change(node, "set", ANY_COUNT)] if resolved else list(reader.changes(node))
    found += reader.found
    return Setting(option, node, [] if reader.found else changes)


class _SettingReader:
    def __init__(self, option: Option) -> None:
        self.option, self.shape, self.found = option, option.shape, Mistakes()

    def changes(self, node: Node) -> Iterator[Change]:
        rows, action = [(ANY_COUNT, node)], "set"
        if self._is_table(node) and not self._is_edit(node):
            if ADDITIVE in self.option.model.model_fields[self.option.field].metadata:
                action = "join"
            may_overlap = action == "join" or all(map(self._is_edit, node.value.values()))
            rows = self._rows(node, may_overlap=may_overlap)
        for counts, row in rows:
            if self._is_edit(row):
                yield from self._edit(row, counts)
            else:
                yield self.change(row, action, counts)

    def change(self, node: Node, action: str, counts: frozenset[int]) -> Change:
        node = interpret(node, self.shape)
        mistakes = self.option.check(node, partial=action != "set")
        self.found += mistakes
        if action != "set" and not mistakes and not isinstance(node.value, list):
            self._note(node, f"{node.shown()} is not valid; use a list in square brackets")
        return Change(counts, action, node)

    def _is_edit(self, node: Node) -> bool:
        if not isinstance(node.value, dict) or form_of(self.shape, "object"):
            return False
        return bool(node.value) and not any(key.strip()[:1].isdigit() for key in node.value)

    def _is_table(self, node: Node) -> bool:
        """Where the option is itself a mapping, a table is one of counts to mappings."""
        if not isinstance(node.value, dict) or not node.value:
            return False
        return not form_of(self.shape, "object") or all(
            match_counts(key) and isinstance(row.value, dict) for key, row in node.value.items()
        )

    def _edit(self, node: Node, counts: frozenset[int]) -> Iterator[Change]:
        parts: dict[str, Node] = {}
        for key, part in node.value.items():
            if not is_list(self.shape):
                message = f"{quoted(key)} is no player count, and only a list has add and remove; "
                self._note(part, message + f"use {wanted(self.shape)}, or rows such as 3-5")
            elif folded(key) not in _EDITS:
                hint = suggestion(key, [*_EDITS, "a player count such as 3-5"])
                self._note(part, f"{quoted(key)} means nothing here; {hint}")
            elif (first := parts.setdefault(folded(key), part)) is not part:
                self.found.append(given_twice(key, first.place, part.place))
        for action in _EDITS:
            part = parts.get(action, Node([], node.place))
            if self._is_table(part):
                for some, row in self._rows(part, may_overlap=True):
                    yield self.change(row, action, counts & some)
            elif part.value != []:
                yield self.change(part, action, counts)
        yield Change(counts, "add", Node([], node.place))  # Where no row fits, it keeps the list.

    def _rows(self, table: Node, *, may_overlap: bool) -> list[tuple[frozenset[int], Node]]:
        if len(table.value) > MOST_ROWS:
            self._note(table, f"a table has {MOST_ROWS} rows at most")
            return []
        counts = dict.fromkeys(table.value, frozenset[int]())
        for key, row in table.value.items():
            try:
                counts[key] = frozenset(read_counts(key))
            except ValueError as error:
                self._note(row, f"the row {quoted(key)} {error}")
        for first, second in () if may_overlap else combinations(counts, 2):
            if both := counts[first] & counts[second]:
                message = f"the rows {first} and {second} overlap at {name_players(both)}; "
                self._note(table.value[second], message + "give each count one row")
        return [(counts[key], row) for key, row in table.value.items()]

    def _note(self, node: Node, message: str) -> None:
        self.found.note(node.place, self.option.name, message)
