"""Moves piped to standard input."""

import json
import subprocess
from pathlib import Path

import pytest

import playmat
from playmat.scripts.reader import Step
from playmat.session.forced import needs_no_asking
from playmat.session.split_moves import moves_in
from playmat_cli.prompt.piped import read_steps
from playmat_cli.prompt.prompts import run_prompt
from positions import scripted

THE_GAME = "game: the-game; players: 2; deck: 5 97 12 90 45 80 47 70"
CURSED = "game: cursed; players: 1; deck: i10 i14 i9 c23 c7; end; end; end; end"
DNUP = "game: dnup; players: 3; deck: 1/5 7/1 2/4 3/6 7/3 9/1; play 3/6"


@pytest.fixture
def piped(cli):
    """Pipe text into a game that a script has begun."""

    def run(text, *flags, start=THE_GAME):
        playmat.save_log(scripted(start), "g.jsonl", force=True)
        return cli("resume", "g.jsonl", *flags, stdin=text)

    return run


def logged(key="move"):
    records = map(json.loads, Path("g.jsonl").read_text().splitlines())
    return [record[key] for record in records if key in record]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
def test_any_encoding_reads_like_a_clean_one(piped, encoding, newline):
    lines = ["5 UP1  # café", "", "1: 12 u1, end", "1: say avoid up1", "2: 97 d1"]
    run = piped(newline.join(lines).encode(encoding))
    assert run.status == 0, run.err
    assert logged() == ["5 up1", "12 up1", "end", "97 down1"]
    assert logged("say") == ["avoid up1"]


def test_a_line_is_given_before_the_next_is_waited_for():
    class Trickle:
        pieces = iter(["5 u".encode("utf-16"), b"p", b"\x001\x00\n", b"\x00"])

        def read1(self):
            return next(self.pieces)

    assert next(read_steps(Trickle())) == Step("standard input:1", None, "5 up1")


