"""Every bot of every shipped game, under the shipped variants and the keys that reshape a game."""

import json
import os
from pathlib import Path
from random import Random

import pytest

import playmat
from house_rules.test_any_rules import SHORT, random_rule, random_table
from playmat.house_rules import list_terms
from playmat.kernel import setup_of

TRIALS = int(os.environ.get("PLAYMAT_TRIALS", "2"))
SMALL = {
    "the-game": {"highest_card": 24, "hand_size": 3},
    "cursed": {"highest_value": 12},
    "dnup": {"max_round_actions": 25, "points_to_win": 1},
    "face-to-face": {"highest_card": 20},
    "quick-and-easy": {"highest_card": 4},
}
TWINS = {
    "the-game": [5, 5, 15, 20],
    "cursed": ["i3", "i3", "i4", "c5", "c5", "c9"],
    "dnup": ["1/5", "1/5"],
    "face-to-face": [5, 5],
    "quick-and-easy": ["2r", "2r"],
}
GONE = {"the-game": [7], "cursed": ["i7", "c6"], "dnup": ["2/4"], "face-to-face": [7]}
PILES = {"cursed": "pool", "dnup": "discard", "face-to-face": "draws[seat]"}
PLACING = "the-game", "face-to-face", "quick-and-easy"


def reshapings(game):
    """Variant files by name. Each uses one key hard."""
    pile = PILES.get(game, "draw")
    source = "hand" if game in ("cursed", "dnup") else pile  # So that a creature stays out of it.
    fill = "deal({}, {}, 1 if len({}) < 2 and len(hand) > 1 else 0)"
    files = {
        "twins": {"deck": {"add": TWINS[game], "remove": GONE.get(game, [])}},
        "shared zone": {
            "zones": {"open": {"seen": "all", "playable": True}},
            "rules": [{"when": "turn", "do": fill.format(source, "open", "open")}],
        },
        "own zones": {
            "zones": {"spare": {"seen": "owner", "per": "seat", "playable": True}},
            "rules": [{"when": "turn", "do": fill.format(source, "spare[seat]", "spare[seat]")}],
        },
        "replies together": {
            "rules": [
                {
                    "when": "turn",
                    "times": 4,
                    "reply": {
                        "by": "seats",
                        "together": True,
                        "move": "hand on {card}",
                        "for": {"card": "hand"},
                        "do": "put(card, hands[next])",
                    },
                }
            ]
        },
        "turn effects": {
            "rules": [
                {"when": "turn", "times": 3, "do": ["reverse()", "skip(next)"]},
                {"move": "rest", "do": "end_turn()"},
            ]
        },
        "peeking": {"rules": [{"when": "turn", "do": f"peek({pile}, 3, seat)"}]},
        "a secret role": {
            "zones": {
                "roles": {"seen": "nobody", "cards": ["spy", "true"]},
                "role": {"seen": "owner", "per": "seat", "deck": "roles"},
            },
            "rules": [
                {"when": "start", "for": {"s": "seats"}, "do": "deal(roles, role[s])"},
                {"win": 'not won if "spy" in role[seat] else won'},
            ],
        },
        "one team": {"teams": [[1, 2]]},
        "each for itself": {"teams": [[1], [2]], "rules": [{"score": "len(hand)"}]},
    }
    if game != "dnup":
        allow = [{"allow": "fight", "if": "waste > -3"}]
        allow = [{"allow": "place", "if": 'card == "joker"'}] if game in PLACING else allow
        files["named cards"] = {"deck": {"add": ["joker", "joker", "blank"]}, "rules": allow}
    if game in PLACING:
        files["a free pass"] = {"rules": [{"allow": "end", "if": "not played"}]}
        files["an idle move"] = {"rules": [{"move": "stir", "do": "shuffle(hand)"}]}
    if game == "the-game":
        files["moved tops"] = {"rules": [{"when": "place", "do": "tops[row] += 3"}]}
    if game == "dnup":
        del files["peeking"]
        files["low wins"] = {"rules": [{"set": {"lower_beats_higher": True}, "while": "turn % 7"}]}
    return files


def variant(rules=(), **keys):
    rules = [{"rule": f"Rule {number}", **rule} for number, rule in enumerate(rules)]
    Path("rules.yaml").write_text(json.dumps({**keys, "rules": rules}))
    return "rules.yaml"


def play(game, name, most_moves):
    """Every move is a listed one, and a ranking begins with it."""
    bot = playmat.make_bot(game.spec, name)
    while game.result is None and game.moves < most_moves:
        view = game.view(game.seat)
        move = bot.choose(view, Random(game.moves))
        assert move in view.legal, name
        if name == "expert" and game.moves % 10 == 3:
            advice = bot.rank(view, Random(game.moves))
            assert advice[0].move == move
            assert all(entry.move in view.legal and entry.reason for entry in advice)
            other = game.view(game.seat % game.players + 1)
            assert isinstance(bot.public_reason(other, move), str)
            assert all(isinstance(remark, str) for remark in bot.speak(other))
        game.play(move)
    return game.result


