"""Each option and each shipped variant changes play: the same script is run with and without it."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

import playmat
from playmat.variants import variant_names


def legal(move):
    return lambda game: game.is_legal(move)


def size(zone):
    return lambda game: game.view(None).to_json()["zones"][zone]["size"]


def seat(game):
    return game.seat


def ending(game):
    return game.result and game.result.ending


def winners(game):
    return game.result and list(game.result.winners)


def points(game):
    return game.view(None).state.points[1]


def may_speak(remark):
    def heard(game):
        try:
            game.say(1, remark)
        except playmat.IllegalMoveError:
            return False
        return True

    return heard


def seals_to_break(game):
    """Fight only when forced, until an attack finds no seal. Each broken seal is a shuffle."""
    while game.result is None:
        game.play(game.legal_moves()[-1])
    assert ending(game) == "no-seal"
    return sum("deck" in record for record in game.records) - 1


def rounds_to_win(game):
    """Each seat holds one card, and the deck lines give seat 1 the start."""
    while game.result is None:
        game.play("play 1/5")
    return game.moves


def tens_dealt(game):
    hands = game.view(None).state.hands.values()
    return sum(10 in card for hand in hands for card in hand)


class Effect(NamedTuple):
    changes: list[str]
    """Each is a setting or a variant, and is tried by itself."""
    script: str
    observe: object
    before: object
    after: object


SOLO = "players: 1; deck: 50 45 40 22 60 70 80 90"
STUCK = "players: 2; set: highest_card=12; set: hand_size=2; set: backwards_steps=[]; "
STUCK += "set: descending_rows=0; set: ascending_rows=1; deck: 11 12 2 3; 11 up1"
TWO_CARDS = "set: cards=[1/5, 2/3]; " + "deck: 1/5 2/3; " * 5
BEATEN = "players: 3; set: cards=[1/5, 7/2, 3/4, 1/9, 6/8, 1/3, 2/4, 2/5, 2/6]; "
BEATEN += "deck: 1/5 7/2 3/4 1/9 6/8 1/3 2/4 2/5 2/6; play 1/5; play 7/2"
OUTRANKED = "players: 3; set: cards=[1/5, 7/2, 1/3, 2/4, 7/3, 2/6]; "
OUTRANKED += "deck: 1/5 7/2 1/3 2/4 7/3 2/6; play 1/5; play 7/2 7/3"
LONE = "players: 1; set: display_limit=1; deck: i40 c5; end"
HALF_MET = "deck: i9 c5 c6; end; end; fight 5 with 9; pass; pass"

EFFECTS = {
    "the-game": [
        Effect(["draw_limit=1"], "deck: 2 9 3; 2 up1; 3 up1; end", size("hand1"), 7, 6),
        Effect(["hand_size=6", "master"], "players: 2", size("hand1"), 7, 6),
        Effect(["highest_card=59"], "players: 2", size("draw"), 84, 44),
        Effect(["ascending_rows=3"], SOLO, legal("50 up3"), False, True),
        Effect(["descending_rows=1"], SOLO, legal("50 down2"), True, False),
        Effect(
            ["min_play=3", "expert", "master"], f"{SOLO}; 50 up1; 60 up1", legal("end"), True, False
        ),
        Effect(
            ["min_play_endgame=2"], "players: 1; set: highest_card=9; 2 up1", legal("end"), True,
            False,
        ),
        Effect(["backwards_steps=[]"], f"{SOLO}; 50 up1", legal("40 up1"), True, False),
        Effect(["backwards_steps=[5]", "family"], f"{SOLO}; 50 up1", legal("45 up1"), False, True),
        Effect(["when_stuck=skip", "lenient"], STUCK, legal("end"), False, True),
        Effect(["start=volunteer"], "players: 2", legal("pass"), False, True),
        Effect(
            ["fire_cards=[22]", "on-fire"],
            f"{SOLO}; 22 up1; 40 up2; end; 45 up2; 50 up2; end", ending, None, "fire",
        ),
        Effect(
            ["win_at=7", "family"],
            "players: 1; set: highest_card=9; set: backwards_steps=[]; set: descending_rows=0; "
            "set: ascending_rows=1; 9 up1; end",
            winners, [], [1],
        ),
        Effect(["talk=false", "silent"], "players: 2", may_speak("avoid up1"), True, False),
    ],
    "cursed": [
        Effect(["highest_item=20"], "deck: i1", size("pool"), 79, 59),
        Effect(["seals=0"], "", seals_to_break, 4, 0),
        Effect(["easy"], "", seals_to_break, 4, 5),
        Effect(["hard"], "", seals_to_break, 4, 3),
        Effect(["nightmare"], "", seals_to_break, 4, 2),
        Effect(["highest_value=10"], "", size("pool"), 79, 19),
        Effect(["display_limit=2"], "deck: c5 c9; end", legal("end"), True, False),
        Effect(["group_size=3"], "deck: c5 c6; end", legal("end"), False, True),
        Effect(["voluntary_seal=true", "tactical"], LONE, legal("pass"), False, True),
        Effect(["partial_defence=true", "tactical"], HALF_MET, size("discard"), 0, 2),
        Effect(["talk=false", "silent"], "deck: c5", may_speak("can 5"), True, False),
    ],
    "dnup": [
        Effect(["cards={add: [9/10]}"], "", size("hand1"), 13, 14),
        Effect(["flat-deck"], "players: 5", tens_dealt, 3, 8),
        Effect(["start_card=2/3"], TWO_CARDS, seat, 1, 2),
        Effect(["starter=fewest-points", "catch-up"],
               f"{TWO_CARDS} deck: 1/5 2/3; play 1/5", seat, 1, 2),
        Effect(["awards=[2]"], f"{TWO_CARDS} play 1/5", points, 1, 2),
        Effect(["points_to_win=1", "quick"], TWO_CARDS, rounds_to_win, 2, 1),
        Effect(["marathon"], TWO_CARDS, rounds_to_win, 2, 4),
        Effect(["play_areas=1"], f"{TWO_CARDS} flip; flip", seat, 2, 1),
        Effect(["beaten_set=discard"], BEATEN, size("hand1"), 3, 2),
        Effect(["beaten_set=stay", "gentle"], BEATEN, size("area1"), 0, 1),
        Effect(["free_add=true", "gentle"], OUTRANKED, legal("add 1/3 to 1"), False, True),
        Effect(["lower_beats_higher=true"], "players: 3; deck: 1/5 2/4 3/4; play 1/5",
               legal("play 2/4"), True, False),
        Effect(["max_round_actions=1"], "flip; flip; flip", ending, None, "abandoned"),
    ],
}  # fmt: skip
CASES = [
    pytest.param(game, change, effect, id=f"{game} {change}")
    for game, effects in EFFECTS.items()
    for effect in effects
    for change in effect.changes
]


def played(game, script):
    Path("game.txt").write_text(f"game: {game}; seed: 1; {script}".replace(";", "\n"))
    return playmat.run_script("game.txt")


@pytest.mark.parametrize(("game", "change", "effect"), CASES)
def test_the_effect_on_play(game, change, effect):
    line = f"set: {change}" if "=" in change else f"variant: {change}"
    assert effect.observe(played(game, effect.script)) == effect.before
    assert effect.observe(played(game, f"{effect.script}; {line}")) == effect.after


@pytest.mark.parametrize("game", EFFECTS)
def test_no_option_or_variant_is_left_out(game):
    spec = playmat.games()[game]
    tried = {change.partition("=")[0] for effect in EFFECTS[game] for change in effect.changes}
    # The variants with house rules are tried on the page of house rules.
    plain = {v for v in variant_names(spec) if not playmat.new_game(game, variant=v).house_rules}
    assert tried == {*spec.options.model_fields, *plain} - {"standard"}


@pytest.mark.parametrize("players", range(2, 6))
def test_the_flat_deck_is_flat(options, players):
    cards = options("flat-deck", game="dnup", players=players).cards
    numbers = Counter(int(number) for card in cards for number in card.split("/"))
    assert numbers == dict.fromkeys(range(1, 11), len(cards) // 5)
