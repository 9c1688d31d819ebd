"""Each mistake is named with its place and its cure, and so is each limit."""

import json
import pickle

import pytest
import yaml

import playmat
from playmat.errors import located
from playmat.variants import Override, nodes, restore
from playmat.variants.report import check_variant


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(nodes, "_PARSER", yaml.BaseLoader)
    return request.param


def test_all_mistakes_come_at_once_in_the_order_of_the_lines(write, refusal, either_parser):
    file = write(
        f"{either_parser}.yaml",
        """\
        game: the-game
        descripton: Harder
        extends: exprt
        talk: false
        options:
          hand_size: {1: 8, 2: 7, 4-5: 6}
          min_play: 8
          win_at: true
          start: first
          start: volunteer
        \thighest_card: 1
          fire_cards:
            - 22
            - hot
          ascending_rows: {1-3: 2, 3+: 1}
          when_stuk: skip
        """,
    )
    expected = [
        "2: descripton: unknown key; did you mean description?",
        "3: extends: the-game has no variant 'exprt'; did you mean expert?",
        "4: talk: this does not belong here; put it under options:",
        "6: hand_size: with 3 players, the table has a gap: no row fits; add one",
        "7: min_play: with 2 players, a turn cannot place 8 cards from a hand of 7; lower min_play",
        "7: min_play: with 4-5 players, a turn cannot place 8 cards from a hand of 6",
        "8: win_at: true is not valid; use a whole number from 0 to 999",
        "10: start: this key is given twice, first on line 9; keep one",
        "11: highest_card: this line is indented with a tab; YAML needs spaces",
        "11: highest_card: 1 is too low; use a whole number from 2 to 999",
        "14: fire_cards: 'hot' is not valid; use a whole number from 1 to 999",
        "15: ascending_rows: the rows 1-3 and 3+ overlap at 3 players; give each count one row",
        "16: when_stuk: unknown option; did you mean when_stuck?",
    ]
    error = located(refusal(file), "a script's line")
    for line, start in zip(str(error).split("\n"), expected, strict=True):
        assert line.startswith(f"{file}:{start}")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("game", "setting", "words"),
    [
        ("the-game", "hand_size: 2.5", "2.5 is not valid; use a whole number from 1 to 100"),
        ("the-game", "hand_size: yes", "'yes' is not valid"),
        ("the-game", "hand_size: 1.000", "'1.000' is not valid"),
        ("the-game", "hand_size: 0x10", "'0x10' is not valid"),
        ("the-game", "hand_size:", "an empty value is not valid"),
        ("the-game", "hand_size: [7]", "a list is not valid"),
        ("the-game", "hand_size: {2: 7, 5: 101}", "101 is too high"),
        ("the-game", "hand_size: {5-2: 7}", "runs backwards; write 2-5"),
        ("the-game", "hand_size: {0: 7, 1+: 7}", "from 1 to 20 players"),
        ("the-game", "hand_size: {2: 7, 3x: 6}", "'3x' is no player count"),
        ("the-game", "hand_size: {add: [1]}", "only a list has add and remove"),
        ("the-game", "talk: 1", "1 is not valid; use true or false"),
        ("the-game", "when_stuck: no", "'no' is not valid; use end or skip"),
        ("the-game", "start: voluntear", "did you mean volunteer?"),
        ("the-game", "fire_cards: 22", "22 is not a list in square brackets"),
        ("the-game", "fire_cards: [22 33]", "put commas between the items"),
        ("the-game", "fire_cards: [true]", "true is not valid"),
        ("the-game", "fire_cards: {ad: [22]}", "did you mean add?"),
        ("the-game", "fire_cards: [100]", "fire card 100 is not among the cards 2 to 99"),
        ("the-game", "hand_size: 50", "the deal takes 100 cards (2 x 50), but the deck has 98"),
        ("the-game", "hand_size: 1", "a turn cannot place 2 cards from a hand of 1"),
        ("the-game", "min_play: 0", "0 is too low"),
        ("cursed", "highest_value: 61", "use a whole number from 1 to 60"),
        ("cursed", "display_limit: 0", "0 is too low"),
        ("dnup", "start_card: 9/10", "the start card 9/10 is not in the deck"),
        ("dnup", "cards: {remove: [5/1]}", "the start card 1/5 is not in the deck"),
        ("dnup", "cards: {remove: [9/10]}", "'9/10' cannot be removed: the list holds none"),
        ("dnup", "cards: {remove: [1/9, 9/1]}", "'9/1' cannot be removed: the list holds only 1"),
        ("dnup", "cards: [1/5, 7]", "a card is two numbers from 1 to 999, such as 1/5"),
        ("dnup", "cards: [1/5]", "each seat needs a card"),
        ("dnup", f"cards: {['1/5'] * 201}", "201 items are too many"),
        ("dnup", f"cards: {[f'1/{n}' for n in range(2, 20)]}", "too many to list"),
        ("dnup", "awards: []", "the first seat out scores nothing"),
        ("dnup", "awards: [2, 1]", "give fewer awards than seats"),
    ],
    ids=lambda text: text[:30],
)
def test_a_file_and_a_setting_get_the_same_answer(write, refusal, game, setting, words):
    key, _, value = setting.partition(":")
    file = write("mine.yaml", f"game: {game}\nplayers: 2\noptions:\n  {setting}\n")
    in_file = str(refusal(file, game=game))
    assert in_file.startswith(f"mine.yaml:4: {key}: ")
    assert words in in_file
    override = Override(f"{key}={value}", "game.txt:7")
    assert str(refusal(game=game, overrides=[override])) == in_file.replace(
        "mine.yaml:4", "game.txt:7"
    )


