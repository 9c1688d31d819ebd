"""One option's setting: a value, a table by player count, or an edit of an inherited list."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from playmat.errors import quoted, suggestion
from playmat.kernel import ADDITIVE, Options
from playmat.variants.counts import looks_like_counts, name_players, read_counts
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.nodes import Node, folded, given_twice
from playmat.variants.shapes import form_of, interpret, is_list, option_shapes, wanted
from playmat.variants.validation import check_alone, identity

_EDITS = ("remove", "add")
MOST_ROWS = 100


class Row(NamedTuple):
    counts: range
    value: "Value"


class CountTable(NamedTuple):
    """In a ``joined`` table every row that fits applies. In any other, exactly one must fit."""

    rows: list[Row]
    joined: bool
    place: Place


class Edit(NamedTuple):
    remove: "Value"
    add: "Value"


Value = Node | CountTable | Edit


class UnresolvedError(Exception):
    """A setting gives no value for some player count."""

    def __init__(self, *mistakes: Mistake) -> None:
        self.mistakes = mistakes


@dataclass(frozen=True)
class Setting:
    """``value`` is None if it was written wrongly, which has been reported."""

    model: type[Options]
    name: str
    value: Value | None
    place: Place

    def inherits(self, players: int) -> bool:
        """Whether it builds on the value that came before."""
        value = self.value
        if isinstance(value, CountTable):
            rows = _matching_rows(value, players) or [row.value for row in value.rows]
            value = rows[0] if rows else None
        return isinstance(value, Edit)

    def apply(self, inherited: list[Node], players: int) -> Node:
        """The value for one player count. Raises ``UnresolvedError``."""
        if self.value is None:
            raise UnresolvedError
        start = inherited if self.inherits(players) else []
        return self._apply(self.value, start, players)

    def _apply(self, value: Value, items: list[Node], players: int) -> Node:
        if isinstance(value, Node):
            return Node(items + value.value, value.place) if items else value
        if isinstance(value, Edit):
            kept = self._without(items, self._apply(value.remove, [], players).value)
            return Node(kept + self._apply(value.add, [], players).value, self.place)
        rows = _matching_rows(value, players)
        if value.joined:
            for row in rows:
                items = self._apply(row, items, players).value
            return Node(items, value.place)
        if not rows:
            message = "the table has a gap: no row fits; add one, or narrow players"
            raise UnresolvedError(Mistake(value.place, self.name, message))
        return self._apply(rows[0], items, players)

    def _without(self, items: list[Node], unwanted: list[Node]) -> list[Node]:
        """Remove one copy of each unwanted item."""
        if not unwanted:
            return items
        keys = [identity(self.model, self.name, item) for item in items]
        held, to_remove, mistakes = Counter(keys), Counter[str](), []
        for item in unwanted:
            key = identity(self.model, self.name, item)
            to_remove[key] += 1
            if to_remove[key] > held[key]:
                amount = f"only {held[key]}" if held[key] else "none"
                message = f"{item.shown()} cannot be removed: the list holds {amount}; "
                message += "drop it, or give remove a table by player count"
                mistakes.append(Mistake(item.place, self.name, message))
        if mistakes:
            raise UnresolvedError(*mistakes)
        kept = []
        for key, item in zip(keys, items, strict=True):
            to_remove[key] -= 1
            if to_remove[key] < 0:
                kept.append(item)
        return kept


def _matching_rows(table: CountTable, players: int) -> list[Value]:
    return [row.value for row in table.rows if players in row.counts]


def read_setting(
    model: type[Options], name: str, node: Node, found: list[Mistake], *, resolved: bool = False
) -> Setting:
    """Read and check every row, used or not. A ``resolved`` value cannot be a table or an edit."""
    reader = _SettingReader(model, name)
    value = reader.plain(node, partial=False) if resolved else reader.value(node)
    found += reader.found
    return Setting(model, name, None if reader.found else value, node.place)


class _SettingReader:
    def __init__(self, model: type[Options], name: str) -> None:
        self.model, self.name, self.shape = model, name, option_shapes(model)[name]
        self.found: list[Mistake] = []

    def value(self, node: Node) -> Value:
        if self._is_edit(node):
            return self._edit(node)
        if not self._is_table(node):
            return self.plain(node, partial=False)
        additive = ADDITIVE in self.model.model_fields[self.name].metadata
        joined = additive or all(map(self._is_edit, node.value.values()))
        rows = (
            self._edit(row) if self._is_edit(row) else self.plain(row, partial=additive)
            for row in node.value.values()
        )
        return self._table(node, rows, joined=joined)

    def plain(self, node: Node, *, partial: bool) -> Node:
        node = interpret(node, self.shape)
        mistakes = check_alone(self.model, self.name, node, partial=partial)
        self.found += mistakes
        if partial and not mistakes and not isinstance(node.value, list):
            self._note(node.place, f"{node.shown()} is not valid; use a list in square brackets")
        return node

    def _is_edit(self, node: Node) -> bool:
        if not isinstance(node.value, dict) or form_of(self.shape, "object"):
            return False
        return bool(node.value) and not any(key.strip()[:1].isdigit() for key in node.value)

    def _is_table(self, node: Node) -> bool:
        """Where the option is itself a mapping, a table is one of counts to mappings."""
        if not isinstance(node.value, dict) or not node.value:
            return False
        return not form_of(self.shape, "object") or all(
            looks_like_counts(key) and isinstance(row.value, dict)
            for key, row in node.value.items()
        )

    def _edit(self, node: Node) -> Edit:
        parts: dict[str, Node] = {}
        for key, part in node.value.items():
            if not is_list(self.shape):
                message = f"{quoted(key)} is no player count, and only a list has add and remove; "
                self._note(part.place, message + f"use {wanted(self.shape)}, or rows such as 3-5")
            elif folded(key) not in _EDITS:
                hint = suggestion(key, [*_EDITS, "a player count such as 3-5"])
                self._note(part.place, f"{quoted(key)} means nothing here; {hint}")
            elif (first := parts.setdefault(folded(key), part)) is not part:
                self.found.append(given_twice(key, first.place, part.place))
        return Edit(*(self._items(parts.get(key, Node([], node.place))) for key in _EDITS))

    def _items(self, node: Node) -> Value:
        if not self._is_table(node):
            return self.plain(node, partial=True) if node.value != [] else node
        rows = (self.plain(row, partial=True) for row in node.value.values())
        return self._table(node, rows, joined=True)

    def _table(self, node: Node, values: Iterable[Value], *, joined: bool) -> CountTable:
        rows: dict[str, Row] = {}
        if len(node.value) > MOST_ROWS:
            self._note(node.place, f"a table has {MOST_ROWS} rows at most")
            return CountTable([], joined, node.place)
        for key, value in zip(node.value, values, strict=True):
            try:
                rows[key] = Row(read_counts(key), value)
            except ValueError as error:
                self._note(node.value[key].place, f"the row {quoted(key)} {error}")
        if not joined:
            for first, second in combinations(rows, 2):
                if both := set(rows[first].counts) & set(rows[second].counts):
                    message = f"the rows {first} and {second} overlap at {name_players(both)}; "
                    self._note(node.value[second].place, message + "give each count one row")
        return CountTable(list(rows.values()), joined, node.place)

    def _note(self, place: Place, message: str) -> None:
        self.found.append(Mistake(place, self.name, message))
