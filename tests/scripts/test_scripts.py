from pathlib import Path

import pytest

import playmat
from positions import scripted

SCRIPTS = sorted((Path(__file__).parent.parent / "scripts").glob("*.txt"))
DECK = "game: the-game\nplayers: 2\ndeck: 5 97 12 90\n"


def run(text, encoding="utf-8"):
    Path("game.txt").write_bytes(text.encode(encoding))
    return playmat.run_script("game.txt")


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_whole_game_meets_its_expectation_and_can_be_written_again(path):
    assert "\nexpect:" in path.read_text()
    game = playmat.run_script(path)
    assert run(playmat.to_script(game)).records == game.records


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (str.upper, "utf-8"),
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: text.replace("\n", "\r"), "utf-16"),
        (str, "utf-16-be"),
        (lambda text: text.replace(" ", " \t\u00a0 ").replace("\n", " \n\n  "), "utf-8"),
        (lambda text: "# caf\u00e9\n" + text.replace("\n", "  # note\n").rstrip(), "cp1252"),
        (lambda text: text.replace("/", "  /\t"), "utf-8"),
        (lambda text: text.replace(": ", ":").replace("/1 ", "/1, "), "utf-8"),
    ],
)
@pytest.mark.parametrize("name", ["dnup-2", "cursed-solo-lost", "the-game-2-expert"])
def test_a_script_as_people_save_it_reads_like_a_clean_one(root, name, change, encoding):
    text = "seed: 1\n" + (root / "tests" / "scripts" / f"{name}.txt").read_text()
    assert run(change(text), encoding).records == run(text).records


def test_each_shuffle_takes_the_next_deck_line_wherever_it_stands():
    game = scripted("game: cursed; players: 1; deck: c5 c6; end; pass; end; deck: i7")
    assert game.view(1).to_json()["zones"]["hand1"]["cards"] == ["i7"]


def test_bots_move_between_the_lines():
    game = run(DECK + "seats: human, greedy\n5 up1\n12 up1\nend\n")
    assert game.seat == 1
    assert game.moves >= 6


def test_a_variant_file_is_found_beside_the_script():
    Path("games").mkdir()
    Path("games/mine.yaml").write_text("game: the-game\noptions: {min_play: 1}\n")
    Path("games/game.txt").write_text(DECK + "variant: mine.yaml\n5 up1\nend\n")
    assert playmat.run_script("games/game.txt").seat == 2


@pytest.mark.parametrize(
    ("lines", "kind", "words"),
    [
        ("2: 97 down1", playmat.IllegalMoveError, "game.txt:4: it is seat 1's move"),
        (
            "\n97 down1",
            playmat.IllegalMoveError,
            "game.txt:5: 97 is not in.*\nLegal moves:.* 5 up1",
        ),
        ("7: say avoid up1", playmat.IllegalMoveError, "game.txt:4: there is no seat 7"),
        ("expect: {winners: []}", playmat.CheckError, "game.txt:4: .*the game goes on"),
        ("expect: {winner: []}", playmat.InputError, "did you mean winners"),
        ("expect: [", playmat.InputError, "game.txt:4: expect: needs"),
        ("expect: {winners: 1}", playmat.InputError, "game.txt:4: winners is a list"),
        ("expect: {scores: [9 9]}", playmat.InputError, "game.txt:4: scores is a list.*commas"),
        ("expect: {scores: [no, no]}", playmat.InputError, "game.txt:4: scores is a list"),
        ("say", playmat.UnreadableMoveError, "game.txt:4: say needs a remark"),
        ("a" + " " * 1_000_000 + "b", playmat.UnreadableMoveError, "game.txt:4: .*1,000 char"),
        ("variant: expert\nvariant: silent\nvariant: x", playmat.InputError, "game.txt:4-6: .*'x'"),
        ("sed: 4", playmat.InputError, "game.txt:4: .*did you mean se"),
        ("seed: four", playmat.InputError, "game.txt:4: seed: needs a whole number"),
        ("players: 3", playmat.InputError, "game.txt:4: .*already, at game.txt:2"),
        ("seats: hooman", playmat.InputError, "game.txt:4: .*did you mean human"),
        ("seats: exec:anything", playmat.InputError, "game.txt:4: a script never starts"),
        ("set: min_ply=1", playmat.InputError, "game.txt:4: .*min_play"),
        ("variant: expret", playmat.InputError, "game.txt:4: .*expert"),
        ("deck: 5\n" * 2_501, playmat.InputError, "2,500 decks"),
        ("end\n" * 600_000, playmat.InputError, "2,000,000 bytes at most"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_is_named_with_its_line(lines, kind, words):
    with pytest.raises(kind, match=words):
        run(DECK + lines)


def test_a_wrong_player_count_is_named_with_its_line():
    with pytest.raises(playmat.InputError, match=r"game\.txt:3: .*6"):
        run("game: dnup\nvariant: quick\nplayers: 6")


def test_a_game_for_more_players_than_the_standard_allows_can_be_written_as_a_script():
    Path("six.yaml").write_text("game: the-game\nplayers: 1-6\noptions: {hand_size: 5}")
    game = playmat.new_game("the-game", 6, variant="six.yaml", record=True)
    playmat.run(game, "greedy")
    assert run(playmat.to_script(game)).events(None) == game.events(None)
    with pytest.raises(playmat.InputError, match="for 1-5 players, not 6"):
        run("game: the-game\nplayers: 6\nset: hand_size=5")


def test_winners_may_be_expected_in_any_order(root):
    text = (root / "tests" / "scripts" / "the-game-4-won.txt").read_text()
    assert run(text + "expect: {winners: [4, 2, 3, 1]}").result.winners == (1, 2, 3, 4)


def test_a_wrong_result_fails(root):
    text = (root / "tests" / "scripts" / "dnup-2.txt").read_text()
    with pytest.raises(playmat.CheckError, match=r"expected scores \[0, 2\].*with \[1, 2\]"):
        run(text.replace("[1, 2]", "[0, 2]"))
    with pytest.raises(playmat.IllegalMoveError, match="the game is over"):
        run(text + "flip\n")
