"""Draw docs/table.svg, a game in progress as the terminal shows it: python docs/make_picture.py"""

import io
from html import escape
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import playmat
from playmat.display.scenes import scene_of
from playmat.display.story import sentences
from playmat_cli.drawing import draw

SEED, ROUNDS = 18, 3
COLUMNS, CELL, LINE, MARGIN = 80, 9, 18, 18

# Fonts leave gaps between box-drawing characters, so these are strokes from a cell's middle.
STROKES = {
    "─": "m-4.5 0h9",
    "│": "m0 -9v18",
    "╭": "m4.5 0q-4.5 0 -4.5 4.5v4.5",
    "╮": "m-4.5 0q4.5 0 4.5 4.5v4.5",
    "╰": "m4.5 0q-4.5 0 -4.5 -4.5v-4.5",
    "╯": "m-4.5 0q4.5 0 4.5 -4.5v-4.5",
}


def screen() -> list[Text]:
    """The first seat's prompt after a few rounds between bots."""
    game = playmat.new_game("the-game", 3, seed=SEED, move_cap=100, record=True)
    playmat.run(game, "expert")
    ends = [n for n in range(1, game.moves) if game.mover(n) != game.mover(n + 1)]
    since, now = ends[3 * ROUNDS - 3], ends[3 * ROUNDS - 1]
    events = [event for event in game.events(1, since + 1, now + 1) if event["kind"] != "say"]
    terminal = Console(
        file=io.StringIO(), width=COLUMNS, height=40, color_system="standard", no_color=False,
        legacy_windows=False, highlight=False,
    )  # fmt: skip
    with terminal.capture() as capture:
        terminal.print(*sentences(events, game.names), sep="\n", end="\n\n")
        terminal.print(draw(scene_of(game.at(now).view(1), game.names)))
        terminal.print(f"\n{game.names[1]}> {game.events(1, now + 1)[0]['move']}", end="")
    return list(Text.from_ansi(capture.get()).split())


def shapes(line: Text, y: int) -> str:
    """Each character has its own place, so that columns line up in any font."""
    parts, column = [], 0
    for text, style, _ in line.render(Console()):
        colour = MONOKAI.foreground_color
        if style and style.color:
            colour = style.color.get_truecolor(MONOKAI)
        cells = [(MARGIN + CELL * (n + 0.5), c) for n, c in enumerate(text, column) if c != " "]
        column += len(text)
        faint = ' opacity=".5"' if style and style.dim else ""
        if path := "".join(f"M{x} {y}{STROKES[c]}" for x, c in cells if c in STROKES):
            parts.append(f'<path d="{path}" fill="none" stroke="{colour.hex}"{faint}/>')
        if letters := [(x, c) for x, c in cells if c not in STROKES]:
            bold = ' font-weight="bold"' if style and style.bold else ""
            place = f'x="{" ".join(str(x) for x, _ in letters)}" y="{y + 5}"'
            word = escape("".join(c for _, c in letters))
            parts.append(f'<text {place} fill="{colour.hex}"{bold}{faint}>{word}</text>')
    return "".join(parts)


def picture() -> str:
    lines = screen()
    width, height = COLUMNS * CELL + 2 * MARGIN, len(lines) * LINE + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-size="15" text-anchor="middle" '
            'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
            "<title>The Game at Playmat's prompt</title>",
            '<rect width="100%" height="100%" rx="10" fill="#1d1f21"/>',
            *(shapes(line, MARGIN + LINE // 2 + LINE * n) for n, line in enumerate(lines)),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    Path(__file__).with_name("table.svg").write_text(picture(), encoding="utf-8", newline="\n")
