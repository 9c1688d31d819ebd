"""Seats that choose at once, in a session and at the prompt."""

import io
from pathlib import Path

import pytest

import playmat
from playmat.extensions.registry import Registry
from playmat_cli.prompt import run_prompt

NUMBERS = {1: ["11", "12"], 2: ["21", "22"], 3: ["31"]}


class Bids(playmat.Rules):
    """Two rounds in which each seat picks one of its own numbers."""

    def setup(self):
        self.bids = []
        self.begin_turn(1)
        self.choose_together()

    def legal_moves(self):
        return NUMBERS[self.seat]

    def apply(self, move):
        self.bids.append(move)
        if len(self.bids) == 6:
            self.finish("done", "all have bid", winners=self.seats, scores=None)
        elif len(self.bids) == 3:
            self.begin_turn(1)
            self.choose_together()


@pytest.fixture
def game(monkeypatch):
    Path("standard.yaml").write_text("game: bids\nplayers: 3\noptions: {}\n")
    spec = playmat.GameSpec(
        name="bids", title="Bids", rules=Bids, options=playmat.Options, configs=Path.cwd()
    )
    monkeypatch.setattr(Registry, "game", lambda self, name: spec)
    return playmat.new_game(spec, seed=1, record=True)


def is_stale(session, seat, move, version):
    try:
        session.play(seat, move, version=version)
    except playmat.IllegalMoveError as error:
        return error.code == "stale-move"
    return False


def test_a_choice_is_stale_only_once_its_own_decision_has_changed(game):
    session = playmat.Session(game, "human")
    seen = session.version
    assert not is_stale(session, 3, "31", seen)
    assert is_stale(session, 3, "31", seen)
    playmat.save_log(game, "g.jsonl")
    session = playmat.Session(playmat.read_log("g.jsonl"))
    assert not is_stale(session, 2, "22", seen)
    assert not is_stale(session, 1, "11", seen)
    assert is_stale(session, 1, "11", seen)
    assert not is_stale(session, 2, "21", session.version)
    assert is_stale(session, 1, "11", seen + 2)
    assert is_stale(session, 1, "11", session.version + 1)


def test_an_undo_makes_every_earlier_choice_stale(game):
    session = playmat.Session(game, "human")
    session.play(1, "11")
    seen = session.version
    session.undo(1)
    session.play(1, "12")
    assert is_stale(session, 2, "21", seen)


def test_bots_do_not_wait_for_a_person_and_tell_nothing(game):
    session = playmat.Session(game, "human,random")
    session.advance()
    assert game.seats_to_move == (1,)
    assert session.legal_moves(2) == []
    assert "2 chooses in secret" in " ".join(session.news(1))
    with pytest.raises(playmat.IllegalMoveError, match="nobody else has moved"):
        session.why(1)
    session.play(1, "11")
    session.advance()
    assert "Seat 3 plays 31: there was no choice." in session.why(1)


def test_any_seat_that_is_choosing_gets_hints_and_forced_moves(game):
    session = playmat.Session(game, "human")
    hint = session.advise(2, "22")
    assert hint.move in NUMBERS[2] and len(hint.plan) == len(hint.idea.plan) == 1
    assert (session.play_forced(2), session.play_forced(3)) == (False, True)
    assert game.seats_to_move == (1, 2)


def test_the_prompt_shows_no_choice_before_the_last_is_in(game, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"3: 31\n12\n")))
    run_prompt(playmat.Session(game, "human"), quiet=False)
    second_persons_screen = capsys.readouterr().out.rpartition("Seat 3 chooses in secret")[2]
    assert "Seat 1 chooses in secret" in second_persons_screen
    assert "12" not in second_persons_screen
    assert game.seats_to_move == (2,)
