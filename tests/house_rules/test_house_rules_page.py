"""The commands and recipes of docs/house-rules.md work, and print what the page shows."""

import re
import shlex
from pathlib import Path

import pytest

import playmat
from playmat.kernel import setup_of, state_of

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
GUIDE, _, COOKBOOK = PAGE.partition("## Cookbook")
SHIPPED = re.findall(r"configs/([\w-]+)/([\w-]+)\.yaml", COOKBOOK)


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


@pytest.mark.parametrize("text", re.findall(r"(?ms)^```yaml\n(.*?)^```", COOKBOOK))
def test_a_printed_recipe_passes_the_check_with_no_warning(cli, text):
    Path("recipe.yaml").write_text(text)
    run = cli("variant", "check", "recipe.yaml")
    assert (run.status, run.err) == (0, "")


@pytest.mark.parametrize("game", ["the-game", "cursed", "dnup"])
def test_every_shipped_variant_with_house_rules_is_in_the_cookbook(game):
    ruled = {
        v for v in playmat.variant_names(game) if playmat.new_game(game, variant=v).house_rules
    }
    assert ruled <= {variant for name, variant in SHIPPED if name == game}
