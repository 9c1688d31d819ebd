"""Drawing a scene in a terminal, at any width and in any encoding."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from playmat import HIDDEN, Face, Group, Scene
from playmat_cli.output import counted, one_line

Block = list[Text]
"""Lines that stay together, one above another."""

_STYLES = {
    "plain": "",
    "good": "green",
    "bad": "red",
    "warm": "yellow",
    "cool": "cyan",
    "faint": "dim",
}
# A card's three lines, each as its left edge, its fill, a joint, and its right edge.
_ROUND = ("╭─┬╮", "│ ││", "╰─┴╯")
_ASCII = (".-..", "| ||", "'-''")
_TALL_TERMINAL = 32  # With this many lines, there is room for a blank one between bands.
_GROUP_GAP = 3
_NARROWEST_GROUP = 13
_PADDED_GROUP = 17  # Groups with room to spare are padded, so that they do not shift.


def draw(scene: Scene, console: Console) -> None:
    renderer = _Renderer(console)
    lines = renderer.status(scene.status)
    for band in scene.bands:
        if console.height >= _TALL_TERMINAL:
            lines.append(Text())
        lines += renderer.band(band)
    for line in lines:
        line.rstrip()
    console.print(Text("\n").join(lines))


class _Renderer:
    def __init__(self, console: Console) -> None:
        self._console, self._width = console, console.width
        self._edges = _ASCII if console.options.ascii_only or console.legacy_windows else _ROUND

    def status(self, facts: Sequence[str]) -> Block:
        """The status facts, inside the table's top edge if they fit, or else below it."""
        edge = self._edges[0][1]
        line = Text()
        for fact in facts:
            line += Text.assemble((edge * 2, "dim"), f" {one_line(fact)} ")
        if line.cell_len <= self._width:
            return [line.append(edge * (self._width - line.cell_len), "dim")]
        blocks = [self._wrap(_text(fact), self._width) for fact in facts]
        return [Text(edge * self._width, "dim"), *_flow(blocks, self._width, _GROUP_GAP)]

    def band(self, groups: Sequence[Group]) -> Block:
        """Groups side by side. With no card to draw, each is only a line of text."""
        if not any(map(_drawn, groups)):
            blocks = [self._wrap(_summary(group), self._width) for group in groups]
        else:
            even = (self._width + _GROUP_GAP) // len(groups) - _GROUP_GAP
            share = min(max(even, _NARROWEST_GROUP), self._width)
            blocks = [self._group(group, share) for group in groups]
        return _flow(blocks, self._width, _GROUP_GAP)

    def _group(self, group: Group, share: int) -> Block:
        """Words wrap to the group's ``share`` of the width; cards may take all of it."""
        cards = self._grid(group) if group.columns > 0 else self._row(_drawn(group))
        width = max(share, _block_width(cards))
        notes = [line for note in _notes(group) for line in self._note(note, width)]
        first, *rest = [*self._wrap(_title(group), width), *cards, *notes]
        return [_padded(first, min(share, _PADDED_GROUP)), *rest]

    def _row(self, faces: Sequence[Face]) -> Block:
        wide_gap = _GROUP_GAP if any(face.notes for face in faces) else 1
        layouts = [
            _flow(list(self._sets(faces, margin)), self._width, gap)
            for margin, gap in ((1, wide_gap), (1, 1), (0, 1))
        ]
        return min(layouts, key=len)  # Cards close up only where that saves lines.

    def _grid(self, group: Group) -> Block:
        """Cells of one width, so that columns line up. Notes wrap before a row would."""
        faces, columns = group.faces, group.columns
        if not faces:
            return []
        text = max(cell_len(one_line(face.text)) for face in faces)
        foot = max(cell_len(one_line(face.foot)) for face in faces)
        note = max((cell_len(one_line(note)) for face in faces for note in face.notes), default=0)
        room = (self._width + 1) // columns - 1
        inside = max(min(text + 2, room - 2), text, foot, 2)
        width = max(inside + 2, min(note, room))
        cells = [self._cards([face], inside, width) for face in faces]
        cells = [[_padded(top, width), *rest] for top, *rest in cells]
        rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
        gap = 1 if width <= room else 0
        return [line for row in rows for line in _flow(row, self._width, gap)]

    def _note(self, note: str, width: int) -> Block:
        """A list breaks after its commas if it can, so that a name stays on one line."""
        clauses = [_text(clause) for clause in re.split(r"(?<=[,:]) ", note)]
        if _block_width(clauses) > width:
            return self._wrap(_text(note), width)
        return _flow([[clause] for clause in clauses], width, 1)

    def _sets(self, faces: Sequence[Face], margin: int) -> Iterator[Block]:
        """Equal cards share an edge, so that a set reads as one."""
        for _, equals in groupby(faces, lambda face: face._replace(foot="", card="")):
            run = list(equals)
            feet = [cell_len(one_line(face.foot)) for face in run]
            inside = max(cell_len(one_line(run[0].text)) + 2 * margin, *feet, 2)
            stands_alone = run[0].notes or run[0].text == str(HIDDEN)
            most = 1 if stands_alone else max((self._width - 1) // (inside + 1), 1)
            for start in range(0, len(run), most):
                yield self._cards(run[start : start + most], inside, self._width)

    def _cards(self, faces: Sequence[Face], inside: int, note_width: int) -> Block:
        style = _STYLES[faces[0].tone if faces[0].text else "faint"]
        rows = [""] * len(faces), [face.text for face in faces], [face.foot for face in faces]
        lines = []
        for edge, words in zip(self._edges, rows, strict=True):
            left, fill, joint, right = tuple(edge)
            cells = [_centred(one_line(word), inside, fill) for word in words]
            lines.append(Text.assemble((left + joint.join(cells) + right, style)))
        if faces[0].tone != "faint":
            lines[1].highlight_regex(f"[^ {self._edges[1][0]}]+", "bold")
        notes = [self._wrap(_text(note), note_width) for note in faces[0].notes]
        return lines + [line for note in notes for line in note]

    def _wrap(self, text: Text, width: int) -> Block:
        lines = list(text.wrap(self._console, width, overflow="fold"))
        for line in lines:
            line.rstrip()
        return lines


def _drawn(group: Group) -> Sequence[Face]:
    return group.faces if group.shows_backs else [f for f in group.faces if f.text != str(HIDDEN)]


def _notes(group: Group) -> list[str]:
    """A group's notes, after a count of the face-down cards that are not drawn."""
    shown = len(_drawn(group))
    backs = len(group.faces) - shown
    count = f"and {backs} more" if shown else counted(backs, "card")
    return [count, *group.notes] if backs else list(group.notes)


def _title(group: Group) -> Text:
    return _text(group.title, f"bold {_STYLES[group.tone]}")


def _summary(group: Group) -> Text:
    notes = _notes(group)
    return _title(group) + _text(f": {', '.join(notes)}" if notes else "")


def _text(words: str, style: str = "") -> Text:
    return Text.assemble((one_line(words), style))


def _centred(word: str, width: int, fill: str) -> str:
    spare = width - cell_len(word)
    return fill * (spare - spare // 2) + word + fill * (spare // 2)


def _block_width(block: Iterable[Text]) -> int:
    return max((line.cell_len for line in block), default=0)


def _padded(line: Text, width: int) -> Text:
    return line + " " * (width - line.cell_len)


def _flow(blocks: Sequence[Block], width: int, gap: int) -> Block:
    """Blocks side by side, going on below when the width is used up."""
    rows: list[list[Block]] = []
    used = width
    for block in blocks:
        used += gap + _block_width(block)
        if used > width:
            rows.append([])
            used = _block_width(block)
        rows[-1].append(block)
    lines = []
    for row in rows:
        widths = [_block_width(block) for block in row]
        for parts in zip_longest(*row, fillvalue=Text()):
            lines.append(Text(" " * gap).join(map(_padded, parts, widths)))
    return lines
