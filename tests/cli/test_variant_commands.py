"""``games``, ``rules`` and the ``variant`` commands."""

import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest
import yaml

import playmat
from playmat.extensions.registry import Plugin, installed
from playmat.variants import variant_names
from playmat_cli.flags import complete_variant

GAMES = ["the-game", "cursed", "dnup"]
SHIPPED = [(game, name) for game in GAMES for name in variant_names(playmat.games()[game])]


def prose(run):
    assert run.status == 0, run.err
    return " ".join(run.out.split())


def test_games_lists_counts_variants_and_bots(cli):
    assert "dnup: dnup, 2-5 players, competitive" in cli("games").out
    row = next(row for row in cli("games", "--json").lines if row["game"] == "cursed")
    assert (row["players"], row["cooperative"]) == ([1, 2, 3, 4, 5], True)
    assert {"standard", "tactical"} < set(row["variants"])
    assert {"random", "greedy", "search"} <= set(row["bots"])


def test_games_warns_of_a_plugin_that_failed(cli, monkeypatch):
    monkeypatch.setattr(
        installed(), "survey", lambda: [Plugin("odd", problems=["it failed to load"])]
    )
    run = cli("games", "--json")
    assert (run.status, run.err) == (0, "warning: plugin odd: it failed to load\n")
    assert set(GAMES) <= {row["game"] for row in run.lines}


