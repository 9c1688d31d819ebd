"""Hints, ``why`` and ``seen``: they teach, and rest on nothing hidden."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.kernel import state_of
from playmat.logs import history_of
from positions import scripted

OPENING = "game: the-game; players: 2; deck: 3 97 4 90 45 80 47 70 50 71 55 72 60 73"


def hosted(script):
    return playmat.Session(scripted(script))


def test_the_plan_is_a_whole_turn_that_can_be_played_as_typed():
    session = hosted(OPENING)
    hint = session.advise(1)
    assert [step.move.split()[0] for step in hint.plan] == ["3", "4", "end"]
    assert hint.plan[0].does.startswith("places 3 on up")
    assert hint.hopeless is None
    assert json.loads(json.dumps(hint.to_json()))["move"] == hint.plan[0].move
    for step in hint.plan:
        session.play(1, step.move)
    assert session.game.seat == 2


def test_no_runner_up_is_a_move_of_the_plan_or_the_same_on_a_twin_row():
    hint = hosted(OPENING).advise(1)
    shown = [step.move.rstrip("12") for step in (*hint.plan, *hint.others)]
    assert len(hint.others) == 2
    assert len(set(shown)) == len(shown)


def test_a_players_own_idea_is_weighed():
    session = hosted(OPENING)
    best = session.advise(1).move
    twin = best[:-1] + {"1": "2", "2": "1"}[best[-1]]
    assert "own choice" in session.advise(1, best).idea.verdict
    assert "as good as" in session.advise(1, twin).idea.verdict
    poor = session.advise(1, "3 d1").idea
    assert (poor.plan[0].move, poor.plan[-1].move) == ("3 down1", "end")
    assert poor.rank > poor.weighed / 2
    with pytest.raises(playmat.IllegalMoveError, match="not in seat 1's hand"):
        session.advise(1, "97 up1")
    assert session.game.moves == 0


@pytest.mark.parametrize(
    ("name", "variant"),
    [("the-game", None), ("the-game", "extreme"), ("cursed", None), ("dnup", None)],
)
def test_other_hidden_cards_change_no_hint_and_nothing_seen(name, variant):
    for moves in (5, 12):
        game = playmat.new_game(name, 2, seed=3, variant=variant, record=True)
        bots = playmat.Session(game, "greedy")
        while game.moves < moves and bots.step():
            pass
        if game.result is not None:
            game.undo(2)
        seat, session = game.seat, playmat.Session(game, "human")
        told = session.advise(seat), session.seen(seat)
        other = state_of(game.view(seat).sample(Random(1)))
        other.kernel.shuffler = history_of(game).shuffler
        before = game.view(None)
        game._go_to(other, game.moves, has_talk=False)
        assert game.view(None) != before
        assert (session.advise(seat), session.seen(seat)) == told


def test_a_plan_stops_where_a_card_is_drawn():
    session = hosted("game: the-game; players: 1; seed: 1")
    assert [step.move for step in session.advise(1).plan].count("end") == 1


def test_a_position_that_every_move_loses_says_so():
    lost = "game: cursed; players: 1; set: seals=0; deck: i3 c22 c23; end; end"
    assert "hopeless" in hosted(lost).advise(1).lines[0]
    assert hosted(lost.replace("seals=0", "seals=4")).advise(1).hopeless is None


def test_a_position_is_hopeless_if_the_partners_remarks_are_true():
    game = playmat.read_log(Path(__file__).with_name("hopeless.jsonl"))
    session = playmat.Session(game, "human")
    assert "what the others have said" in session.advise(1).hopeless
    session.say(2, "clear")
    assert session.advise(1).hopeless is None


def test_why_tells_the_partners_turn_alike_whatever_else_it_held():
    turns = "; 3 u1; 4 u1; end; 1: say avoid down1; 97 d1; 90 d1; end; 45 u1"
    hands = OPENING, OPENING.replace("70 50 71 55 72", "20 50 21 55 22")
    first, second = (hosted(hand + " 5 6" + turns).why(1) for hand in hands)
    assert first == second
    assert first[0].startswith("Seat 2 places 97 on down1")
    assert 'You had said "avoid down1"' in " ".join(first)


def test_seen_lists_what_is_gone_and_what_is_not():
    lines = hosted(OPENING + " 5 6; 3 u1; 4 u1; end; 97 d1").seen(1)
    assert lines[1:3] == ["  up1 (2): 3 4", "  down1 (1): 97"]
    assert lines[3] == "Not seen (88): 2 7-44 46 48 49 51-54 56-59 61-96 98 99"


def test_seen_counts_copies():
    session = playmat.Session(playmat.new_game("face-to-face", seed=1, record=True))
    assert re.search(r" \d+-\d+\(x2\) ", session.seen(1)[-1])


def test_the_prompt_answers_them_and_says_when_an_undo_has_shown_cards(cli):
    lines = "hint 94 d1\n94 d1\nundo\n94 d1 93 d1 end\nwhy\nseen\nundo\n"
    run = cli("play", "the-game", "--seed", 1, "--no-log", stdin=lines)
    assert run.status == 0, run.err
    assert "It places 94 on down1" in run.out and "Not seen" in run.out
    assert "Took back 94 down1.\n" in run.out
    assert run.out.count("You have seen cards") == 1
