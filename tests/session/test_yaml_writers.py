"""Whatever a standard YAML or JSON writer gives for plain data is read, and a bomb is refused."""

import json
from functools import partial
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import playmat
from playmat.variants.mistakes import Place
from playmat.variants.nodes import from_data, from_yaml

WRITERS = [
    yaml.safe_dump,
    partial(yaml.safe_dump, default_flow_style=True, width=20),
    partial(yaml.safe_dump, default_style='"'),
    partial(yaml.safe_dump, default_style="'", explicit_start=True, explicit_end=True),
    partial(yaml.safe_dump, default_style="|", version=(1, 1)),
    partial(yaml.safe_dump, canonical=True),
    json.dumps,
    partial(json.dumps, indent="\t"),
    partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
]
TEXT = st.text(max_size=8) | st.sampled_from(["<<", "7", "true", "", "a: b", "\U0001f0cf", "a\n b"])
KEYS = TEXT.filter(lambda key: ":" not in key)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**20), 10**20) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


def read(text):
    found = []
    tree = from_yaml(text, Place("f", 1), found)
    return [str(mistake) for mistake in found] or tree.plain()


@given(DATA)
def test_what_a_writer_wrote_reads_back(value):
    data = {"once": value, "again": value}
    for write in WRITERS:
        assert read(write(data)) == data, write(data)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", {"x": 1, "y": 3}),
        ("a: &a {x: 1}\nb: {<<: [*a, {x: 2, y: 2}]}", {"x": 1, "y": 2}),
        ("b: {!!merge <<: {x: 1}, '<<': 2, y: <<}", {"x": 1, "<<": 2, "y": "<<"}),
        (yaml.dump({"b": (1, 2)}), [1, 2]),
        (yaml.safe_dump({"b": {10, 20}}), [10, 20]),
        ("b: !!omap [{x: 1}, {y: 2}]", {"x": 1, "y": 2}),
        ("b: |\n  one\n  \ttwo\n", "one\n two\n"),
    ],
)
def test_merges_and_standard_tags(text, data):
    assert read(text)["b"] == data


def test_a_merge_key_in_a_variant():
    Path("v.yaml").write_text(
        "game: the-game\noptions:\n  min_play: &few {1: 2, 2: 2, 3-5: 2}\n"
        "  min_play_endgame: {<<: *few, 3-5: 1}\n"
    )
    games = [playmat.new_game("the-game", players, variant="v.yaml") for players in (2, 3)]
    assert [game.options.min_play_endgame for game in games] == [2, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: {<<: 3}", "f:1: << takes tables, not 3"),
        ("a: !!python/object/apply:os.getcwd []", "has no use here"),
        ("a: !!seq 3", "has no use here"),
        (f"a: &a {'x' * 50_000}\nb: [{'*a, ' * 9_000}]", "1,000,000 characters"),
        (f"a: &a {{? {'x' * 50_000} : 1}}\nb: [{'{<<: *a}, ' * 900}]", "1,000,000 characters"),
        (f"a: &a {'x' * 50_000}\nb: [{'{*a : 1}, ' * 900}]", "1,000,000 characters"),
        ("a: &a {x: 1}\n" + "b: &a {<<: [*a, *a]}\n" * 40, "10,000 values"),
    ],
    ids=range(7),
)
def test_what_is_refused(text, words):
    assert words in read(text)[-1]


def test_a_program_cannot_repeat_one_long_text_either():
    found = []
    assert from_data(["x" * 50_000] * 9_000, Place("options"), found) is None
    assert found[0].code == "too-large"
