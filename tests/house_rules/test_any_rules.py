"""Random rules keep every promise of a game, and arbitrary text is only ever a mistake."""

import json
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playmat
from house_rules.any_text import PIECES, read_and_run
from playmat.display import scene_json
from playmat.house_rules import list_terms
from playmat.kernel import setup_of
from playmat.testing import check_game

TRIALS = int(os.environ.get("PLAYMAT_TRIALS", "3"))

PUBLIC = ["turn", "seat", "count", "len(hand)", "len(box)", "len(hands[active])", "2"]
NUMBERS = {
    "the-game": ["cards_left", "len(played)", "max(showing)", "len(draw)", "options.min_play"],
    "cursed": ["seals", "sum(creatures)", "len(attackers)", "sum(c.value for c in discard)"],
    "dnup": ["round", "points[seat]", "len(out)", "len(discard)"],
    "face-to-face": ["helped", "cards_left[seat]", "max(showing)"],
    "quick-and-easy": ["cards_left", "len(played)"],
    "hearts": ["len(trick)", "points[seat]"],
}
OF_A_MOVE = {
    "place": ["gap"],
    "fight": ["creature", "waste", "len(items)"],
    "play": ["len(cards)"],
    "add": ["card.up", "owner"],
    "take": ["size"],
}
EFFECTS = {
    "the-game": ["deal(draw, hand)", "deal(hand, draw, 2)", "shuffle(draw)", "deal(draw, box, 3)",
                 "deal(box, draw)", "deal(hand, box)", "expose(draw)", "peek(draw, 3, next)",
                 'tops["up2"] = 5'],
    "cursed": ["deal(pool, hand, 2)", "deal(hand, pool)", "deal(pool, box, 3)", "seals += 1",
               "seals -= 1", "deal(discard, hand)", "deal(hand, discard)", "shuffle(pool)",
               "draw_card()", "peek(pool, 2, seat)"],
    "dnup": ["deal(discard, hand)", "deal(hand, discard, 3)", "points[seat] += 1",
             "deal(hand, box)", "deal(box, hand)", "shuffle(hand)"],
    "face-to-face": ["deal(draws[3 - seat], hands[3 - seat])", "deal(hand, box)",
                     'tops["up1"] -= 9'],
    "quick-and-easy": ["deal(draw, hand)", "deal(hand, draw)", "peek(draw, 2, seat)"],
    "hearts": ["points[seat] += 1"],
}  # fmt: skip
SETS = {
    "the-game": [{"min_play": 1}, {"hand_size": 3}, {"draw_limit": 1}, {"when_stuck": "skip"}],
    "cursed": [{"display_limit": 3}, {"voluntary_seal": True}, {"partial_defence": True}],
    "dnup": [{"beaten_set": "stay"}, {"free_add": True}, {"lower_beats_higher": True}],
    "face-to-face": [{"max_help": 2}],
    "quick-and-easy": [{"max_play": 3}],
    "hearts": [{"safe_first_trick": False}],
}
SHORT = {
    "the-game": {"highest_card": 45},
    "cursed": {"highest_value": 14},
    "dnup": {"points_to_win": 2, "max_round_actions": 25},
    "face-to-face": {"highest_card": 16},
    "quick-and-easy": {"highest_card": 5},
    "hearts": {},
}
PILES = {
    "the-game": "draw",
    "cursed": "pool",
    "face-to-face": "draws[seat]",
    "quick-and-easy": "draw",
}
TWINS = {
    "the-game": ["joker", "joker", 7, 7, 20],
    "cursed": ["charm", "i3", "i3", "i9"],
    "dnup": ["1/6", "2/4"],
    "face-to-face": ["joker", 7],
    "quick-and-easy": ["joker", "3r", "3r"],
}


