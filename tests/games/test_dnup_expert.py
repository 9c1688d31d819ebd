import json
from collections import Counter
from math import fsum
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import playmat
from playmat_dnup.bots.expert import Expert
from playmat_dnup.bots.features import Position
from playmat_dnup.bots.odds import Dangers, read_rivals
from playmat_dnup.bots.plans import plan
from playmat_dnup.moves import read_card
from positions import play, scripted

NUMBERS = list(range(1, 11))


def dealt(*hands, **options):
    """Seat 1 starts, and the deck is these hands, dealt a card at a time."""
    rows = zip(*(hand.split() for hand in hands), strict=True)
    deck = [card for row in rows for card in row]
    options = {"cards": f"[{','.join(deck)}]", "start_card": deck[0], "play_areas": 1} | options
    lines = [f"set: {key}={value}" for key, value in options.items()]
    return scripted(
        ";".join(["game: dnup", f"players: {len(hands)}", *lines, "deck: " + " ".join(deck)])
    )


def advice(game):
    return Expert().rank(game.view(game.seat), Random(0))


def test_it_goes_out_when_it_can():
    best = advice(dealt("2/9 2/8", "7/1 7/3"))[0]
    assert (str(best.move), best.reason) == ("play 2/8 2/9", "goes out")


def test_it_flips_a_hand_that_is_one_set_the_other_way_up():
    best = advice(dealt("1/9 2/9 3/9 4/9", "5/6 6/7 7/8 8/5"))[0]
    assert (str(best.move), best.reason) == ("flip", "leaves 1 set in hand")


def test_it_beats_the_set_of_a_seat_that_is_nearly_out():
    game = dealt("4/1 4/2 4/7 4/8 9/3", "6/1 6/2 6/3 6/5 2/3")
    best = advice(play(game, "play 4/1 4/2 4/7 4/8"))[0]
    assert best.reason.startswith("beats seat 1's set")


def test_with_two_areas_it_sets_up_going_out_with_its_second_move():
    game = dealt("9/8 7/6 5/4", "1/3 2/3 4/3", play_areas=2)
    best = advice(play(game, "flip"))[0]
    assert best.reason.endswith("lets you go out with your next move")
    game.play(best.move)
    assert advice(game)[0].reason == "goes out"


def test_a_plan_may_play_a_set_flip_and_play_the_rest():
    hand = [read_card(name) for name in ["5/1", "5/2", "5/3", "1/9", "2/9", "3/9", "4/9"]]
    unopposed = Dangers([], NUMBERS)
    assert plan(hand, unopposed)[::2] == (3, True)
    assert plan(hand[:4], unopposed)[::2] == (2, False)


def test_cards_seen_going_into_a_hand_are_certain():
    game = play(dealt("5/8 5/8 2/3", "6/1 6/2 1/3", "1/2 3/4 4/6"), "play 5/8 5/8; play 6/1 6/2")
    ends = Counter(number for card in game.view(3).state.cards() for number in card)
    rivals = read_rivals(game.view(3), {number: ends[number] for number in NUMBERS})
    assert rivals[1].holds(8, 2) == 1
    assert fsum(rivals[1].counts[3]) == pytest.approx(1, abs=0.1)
    dangers = Dangers(list(rivals.values()), NUMBERS)
    assert (dangers.topped_at_all(2, 7), dangers.topped_at_all(2, 8)) == (1, 0)


@pytest.mark.parametrize("beaten_set", ["return", "discard", "stay"])
@pytest.mark.parametrize(("players", "free_add"), [(2, False), (2, True), (4, True)])
def test_it_foresees_the_hand_that_each_move_leaves(players, free_add, beaten_set):
    options = {"beaten_set": beaten_set, "free_add": free_add, "max_round_actions": 10_000}
    game, rng = playmat.new_game("dnup", players, seed=3, options=options), Random(3)
    while game.result is None and game.moves < 40:
        view = game.view(game.seat)
        position = Position(view)
        for move in view.legal:
            twin = game.copy()
            twin.play(move)
            state, sets = twin.view(None).state, position.after(move).plan.sets
            real = state.hands[view.you] if state.round == view.state.round else []
            assert sorted((up, down) for up in sets for down in sets[up]) == sorted(real)
        game.play(rng.choice(view.legal))


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_ranking_is_in_order_and_a_used_bot_decides_as_a_new_one(players):
    game, used = playmat.new_game("dnup", players, seed=players), Expert()
    while game.result is None:
        view, ranking = game.view(game.seat), advice(game)
        assert sorted(entry.move for entry in ranking) == sorted(view.legal)
        assert ranking == sorted(ranking, key=lambda entry: -entry.score)
        assert all(0 < len(entry.reason) <= 110 for entry in ranking)
        assert used.choose(view, Random(game.moves)) == ranking[0].move
        assert view == game.view(game.seat)
        game.play(ranking[0].move)


def test_it_ranks_the_same_whatever_the_hidden_cards_are():
    game, rng = playmat.new_game("dnup", 3, seed=8), Random(8)
    while game.result is None:
        ranking = advice(game)
        assert advice(game.view(game.seat).sample(rng)) == ranking
        game.play(ranking[0].move)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_wins_most_games_against_greedy(players):
    wins = 0
    for seed in range(20):
        seats = ["greedy"] * players
        seats[seed % players] = "expert"
        result = playmat.run(playmat.new_game("dnup", players, seed=seed), seats)
        wins += result.winners == (seed % players + 1,)
    assert wins > 10


@pytest.mark.parametrize("variant", ["standard", "gentle", "flat-deck"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_table_of_experts_never_stalls(players, variant):
    game = playmat.new_game("dnup", players, seed=players, variant=variant)
    assert playmat.run(game, "expert").decided
    assert game.view(None).state.stalled_rounds == 0


def test_it_only_sheds_once_a_round_drags():
    game = dealt("1/9 2/9 3/9 4/9", "5/6 6/7 7/8 8/5", max_round_actions=6)
    assert all(entry.move.cards for entry in advice(play(game, "flip; flip; flip; flip")))


def test_a_huge_hand_has_only_its_fullest_sets_weighed():
    cards = ["1/5", "1/2", "2/5"] * 66
    game = playmat.new_game("dnup", 2, seed=1, options={"cards": cards})
    ranking = advice(game)
    assert len(ranking) == 50 < len(game.legal_moves())
    assert len(ranking[0].move.cards) > 20


ends = st.sampled_from([1, 2, 3, 4, 5, 6, 40, 999])


@given(
    deck=st.lists(st.tuples(ends, ends), min_size=5, max_size=30),
    players=st.integers(2, 5),
    areas=st.integers(1, 6),
    beaten_set=st.sampled_from(["return", "discard", "stay"]),
    free_add=st.booleans(),
    awards=st.sampled_from([[1], [3, 0], [1, 2, 3]]),
)
def test_it_finishes_under_any_rules(deck, players, areas, beaten_set, free_add, awards):
    assume(len(awards) < players)
    cards = [f"{up}/{down}" for up, down in deck]
    options = {"cards": cards, "start_card": cards[0], "awards": awards, "points_to_win": 2}
    options |= {"play_areas": areas, "beaten_set": beaten_set, "free_add": free_add}
    assert playmat.run(playmat.new_game("dnup", players, seed=1, options=options), "expert").decided


def test_other_weights_change_its_mind(root):
    weights = json.loads((root / "plugins/playmat_dnup/bots/weights.json").read_bytes())
    weights["one_area"]["flip"] = 1_000
    view = dealt("2/9 2/8", "7/1 7/3").view(1)
    assert str(Expert(weights=weights).choose(view, Random(0))) == "flip"
