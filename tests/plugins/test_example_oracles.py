"""Hanabi, Liar's Dice and Goofspiel, move by move, against OpenSpiel's."""

from collections import Counter
from random import Random

import pytest

import playmat

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not built for this platform")
pytestmark = pytest.mark.usefixtures("examples")

GAMES = 1000


def actions(state, player):
    return {state.action_to_string(player, a): a for a in state.legal_actions(player)}


def chance(state, text):
    outcomes = {state.action_to_string(a): a for a, _ in state.chance_outcomes()}
    state.apply_action(outcomes[text])


def hanabi_text(move, game):
    kind, number, *word = move.split()
    if kind != "clue":
        return f"({kind.capitalize()} {int(number) - 1})"
    what = f"rank {word[0]}" if word[0].isdecimal() else f"color {word[0][0].upper()}"
    return f"(Reveal player +{(int(number) - game.seat) % game.players} {what})"


def play_hanabi(oracle, game, choose):
    state, zones = oracle.new_initial_state(), game.view(None).zones
    hands = [zones[f"hand{seat}"] for seat in range(1, game.players + 1)]
    cards = iter([*(card for hand in hands for card in hand), *reversed(zones["deck"])])
    while not state.is_terminal():
        if state.is_chance_node():
            chance(state, f"(Deal {next(cards)})")
            continue
        assert game.seat == state.current_player() + 1, game.seed
        theirs = actions(state, game.seat - 1)
        ours = [hanabi_text(move, game) for move in game.legal_moves()]
        assert sorted(ours) == sorted(theirs), game.seed
        move = choose(game)
        state.apply_action(theirs[hanabi_text(move, game)])
        game.play(move)
    assert list(game.result.scores) == state.returns(), game.seed
    return game.result.ending


def test_random_games_of_hanabi_agree():
    oracle, rng = pyspiel.load_game("hanabi"), Random(1)
    for seed in range(GAMES):
        game = playmat.new_game("hanabi", 2, seed=seed)
        play_hanabi(oracle, game, lambda game: rng.choice(game.legal_moves()))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_long_games_of_hanabi_agree(players):
    """Random play loses its lives early, so this player looks at its own cards."""

    def peek(game):
        state, legal = game.view(None).state, game.legal_moves()
        gaps = [int(card[1]) - state.heights[card[0]] for card in state.hands[game.seat]]
        if 1 in gaps:
            return f"play {gaps.index(1) + 1}"
        if min(gaps) < 1 and "discard 1" in legal:
            return f"discard {gaps.index(min(gaps)) + 1}"
        return rng.choice([move for move in legal if not move.startswith("play")])

    oracle, rng = pyspiel.load_game("hanabi", {"players": players}), Random(1)
    games = (playmat.new_game("hanabi", players, seed=seed) for seed in range(25))
    assert {play_hanabi(oracle, game, peek) for game in games} == {"perfect", "played-out"}


@pytest.mark.parametrize(("players", "dice", "games"), [(2, 1, GAMES), (2, 3, 100)])
def test_random_games_of_liars_dice_agree(players, dice, games):
    def text(move):
        return "-".join(move.split()[1:]) or "Liar"

    oracle = pyspiel.load_game("liars_dice", {"players": players, "numdice": dice})
    rng, winners = Random(1), Counter()
    for seed in range(games):
        game = playmat.new_game("liars-dice", players, seed=seed, options={"dice": dice})
        state = oracle.new_initial_state()
        for cup in game.view(None).zones.values():
            for die in cup:
                chance(state, f"Roll {die}")
        while not state.is_terminal():
            assert game.seat == state.current_player() + 1, seed
            theirs = actions(state, game.seat - 1)
            assert list(map(text, game.legal_moves())) == list(theirs), seed
            move = rng.choice(game.legal_moves())
            game.play(move)
            state.apply_action(theirs[text(move)])
        assert list(game.result.scores) == state.returns(), seed
        winners.update(game.result.winners)
    assert len(winners) == players


@pytest.mark.parametrize(("players", "games"), [(2, GAMES), (3, 50)])
def test_random_games_of_goofspiel_agree_with_bids_in_any_order(players, games):
    oracle, rng = pyspiel.load_game("goofspiel", {"players": players}), Random(1)
    seats = tuple(range(1, players + 1))
    for seed in range(games):
        game, state = playmat.new_game("goofspiel", players, seed=seed), oracle.new_initial_state()
        while not state.is_terminal():
            state.apply_action(game.view(None).state.prize[0] - 1)
            assert state.is_simultaneous_node()
            assert game.seats_to_move == seats, seed
            bids = {}
            for seat in rng.sample(seats, players):
                legal = game.view(seat).legal
                assert [bid - 1 for bid in legal] == state.legal_actions(seat - 1), seed
                bids[seat] = rng.choice(legal)
                game.play_as(seat, bids[seat])
            state.apply_actions([bids[seat] - 1 for seat in seats])
        points = str(state).partition("Points:")[2].split()
        assert game.result.scores == tuple(map(int, points)), seed
        returns = state.returns()
        assert game.result.winners == tuple(s for s in seats if returns[s - 1] == max(returns))