def random_table(name, players, rng):
    """The keys that add to the table, with the rules that set it up. Hearts needs every card."""
    seen = rng.choice(["all", "owner"])
    zones = {
        "market": {"seen": "all", "playable": name != "hearts"},
        "reserve": {"seen": seen, "per": "seat", "playable": rng.random() < 0.7},
        "roles": {"seen": "nobody", "cards": ["spy", "spy", "aide", "aide", 7]},
        "role": {"seen": "owner", "per": "seat", "deck": "roles"},
    }
    effects = ["deal(roles, role[s])"]
    if name != "hearts" or zones["reserve"]["playable"]:
        effects.append("deal(hands[s], reserve[s])")
    rules = [{"when": "start", "for": {"s": "seats"}, "do": effects}]
    if name in ("the-game", "face-to-face", "quick-and-easy"):
        rules.append({"when": "turn", "do": f"deal({PILES[name]}, market, 2 - len(market))"})
        rules.append({"allow": "place", "if": 'card == "joker"'})
    keys = {"zones": zones, "counters": {"count": 0, "marks": {"per": "seat"}}}
    keys |= {"deck": {"add": TWINS[name]}} if name in TWINS else {}
    keys |= {"teams": [[1, 3], [2, 4]]} if players == 4 and rng.random() < 0.5 else {}
    return keys, [{"rule": f"Table {number}", **rule} for number, rule in enumerate(rules)]


def random_rule(name, terms, number, rng):
    """Each effect has a limit, since a rule that always gives cards back makes an endless game."""

    def condition(kind=""):
        one = rng.choice(PUBLIC + NUMBERS[name] + OF_A_MOVE.get(kind, []) * 4)
        return f"{one} % {rng.randint(2, 4)} {rng.choice(['==', '!=', '>'])} {rng.randint(0, 1)}"

    def effects():
        common = [
            "count += 1",
            "expose(hand)",
            "count = len(hand)",
            "marks[next] += 1",
            "shuffle(roles)",
        ]
        ends = ["win([seat])", "lose()", "finish()"] if rng.random() < 0.1 else []
        return rng.sample(EFFECTS[name] + common + ends, 2)

    times = rng.choice(["1", "3", "2 per seat"])
    kind = rng.choice(list(terms["moves"]))
    allowed = rng.choice([k for k, of in terms["moves"].items() if of["allow"]] or [""])
    event = rng.choice([kind, *terms["events"]])
    swap = {
        "move": f"swap{number} {{mine}} with {{partner}}",
        "for": {"mine": "hand", "partner": "others"},
        "if": "hands[partner] and seat == active and turn > 1",  # Hearts leads with 2C.
        "times": times,
        "do": "put(mine, hands[partner])",
        "reply": {"by": "partner", "move": f"repay{number} {{theirs}}", "for": {"theirs": "hand"},
                  "do": "put(theirs, hands[active])"},
    }  # fmt: skip
    rules = [
        {"forbid": kind, "if": condition(kind), "after": rng.choice([0, "1 per turn", 5])},
        {"when": event, "if": condition(event), "times": times, "do": effects()},
        {"move": f"act{number}", "if": condition(), "times": times, "do": effects()},
        {"move": f"flash{number} {{mine}}", "for": {"mine": "hand"}, "times": times,
         "do": "show(mine, seat % players + 1)"},
        {"label": "odd", "cards": "[seat, turn]"},
        swap,
        {"before": kind, "if": condition(kind), "times": times,
         "do": rng.choice(["reverse()", "skip(next)", "next_turn(previous)", "marks[seat] += 1"])},
        {"score": "score + marks[seat] + len(hands[next])", "best": "lowest"},
        {"win": '"spy" in role[seat] and not won or won and scores[seat] % 2'},
        {"when": "turn", "if": "turn == 2", "reply": {
            "by": "seats", "together": rng.random() < 0.7, "move": f"hand{number} {{mine}}",
            "for": {"mine": "hand"}, "do": "put(mine, hands[next])"}},
    ]  # fmt: skip
    if name != "hearts":
        pile, more = PILES.get(name, "box"), rng.choice(EFFECTS[name])
        rules += [
            {"move": f"tuck{number} {{mine}}", "for": {"mine": "hand"}, "times": times,
             "do": [f'put(mine, {pile}, "bottom")', more, *rng.choice([[], ["end_turn()"]])]},
        ] * 2  # fmt: skip
    if name in ("the-game", "face-to-face"):
        rules += [
            {"move": f"bury{number} {{n}}", "for": {"n": list(range(2, 17))}, "if": "n in hand",
             "times": times, "do": ["put(n, box)", more]},
        ] * 2  # fmt: skip
    if allowed:
        rules.append(
            {"allow": allowed, "if": condition(allowed), "times": times, "do": "count = 0"}
        )
    if SETS[name]:
        rules.append({"set": rng.choice(SETS[name]), "while": condition()})
    return {"rule": f"Rule {number}", **rng.choice(rules)}


