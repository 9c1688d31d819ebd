"""YAML text, or a program's data, as a tree in which every value has its source and line.

The tree is built from the parser's events, so no object is constructed, duplicate keys are
noticed, and a limit stops the reading at once. A scalar becomes a number or a boolean only if
it is spelled as in JSON. Others (``010``, ``no``) are converted later, by their option's type.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

import yaml
from pydantic import BaseModel

from playmat.errors import quoted, suggestion
from playmat.variants.mistakes import Mistake, Mistakes, Place
from playmat.variants.yaml_text import as_yaml, tab_indents

LARGEST_FILE = 250_000
MOST_VALUES = 10_000
MOST_CHARACTERS = 1_000_000
DEEPEST = 20
MOST_DIGITS = 30

_MOST_SUGGESTIONS = 100
_TOO_DEEP = f"lists and tables nested over {DEEPEST} deep"
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(rf"0|-?[1-9][0-9]{{0,{MOST_DIGITS - 1}}}")
_DECIMAL = re.compile(r"-?[0-9]{1,15}\.[0-9]{1,15}")
_MERGE = object()  # Stands for the key <<, unless that is in quotes.

# The tags that YAML writers put on plain data. No other is taken, and none makes an object.
_STANDARD = "tag:yaml.org,2002:"
_TEXT_TAGS = {_STANDARD + tag for tag in ("str", "timestamp", "python/str", "python/unicode")}
_VALUE_TAGS = {"!"} | {_STANDARD + tag for tag in ("int", "float", "bool", "null", "merge")}
_SET, _ORDERED = _STANDARD + "set", _STANDARD + "omap"
_TAGS = {
    yaml.ScalarEvent: _TEXT_TAGS | _VALUE_TAGS,
    yaml.SequenceStartEvent: {"!", _STANDARD + "seq", _STANDARD + "python/tuple", _ORDERED},
    yaml.MappingStartEvent: {"!", _STANDARD + "map", _SET},
}


class Node(NamedTuple):
    """A scalar, a list of nodes, or a dict of them. An entry's place is that of its key."""

    value: Any
    place: Place

    def plain(self) -> Any:
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value

    def has(self, step: int | str) -> bool:
        """Whether it is a list with such an item, or a table with such a key."""
        if isinstance(self.value, list):
            return isinstance(step, int) and step < len(self.value)
        return isinstance(self.value, dict) and step in self.value

    def shown(self) -> str:
        """The value, for a message."""
        if isinstance(self.value, list | dict):
            return "a list" if isinstance(self.value, list) else "a table"
        if self.value is None:
            return "an empty value"
        if isinstance(self.value, bool | int | float):
            return str(self.value).lower()
        return quoted(self.value)

    def invalid(self, key: str, remedy: str) -> Mistake:
        return Mistake(self.place, key, f"{self.shown()} is not valid; {remedy}")


def folded(word: str) -> str:
    """Normalize a key or a name: ignore case, and read dashes and spaces as underscores."""
    return re.sub(r"[-_\s\u2010-\u2015]+", "_", normalize("NFKC", word).strip().casefold())


def known_entries(
    table: Node,
    names: Collection[str],
    found: Mistakes,
    misplaced: Mapping[str, str] = {},
    what: str = "key",
) -> dict[str, Node]:
    """A table's entries, by the ``names`` that their keys spell. Any other key is a mistake.

    ``misplaced`` has the advice for each key that belongs somewhere else.
    """
    spellings = {folded(name): name for name in names}
    entries: dict[str, Node] = {}
    for key, node in table.value.items():
        name = spellings.get(folded(key))
        if name in entries:
            found.append(given_twice(key, entries[name].place, node.place))
        elif name is not None:
            entries[name] = node
        elif folded(key) in misplaced:
            found.note(node.place, key, f"this does not belong here; {misplaced[folded(key)]}")
        elif len(found) < _MOST_SUGGESTIONS:
            found.note(node.place, named(key), f"unknown {what}; {suggestion(folded(key), names)}")
    return entries


def from_yaml(text: str, place: Place, found: list[Mistake], key: str = "") -> Node | None:
    """The tree of a text, or None if it cannot be read. Lines count if ``place`` has one."""
    try:
        return _Reader(place, found, key).document(text)
    except _UnreadableError:
        return None


