"""Scripts as people write them, scripts as tests, and the cards that nobody noted."""

from pathlib import Path

import pytest

import playmat
from playmat.display.recorded_scenes import scene_at
from playmat.logs import guessed_cards, rests_on_guesses

HEAD = "game: the-game\nplayers: 2\nseed: 1\nnames: Red, 'Player #1'\ndeck: 5 97 12 90\n"
NOTED = """game: the-game
players: 2
names: Red,Blue
hand 1: 4 9 23 41 56 78 95
Red: 4 up1 9 up1 end
draw: 19 62
Blue: 98 down1 91 down1 end
draw: ? ?
Red: 19 up1 23 up1 end
draw: 33 87
Blue: 90 down1 88 down1 end
Red: 87 down1
"""


def run(text):
    Path("game.txt").write_text(text, encoding="utf-8")
    return playmat.run_script("game.txt")


@pytest.mark.parametrize(
    "lines",
    [
        "1. 5 up1\n2. 12 up1\n3.end\n4. 97 down1",
        "1) 5 up1\n(2) 12 up1\n3 - end\nMove 4: 97 down1",
        "- 5 up1\n* 12 up1\n\u2022end\n  \u2013 2: 97 down1",
        "Player 1: 5 up1\nP1: 12 up1\nseat 1: end\nPLAYER 2 : 97 down1",
        "Red: 5 up1\n2. red: 12 up1  # note: good\n- RED: end\nPlayer #1: 97 down1  # note",
        "1: 5 up1 12 up1 end\n2: 97 down1",
        "Turn 1: Red: 5 up1, 12 up1, end\n97 down1;",
        "5 up1; 12 up1; end; 97 down1",
        "1: 5 up1; 1: 12 up1; end; 2: 97 down1",
        "Red: 5 up1 12 up1; red: end; Seat 2: 97 down1  # Red: good",
        "Red: 5 up1, 12 up1, end.\n97 down1.",
        "Turn 1 - Red: 5 up1\nRound 1: 12 up1. end.\nRound 2:\n97 down1",
        "Red:\n5 up1\n- 12 up1\ncheck: {moves: 2}\nend\nTurn 2 - Player #1:\n97 down1",
        "1:  # first\n5 up1 12 up1\nRed: end\n97 down1",
    ],
)
def test_moves_may_be_numbered_bulleted_named_or_share_a_line(lines):
    assert run(HEAD + lines).records == run(HEAD + "5 up1\n12 up1\nend\n97 down1").records


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("5 up1 12 up1 end 97 down1", "it is seat 2's move"),
        ("Red: 5 up1; 2: 12 up1", "it is seat 1's move"),
        ("Red:", ""),
        ("5 up1 12 upp end", "cannot read"),
        ("Player #1: 97 down1", "it is seat 1's move"),
        ("check: {seat: 2}", "expected seat 2, but it is 1"),
        ("check: {tops: {up1: 5}}", "expected tops {up1: 5}"),
        ("check: {up1: [5]}", r"expected up1 \[5\], but it is \[\]"),
        ("check: {draw: 3}", "expected draw 3, but it is 84"),
        ("check: {hnd1: 7}", "did you mean hand1"),
        ("check: [", "check: needs"),
        ("refuse: 5 up1", "should be refused"),
        ("refuse: 5 upp", "no row upp"),
    ],
)
def test_a_wrong_line_is_named(lines, words):
    with pytest.raises(playmat.PlaymatError, match=f"game.txt:6: .*{words}"):
        run(HEAD + lines)


def test_a_seat_on_a_line_by_itself_is_checked():
    with pytest.raises(playmat.MoveError, match=r"game\.txt:8: it is seat 2's move"):
        run(HEAD + "Red:\n5 up1 12 up1 end\n97 down1")


def test_a_label_after_a_semicolon_cannot_move_for_another(cli):
    moves = "1: 5 up1 12 up1 end; 2: 97 down1"
    run = cli("play", "--script", "-", "--as", "1", "--json", stdin=HEAD + moves)
    assert (run.status, run.lines[0]["moves"], run.lines[0]["you"]) == (1, 3, 1)


def test_piped_lines_take_the_same_labels(cli):
    cli("play", "--script", "-", stdin=HEAD)
    run = cli("resume", "last", "--json", stdin="Red:\n5 up1\n12 up1; Red: end; 2: 97 down1\n")
    assert (run.status, run.lines[0]["moves"]) == (0, 4)


def test_a_script_checks_positions_and_refusals_without_changing_the_game():
    lines = """refuse: end
        refuse: Player #1: 97 down1
        5 up1 12 up1
        refuse: 1: 97 down1
        check: {seat: 1, moves: 2, up1: [12, 5], hand1: 5, tops: {up1: 12}, choosing_starter: false}
        end
        check: seat: 2, draw: 82"""
    assert run(HEAD + lines).records == run(HEAD + "5 up1 12 up1 end").records


def test_a_check_shows_no_card_of_a_bot():
    with pytest.raises(playmat.CheckError, match=r"it is \[\?(, \?){6}\]"):
        run(HEAD + "seats: human, greedy\ncheck: {hand2: []}")


def test_a_saved_game_takes_moves_by_its_names(cli):
    cli("play", "--script", "-", stdin=HEAD)
    assert cli("resume", "last", "--move", "red: 5 up1 12 up1", "--json").lines[0]["moves"] == 2