def test_every_source_of_options_shares_one_path(write, refusal):
    words = "min_play: true is not valid; use a whole number from 1 to 100"
    assert str(refusal(options={"min_play": True})) == f"options: {words}"
    assert str(refusal(overrides=[Override("min_play=true", "--set")])) == f"--set: {words}"
    with pytest.raises(playmat.InputError, match=f"^game.txt:2: {words}$"):
        playmat.run_script(write("game.txt", "game: the-game\nset: min_play=true"))
    header = {"format": "playmat-log", "version": 1, "game": "the-game", "rules_version": 1}
    header |= {"players": 2, "seed": 1, "options": {"min_play": True}}
    with pytest.raises(playmat.InputError, match=f"^game.jsonl:1: {words}$"):
        playmat.read_log(write("game.jsonl", json.dumps(header) + "\n"))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("", "1: this file is empty"),
        ("- 1", "1: this file holds no keys"),
        ("game: dnup\noptions: {cards: 1}", "1: game: this file is for 'dnup', but the game is"),
        ("\nformat: 2\nrounds: 3", "2: format: format 2 is newer than this Playmat's 1"),
        ("format: first", "1: format: 'first' is not valid"),
        ("players: many", "1: players: 'many' is no player count"),
        pytest.param(f"players: 1{' ' * 200_000}x", "1: players: '1   ", id="a long count"),
        ('description: "\\Uffffffff"', "1: "),
        ("players: 1-21", "1: players: '1-21' is out of range"),
        ("\nplayers: 1-6", "2: hand_size: with 6 players, the table in standard has a gap"),
        ("extends: {a: b}", "1: extends: a table is not valid"),
        ("extends: gone.yaml", "1: extends: there is no file gone.yaml"),
        ("extends: .", "1: extends: the-game has no variant '.'"),
        ("description: [a]", "1: description: a list is not valid"),
        ("options:\n  talk:false", "1: options: 'talk:false' is not valid"),
        ("options:\n  players: 3", "2: players: this does not belong here"),
        ("options:\n  talk: no\n  TALK: no", "3: TALK: this key is given twice"),
        ("options:\n  fire_cards: [1,\n  talk: no\n", "2: this is not YAML"),
        ("game: the-game\ndescription: Rule: one\n", "2: this is not YAML"),
        ("game: the-game\n---\ngame: dnup", "3: a second document begins here"),
        ("options: *all", "1: *all repeats nothing"),
        ("options: &loop [*loop]", "1: *loop repeats nothing"),
        ("options: {[2, 3]: 1}", "1: a key cannot be a list"),
        ("\ndescription: \x1b[2J" + " and so on" * 20, r"2: the control character '\x1b'"),
        ("options: !!python/name:os.getcwd ''", "1: the tag "),
    ],
)
def test_a_file_of_the_wrong_shape(write, either_parser, text, start):
    file = write(f"{either_parser}.yaml", text)
    (mistake,) = check_variant("the-game", variant=file).mistakes
    assert str(mistake).startswith(f"{file}:{start}")


