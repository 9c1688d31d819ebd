"""The commands and recipes of the pages on house rules work, and print what they show."""

import re
import shlex
from pathlib import Path

import pytest

import playmat
from playmat.house_rules import EFFECTS, KINDS
from playmat.kernel import setup_of, state_of

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, LANGUAGE, COOKBOOK = (
    (DOCS / f"{name}.md").read_text(encoding="utf-8")
    for name in ("house-rules", "rule-language", "cookbook")
)
NAMES = {"The Game": "the-game", "Cursed!": "cursed", "dnup": "dnup"}
SHIPPED = [(NAMES[game], name) for game, name in re.findall(r"(?m)^\| (.+?) \| `(.+?)`", COOKBOOK)]


def test_the_guide_from_top_to_bottom(cli):
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", GUIDE)
    for (kind, text), (next_kind, shown) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if kind == "yaml":
            (written,) = Path("configs").rglob("*.yaml")
            written.write_text(text, encoding="utf-8")
        for line in text.splitlines() if kind == "sh" else ():
            program, *words = shlex.split(line)
            if words[0] in ("simulate", "compare") and next_kind != "text":
                words += ["--games", "1"]
            run = cli(*words, stdin="quit\n")
            assert (program, run.status) == ("playmat", 0), f"{line}\n{run.err}"
            if next_kind == "text":
                assert shown in re.sub(r" +\n", "\n", run.out)
    assert len(Path("hands.csv").read_text().splitlines()) == 1 + 3 * 3
    assert Path("hands.png").is_file()
    assert len(list(Path("games").iterdir())) == 1


def idle_rules(game, variant):
    """The rules that act in none of some random games."""
    idle = None
    for seed in range(60):
        played = playmat.new_game(game, 4, seed=seed, variant=variant, move_cap=3_000)
        if not (rules := setup_of(played).house_rules):
            return set()
        playmat.run(played, "random" if seed % 2 else "greedy")
        unused = {rule for rule, count in rules.acted(state_of(played)).items() if not count}
        if not (idle := unused if idle is None else idle & unused):
            break
    return idle


@pytest.mark.parametrize(("game", "variant"), [pair for pair in SHIPPED if pair[1] != "extreme"])
def test_every_rule_of_a_shipped_recipe_acts(game, variant):
    assert idle_rules(game, variant) == set()


@pytest.mark.parametrize("text", re.findall(r"(?ms)^```yaml\n(.*?)^```", LANGUAGE))
def test_an_example_of_the_language_plays(text):
    Path("recipe.yaml").write_text(text)
    game = playmat.new_game(text.split()[1], 4, seed=1, variant="recipe.yaml")
    assert playmat.run(game, "greedy").decided


@pytest.mark.parametrize("game", ["the-game", "cursed", "dnup"])
def test_every_shipped_variant_with_house_rules_is_in_the_cookbook(game):
    ruled = {
        v for v in playmat.variant_names(game) if playmat.new_game(game, variant=v).house_rules
    }
    assert ruled <= {variant for name, variant in SHIPPED if name == game}


def test_the_reference_has_every_kind_with_its_keys_and_every_effect():
    for name, kind in KINDS.items():
        [row] = re.findall(rf"(?m)^\| \[`{name}: .*", LANGUAGE)
        assert set(re.findall(r"`(\w+)`", row)) == set(kind.Keys.names()) - {"rule", name}
    assert [name for name in EFFECTS if f"`{name}(" not in LANGUAGE] == []
