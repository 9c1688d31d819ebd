from collections import Counter
from random import Random

import pytest

import playmat
from positions import cards, legal, play, refusal, scripted


def dealt(*hands, **options):
    """A game whose deck is just these hands, of equal size. Seat 1 starts."""
    deck = [card for row in zip(*map(str.split, hands), strict=True) for card in row]
    options = {"cards": f"[{', '.join(deck)}]", "start_card": deck[0], **options}
    settings = "".join(f"set: {key}={value};" for key, value in options.items())
    return scripted(f"game: dnup; players: {len(hands)}; {settings} deck: {' '.join(deck)}")


THREE = ("5/1 5/7 2/9", "6/2 6/3 5/8", "7/3 4/6 6/7")


@pytest.mark.parametrize(("players", "hand"), [(2, 13), (3, 10), (4, 9), (5, 8)])
def test_the_whole_deck_is_dealt_and_the_1_5_starts(players, hand):
    for seed in range(5):
        game = playmat.new_game("dnup", players, seed=seed)
        assert {len(cards(game, f"hand{seat + 1}")) for seat in range(players)} == {hand}
        assert {"1/5", "5/1"} & set(cards(game, f"hand{game.seat}"))


def test_the_numbers_of_the_full_deck():
    deck = playmat.new_game("dnup", 5).options.cards
    counts = Counter(int(number) for card in deck for number in card.split("/"))
    assert [counts[n] for n in range(1, 11)] == [10, 10, 10, 9, 9, 9, 8, 7, 5, 3]


def test_a_beaten_set_returns_turned_and_is_remembered_through_flips():
    game = play(dealt(*THREE), "play 5/1 5/7; play 6/2 6/3")
    assert cards(game, "hand1", seat=3) == ["1/5", "7/5"]
    play(game, "flip; flip")
    assert cards(game, "hand1", seat=3) == ["5/1", "5/7"]
    sample = game.view(3).sample(Random(1))
    assert {"5/1", "5/7"} <= set(cards(sample, "hand1"))
    play(game, "flip; flip; play 5/7")
    assert cards(game, "hand1", seat=3) == ["5/1"]


def test_only_a_set_of_the_same_size_has_to_be_topped():
    game = play(dealt(*THREE), "play 5/1")
    assert "must be higher than 5" in str(refusal(game, "play 5/8"))
    play(game, "play 6/2 6/3")
    assert cards(game, "area1") == ["5/1"]


def test_a_grown_set_beats_or_is_refused():
    game = play(dealt(*THREE), "play 5/1 5/7; play 6/2; add 6/7 to 2")
    assert cards(game, "area2") == ["6/2", "6/7"]
    assert cards(game, "area1") == []
    game = play(dealt("7/1 7/2 2/9", "6/2 6/3 5/8", "7/3 4/6 6/7"), "play 7 7; play 6/2")
    assert "must be higher than 7" in str(refusal(game, "add 6/7 to 2"))


def test_take_turns_the_set_and_a_turn_clears_its_own_area():
    game = play(dealt(*THREE), "play 2/9; play 6 6; take 2")
    assert cards(game, "hand3")[-2:] == ["2/6", "3/6"]
    assert cards(game, "discard") == ["2/9"]


def test_equal_cards_give_one_move():
    game = dealt("1/6 1/6", "2/4 2/5")
    assert legal(game) == ["play 1/6", "play 1/6 1/6", "flip"]


def test_awards_are_paid_at_once_and_the_last_ends_the_round():
    game = play(dealt("5/1", "6/2", "7/3"), "play 5/1")
    assert game.view(1).facts["points"] == {"1": 2, "2": 0, "3": 0}
    play(game, "play 6/2")
    facts = game.view(1).facts
    assert (facts["round"], facts["points"]) == (2, {"1": 2, "2": 1, "3": 0})


