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
from playmat.house_rules import list_terms
from playmat.kernel import setup_of
from playmat.testing import check_game

TRIALS = int(os.environ.get("PLAYMAT_TRIALS", "4"))

PUBLIC = ["turn", "seat", "count", "len(hand)", "len(box)", "len(hands[active])", "2"]
NUMBERS = {
    "the-game": ["cards_left", "len(played)", "max(showing)", "len(draw)", "options.min_play"],
    "cursed": ["seals", "sum(creatures)", "len(attackers)", "sum(c.value for c in discard)"],
    "dnup": ["round", "points[seat]", "len(out)", "len(discard)"],
    "hearts": ["len(trick)"],
}
OF_A_MOVE = {
    "place": ["card", "gap"],
    "fight": ["creature", "waste", "len(items)"],
    "play": ["number", "size"],
    "add": ["card.up", "owner"],
    "take": ["size"],
}
EFFECTS = {
    "the-game": ["deal(draw, hand)", "deal(hand, draw, 2)", "shuffle(draw)", "deal(draw, box, 3)",
                 "deal(box, draw)", "deal(hand, box)", "expose(draw)"],
    "cursed": ["deal(pool, hand, 2)", "deal(hand, pool)", "deal(pool, box, 3)", "seals += 1",
               "seals -= 1", "deal(discard, hand)", "deal(hand, discard)", "shuffle(pool)"],
    "dnup": ["deal(discard, hand)", "deal(hand, discard, 3)", "points[seat] += 1",
             "deal(hand, box)", "deal(box, hand)", "shuffle(hand)"],
    "hearts": [],
}  # fmt: skip
SETS = {
    "the-game": [{"min_play": 1}, {"hand_size": 3}, {"draw_limit": 1}, {"when_stuck": "skip"}],
    "cursed": [{"display_limit": 3}, {"voluntary_seal": True}, {"partial_defence": True}],
    "dnup": [{"beaten_set": "stay"}, {"free_add": True}, {"starter": "fewest-points"}],
    "hearts": [],
}
SHORT = {
    "the-game": {"highest_card": 45},
    "cursed": {"highest_value": 14},
    "dnup": {"points_to_win": 2, "max_round_actions": 25},
    "hearts": {},
}


def random_rule(name, terms, number, rng):
    """Each effect has a limit, since a rule that always gives cards back makes an endless game."""

    def condition(kind=""):
        one = rng.choice(PUBLIC + NUMBERS[name] + OF_A_MOVE.get(kind, []) * 4)
        return f"{one} % {rng.randint(2, 4)} {rng.choice(['==', '!=', '>'])} {rng.randint(0, 1)}"

    def effects():
        common = ["count += 1", "expose(hand)", "count = len(hand)"]
        ends = ["win([seat])", "lose()"] if rng.random() < 0.1 else []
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
    ]  # fmt: skip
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
    players = 4 if name == "hearts" else rng.randint(2, 4)
    terms = list_terms(setup_of(playmat.new_game(name, players)))
    rules = [random_rule(name, terms, number, rng) for number in range(rng.randint(2, 5))]
    written = {"options": SHORT[name], "counters": {"count": 0}, "rules": rules}
    Path("random.yaml").write_text(json.dumps(written))
    print(json.dumps(written, indent=1))
    check_game(name, players, variant="random.yaml", games=2, seed=trial)


@settings(max_examples=400)
@given(
    st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
)
def test_any_text_is_a_located_mistake_or_a_bounded_result(text):
    assert read_and_run(text) <= {"mistake", "failure", "value"}
