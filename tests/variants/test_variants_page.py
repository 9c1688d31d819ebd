"""docs/variants.md agrees with the models, the shipped files and the commands."""

import re
import shlex

import pytest

import playmat
from playmat.variants import variant_names
from playmat.variants.counts import MOST_PLAYERS
from playmat.variants.layers import LONGEST_DESCRIPTION
from playmat.variants.nodes import DEEPEST, LARGEST_FILE, MOST_CHARACTERS, MOST_VALUES
from playmat.variants.report import check_variant
from playmat.variants.resolving import MOST_OVERRIDES
from playmat.variants.settings import MOST_ROWS
from playmat.variants.shapes import option_shapes, wanted, written
from playmat.variants.stack import MOST_FILES


@pytest.fixture
def page(root):
    return (root / "docs" / "variants.md").read_text(encoding="utf-8")


def cell(value):
    """A deck is too long for a cell, and is given by its size."""
    if len(written(value)) < 60:
        return f"`{written(value)}`"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return ", ".join(f"{len(items)} for {count}" for count, items in value.items())


def tables(game):
    spec = playmat.games()[game]
    standard = check_variant(spec).options
    lines = ["| option | standard | allowed | meaning |", "|---|---|---|---|"]
    for name, shape in option_shapes(spec.options).items():
        value = cell(standard[name])
        lines.append(f"| `{name}` | {value} | {wanted(shape)} | {shape['description']} |")
    lines += ["", "| variant | what it does | options |", "|---|---|---|"]
    for name, path in list(variant_names(spec).items())[1:]:
        report = check_variant(spec, variant=name)
        changed = [
            f"`{key}`: {cell(v)}" for key, v in report.options.items() if v != standard.get(key, v)
        ]
        changed += ["house rules"] * bool(playmat.new_game(spec, variant=name).house_rules)
        lines.append(f"| `{name}` | {report.files[path]} | {'; '.join(changed)} |")
    return "\n".join(lines)


@pytest.mark.parametrize("game", ["the-game", "cursed", "dnup", "face-to-face", "quick-and-easy"])
def test_the_tables_are_those_of_the_models(page, game):
    assert f"\n\n{tables(game)}\n\n" in page + "\n", f"paste this:\n{tables(game)}"


def test_the_limits_are_those_of_the_code(page):
    section = page.partition("## Limits")[2].partition("\n## ")[0]
    assert re.findall(r"\| ([\d,]+) \|", section) == [
        f"{limit:,}"
        for limit in (
            LARGEST_FILE, MOST_VALUES, MOST_CHARACTERS, DEEPEST, MOST_ROWS,
            LONGEST_DESCRIPTION, MOST_PLAYERS, MOST_FILES, MOST_OVERRIDES,
        )
    ]  # fmt: skip


def test_the_examples_do_what_the_page_shows(page, write, cli):
    for text, name in re.findall(r"```yaml\n(# (\S+\.yaml)\n.*?)```", page, re.DOTALL):
        write(name, text)
    transcripts = re.findall(r"^\$ playmat (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(transcripts) >= 3
    for words, shown in transcripts:
        run = cli(*shlex.split(words))
        assert (run.out + run.err).split() == shown.split()
