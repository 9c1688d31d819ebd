"""Make the README's pictures: python docs/make_picture.py

table.svg is a game as the terminal shows it. phones.png is three served games, and needs Chromium
and the ``test`` extra.
"""

import base64
import io
import os
import sys
import tempfile
from html import escape
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import playmat
from playmat.display.scenes import scene_of
from playmat.display.story import sentences
from playmat.logs import history_of
from playmat_cli.drawing import draw

SEED, ROUNDS = 18, 3
SERVED = [
    ("cursed", 3, 24),
    ("the-game", 18, 27),
    ("dnup", 5, 7),
]  # Each with a seed and a position.
PHONE = {"width": 390, "height": 700}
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
        draw(scene_of(game.at(now).view(1), game.names), terminal)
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


def phone(server, browser, name: str, seed: int, moves: int) -> bytes:
    """The seat to move at the first real choice after so many moves, with a card picked up."""
    game = playmat.new_game(name, 3, seed=seed, move_cap=100, record=True)
    playmat.run(game, "expert")
    game = game.branch(next(n for n in range(moves, 100) if len(game.at(n).legal_moves()) > 3))
    seats = ["expert" if seat == game.seat % 3 + 1 else "human" for seat in game.names]
    history_of(game).reseat(seats, ["Red", "Blue", "Green"])
    links = server.lay(game, hints=True)
    for link in links.values():
        server.sit(link)
    page = browser.new_page(viewport=PHONE, device_scale_factor=2, reduced_motion="reduce")
    page.goto(links[game.seat])
    page.wait_for_selector("#variant:not(:empty)")
    if name == "cursed":
        page.locator("#mat .creature.lit").last.click()
    page.locator("#mat .hand.own .lit").last.click()
    return page.screenshot()


def phones() -> bytes:
    from playwright.sync_api import sync_playwright

    sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
    from serving import Server, chromium

    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLAYMAT_DATA"] = folder
        with Server() as server, sync_playwright() as playwright:
            browser = chromium(playwright)
            shots = [base64.b64encode(phone(server, browser, *game)).decode() for game in SERVED]
            frame = f"width:{PHONE['width']}px;border:8px solid #23292b;border-radius:26px"
            images = (f'<img style="{frame}" src="data:image/png;base64,{s}">' for s in shots)
            page = browser.new_page(viewport={"width": 1_400, "height": 800})
            page.set_content(f'<p style="display:inline-flex;gap:24px">{"".join(images)}')
            return page.locator("p").screenshot(omit_background=True)


if __name__ == "__main__":
    Path(__file__).with_name("phones.png").write_bytes(phones())
    Path(__file__).with_name("table.svg").write_text(picture(), encoding="utf-8", newline="\n")
