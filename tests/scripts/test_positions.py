"""Starting from a position: printed ones of every game, and those written in a script."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.kernel import setup_of
from playmat.variants import stacked
from positions import cards, legal, scripted

PUZZLE = "{hand1: [45, 55, 46], up1: [50], up2: [97], down1: [3], down2: [4], draw: 0}"
VARIANTS = [
    (name, variant)
    for name, spec in playmat.games().items()
    for variant in sorted(path.stem for path in spec.configs.glob("*.yaml"))
]


def random_game(name, variant, seed, most=120):
    counts = stacked(playmat.games()[name], variant).counts
    rng = Random(seed)
    game = playmat.new_game(name, rng.choice(counts), seed=seed, variant=variant, record=True)
    while game.result is None and game.moves < most:
        game.play(rng.choice(game.legal_moves()))
    return game


def reloaded(game, seat, moves=None):
    printed = json.loads(json.dumps(game.position(seat, moves)))
    return playmat.new_game(printed["game"], position=printed, seed=1, record=True)


@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_printing_and_loading_gives_the_same_position_to_every_seat(name, variant):
    game = random_game(name, variant, seed=20)
    for moves in {0, game.moves, *Random(1).choices(range(game.moves + 1), k=2)}:
        then, copy = game.at(moves), reloaded(game, None, moves)
        assert (copy.result, copy.seat, legal(copy)) == (then.result, then.seat, legal(then))
        for seat in (None, *game.names):
            assert copy.view(seat).to_json() == then.view(seat).to_json()
        seat = then.seat or 1
        guess = reloaded(game, seat, moves)
        assert guess.view(seat).to_json() == then.view(seat).to_json()
        assert legal(guess) == legal(then)


def test_a_puzzle_is_set_up_as_written_and_can_be_won():
    game = scripted(f"game: the-game; players: 1; position: {PUZZLE}")
    assert game.view(1).facts["tops"] == {"up1": 50, "up2": 97, "down1": 3, "down2": 4}
    assert (legal(game), game.view(1).unseen) == (["55 up1"], [])
    for move in ("55 up1", "45 up1", "46 up1"):
        game.play(move)
    assert game.result.winners == (1,)


def test_zones_are_dealt_by_their_size_and_the_pile_takes_the_rest():
    game = scripted("game: the-game; players: 3; position: {hand1: [5, ?], hand2: 3, seat: 2}")
    assert [len(zone) for zone in game.view(None).zones.values()] == [0, 0, 0, 0, 2, 3, 6, 87]
    assert (game.seat, game.view(None).guessed) == (2, {})


def test_facts_are_given_or_follow_from_the_zones():
    game = scripted("game: cursed; position: {display: [c4, c5], attackers: [4, 5], seals: 1}")
    assert (game.view(1).facts["phase"], legal(game)) == ("group-attack", ["pass"])
    game = scripted("game: dnup; players: 3; position: {hand1: [], points: {1: 2}, seat: 3}")
    facts = game.view(1).facts
    assert (facts["out"], facts["area"], facts["points"]) == ([1], "3", {"1": 2, "2": 0, "3": 0})


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("the-game", "hand1: [5], up1: [5]", "5 is named twice, in hand1 and up1"),
        ("the-game", "hand1: [100]", "there is no card '100'"),
        ("the-game", "hand1: 60, hand2: 60", "22 too few cards"),
        ("the-game", "hand3: [5]", "no zone or fact 'hand3'"),
        ("the-game", "hand1: five", "hand1 takes a list"),
        ("the-game", "up1: [50], tops: {up1: 40}", "tops is given as {up1: 40}, but the zones"),
        ("the-game", "tops: {up3: 40}", "it has no 'up3'"),
        ("the-game", "seat: 3", "there is no seat 3"),
        ("the-game", "placed: many", "placed cannot be many"),
        ("cursed", "hand1: [c5]", "hand1 cannot hold c5"),
        ("cursed", "display: [i5]", "display cannot hold i5"),
        ("cursed", "attackers: [7]", "attacker 7 is not on display"),
        ("cursed", "seals: -1", "seals run from 0"),
        ("dnup", "area2a: [1/5, 2/4]", "do not show one number"),
        ("dnup", "out: [2]", "out is given as [2], but the zones make it []"),
        ("dnup", "hand1: [2/4], start_card_unplayed: true", "hand1 contradict the facts"),
    ],
)
def test_an_impossible_position_is_refused_with_its_line_and_cause(game, position, cause):
    with pytest.raises(playmat.InputError) as refusal:
        scripted(f"game: {game}; position: {{{position}}}")
    assert cause in refusal.value.message
    assert (refusal.value.place, refusal.value.code) == ("test:2", "bad-position")


def test_a_card_cannot_be_remembered_where_it_is_not():
    known = [{"seats": [2], "cards": ["18"]}]
    position = {"zones": {"hand1": {"size": 1, "cards": ["17"], "known": known}}}
    with pytest.raises(playmat.PlaymatError, match="'18' is known to be in hand1, but is not"):
        playmat.new_game("the-game", position=position)


def test_a_seats_position_is_played_on_with_guesses_and_its_log_opens_everywhere(cli):
    flags = "--seed", 3, "--variant", "doubles", "--set", "talk=false", "--no-input", "--json"
    printed = cli("play", "the-game", "-p", 3, *flags)
    run = cli(
        "play", "--position", "-", "--no-input", "--json", "--log", "g.jsonl", stdin=printed.out
    )
    keys = "game", "variants", "options", "view", "legal"
    assert [run.lines[0][key] for key in keys] == [printed.lines[0][key] for key in keys]
    guessed = playmat.read_log("g.jsonl").view(None).guessed
    assert {zone: len(cards) for zone, cards in guessed.items()} == {
        "hand2": 6,
        "hand3": 6,
        "draw": 80,
    }
    assert cli("resume", "g.jsonl", "--seats", "greedy").status == 0
    assert cli("verify", "g.jsonl").status == 0
    Path("s.txt").write_text(cli("replay", "g.jsonl", "--to-script").out)
    assert playmat.run_script("s.txt").records[1:] == [
        record for record in playmat.read_log("g.jsonl").records if "seats" not in record
    ]


def test_a_view_holds_no_card_of_the_position_and_a_setup_can_go_to_another_process():
    game = playmat.new_game("the-game", position={"hand2": [17]}, seed=1)
    assert setup_of(game.view(1)).position is None
    assert pickle.loads(pickle.dumps(game)).view(None) == game.view(None)


def test_a_variants_own_deck_is_stacked_and_the_deal_goes_on_as_usual():
    for seed in range(4):
        start = f"game: cursed; players: 3; variant: traitor; seed: {seed}; deck: i14"
        game = scripted(f"{start}; position: {{role2: [traitor]}}")
        assert (cards(game, "role2"), cards(game, "hand1")) == (["traitor"], ["i14"])
        assert sum("traitor" in event["text"] for event in game.events(2)) == 1


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_an_expert_plays_on_from_a_position(name):
    game = reloaded(random_game(name, "standard", seed=5, most=8), None)
    for _ in range(6):
        if game.result is None:
            game.play(playmat.Session(game).advise(game.seat).to_json()["move"])
    assert game.moves
