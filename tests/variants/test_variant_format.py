"""What a variant file can say, how files stack, and where names are looked up."""

import os
from pathlib import Path

import pytest

import playmat
from playmat.variants import Override, parse_value, resolve, restore, variant_names

THE_GAME = playmat.games()["the-game"]


def test_a_file_extends_a_variant_and_widens_the_table(write, options):
    file = write(
        "big.yaml",
        """
        game: the-game
        format: 1
        extends: expert
        players: 1-6
        options:
          hand_size: {1: 8, 2: 7, 3+: 5}
          backwards_steps: [5, 10]
        """,
    )
    assert [options(file, players=n).hand_size for n in range(1, 7)] == [8, 7, 5, 5, 5, 5]
    assert (options(file).min_play, options(file).backwards_steps) == (3, (5, 10))
    game = playmat.new_game("the-game", 6, variant=Path(file), seed=1)
    assert len(playmat.run(game, "greedy").scores) == 6


def test_variants_apply_in_order_and_only_with_the_keys_they_state(write, options):
    both = options("expert", "on-fire")
    assert (both.min_play, len(both.fire_cards)) == (3, 6)
    one = write("one.yaml", "options: {min_play: 1}")
    assert (options("expert", one).min_play, options(one, "expert").min_play) == (1, 3)
    assert options("expert", "standard").min_play == 3


def test_a_file_applies_once_however_it_is_reached(write, options):
    one = write("one.yaml", "options: {min_play: 1}")
    assert options("expert", one, "master").min_play == 1
    write("rules/base.yaml", "options: {backwards_steps: {add: [5]}}")
    write("rules/left.yaml", "extends: base.yaml")
    write("rules/more/right.yaml", r"extends: ..\base.yaml")
    top = write("top.yaml", "extends: [rules/left.yaml, rules/more/right.yaml, lenient]")
    assert (options(top, top).backwards_steps, options(top).when_stuck) == ((10, 5), "skip")


def test_options_come_after_variants_and_overrides_last(options):
    assert options("expert", options={"min_play": 4}).min_play == 4
    overrides = [Override("min_play=5", "--set"), Override("Min-Play = 1", "--set")]
    assert options("expert", options={"min_play": 4}, overrides=overrides).min_play == 1


def test_a_table_needs_a_row_only_where_it_is_used(write, options):
    assert options(overrides=[Override("hand_size={2: 4}", "--set")]).hand_size == 4
    file = write("gap.yaml", "options: {hand_size: {2: 4}}")
    assert options(file, players=3, options={"hand_size": 5}).hand_size == 5


def test_the_rows_of_an_additive_option_are_joined(options):
    sizes = [len(options(game="dnup", players=n).cards) for n in (2, 3, 4, 5)]
    assert sizes == [26, 30, 36, 40]
    cards = {"2+": ["1/5", "2/3"], "3-4": ["4/4"], 4: ["9/8"]}
    assert options(game="dnup", players=4, options={"cards": cards}).cards == (
        "1/5", "2/3", "4/4", "8/9",
    )  # fmt: skip


def test_an_edit_removes_one_copy_however_it_is_written(options):
    edit = Override("cards={add: [10/9], remove: [6/1]}", "--set")
    cards = options(game="dnup", overrides=[edit]).cards
    assert (len(cards), cards.count("1/6"), cards[-1]) == (26, 1, "9/10")


@pytest.mark.parametrize(
    ("edit", "for_two", "for_three"),
    [
        ("{add: {3+: [5]}}", (10,), (10, 5)),
        ("{3+: {add: [5]}}", (10,), (10, 5)),
        ("{2+: {add: [5]}, 3+: {remove: ['010']}}", (10, 5), (5,)),
        ("{1-2: [7], 3+: {add: [5]}}", (7,), (10, 5)),
    ],
)
def test_edits_may_depend_on_the_player_count(options, edit, for_two, for_three):
    overrides = [Override(f"backwards_steps={edit}", "--set")]
    steps = [options(players=n, overrides=overrides).backwards_steps for n in (2, 3)]
    assert steps == [for_two, for_three]


