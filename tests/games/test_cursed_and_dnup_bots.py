"""The levels of both games, and all their bots under house rules."""

import json
from pathlib import Path
from random import Random

import pytest

import playmat
from house_rules.test_any_rules import SHORT
from playmat_dnup.bots.goals import counts_cards_left, teammates
from positions import scripted

BOTS = ["greedy", "beginner", "casual", "skilled", "expert"]


def ruled(name, rules, players=2, seed=1, seats=None, **options):
    rules = [{"rule": f"Rule {number}", **rule} for number, rule in enumerate(rules)]
    written = {"options": options, "counters": {"count": 0}, "rules": rules}
    Path("rules.yaml").write_text(json.dumps(written | ({"seats": seats} if seats else {})))
    return playmat.new_game(name, players, seed=seed, variant="rules.yaml", move_cap=3_000)


def cursed(rules, display, hand, seals=2):
    """A solo game in which just these cards have been drawn."""
    ruled("cursed", rules, 1, seals=seals)
    deck = [*(f"i{value}" for value in hand), *(f"c{value}" for value in display)]
    head = f"game: cursed; players: 1; seed: 1; variant: rules.yaml; deck: {' '.join(deck)}"
    return scripted(head + "; end" * (len(deck) - 1))


def choice(game, bot="expert"):
    return str(playmat.make_bot(game.spec, bot).choose(game.view(game.seat), Random(0)))


def plays_to_the_end(game, name):
    """Every move is listed, and for the expert, first in a ranking of listed moves."""
    bot = playmat.make_bot(game.spec, name)
    while game.result is None:
        view = game.view(game.seat)
        move = bot.choose(view, Random(game.moves))
        assert move in view.legal
        if name == "expert" and game.moves % 5 == 0:
            advice = bot.rank(view, Random(game.moves))
            assert advice[0].move == move
            assert all(entry.move in view.legal and entry.reason for entry in advice)
            assert isinstance(bot.public_reason(game.view(game.seat % game.players + 1), move), str)
        game.play(move)
    assert game.moves < 3_000


IDLE = [{"move": "shout", "do": "count = 1"}, {"move": "stir", "do": "shuffle(hand)"}]
DROP = {"move": "drop {card}", "for": {"card": "hand"}, "do": "put(card, discard)"}
AWKWARD = {
    "idle moves": ("cursed", IDLE),
    "held until it drops": (
        "cursed",
        [
            {"when": "start", "for": {"each": "seats"}, "do": "deal(pool, hands[each], 5)"},
            {"forbid": "end", "if": "len(hand) > 2"},
            DROP,
            *IDLE,
        ],
    ),
    "endless seals": ("cursed", [{"move": "mend", "do": "seals += 1"}]),
    "no stopping": ("cursed", [{"forbid": "end"}, {"forbid": "pass"}]),
    "no fighting": ("cursed", [{"forbid": "fight"}]),
    "any fight": ("cursed", [{"allow": "fight"}, {"allow": "pass"}]),
    "a boxed half": ("cursed", [{"when": "start", "do": "deal(pool, box, 14)"}]),
    "idle moves in dnup": ("dnup", IDLE),
    "only taking and flipping": ("dnup", [{"forbid": "play", "if": "size > 1"}, {"forbid": "add"}]),
    "no flips": ("dnup", [{"forbid": "flip"}]),
    "held in dnup": (
        "dnup",
        [
            *({"forbid": kind, "if": "len(hand) > 9"} for kind in ("play", "add", "take", "flip")),
            DROP | {"if": "len(hand) > 9"},
            *IDLE,
        ],
    ),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_no_bot_goes_round_in_circles(case):
    name, rules = AWKWARD[case]
    for bot in BOTS:
        plays_to_the_end(ruled(name, rules, **SHORT[name]), bot)


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        ("cursed", {1: {"display_limit": 3, "voluntary_seal": True}}, {"highest_item": 20}),
        ("cursed", {2: {"group_size": 3}}, {"highest_item": 5}),
        ("dnup", {1: {"points_to_win": 1, "free_add": True}}, {"starter": "fewest-points"}),
    ],
)
def test_every_bot_finishes_with_options_for_one_seat(name, seats, options):
    for bot in BOTS:
        plays_to_the_end(ruled(name, [], 3, seats=seats, **SHORT[name], **options), bot)


def test_the_expert_mends_a_seal_only_when_that_pays():
    mend = [DROP | {"move": "mend with {card}", "do": ["put(card, discard)", "seals += 1"]}]
    assert choice(cursed(mend, [], [2, 40], seals=0)) == "mend with i2"
    assert choice(cursed(mend, [], [40], seals=9)) == "end"


def test_the_expert_makes_a_fight_that_falls_short():
    assert choice(cursed([{"allow": "fight"}], [30], [4])) == "fight 30 with 4"


