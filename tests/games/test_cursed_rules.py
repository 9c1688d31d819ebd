from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playmat_cursed.moves import fights
from positions import cards, legal, play, refusal, scripted

# Seat 1 holds 9 and 3, seat 2 holds 12 and 30; then 10 and 11 come up, on seat 2's turn.
GROUP = "game: cursed; players: 2; deck: i9 i12 i3 i30 c10 c11 i1; end; end; end; end; end"


def facts(game):
    return game.view(1).facts


@given(st.integers(1, 30), st.sets(st.integers(1, 30), max_size=9))
def test_the_listed_fights_are_those_with_no_item_to_spare(target, hand):
    hand = tuple(sorted(hand))
    subsets = [items for n in range(len(hand)) for items in combinations(hand, n + 1)]
    expected = {items for items in subsets if sum(items) >= target > sum(items) - min(items)}
    assert sorted(fight.items for fight in fights(target, hand)) == sorted(expected)


def test_overpaying_is_legal_but_not_listed():
    game = scripted("game: cursed; players: 1; deck: i9 i3 c5 i1; end; end")
    assert legal(game) == ["fight 5 with 9", "end"]
    game.play("fight 5 with 9 3")
    assert sorted(cards(game, "discard")) == ["c5", "i3", "i9"]


def test_a_group_is_repelled_once_every_attacker_is_covered():
    game = scripted(GROUP)
    assert (game.seat, facts(game)["attackers"]) == (2, [10, 11])
    play(game, "fight 11 with 12; pass")
    assert legal(game) == ["fight 10 with 3 9", "pass"]
    play(game, "fight 10 with 3 9")
    assert (game.seat, facts(game)["seals"], cards(game, "display")) == (2, 4, [])
    assert "i12" in cards(game, "discard", seat=1)


def test_items_set_aside_stay_secret_and_go_back_unseen():
    game = play(scripted(GROUP), "fight 11 with 12")
    assert cards(game, "aside2", seat=1) == []
    play(game, "pass; pass")
    assert (game.seat, facts(game)["seals"]) == (2, 3)
    assert sorted(cards(game, "hand2")) == ["i12", "i30"]
    assert cards(game, "pool", seat=1) == ["c10", "c11"]
    assert "fight 11 with ?" in str(game.events(1))
    assert "12" not in str(game.events(1))


def test_a_fight_starts_the_count_of_passes_again():
    game = play(scripted(GROUP), "pass; fight 10 with 3 9; pass")
    assert (game.seat, facts(game)["phase"]) == (2, "group-attack")


def test_a_sample_covers_each_creature_with_the_items_set_aside():
    start = "game: cursed; players: 2; deck: i1 i40 i2 i39 i3 i5 c39 c40"
    game = scripted(start + "; end" * 7 + "; fight 40 with 40; pass")
    view, rng = game.view(1), Random(1)
    for _ in range(20):
        sample = view.sample(rng)
        assert cards(sample, "aside2") == ["i40"]
        assert all(card.startswith("i") for card in cards(sample, "hand2"))


def test_the_sixth_creature_must_be_fought_by_a_hand_that_can():
    game = scripted("game: cursed; players: 1; deck: i20 c1 c3 c5 c7 c12 c9" + "; end" * 6)
    assert legal(game) == ["fight 12 with 20"]
    assert "must" in str(refusal(game, "pass"))
    assert "not attacking" in str(refusal(game, "fight 9 with 20"))


def test_a_sixth_creature_that_forms_a_group_sets_off_only_the_group():
    game = scripted("game: cursed; players: 1; deck: c1 c3 c5 c20 c30 c4" + "; end" * 5)
    assert facts(game)["attackers"] == [3, 4, 5]
    assert facts(play(game, "pass"))["phase"] == "turn"


def test_an_attack_with_no_seal_left_loses_without_a_score():
    game = scripted("game: cursed; players: 1; set: seals=0; deck: c1 c2; end; pass")
    assert game.result[:3] == ((), None, "no-seal")


SMALL = "game: cursed; players: 2; set: highest_value=3; set: group_size=9; deck: i1 i2 i3 c1 c2 c3"


def test_the_last_round_ends_with_the_seat_that_just_played_and_seals_remove_the_lowest():
    game = scripted(SMALL + "; set: seals=1" + "; end" * 6)
    assert (game.seat, facts(game)["phase"]) == (1, "last-round")
    play(game, "fight 1 with 1; end; end")
    assert game.result[:3] == ((1, 2), (3, 3), "survived")


def test_the_last_round_stops_when_the_display_is_empty():
    game = scripted(SMALL + "; end" * 5 + "; fight 2; end; fight 1 with 1; fight 3 with 3")
    assert game.result.scores == (0, 0)


@pytest.mark.parametrize(
    ("move", "kind", "words"),
    [
        ("end", "illegal-move", "during an attack"),
        ("fight 10 with 9", "illegal-move", "item 9 is not in seat 2's hand"),
        ("fight 10 with 12 12", "illegal-move", "only once"),
        ("fight 20", "illegal-move", "not on display"),
        ("fight 10", "ambiguous-move", "fight 10 with 12, fight 10 with 30"),
        ("fight with 12", "unreadable-move", "fight 23 with 10 14"),
    ],
)
def test_a_refusal_says_why(move, kind, words):
    error = refusal(scripted(GROUP), move)
    assert error.code == kind
    assert words in str(error)


@pytest.mark.parametrize("text", ["fight 10", "f 10 9 3", "FIGHT c10 WITH i9, i3", "10 with 3+9"])
def test_short_forms(text):
    assert str(play(scripted(GROUP), "pass").parse_move(text)) == "fight 10 with 3 9"
