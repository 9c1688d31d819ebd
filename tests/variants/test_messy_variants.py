"""Files as people save and type them read like clean ones."""

import codecs

import pytest

from playmat.variants.report import check_variant

CLEAN = """\
game: the-game
description: Café rules
extends: on-fire
players: 2-5
options:
  hand_size: {2: 10, 3-4: 7, 5+: 6}
  backwards_steps: [5, 10]
  when_stuck: skip
  talk: false
"""
DASHED = CLEAN.replace("2-5", "2 \u2013 5")

SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": DASHED.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + DASHED.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows-1252": DASHED.encode("cp1252"),
    "end-of-file mark": (CLEAN + "\x1a").encode(),
    "copied from a page": f"```yaml\n{CLEAN}```\n".encode(),
    "document marks": f"---\n{CLEAN}\t\n---\n".encode(),
}
TYPED = [
    ("game: the-game", "Game: The Game"),
    ("options:", "OPTIONS:"),
    ("on-fire", "[On_Fire]"),
    ("hand_size", "Hand-Size"),
    ("hand_size", "hand size"),
    ("skip", "\uff53\uff4b\uff49\uff50"),
    ("10", "010"),
    ("10", '"10"'),
    ("10", "\u201c10\u201d"),
    ("10", "+10"),
    ("10", "10.0"),
    ("2-5", "2..5"),
    ("2-5", "2 to 5"),
    ("2-5", "'2+'"),
    ("3-4", "3 \u2014 4"),
    ("{2: 10, 3-4: 7, 5+: 6}", "{2:10, 3-4:7, 5+:6,}"),
    ("{2: 10, 3-4: 7, 5+: 6}", "\n    '02': 10\n    3-4: 7\n    5 +: 6"),
    ("skip", "Skip  # kinder"),
    ("false", "No"),
    ("false", "off"),
    ("false", "'FALSE'"),
    (": ", ":\t"),
    (" ", "\xa0"),
]


@pytest.fixture
def reading(write):
    def read(name, data):
        report = check_variant("the-game", variant=write(name, data))
        assert report.mistakes == []
        return report.players, report.options, list(report.files.values())

    return read


def test_the_clean_file(reading):
    players, options, descriptions = reading("clean.yaml", CLEAN)
    assert (players, descriptions[-1]) == ((2, 3, 4, 5), "Café rules")
    assert (options["hand_size"], options["talk"]) == ({"2": 10, "3-4": 7, "5": 6}, False)


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved(reading, way):
    assert reading("Messy File.YML", SAVED[way]) == reading("clean.yaml", CLEAN)


@pytest.mark.parametrize(("clean", "messy"), TYPED)
def test_however_it_is_typed(reading, clean, messy):
    assert clean in CLEAN
    assert reading("messy.yml", CLEAN.replace(clean, messy)) == reading("clean.yaml", CLEAN)
