"""What ``review`` prints."""

import re
import shlex
from pathlib import Path

import playmat
from playmat.logs import history_of
from playmat_cli.reports.review import graph
from positions import scripted


def test_the_graph_is_as_high_as_the_chance_and_marks_the_findings(monkeypatch):
    monkeypatch.setattr("playmat_cli.reports.review.is_unicode", lambda: False)
    assert list(graph([0.25, 0.5, 0, 1], [2], 8, 4, ["0%", "50%", "100%"])) == [
        "100% |      ##",
        "     |      ##",
        " 50% |  ##  ##",
        "     |####  ##",
        "  0% +----^---",
    ]


def test_a_retry_works_when_a_program_had_a_seat(cli):
    game = scripted("game: the-game; players: 2; hand 1: 3 5 12 45 60 80 94; 94 up1")
    history_of(game).reseat(["human", "exec:./my bot"])
    playmat.save_log(game, "./-x.jsonl")
    out = cli("review", "./-x.jsonl", "--effort", 10).out
    assert "The game is still going. From the deal to move 1, the " in out
    assert "Seat 1 agreed with the expert bot in 0 of 1 decision" in out
    look, retry = map(shlex.split, re.findall(r": +playmat (.*)", out))
    assert cli(*look).status == 0
    assert cli(*retry, "--no-input", "--json").lines[-1]["moves"] == 0


def test_the_page_holds_the_review_and_replaces_nothing_unasked(cli):
    playmat.save_log(scripted("game: cursed; players: 1; end"), "g.jsonl")
    words = "review", "g.jsonl", "--effort", 1, "--html"
    assert cli(*words, "g.html").status == 0
    assert "playout_bot" in Path("g.html").read_text(encoding="utf-8")
    assert cli(*words, "g.html", "--json").lines[-1]["error"]["code"] == "file-exists"
    assert cli(*words, "g.html", "--force").status == 0
    assert "would replace the log" in cli(*words, "g.jsonl", "--force").err