def test_a_cycle_is_traced(write, refusal):
    write("a.yaml", "extends: b.yaml")
    write("b.yaml", "\nextends: a")
    assert str(refusal("a.yaml")).startswith(
        "b.yaml:2: extends: this makes a cycle, a.yaml -> b.yaml -> a.yaml"
    )


def test_rows_must_exist(refusal):
    assert "no row to play on" in str(refusal(options={"ascending_rows": 0, "descending_rows": 0}))


@pytest.mark.parametrize(
    ("variant", "code", "words"),
    [
        ("exprt", "unknown-variant", "did you mean expert?"),
        ("", "unknown-variant", "has no variant ''"),
        ("x" * 5000, "unknown-variant", "has no variant"),
        (7, "unknown-variant", "a name or a path"),
        ("gone.yaml", "bad-file", "gone.yaml: cannot read"),
        ("./", "bad-file", "cannot read"),
        ("nul\0.yaml", "bad-file", "cannot read"),
        ("picture.yaml", "bad-file", "picture.yaml: this is not a text file"),
        ("twin", "unknown-variant", "twin.yaml or"),
    ],
    ids=lambda value: str(value)[:12].replace("\0", ""),
)
def test_a_variant_that_cannot_be_had(write, refusal, variant, code, words):
    write("picture.yaml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    write("configs/the-game/twin.yaml", "game: the-game")
    write("configs/the-game/twin.yml", "game: the-game")
    error = refusal(variant)
    assert error.code == code
    assert words in str(error)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("min_play", "is not KEY=VALUE"),
        ("players=3", "give players by itself"),
        ("talk=\udcff", "talk"),
    ],
    ids=["no value", "a flag", "not text"],
)
def test_a_setting_of_the_wrong_shape(refusal, text, words):
    assert words in str(refusal(overrides=[Override(text, "--set")]))


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [(21, {}, "from 1 to 20 players"), (2, {"hand_size": {"2": 7}}, "a table is not valid")],
)
def test_a_header_holds_resolved_options(players, options, words):
    with pytest.raises(playmat.InputError, match=f"^log:1: .*{words}"):
        restore(playmat.games()["the-game"], players, options, "log:1")


LAUGHS = "a0: &a0 [1]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)
)
TOWER = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * 250_001, "250,000 bytes at most"),
        ("options: " + "[" * 100_000, "nested over 20 deep"),
        ("- " * 100_000, "nested over 20 deep"),
        (TOWER, "nested over 20 deep"),
        (LAUGHS, "over 10,000 values"),
        ("options: [" + "1," * 10_001 + "]", "over 10,000 values"),
    ],
    ids=["size", "brackets", "dashes", "aliased depth", "aliases", "values"],
)
def test_a_file_past_a_limit(write, refusal, either_parser, text, words):
    error = refusal(write(f"{either_parser}.yaml", text))
    assert error.code == "too-large"
    assert words in str(error)


def test_python_data_and_chains_of_files_have_limits_too(write, refusal):
    loop = []
    loop.append(loop)
    for value in (loop, range(10**12), 10**5000):
        assert refusal(options={"fire_cards": value}).code == "too-large"
    for n in range(60):
        write(f"{n}.yaml", f"extends: {n + 1}.yaml")
    assert "50 variant files at most" in str(refusal("0.yaml"))


def test_a_flood_of_mistakes_is_cut_short(refusal):
    lines = str(refusal(options={f"option{n}": 1 for n in range(60)})).split("\n")
    assert lines[50:] == ["and 10 more"]
