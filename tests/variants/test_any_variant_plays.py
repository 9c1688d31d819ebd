"""Whatever options pass the check play to an end with every bot."""

import os
from random import Random

import pytest

import playmat
from playmat.bots.names import available_bots
from playmat.variants.report import check_variant

TRIALS = int(os.environ.get("PLAYMAT_TRIALS", "25"))


def the_game(rng):
    highest = rng.choice([2, 3, 6, 12, 20, 30])
    return {
        "hand_size": rng.randint(1, 6),
        "highest_card": highest,
        "ascending_rows": rng.randint(0, 3),
        "descending_rows": rng.randint(0, 3),
        "min_play": rng.randint(1, 4),
        "min_play_endgame": rng.randint(1, 4),
        "draw_limit": rng.choice([1, 2, 100]),
        "backwards_steps": rng.choices([1, 2, 5, 10, 999], k=rng.randint(0, 3)),
        "when_stuck": rng.choice(["end", "skip"]),
        "start": rng.choice(["first", "volunteer"]),
        "fire_cards": rng.choices(range(2, highest + 2), k=rng.choice([0, 1, 9])),
        "win_at": rng.choice([0, 3, 999]),
        "talk": rng.random() < 0.5,
    }


def cursed(rng):
    return {
        "seals": rng.randint(0, 6),
        "highest_value": rng.randint(1, 10),
        "highest_item": rng.choice([None, 1, 15]),
        "display_limit": rng.choice([1, 2, 3, 6, 20]),
        "group_size": rng.choice([1, 2, 3, 99]),
        "voluntary_seal": rng.random() < 0.5,
        "partial_defence": rng.random() < 0.5,
        "talk": rng.random() < 0.5,
    }


def dnup(rng):
    numbers = rng.sample([1, 2, 3, 5, 10, 11, 999], rng.randint(1, 5))
    cards = [f"{rng.choice(numbers)}/{rng.choice(numbers)}" for _ in range(rng.randint(1, 14))]
    return {
        "cards": cards,
        "start_card": rng.choice([*cards, "4/4"]),
        "starter": rng.choice(["start-card", "fewest-points"]),
        "awards": rng.choices(range(4), k=rng.randint(0, 4)),
        "points_to_win": rng.randint(1, 3),
        "play_areas": rng.choice([1, 1, 2, 6]),
        "beaten_set": rng.choice(["return", "discard", "stay"]),
        "free_add": rng.random() < 0.5,
        "lower_beats_higher": rng.random() < 0.5,
        "max_round_actions": rng.choice([1, 5, 20]),
    }


DRAWS = {"the-game": the_game, "cursed": cursed, "dnup": dnup}


@pytest.mark.parametrize("name", DRAWS)
def test_any_options_that_pass_play_to_an_end(write, name):
    spec, rng = playmat.games()[name], Random(name)
    bots = [bot + ":2" * (bot == "search") for bot in available_bots(spec)]
    passed = 0
    for _ in range(100 * TRIALS):
        players, options = rng.choice([1, 2, 2, 3, 4, 5, 8]), DRAWS[name](rng)
        assert options.keys() == spec.options.model_fields.keys()
        file = write("random.yaml", f"players: {players}\noptions: {options}")
        if check_variant(spec, variant=file).mistakes:
            continue
        passed += 1
        for bot in bots:
            game = playmat.new_game(spec, variant=file, seed=passed)
            assert playmat.run(game, bot).ending != "move-cap", (bot, players, options)
        if passed == TRIALS:
            return
    pytest.fail(f"only {passed} sets of options passed the check")