def test_python_values_take_the_same_path(options):
    given = {"hand_size": {1: 8, "2+": "4"}, "fire_cards": range(20, 23), "talk": "off"}
    got = options(options=given | {"backwards_steps": {"add": (5,)}})
    assert (got.hand_size, got.fire_cards, got.talk) == (4, (20, 21, 22), False)
    assert got.backwards_steps == (10, 5)


@pytest.mark.parametrize(
    ("key", "text"),
    [("hand_size", "010"), ("talk", "no"), ("hand_size", "{2:4}"), ("fire_cards", "{add: [07]}")],
)
def test_a_parsed_value_means_what_its_text_means(options, key, text):
    parsed = options(options={key: parse_value(text, "--sweep")})
    assert parsed == options(overrides=[Override(f"{key}={text}", "--set")]) != options()


@pytest.mark.parametrize(
    ("players", "allowed"),
    [("3", [3]), ("3+", [3, 4, 5]), ("[1, 4-5]", [1, 4, 5]), ("2, 4", [2, 4]), ("1", [1])],
)
def test_players_narrows_the_counts(write, players, allowed):
    file = write("few.yaml", f"players: {players}")
    assert resolve(THE_GAME, None, file).players == next((n for n in allowed if n > 1), 1)
    for count in range(1, 7):
        if count in allowed:
            assert resolve(THE_GAME, count, file).players == count
        else:
            with pytest.raises(playmat.InputError, match="the variant few is for") as caught:
                resolve(THE_GAME, count, file)
            assert caught.value.code == "bad-players"


@pytest.mark.parametrize("players", [0, -1, 6, True, 2.0, "2"])
def test_a_wrong_count_is_named(refusal, players):
    error = refusal(players=players)
    assert str(error) == f"the-game is for 1-5 players, not {players!r}"
    assert error.code == "bad-players"


def test_names_are_looked_up_locally_then_in_the_users_folder_then_in_plugins(write, options):
    assert options("EXPERT").min_play == 3
    assert options("On_Fire").fire_cards
    user = Path(os.environ["PLAYMAT_CONFIG"], "the-game", "Expert.YML")
    write(user, "options: {min_play: 4}")
    assert (options("expert").min_play, variant_names(THE_GAME)["expert"]) == (4, user)
    write("configs/the-game/expert.yaml", "options: {min_play: 5}")
    assert options("expert").min_play == 5


def test_standard_is_always_the_plugins(write, options):
    file = write("configs/the-game/standard.yaml", "options: {min_play: 5}")
    assert options().min_play == options("Standard").min_play == 2
    assert variant_names(THE_GAME)["standard"].parent == THE_GAME.configs
    assert options(file).min_play == 5


def test_a_file_can_extend_the_variant_whose_name_it_takes(write, options):
    write("configs/the-game/expert.yaml", "{extends: expert, options: {talk: false}}")
    assert (options("expert").min_play, options("expert").talk) == (3, False)


def test_a_name_on_no_shelf_may_be_a_file_close_at_hand(write, options):
    write("club/base.yml", "options: {win_at: 3}")
    write("club/night.yaml", "extends: base")
    write("mine.yaml", "extends: club/night.yaml")
    assert options("mine").win_at == 3


def test_a_changed_file_is_never_served_stale(write, options):
    for minimum in (1, 3):
        file = write("mine.yaml", f"options: {{min_play: {minimum}}}")
        os.utime(file, ns=(0, 0))
        assert options(file).min_play == minimum


def test_anchors_repeat_a_value(write, options):
    file = write("same.yaml", "options: {min_play: &n {1: 4, 2+: 3}, min_play_endgame: *n}")
    assert options(file).min_play_endgame == 3


def test_a_log_of_a_widened_game_opens_without_its_file(write):
    file = write("six.yaml", "{players: 6, options: {hand_size: 5}}")
    game = playmat.new_game("the-game", variant=file, seed=3, record=True)
    playmat.run(game, "greedy")
    playmat.save_log(game, "six.jsonl")
    Path(file).unlink()
    assert playmat.read_log("six.jsonl").result == game.result


def test_an_option_missing_from_a_header_takes_standards_value():
    assert restore(THE_GAME, 1, {"min_play": 3}, "log:1") == resolve(
        THE_GAME, 1, None, {"min_play": 3}
    )
    assert restore(THE_GAME, 7, {}, "log:1").options.hand_size == 6
