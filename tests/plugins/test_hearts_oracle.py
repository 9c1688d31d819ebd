"""Hearts, move by move, against OpenSpiel's."""

from random import Random

import pytest

import playmat

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not built for this platform")
pytestmark = pytest.mark.usefixtures("hearts")

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
ACTION = {card: action for action, card in enumerate(CARDS)}
DIRECTIONS = ["none", "left", "across", "right"]


def play_both(oracle, game, choose):
    state = oracle.new_initial_state()
    state.apply_action(DIRECTIONS.index(game.options.passing))
    zones = game.view(None).zones
    for cards in zip(*(zones[f"hand{seat}"] for seat in range(1, 5)), strict=True):
        for card in cards:
            state.apply_action(ACTION[card])
    while not state.is_terminal():
        assert game.seat == state.current_player() + 1, game.seed
        legal = game.legal_moves()
        assert sorted(map(ACTION.get, legal)) == state.legal_actions(), game.seed
        card = choose(legal)
        game.play(card)
        state.apply_action(ACTION[card])
    assert list(game.result.scores) == [26 - value for value in state.returns()], game.seed
    return game.result


def test_a_thousand_deals_agree_and_some_shoot_the_moon():
    oracle, rng = pyspiel.load_game("hearts", {"pass_cards": False}), Random(1)
    results = [
        play_both(oracle, playmat.new_game("hearts", seed=seed), rng.choice) for seed in range(1000)
    ]
    moons = [result for result in results if result.ending == "moon"]
    assert moons
    assert all(sorted(moon.scores) == [0, 26, 26, 26] for moon in moons)
    assert all(moon.winners == (moon.scores.index(0) + 1,) for moon in moons)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"passing": "left"}, {"pass_cards": True}),
        ({"passing": "across"}, {"pass_cards": True}),
        ({"passing": "right"}, {"pass_cards": True}),
        ({"safe_first_trick": False}, {"no_pts_on_first_trick": False}),
        ({"break_hearts": False}, {"must_break_hearts": False}),
    ],
)
def test_the_options_agree_too(ours, theirs):
    oracle, rng = pyspiel.load_game("hearts", {"pass_cards": False} | theirs), Random(2)
    for seed in range(100):
        play_both(oracle, playmat.new_game("hearts", seed=seed, options=ours), rng.choice)
