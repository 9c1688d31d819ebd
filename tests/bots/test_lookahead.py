"""Trying moves in guesses at the hidden cards, through the public names alone."""

from random import Random

import pytest

import playmat
from bots.test_under_house_rules import variant
from playmat import HIDDEN, Lookahead


def lookahead(*rules, game="cursed", players=2, **keys):
    dealt = playmat.new_game(game, players, seed=1, variant=variant(rules, **keys))
    view = dealt.view(dealt.seat)
    return view, Lookahead(view, Random(0))


def seals(state):
    return state.seals


def test_moves_are_made_by_the_house_rules_and_leave_the_view_alone():
    view, ahead = lookahead({"move": "mend", "do": "seals += 1", "times": 2})
    before = view.state.seals
    assert ahead.after("mend", "mend").seals == before + 2
    assert "mend" in ahead.legal_after("mend") and "mend" not in ahead.legal_after("mend", "mend")
    assert ahead.after("mend", "mend", "mend") is None
    assert view.state.seals == ahead.after().seals == before


def test_each_guess_is_kept_and_differs_from_the_next():
    _, ahead = lookahead()
    assert ahead.after(guess=1).pool[:] == ahead.after(guess=1).pool[:] != ahead.after().pool[:]
    assert HIDDEN not in ahead.after().pool
    assert set(ahead.as_seen(ahead.after()).pool) == {HIDDEN}


def test_gains_come_best_first_and_a_failing_rule_last():
    _, ahead = lookahead(
        {"move": "fail", "do": "seals += 1 // (seals - seals)"},
        {"move": "break", "do": "seals -= 1"},
        {"move": "mend", "do": "seals += 2"},
    )
    gains = ahead.gains(["fail", "break", "mend"], seals)
    assert list(gains.items()) == [("mend", 2), ("break", -1), ("fail", float("-inf"))]


def test_a_fair_gamble_seldom_passes_for_a_gain():
    view, _ = lookahead({"move": "draw", "do": "draw_card()"})

    def luck(state):
        return 2 * len(state.hands[1]) + len(state.pool)

    gains = [Lookahead(view, Random(seed)).gains(["draw"], luck)["draw"] for seed in range(60)]
    assert sum(gain > 0 for gain in gains) < 15


def test_a_teammate_gives_the_reply_that_helps():
    reply = {"by": "next", "move": "grant {n}", "for": {"n": "[0, 3, 1]"}, "do": "seals += n"}
    _, ahead = lookahead({"move": "ask", "reply": reply})
    assert ahead.gains(["ask"], seals, reply_value=seals) == {"ask": 3}


def test_a_side_effect_is_what_the_rules_add_to_a_move():
    assert lookahead({"when": "end", "do": "seals += 2"})[1].side_effect("end", seals) == 2
    assert lookahead({"when": "pass", "do": "seals += 2"})[1].side_effect("end", seals) == 0


def test_the_result_now_follows_a_score_rule():
    view, ahead = lookahead({"score": "len(draw) + 2 * len(hand)"}, game="the-game")
    assert view.goals == ("Rule 0",)
    assert ahead.result_now(ahead.after()).scores == (84 + 14, 84 + 14)


@pytest.mark.parametrize(
    ("game", "rule", "wants_to_lose"),
    [
        ("cursed", {"win": "not won if seat == 1 else won"}, True),
        ("cursed", {"win": "not won if seat == 2 else won"}, False),
        ("the-game", {"win": "score > 50"}, True),
        ("the-game", {"win": "score < 10"}, False),
        ("face-to-face", {"score": "score", "best": "highest"}, True),
        ("face-to-face", {"score": "2 * score"}, False),
    ],
)
def test_a_seat_can_tell_that_it_wins_by_losing(game, rule, wants_to_lose):
    assert lookahead(rule, game=game)[1].wants_to_lose() == wants_to_lose


def test_what_is_read_from_the_rules_is_read_once_for_each_set():
    read = []

    @playmat.once_for_rules
    def labels(view):
        read.append(view.moves)
        return view.labels

    for cards in [5, 7], [5, 7], [9]:
        view, _ = lookahead({"label": "odd", "cards": cards}, game="the-game")
        assert labels(view) == {"odd": set(map(str, cards))}
    assert read == [0, 0]