@pytest.mark.parametrize(
    ("draws", "words"),
    [("", "add the line 'draw: . .'"), ("draw: ?", "but 1"), ("draw: ? ? ? ?", "4")],
)
def test_a_missing_draw_is_pointed_at(draws, words):
    with pytest.raises(playmat.PlaymatError, match=f"^game.txt:7: 2 cards are drawn.*{words}"):
        run(NOTED.replace("draw: ? ?", draws).replace("87 down1", "33 up1"))


def test_a_missing_draw_that_breaks_no_move_is_a_warning(cli):
    text = NOTED.replace("draw: ? ?", "").replace("Red: 87 down1", "")
    run = cli("play", "--script", "-", stdin=text)
    assert (run.status, "warning: standard input:7: 2 cards" in run.err) == (0, True)


def test_guessed_cards_stay_guesses_in_a_log_a_branch_and_a_script():
    game = run(NOTED)
    playmat.save_log(game, "g.jsonl")
    for copy in (playmat.read_log("g.jsonl"), game.branch(9), run(playmat.to_script(game))):
        hands = [guessed_cards(copy, moves, 2)["hand2"] for moves in (0, 4)]
        assert sorted(hands[0]) == sorted(game.at(0).view(2).zones["hand2"])
        assert set(hands[0]) - set(hands[1]) == {98}
        assert not any(rests_on_guesses(copy, 1, moves) for moves in range(10))


@pytest.mark.parametrize("viewer", [None, 2])
def test_no_guess_is_shown_as_a_fact(viewer):
    game = run(NOTED)
    for moves in range(game.moves):
        hand = set(map(str, game.at(moves).view(2).zones["hand2"]))
        scene, position = scene_at(game, viewer, moves), game.position(viewer, moves)
        assert not hand & {f.text for band in scene.bands for g in band for f in g.faces}
        assert not hand & {move.split()[0] for move in position["legal"]}
        zone = position["view"]["zones"]["hand2"]
        assert (zone["cards"], set(zone["guessed"])) == ([], hand)
    draws = [event["cards"] for event in game.events(None) if event["kind"] == "draw"]
    assert draws == [["19", "62"], ["?", "?"], ["33", "87"], ["?", "?"]]
    assert "Guessed" in scene_at(game, viewer, show_guesses=True).status[-1]


def test_legal_moves_and_hints_say_when_they_rest_on_guesses(cli):
    cli("play", "--script", "-", stdin=NOTED.partition("Blue:")[0])
    run = cli("resume", "last", "--move", "end", "--hint")
    assert "if Playmat's guesses are right" in run.err
    assert "the hint rests on cards that nobody noted" in run.err


def test_a_card_that_came_up_openly_without_being_noted_is_told_as_a_guess():
    games = [run(f"game: cursed\nplayers: 1\nseed: {seed}\ndraw: i1\nend") for seed in range(9)]
    creatures = [e for game in games for e in game.events(1) if e["kind"] == "creature"]
    assert creatures
    assert all(event["guessed"] and "a guess" in event["text"] for event in creatures)


def test_each_seat_draws_from_its_own_pile_where_it_has_one():
    moves = "1: 5 up1 7 up1 end\ndraw: 20 21\n2: 5 up2 7 up2 end\ndraw: ? ?\n1: 20 up1"
    game = run(f"game: face-to-face\nhand 1: 5 7\n{moves}\ncheck: {{up1: [5, 7, 20]}}")
    assert 21 in game.view(1).zones["hand1"]
    assert 21 not in game.view(1).guessed["hand1"]


def test_a_noted_card_is_not_taken_for_its_guessed_twin():
    Path("v.yaml").write_text(
        f"game: dnup\noptions: {{cards: [{'2/3, 4/6, 7/8, 9/10, ' * 2}1/5, 1/6]}}"
    )
    for seed in range(5):
        game = run(f"game: dnup\nseed: {seed}\nvariant: v.yaml\nhand 1: 1/5 2/3 4/6 7/8 1/6")
        assert {zone: len(cards) for zone, cards in guessed_cards(game, 0).items()} == {"hand2": 5}


@pytest.mark.parametrize(
    "saved",
    [
        'game: the-game,,\r\nseed: 1,,\r\n"deck: 5 97 12 90",,\r\n,,\r\n5 up1,12 up1,end\r\n',
        '"game: the-game";;\n"seed:";1;\n"deck: 5, 97, 12, 90";;\n"5 up1";"12 up1";"end"',
        "game:\tthe-game\t\nseed: 1\t\t\ndeck:\t5\t97\t12\t90\n5 up1\t12 up1\tend",
    ],
)
def test_a_script_saved_from_a_spreadsheet_reads_like_a_clean_one(saved):
    clean = "game: the-game\nseed: 1\ndeck: 5 97 12 90\n5 up1\n12 up1\nend"
    assert run(saved).records == run(clean).records


@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_names_may_stand_in_curly_quotes(form):
    names = form.format("\u201cLee, #1\u201d, \u201cO\u2019Brien\u201d")
    moves = "\u201cLee, #1\u201d: 5 up1 12 up1 end\nO'Brien: 97 down1"
    game = run(f"game: the-game\ndeck: 5 97 12\nnames: {names}\n{moves}")
    assert (game.moves, game.names) == (4, {1: "Lee, #1", 2: "O\u2019Brien"})


@pytest.mark.parametrize(
    ("head", "check"),
    [
        ("game: dnup", "points: [0, 0]"),
        ("game: dnup\nvariant: penalties", "counters: {penalty: [0]}"),
    ],
)
def test_a_fact_by_seat_is_checked_by_a_table_and_not_by_a_list(head, check):
    with pytest.raises(playmat.InputError, match=r"by a table such as .*1: 0, 2: 0.*not by a list"):
        run(f"{head}\ncheck: {{{check}}}")