@pytest.mark.parametrize(
    ("line", "status", "code", "reason"),
    [
        ("99 up1", 1, "illegal-move", "99 is not in seat 1's hand"),
        ("12", 1, "ambiguous-move", "could mean 12 up1, 12 up2"),
        ("12 up1 shuffle", 1, "unreadable-move", "cannot read"),
        ("2: 12 up1", 1, "illegal-move", "it is seat 1's move"),
        ("seed: 4", 1, "unreadable-move", "--script -"),
        ("x" * 2_000, 1, "unreadable-move", "at most 1,000 characters"),
        ("x" * 1_000_000, 2, "too-large", "at most 10,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refused_line_stops_the_game_and_is_named(piped, line, status, code, reason):
    run = piped(f"5 up1\n# next\n{line}\n45 up1\n", "--json")
    error = run.lines[-1]["error"]
    assert (run.status, error["code"]) == (status, code)
    assert error["message"].startswith("standard input:3: ")
    assert reason in error["message"]
    assert logged() == ["5 up1"]


def test_input_that_is_not_text_is_refused(piped):
    run = piped(b"\x89PNG\r\n\x1a\n\0\0\0")
    assert (run.status, "standard input: this is not a text file" in run.err) == (2, True)


def test_a_line_never_makes_another_seats_move(piped):
    run = piped("5 u1 12 u1 end; say avoid up2; 97 d1\n")
    assert run.status == 1
    assert "needs a line of its own" in run.err
    assert logged() == ["5 up1", "12 up1", "end"]
    assert playmat.read_log("g.jsonl").view(1).remarks == (playmat.Remark(1, "avoid", "up2"),)


def test_the_table_comes_before_each_decision_and_no_move_is_forced(piped):
    run = piped("end\n", start="game: cursed; players: 2; deck: i1 i2")
    assert logged() == ["end"]
    assert run.out.count("Your items") == 2
    assert "Pass the terminal" not in run.out


def test_the_words_answer_and_json_keeps_standard_output(piped):
    run = piped("help\nrules\nmoves\nhint\nsay\n5 u1\nquit\n12 u1\n", "--json")
    assert [position["moves"] for position in run.lines] == [1]
    for answer in ("take back your", "hand_size", "47 down2", "bot's choice is", "say careful"):
        assert answer in run.err


def test_undo_goes_back_past_the_bots_and_the_log_verifies(piped, cli):
    run = piped("5 u1 12 u1 end\nundo\nundo\n45 u1\n", "--seats", "human,greedy")
    replies = len(logged()) - 4
    assert f"Took back end and the {replies} moves after it." in run.out
    assert logged("undo") == [replies + 1, 1]
    assert playmat.read_log("g.jsonl").moves == 2
    assert cli("verify", "g.jsonl").status == 0


def test_a_resumed_game_tells_what_happened_since_the_seat_last_moved(piped):
    run = piped("", start=f"{THE_GAME}; 5 u1; 12 u1; end; 97 d1; 90 d1; end")
    assert "Seat 2 places 97 on down1 and 90 on down1, ends the turn and draws 2 cards." in run.out
    assert "places 5" not in run.out


def test_a_games_own_move_wins_over_a_word_of_the_prompt(monkeypatch, capsys, tmp_path):
    game = scripted(THE_GAME + "; 5 u1; 12 u1")
    notation = type(game.spec.notation)
    parse = notation.parse
    monkeypatch.setattr(notation, "parse", lambda s, g, t: parse(s, g, t.replace("help", "end")))
    (tmp_path / "in").write_text("/help\nhelp\n")
    with (tmp_path / "in").open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        run_prompt(playmat.Session(game, "human"), quiet=False)
    assert capsys.readouterr().out.count("Other words") == 1
    assert game.seat == 2


@pytest.mark.parametrize(
    ("start", "line", "moves"),
    [
        (THE_GAME, "5 up 1, 12 45 d2 end", ["5 up 1", "12", "45 d2", "end"]),
        (THE_GAME, "5 up7", ["5 up7"]),
        (CURSED, "fight 23 with 10, 14 fight 7 end", ["fight 23 with 10 14", "fight 7", "end"]),
        (DNUP, "play 7 7", ["play 7 7"]),
        (DNUP, "take 7", ["take 7"]),
    ],
)
def test_several_moves_on_a_line(start, line, moves):
    assert moves_in(scripted(start), line) == moves


def test_a_move_is_not_forced_where_that_would_show_a_hand():
    nothing_to_fight = scripted("game: cursed; players: 2; deck: i1")
    assert needs_no_asking(nothing_to_fight, [1, 2])
    too_weak = scripted("game: cursed; players: 2; deck: i1 c40 c20; end; end")
    assert needs_no_asking(too_weak, [1])
    assert not needs_no_asking(too_weak, [1, 2])
    one_card_in_forty = scripted("game: cursed; players: 2; deck: c40 i1; end")
    assert not needs_no_asking(one_card_in_forty, [1, 2])


def test_an_ascii_pipe_gets_ascii_and_no_line_editor(command, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    words = [*command, "play", "dnup", "--seed", "1", "--names", "Zoë", "--no-log"]
    run = subprocess.run(words, input=b"help\nrules\nflip\n", capture_output=True, check=True)
    text = run.stdout.decode("ascii")
    assert "Zoe flips the hand" in text
    assert "?" not in text
    assert max(map(len, text.splitlines())) <= 80
    assert b"prompt_toolkit" not in run.stderr


@pytest.mark.parametrize("how", [[], ["--script", "-"]])
def test_people_answer_a_house_rule_together_and_in_any_order(cli, how):
    flags = "-p", 3, "--seats", "human", "--variant", "pass-left", "--seed", 4, "--json"
    game = playmat.new_game("dnup", 3, variant="pass-left", seed=4)
    passes = {seat: game.view(seat).legal[0] for seat in (3, 1, 2)}
    lines = "\n".join(f"{seat}: {move}" for seat, move in passes.items())
    assert cli("play", "dnup", *flags, *how, "--log", "g.jsonl", stdin=lines).status == 0
    view = playmat.read_log("g.jsonl").view(1)
    assert passes[3].removeprefix("pass ") in map(str, view.zones["hand1"])