@pytest.mark.parametrize("trial", range(TRIALS))
@pytest.mark.parametrize("name", SHORT)
def test_random_rules_end_replay_conserve_cards_and_keep_secrets(examples, name, trial):
    rng = Random(f"{name}/{trial}")
    players = {"hearts": 4, "face-to-face": 2}.get(name, rng.randint(2, 4))
    terms = list_terms(setup_of(playmat.new_game(name, players)))
    rules = [random_rule(name, terms, number, rng) for number in range(rng.randint(3, 6))]
    table, setting_up = random_table(name, players, rng)
    written = {"options": SHORT[name], **table, "rules": setting_up + rules}
    Path("random.yaml").write_text(json.dumps(written))
    print(json.dumps(written))
    check_game(name, players, variant="random.yaml", games=1, seed=trial)


@settings(max_examples=400)
@given(
    st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
)
def test_any_text_is_a_located_mistake_or_a_bounded_result(text):
    assert read_and_run(text) <= {"mistake", "failure", "value"}


def sent(game, seat):
    """All that a seat is sent of the last move."""
    return [game.position(seat), scene_json(game, seat, game.moves)]


@pytest.mark.parametrize("name", [name for name in SHORT if name != "hearts"])
def test_which_card_was_put_away_unseen_changes_nothing_that_another_seat_is_sent(name):
    """However the rule chose it, and whatever equal card the rule also brings to light."""
    rng, compared = Random(name), 0
    every = {"deck": {"add": TWINS[name]}, "options": SHORT[name]}
    for seed in range(8):
        Path("base.yaml").write_text(json.dumps(every))
        deck = playmat.new_game(name, 2, seed=seed, variant="base.yaml").view(None).zones.values()
        texts = sorted({str(card) for zone in deck for card in zone})
        by_text = {"for": {"c": str(texts)}}
        choosing = rng.choice(
            [{"for": {"c": "hand"}}, {"for": {"c": "[k for k in hand]"}}, by_text]
        )
        lights = {"dnup": "deal(hands[next], discard, 11)"}.get(name) or (
            f"deal({PILES[name].replace('seat', 'next')}, hands[next], 99)"
        )
        start = {"rule": "Items", "when": "start", "do": "deal(pool, hand, 3)"}
        bury = {"rule": "Bury", "move": "bury {c}", **choosing, "do": ["put(c, box)", lights]}
        Path("bury.yaml").write_text(
            json.dumps(every | {"rules": [bury] + [start] * (name == "cursed")})
        )
        game = playmat.new_game(name, 2, seed=seed, variant="bury.yaml", record=True)
        mover, other = game.seat, 3 - game.seat
        held = {str(card) for card in game.view(mover).zones[f"hand{mover}"]}
        worlds = []
        for card in sorted(held.intersection(texts))[:4]:
            worlds.append(game.branch(0))
            worlds[-1].play(f"bury {card}")
        for world in worlds[1:]:
            assert sent(world, other) == sent(worlds[0], other)
            compared += 1
    assert compared