def test_the_set_of_a_seat_that_is_out_stays_until_its_turn_would_come():
    start = ("5/1 5/2", "6/2 6/3", "7/3 1/2")
    game = play(dealt(*start), "play 5 5; flip")
    assert "take 1" in legal(game)
    play(game, "flip")
    assert (game.seat, cards(game, "discard")) == (2, ["5/1", "5/2"])
    game = play(
        dealt("5/1 5/2 5/3", "6/2 6/3 6/4", "7/3 1/2 1/3", "1/4 1/6 1/7", awards="[2,1,1]"),
        "5 5 5; 6 6 6",
    )
    assert cards(game, "hand1") == []


def test_points_win_in_mid_round():
    game = play(dealt("5/1", "6/2", "7/3", points_to_win=2), "play 5/1")
    assert game.result[:3] == ((1,), (2, 0, 0), "points")


def test_two_players_take_two_turns_each_and_the_starter_one():
    game, seats = dealt("5/1 6/2", "7/3 8/4"), []
    for _ in range(6):
        seats.append(game.view(1).facts["area"])
        game.play("flip")
    assert seats == ["1b", "2a", "2b", "1a", "1b", "2a"]


def test_beating_ones_own_set_brings_it_back_before_going_out():
    game = play(dealt("5/1 6/2", "7/3 8/4"), "flip; play 7/3")
    assert "own" in str(refusal(game, "take 2a"))
    play(game, "play 8/4")
    assert cards(game, "hand2") == ["3/7"]
    assert game.view(1).facts["round"] == 1


def test_three_stalled_rounds_abandon_the_game():
    game = play(dealt("5/1", "7/3", max_round_actions=2), "flip; flip; flip; flip; flip")
    assert game.view(1).facts["round"] == 3
    game.play("flip")
    assert game.result[:3] == ((), (0, 0), "abandoned")
    assert not game.result.decided


def test_the_last_action_of_a_stalled_round_still_scores():
    game = play(dealt("5/1", "6/2", "7/3", max_round_actions=1), "play 5/1")
    facts = game.view(1).facts
    assert (facts["round"], facts["points"]["1"]) == (2, 2)


def test_with_free_add_an_outranked_set_beats_nothing_and_a_play_beats_all():
    hands = ("7/1 7/2 2/9", "6/2 1/3 5/8", "7/3 4/6 6/7", "8/1 8/2 1/2")
    game = play(dealt(*hands, free_add=True), "play 7 7; play 6/2; add 6/7 to 2")
    assert [len(cards(game, area)) for area in ("area1", "area2")] == [2, 2]
    play(game, "play 8 8")
    assert cards(game, "hand1", seat=4) == ["1/7", "2/7"]
    assert cards(game, "hand2", seat=4) == ["2/6", "7/6"]


def test_samples_leave_the_start_card_with_the_starter():
    game = playmat.new_game("dnup", 5, seed=2)
    view, rng = game.view(game.seat % 5 + 1), Random(1)
    for _ in range(20):
        assert {"1/5", "5/1"} & set(cards(view.sample(rng), f"hand{game.seat}"))


@pytest.mark.parametrize(
    ("move", "kind", "words"),
    [
        ("play 2/6", "illegal-move", "2/6 lies as 6/2"),
        ("play 7/3", "illegal-move", "not in seat 2's hand"),
        ("play 6/2 6/2", "illegal-move", "that many"),
        ("play 6/2 5/8", "illegal-move", "one number"),
        ("add 6/2 to 1", "illegal-move", "6/2 cannot join a 5"),
        ("take 3", "illegal-move", "no set in area 3"),
        ("take 9", "unreadable-move", "no area 9"),
        ("play 6", "ambiguous-move", "play 6/2, play 6/3"),
        ("pass", "unreadable-move", "flip"),
    ],
)
def test_a_refusal_says_why(move, kind, words):
    error = refusal(play(dealt(*THREE), "play 5/1"), move)
    assert error.code == kind
    assert words in str(error)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("play 6 6", "play 6/2 6/3"),
        ("6/3, 6 / 2", "play 6/2 6/3"),
        ("add 5 to 1", "add 5/8 to 1"),
        ("a 5", "add 5/8 to 1"),
        ("take", "take 1"),
    ],
)
def test_short_forms(text, move):
    assert str(play(dealt(*THREE), "play 5/1").parse_move(text)) == move