def dealt(name, variant):
    for players in (3, 4, 2):
        try:
            return playmat.new_game(name, players, seed=1, variant=variant)
        except playmat.InputError:
            continue
    raise AssertionError(f"{variant} takes none of these player counts")


@pytest.mark.parametrize(
    ("name", "variant"), [(name, v) for name in SMALL for v in playmat.variant_names(name)]
)
def test_every_bot_plays_legally_under_a_shipped_variant(name, variant):
    game = dealt(name, variant)
    for bot in game.spec.bots if game.house_rules else ():
        play(game, bot, game.moves + 10)  # Each takes over where the last one stopped.
    assert game.moves >= 10 or not game.house_rules


@pytest.mark.parametrize(("name", "case"), [(g, case) for g in SMALL for case in reshapings(g)])
def test_every_bot_finishes_a_reshaped_game(name, case):
    file = variant(**reshapings(name)[case], options=SMALL[name])
    start = playmat.new_game(name, 2, seed=TRIALS, variant=file)
    for bot in start.spec.bots:
        assert play(start.copy(), bot, 400), bot
    play(start, "search:4", 3)


@pytest.mark.parametrize("trial", range(TRIALS))
@pytest.mark.parametrize("name", SMALL)
def test_every_bot_finishes_under_random_rules(name, trial):
    rng = Random(f"bots/{name}/{trial}")
    players = 2 if name == "face-to-face" else rng.randint(2, 4)
    terms = list_terms(setup_of(playmat.new_game(name, players)))
    rules = [random_rule(name, terms, number, rng) for number in range(rng.randint(3, 6))]
    table, setting_up = random_table(name, players, rng)
    file = variant(setting_up + rules, options=SHORT[name], **table)
    print(Path(file).read_text())
    start = playmat.new_game(name, players, seed=trial, variant=file)
    for bot in start.spec.bots:
        assert play(start.copy(), bot, 1_500), bot


def choice(game, name):
    return str(playmat.make_bot(game.spec, name).choose(game.view(game.seat), Random(0)))


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("bot", ["greedy", "beginner", "expert", "search:2"])
@pytest.mark.parametrize(
    "rule", [{"allow": "end", "if": "not played"}, {"move": "rest", "do": "end_turn()"}]
)
def test_no_bot_passes_for_ever_at_a_table_that_is_stuck(rule, bot, players):
    options = {"highest_card": 20, "hand_size": 2, "descending_rows": 0, "ascending_rows": 1}
    game = playmat.new_game("the-game", players, seed=2, variant=variant([rule], options=options))
    result = play(game, bot, 80)
    assert result.ending == "stuck" and result.scores[0] > 0


@pytest.mark.parametrize("bot", ["greedy", "skilled", "expert"])
@pytest.mark.parametrize("name", ["cursed", "the-game"])
def test_a_traitor_plays_for_the_teams_loss(name, bot):
    easy = {"cursed": {"highest_value": 12, "seals": 4}, "the-game": {"highest_card": 60}}[name]
    for traitor, winners in (0, (1, 2)), (1, (1,)):
        file = variant([{"win": f"not won if seat == {traitor} else won"}], options=easy)
        game = playmat.new_game(name, 2, seed=1, variant=file)
        assert playmat.run(game, bot).winners == winners


@pytest.mark.parametrize("bot", ["greedy", "casual", "expert"])
def test_nobody_goes_out_where_points_are_bad(bot):
    def wins(rule):
        file = variant([rule], options={"points_to_win": 2, "max_round_actions": 200})
        game = playmat.new_game("dnup", 2, seed=1, variant=file)
        return playmat.run(game, [bot, "random"]).scores[0]

    assert wins({"score": "points[seat]", "best": "lowest"}) == 0
    assert wins({"score": "points[seat]"}) >= 2


def hand_sizes_at_gifts(players):
    game = playmat.new_game("cursed", players, seed=1, variant="small-pockets")
    sizes = []
    while game.result is None:
        if (move := choice(game, "expert")).startswith("give"):
            sizes.append(len(game.view(game.seat).state.hand))
        game.play(move)
    return sizes


def test_the_cursed_expert_gives_its_one_partner_an_item_only_when_it_must():
    assert min(hand_sizes_at_gifts(2)) == 6


def test_the_cursed_expert_gives_items_away_by_choice_at_a_large_table():
    assert min(hand_sizes_at_gifts(5)) < 6
