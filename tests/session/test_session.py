"""Hosting a game with public names alone."""

from importlib.metadata import version

import pytest

import playmat
from playmat.logs import history_of


def hosted(name="the-game", seats="human,greedy", **settings):
    return playmat.Session(playmat.new_game(name, seed=1, record=True, **settings), seats)


def test_the_version_is_the_installed_one():
    assert playmat.__version__ == version("playmat")


def test_a_move_chosen_on_an_earlier_position_is_refused_even_after_an_undo():
    session = hosted()
    before, move = session.version, session.hint(1)[0].move
    session.play(1, move, version=before)
    session.undo(1)
    with pytest.raises(playmat.IllegalMoveError) as refusal:
        session.play(1, move, version=before)
    assert (refusal.value.code, session.game.moves) == ("stale-move", 0)


def test_step_moves_one_bot_and_never_a_person():
    session = hosted(seats="greedy,human")
    assert session.step()
    assert session.game.moves == 1
    session.advance()
    assert (session.step(), session.game.seat) == (False, 2)


def test_undo_goes_back_past_the_replies_and_their_news_comes_again():
    session = hosted("dnup")
    session.advance()
    start = session.game.moves
    session.news(1)
    told = []
    for _ in range(2):
        while session.game.seat == 1:
            session.play(1, "flip")
        session.advance()
        told.append(session.news(1))
        assert session.news(1) == []
        while session.game.moves > start:
            assert session.undo(1)[0] == "flip"
    assert told[0] == told[1] != []


def test_a_seat_cannot_move_or_get_a_hint_out_of_turn():
    session = hosted(seats="human,human")
    for call in (lambda: session.play(2, "end"), lambda: session.hint(2)):
        with pytest.raises(playmat.IllegalMoveError):
            call()


def test_a_forced_move_is_made_only_where_there_is_no_choice():
    session = hosted("cursed")
    assert session.game.legal_moves() == ["end"]
    assert session.play_forced()
    assert "(no choice)" in " ".join(session.news(1))
    assert not hosted().play_forced()


def test_the_seats_of_a_log_start_no_program():
    game = playmat.new_game("dnup", record=True)
    history_of(game).reseat(["human", "exec:never-started"])
    with pytest.raises(playmat.InputError, match="never starts a program"):
        playmat.Session(game)