def from_data(data: object, place: Place, found: list[Mistake], key: str = "") -> Node | None:
    """The tree of a program's or a log's value, under the same limits as a file."""
    try:
        return _Reader(place, found, key).wrap(data, 0)
    except _UnreadableError:
        return None


class _UnreadableError(Exception):
    """Reading stopped. The reason is already in the list of mistakes."""


class _Reader:
    def __init__(self, place: Place, found: list[Mistake], key: str) -> None:
        self.place, self.found, self.key = place, found, key
        self.values = self.characters = 0
        self.anchors: dict[str, tuple[Node, int, int]] = {}

    def document(self, text: str) -> Node:
        events = yaml.parse(self._preprocess(text), _PARSER)
        trees = []
        try:
            for event in events:
                if isinstance(event, yaml.NodeEvent):
                    trees.append(self._node(event, events, 0))
        except yaml.MarkedYAMLError as error:
            raise self._syntax(error, text) from None
        except (OverflowError, ValueError):  # PyYAML's own parser lets these through.
            raise self._stop(self.place, "a \\U escape names no character; remove it") from None
        first, *others = [t for t in trees if t.value is not None] or [Node(None, self.place)]
        if others:
            raise self._stop(others[0].place, "a second document begins here; remove the ---")
        return first

    def _preprocess(self, text: str) -> str:
        """Tabs are reported and then read as spaces, so that other mistakes show too."""
        if len(text) > LARGEST_FILE:
            raise self._too_large(self.place, f"over {LARGEST_FILE:,} characters")
        lines = as_yaml(text).split("\n")
        for number, key in tab_indents(lines) if self.place.line else ():
            message = "this line is indented with a tab; YAML needs spaces"
            self.found.append(Mistake(self._line(number), key, message))
            self._count(self._line(number), 0)
            lines[number] = lines[number].expandtabs(2)
        text = "\n".join(lines).replace("\t", " ")
        if odd := yaml.reader.Reader.NON_PRINTABLE.search(text):
            place = self._line(text.count("\n", 0, odd.start()))
            raise self._stop(place, f"the control character {odd[0]!a} is not text; remove it")
        return text

    def _node(self, event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Node:
        place = self._line(event.start_mark.line if event.start_mark else 0)
        anchor = getattr(event, "anchor", None)
        if isinstance(event, yaml.AliasEvent):
            if anchor not in self.anchors:
                raise self._stop(place, f"*{anchor} repeats nothing above; put text in quotes")
            node, values, characters = self.anchors[anchor]
            self._count(place, depth + _height(node), values, characters)
            return node
        if (tag := getattr(event, "tag", None)) and tag not in _TAGS[type(event)]:
            message = f"the tag {quoted(tag)} has no use here; write a plain value, or quote it"
            raise self._stop(place, message)
        values, characters = self.values, self.characters
        self._count(place, depth, 1, len(getattr(event, "value", "")))
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if _is_text(event) else _scalar(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = list(self._children(events, depth))
            value = self._joined(value, place, "!!omap") if tag == _ORDERED else value
        elif tag == _SET:
            value = list(self._children(events, depth))[::2]
        else:
            value = self._entries(self._children(events, depth, has_keys=True))
        node = Node(value, place)
        if anchor:
            self.anchors[anchor] = node, self.values - values, self.characters - characters
        return node

    def _children(
        self, events: Iterator[yaml.Event], depth: int, *, has_keys: bool = False
    ) -> Iterator[Node]:
        is_key = has_keys
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            node = self._node(event, events, depth + 1)
            merges = is_key and isinstance(event, yaml.ScalarEvent) and not _is_text(event)
            yield node._replace(value=_MERGE) if merges and node.value == "<<" else node
            is_key = has_keys and not is_key

    def _joined(self, tables: list[Node], place: Place, what: str) -> dict[str, Node]:
        """The entries of several tables. Of two with one key, the first counts."""
        entries: dict[str, Node] = {}
        for table in tables:
            if not isinstance(table.value, dict):
                raise self._stop(place, f"{what} takes tables, not {table.shown()}")
            entries |= {key: node for key, node in table.value.items() if key not in entries}
        return entries

    def _entries(self, children: Iterator[Node]) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for (name, place), (value, _) in zip(children, children, strict=True):
            if name is _MERGE:
                tables = value if isinstance(value, list) else [Node(value, place)]
                merged |= self._joined(tables, place, "<<")
                continue
            if isinstance(name, list | dict):
                raise self._stop(place, "a key cannot be a list or a table; write 2, 3-5 or 3+")
            key = str(name).lower() if isinstance(name, bool) else str(name)
            if value is None and ":" in key:  # YAML takes the 2:7 of {2:7} for one word.
                key, _, rest = key.partition(":")
                value = _scalar(rest)
            if key in entries:
                self.found.append(given_twice(key, entries[key].place, place))
            else:
                entries[key] = Node(value, place)
        return merged | entries

    def wrap(self, data: Any, depth: int) -> Node:
        self._count(self.place, depth, 1, len(data) if isinstance(data, str | bytes) else 0)
        if hasattr(data, "tolist"):  # A NumPy array or number.
            data = list(islice(data, MOST_VALUES)) if getattr(data, "ndim", 0) else data.tolist()
        if isinstance(data, Enum | BaseModel):
            data = data.value if isinstance(data, Enum) else data.model_dump()
        if isinstance(data, Mapping):
            parts = (self.wrap(part, depth + 1) for entry in data.items() for part in entry)
            data = self._entries(parts)
        elif isinstance(data, list | tuple | set | frozenset | range):
            data = [self.wrap(item, depth + 1) for item in data]
        elif hasattr(data, "__index__") and not isinstance(data, bool):
            data = int(data)
            if abs(data) >= 10**MOST_DIGITS:
                raise self._too_large(self.place, f"a number of over {MOST_DIGITS} digits")
        return Node(data, self.place)

    def _count(self, place: Place, depth: int, values: int = 1, characters: int = 0) -> None:
        self.values += values
        self.characters += characters
        if self.characters > MOST_CHARACTERS:
            what = f"over {MOST_CHARACTERS:,} characters, counting each alias whole"
            raise self._too_large(place, what)
        if self.values > MOST_VALUES:
            raise self._too_large(place, f"over {MOST_VALUES:,} values, counting each alias whole")
        if depth > DEEPEST:
            raise self._too_large(place, _TOO_DEEP)

    def _line(self, index: int) -> Place:
        return Place(self.place.source, self.place.line and index + 1)

    def _syntax(self, error: yaml.MarkedYAMLError, text: str) -> _UnreadableError:
        """A bracket, quote or key that is left open is noticed late, so name where it began."""
        context, mark = error.context or "", error.problem_mark
        hint = "indent keys of one level alike, put a space after a colon, and quote text with ': '"
        if re.search("flow (sequence|mapping)|quoted|simple key", context):
            mark = error.context_mark
            if "key" not in context:
                hint = "close each bracket and quote, and put commas between entries; an expression"
                hint += " with a comma or bracket in [...] or {...} needs quotes, or block style"
        place = self._line(min(mark.line if mark else 0, text.rstrip().count("\n")))
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has its own limit.
            return self._too_large(place, _TOO_DEEP)
        return self._stop(place, f"this is not YAML ({error.problem}); {hint}")

    def _too_large(self, place: Place, what: str) -> _UnreadableError:
        return self._stop(place, f"this is past a limit: {what}", "too-large")

    def _stop(self, place: Place, message: str, code: str = "bad-options") -> _UnreadableError:
        self.found.append(Mistake(place, self.key, message, code=code))
        return _UnreadableError()


def given_twice(key: str, first: Place, second: Place) -> Mistake:
    where = f", first on line {first.line}" if first.line else ""
    return Mistake(second, named(key), f"this key is given twice{where}; keep one")


def named(key: str) -> str:
    """A user's key for a message: as it is, unless it is long or odd."""
    return key if key.isprintable() and 0 < len(key) <= 60 else quoted(key)


def _is_text(event: yaml.ScalarEvent) -> bool:
    return event.tag in _TEXT_TAGS if event.tag else bool(event.style)


def _scalar(text: str) -> Any:
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and repr(float(text)) == text:
        return float(text)
    return _WORDS.get(text, text)


def _height(node: Node) -> int:
    items = list(node.value.values()) if isinstance(node.value, dict) else node.value
    return 1 + max(map(_height, items), default=0) if isinstance(items, list) else 0
