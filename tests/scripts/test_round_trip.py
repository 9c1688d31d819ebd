"""Any game that is saved reads back, and turns into a script that plays the same game."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import playmat
from playmat.kernel import phrases, setup_of, state_of
from playmat.variants import stacked

TABLES = [(game, name) for game in playmat.games() for name in playmat.variant_names(game)]
NAMES = st.lists(
    st.text(max_size=30)
    | st.text(" #,:\"'[]\\1a\n\ud800", max_size=6)
    | st.sampled_from(["2", "Player 2", "deck", "Seat 1", "Player #1", '["a"]']),
    max_size=5,
)


def played(game, variant, seed, names):
    """Random moves, talk and undos, under a move cap that some games reach."""
    rng = Random(seed)
    players = rng.choice(list(stacked(playmat.games()[game], variant).counts))
    cap = rng.choice([30, 20_000])
    game = playmat.new_game(game, players, seed=seed, variant=variant, move_cap=cap, record=True)
    with playmat.Session(game, names=names[:players]):
        for _ in range(rng.choice([5, 20, 100])):
            if game.moves and rng.random() < 0.05:
                game.undo(rng.randint(1, min(game.moves, 5)))
            if game.result is not None:
                break
            talk = phrases(state_of(game), setup_of(game).notation) if rng.random() < 0.1 else []
            if talk:
                game.say(rng.randint(1, players), rng.choice(talk))
            game.play(rng.choice(game.legal_moves()))
    return game


def check_round_trip(game):
    playmat.save_log(game, "g.jsonl", force=True)
    read = playmat.read_log("g.jsonl")
    assert read.records == game.records
    Path("g.txt").write_text(playmat.to_script(read), encoding="utf-8")
    for again in (read, playmat.run_script("g.txt"), read.branch(read.moves)):
        assert (again.names, again.seed, again.result) == (game.names, game.seed, game.result)
        assert (again.options, again.house_rules) == (game.options, game.house_rules)
        assert again.events(None) == game.events(None)
        assert again.view(None) == game.view(None)


@settings(max_examples=30)
@given(st.sampled_from(TABLES), st.integers(-(10**39), 10**39), NAMES)
@example(("dnup", "standard"), 1, ["Player #1", "Blue"])
def test_any_game_with_any_names(table, seed, names):
    check_round_trip(played(*table, seed, names))


@pytest.mark.parametrize(("game", "variant"), TABLES)
def test_every_shipped_variant(game, variant):
    check_round_trip(played(game, variant, 5, []))