def test_the_expert_sees_what_a_rule_does_after_a_fight():
    assert choice(cursed([], [23], [23])) == "fight 23 with 23"
    assert choice(cursed([{"when": "fight", "do": "seals -= 1"}], [23], [23])) == "end"


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_that_must_drop_an_item_keeps_the_strong_ones(bot):
    rules = [{"forbid": "end", "if": "len(hand) > 2"}, DROP]
    assert choice(cursed(rules, [], [3, 30, 40]), bot) == "drop i3"


def test_the_dnup_expert_uses_a_new_move_only_when_that_pays():
    assert choice(ruled("dnup", [DROP | {"times": 1}], 3)).startswith("drop")
    assert choice(ruled("dnup", [{"move": "pay", "do": "points[seat] -= 1"}], 3)) != "pay"


def test_the_dnup_expert_sees_what_a_rule_does_after_a_move():
    assert choice(ruled("dnup", [], 3)).startswith("play")
    assert not choice(ruled("dnup", [{"when": "play", "do": "lose()"}], 3)).startswith("play")


def test_the_cursed_expert_fights_a_creature_whose_neighbour_it_has_seen_coming():
    def move(coming):
        ruled("cursed", [{"when": "turn", "do": "peek(pool, 1, seat)"}], 1)
        head = f"game: cursed; players: 1; seed: 1; variant: rules.yaml; deck: i27 c23 {coming}"
        return choice(scripted(head + "; end"))

    assert (move("c24"), move("i5")) == ("fight 23 with 27", "end")


def test_the_dnup_expert_plays_alike_where_low_beats_high_and_the_numbers_are_mirrored():
    def moves(mirror, **options):
        cards = [(a, b) for a in range(1, 7) for b in range(a + 1, 7)]
        deck = [f"{mirror(a)}/{mirror(b)}" for a, b in cards]
        options |= {"cards": deck, "start_card": deck[0]}
        lines = [f"set: {name}={json.dumps(value)}" for name, value in options.items()]
        game = scripted("; ".join(["game: dnup; players: 3", *lines, f"deck: {' '.join(deck)}"]))
        scores = []
        while game.view(1).state.round == 1 and game.result is None:
            advice = playmat.make_bot("dnup", "expert").rank(game.view(game.seat), Random(0))
            scores.append(round(advice[0].score, 6))
            game.play(advice[0].move)
        return scores[:4]

    assert moves(lambda n: n) == moves(lambda n: 7 - n, lower_beats_higher=True)


def test_the_dnup_expert_knows_where_cards_that_are_left_count_against_it():
    names = "penalties", "three-rounds"
    views = [playmat.new_game("dnup", 3, seed=1, variant=name).view(1) for name in names]
    assert list(map(counts_cards_left, views)) == [True, False]


@pytest.mark.parametrize("bot", ["greedy", "beginner", "casual", "skilled"])
def test_a_simple_dnup_bot_seldom_beats_its_partners_set(bot):
    def beaten(variant):
        game, count = playmat.new_game("dnup", 4, seed=1, variant=variant), 0
        while game.result is None and game.moves < 80:
            partner = (game.seat + 1) % 4 + 1
            held = len(game.view(1).state.hands[partner])
            game.play(choice(game, bot))
            count += 0 < len(game.view(1).state.hands[partner]) - held < 5
        return count

    assert beaten("teams") < beaten("marathon")


def test_cursed_levels_fall_short_in_their_own_ways():
    sums = cursed([], [23], [4, 9, 10])
    assert [choice(sums, bot) for bot in ("greedy", "beginner")] == ["fight 23 with 4 9 10", "end"]
    loose = cursed([], [23], [28])
    assert [choice(loose, bot) for bot in ("beginner", "casual")] == ["fight 23 with 28", "end"]


@pytest.mark.parametrize("name", ["cursed", "dnup"])
def test_skilled_wins_more_than_a_beginner(name):
    def wins(bot):
        seats = [bot, bot if name == "cursed" else "beginner"]
        games = (playmat.new_game(name, 2, seed=seed) for seed in range(30))
        return sum(1 in playmat.run(game, seats).winners for game in games)

    assert wins("skilled") >= wins("beginner") + 5


def test_the_dnup_expert_finds_its_teammate_and_spares_that_seats_sets():
    def mates(variant):
        game = playmat.new_game("dnup", 4, seed=1, variant=variant)
        return {(seat - game.seat) % 4 for seat in teammates(game.view(game.seat))}

    assert (mates("teams"), mates("three-rounds"), mates("standard")) == ({2}, set(), set())
    game, delays = playmat.new_game("dnup", 4, seed=1, variant="teams"), {1: [], 2: [], 3: []}
    while game.result is None:
        view = game.view(game.seat)
        for _, _, (terms, _, beaten) in playmat.make_bot("dnup", "expert").judge(view):
            if beaten and (owner := view.state.owners[beaten[0]]) not in view.state.out:
                delays[(owner - game.seat) % 4].append(terms.get("rival_delayed", 0))
        game.play(choice(game, "greedy"))
    assert {delay > 0 for delay in delays[2] if delay} == {False}
    assert {delay > 0 for delay in delays[1] + delays[3] if delay} == {True}