@pytest.mark.parametrize(("game", "name"), SHIPPED)
def test_every_rule_page_is_filled_in_and_fits_the_screen(cli, game, name):
    run = cli("rules", game, "--variant", name, "--players", 2 if game == "face-to-face" else 4)
    assert all(words in prose(run) for words in ("published by", "Ruling", "Sources", "Moves"))
    assert not re.search(r"\{[{%]|<!--|\*\*| $", run.out, re.MULTILINE)
    assert run.out.isascii()
    assert max(map(len, run.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("game", "flags", "before", "after"),
    [
        ("the-game", "--variant expert", "at least 2 of", "at least 3 of"),
        ("the-game", "--players 1", "is dealt 7", "is dealt 8"),
        ("the-game", "--set backwards_steps=[]", "by exactly 10", "No card ever goes against"),
        ("the-game", "--variant lenient", "still owes a card", "no card in any hand fits"),
        ("the-game", "--variant silent", "`avoid`", "There is no table talk"),
        ("cursed", "--variant tactical", "has to fight if", "may fight it, or `pass`"),
        ("dnup", "--variant gentle", "returns to its owner's hand", "stays where it is"),
        ("dnup", "--players 4", "2 play areas", "seats score 2, then 1"),
    ],
)
def test_the_prose_follows_the_options(cli, game, flags, before, after):
    standard, changed = prose(cli("rules", game)), prose(cli("rules", game, *flags.split()))
    assert (before in standard, after in standard) == (True, False)
    assert (before in changed, after in changed) == (False, True)


def test_rules_marks_what_differs_from_standard(cli):
    text = prose(cli("rules", "dnup", "--variant", "quick"))
    assert "`points_to_win` = 1 (changed; standard is 2)" in text
    assert text.count("(changed") == 1
    assert "unofficial" in text
    (answer,) = cli("rules", "the-game", "--variant", "master", "--json").lines
    assert [entry["name"] for entry in answer["variants"]] == ["expert", "master"]
    hand = answer["options"]["hand_size"]
    assert (hand["value"], hand["standard"], answer["players"]) == (6, 7, 2)


@pytest.mark.parametrize(
    "words", ["rules dnup --variant odd", "variant show odd", "variant list dnup"]
)
def test_a_description_stays_text(cli, words):
    Path("configs/dnup").mkdir(parents=True)
    Path("configs/dnup/odd.yaml").write_text(r'description: "[red]**a** \e[2J"')
    assert r"[red]**a** \x1b[2J" in prose(cli(*words.split()))


def test_list_and_completion_know_local_and_user_variants(cli):
    cli("variant", "new", "dnup", "club", "--user")
    cli("variant", "new", "dnup", "quick")
    Path("configs/dnup/cracked.yml").write_text("options: [")
    rows = {row["name"]: row for row in cli("variant", "list", "dnup", "--json").lines}
    assert [rows[name]["from"] for name in ("club", "quick", "gentle")] == [
        "user", "local", "plugin",
    ]  # fmt: skip
    assert rows["club"]["file"].startswith(os.environ["PLAYMAT_CONFIG"])
    assert [name for name in rows if not rows[name]["ok"]] == ["cracked"]
    assert "cracked local (has mistakes" in prose(cli("variant", "list"))
    context = SimpleNamespace(params={"game": "dnup"}, args=[])
    assert complete_variant(context, "c") == ["catch-up", "club", "cracked"]


@pytest.mark.parametrize(
    "words", ["the-game master", "master", "the-game --variant master", "mine.yaml"]
)
def test_show_gives_each_value_and_its_file(cli, words):
    Path("mine.yaml").write_text("{game: The Game, extends: master}")
    text = prose(cli("variant", "show", *words.split()))
    assert "hand_size {1: 7, 2: 6, 3-5: 5} master.yaml:5 highest_card 99 standard.yaml:6" in text
    assert "min_play 3 expert.yaml:4" in text


def test_show_for_one_count_with_an_edit(cli):
    edit = "backwards_steps={add: [7]}"
    run = cli("variant", "show", "the-game", "family", "-p", 1, "--set", edit, "--json")
    options = run.lines[0]["options"]
    assert (options["hand_size"]["value"], options["backwards_steps"]["value"]) == (8, [5, 10, 7])
    sources = [Path(source).name for source in options["backwards_steps"]["sources"]]
    assert sources == ["family.yaml:4", "--set"]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_file_is_the_standard_game_with_its_comments_on_or_off(cli, game):
    def values(*words):
        options = cli("variant", "show", game, *words, "--json").lines[0]["options"]
        return {name: option["value"] for name, option in options.items()}

    path = Path(cli("variant", "new", game, "Mine", "--json").lines[0]["file"])
    assert path == Path("configs", game, "mine.yaml")
    assert values("mine") == values()
    schema = json.loads(cli("variant", "schema", game).out)
    jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    options = re.split("# Options for one seat|# Rules change", path.read_text())[0]
    path.write_text(re.sub(r"# (?=[a-z_]+: |    )", "", options))
    assert yaml.safe_load(path.read_text())["options"].keys() == values().keys()
    assert values("mine") == values()


def test_new_overwrites_only_by_force(cli):
    Path("mine.yaml").write_text("precious")
    run = cli("variant", "new", "dnup", "mine.yaml")
    assert (run.status, Path("mine.yaml").read_text()) == (2, "precious")
    assert "--force" in run.err
    assert "--variant mine.yaml" in prose(cli("variant", "new", "dnup", "mine.yaml", "--force"))
    assert prose(cli("variant", "check", "mine.yaml")) == "mine.yaml: ok for dnup with 2-5 players"


@pytest.mark.parametrize("name", ["standard", "two words", "", ".."])
def test_new_refuses_a_name_that_would_not_be_found(cli, name):
    assert cli("variant", "new", "dnup", name).status == 2
    assert not Path("configs").exists()


def test_check_tries_every_count_and_every_file(cli):
    Path("big.yaml").write_text("game: the-game\noptions:\n  hand_size: 25\n")
    Path("fine.yaml").write_text("game: cursed")
    Path("whose.yaml").write_text("options: {talk: false}")
    run = cli("variant", "check", "big.yaml", "gone.yaml", "whose.yaml", "fine.yaml", "--json")
    assert (run.status, [line["ok"] for line in run.lines]) == (2, [False, False, False, True])
    found = [(m["file"], m["line"], m["key"], m["players"]) for m in run.lines[0]["mistakes"]]
    assert found == [("big.yaml", 3, "hand_size", [4]), ("big.yaml", 3, "hand_size", [5])]
    assert "big.yaml:3: hand_size: with 4 players, the deal takes 100 cards" in run.err
    assert "whose.yaml:1: game: the file does not say" in run.err
    assert cli("variant", "check", "big.yaml", "--players", 3).status == 0
    assert cli("variant", "check", "cursed", "whose.yaml").status == 0
    assert cli("variant", "check", "the-game", "master", "--set", "min_play=6").status == 2


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_variant_passes_check_and_the_schemas(cli, game):
    names = variant_names(playmat.games()[game])
    run = cli("variant", "check", game, "--json")
    assert (run.status, [line["variant"] for line in run.lines]) == (0, list(names))
    for words in ([game], []):
        (schema,) = cli("variant", "schema", *words, "--json").lines
        jsonschema.Draft7Validator.check_schema(schema)
        for path in names.values():
            as_an_editor_sees_it = json.loads(json.dumps(yaml.safe_load(path.read_text())))
            jsonschema.Draft7Validator(schema).validate(as_an_editor_sees_it)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("players: 2-6, extends: [quick], options: {cards: {add: [9/10], remove: [1/6]}}", True),
        ("options: {cards: {3+: {add: [9/10]}}, free_add: {2: true, 3+: false}}", True),
        ("option: {}", False),
        ("players: many", False),
        ("options: {free_ad: true}", False),
        ("options: {play_areas: 0}", False),
        ("options: {play_areas: {two: 1}}", False),
        ("options: {play_areas: {2+: true}}", False),
        ("options: {beaten_set: keep}", False),
        ("options: {cards: [15]}", False),
        ("options: {cards: {add: [1-5]}}", False),
    ],
)
def test_the_schema_tells_right_from_wrong(cli, text, valid):
    (schema,) = cli("variant", "schema", "--json").lines
    file = yaml.safe_load(f"{{game: dnup, {text}}}")
    assert jsonschema.Draft7Validator(schema).is_valid(file) == valid


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("variant check", "name a game or a variant file"),
        ("variant show dnpu quick", "did you mean dnup?"),
        ("variant show silent", "silent is a variant of cursed, quick-and-easy and the-game"),
        ("variant show dnup quik", "did you mean quick?"),
        ("rules dnup --players 1", "dnup is for 2-5 players, not 1"),
    ],
)
def test_a_wrong_call(cli, words, message):
    run = cli(*words.split(), "--json")
    assert run.status == 2
    assert message in run.lines[0]["error"]["message"]
