import shutil
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playmat
from playmat_cursed.bots import network as shipped
from playmat_cursed.bots.expert import Expert, win_chance
from playmat_cursed.bots.features import TERMS
from playmat_cursed.bots.hands import bits_of, values_of, ways
from playmat_cursed.bots.network import WEIGHTS
from playmat_cursed.moves import Fight, creature, fights, item
from positions import rearranged
from training import cursed as training


def position(display, *hands, attackers=(), gone=(), says=(), facts=None, **options):
    """Seat 1 is to move. ``gone`` are discarded cards, and ``says`` are seat 2's remarks."""
    game = playmat.new_game("cursed", len(hands), seed=1, options=options)
    zones = {f"hand{seat}": map(item, hand) for seat, hand in enumerate(hands, 1)}
    state = rearranged(game, zones | {"display": map(creature, display), "discard": gone}, "pool")
    if attackers:
        state.phase = "group-attack" if len(attackers) > 1 else "lone-attack"
        state.attackers = attackers
    for name, value in (facts or {}).items():
        setattr(state, name, value)
    for remark in says:
        game.say(2, remark)
    return game


def last_round(display, *hands, **details):
    held = [*map(creature, display), *(item(value) for hand in hands for value in hand)]
    gone = [card for n in range(1, 41) for card in (creature(n), item(n)) if card not in held]
    facts = {"phase": "last-round", "active": len(hands)}
    return position(display, *hands, gone=gone, facts=facts, **details)


def ranking(game):
    return Expert().rank(game.view(game.seat), Random(0))


def choice(game):
    return str(Expert().choose(game.view(game.seat), Random(0)))


def speech(game, seat=2):
    return set(Expert().speak(game.view(seat)))


@given(st.integers(1, 40), st.sets(st.integers(1, 40), max_size=10))
def test_the_ways_to_pay_are_legal_and_one_wastes_least(target, items):
    good = [Fight(target, values_of(spent)) for spent in ways(bits_of(items), target)]
    listed = fights(target, tuple(sorted(items)))
    assert set(good) <= set(listed)
    assert min((f.waste for f in good), default=None) == min(
        (f.waste for f in listed), default=None
    )


def test_it_makes_an_exact_fight_and_says_why():
    best = ranking(position([23], [10, 13, 23, 30]))[0]
    assert str(best.move) == "fight 23 with 23"
    assert best.reason == "wastes nothing, and 23 is gone before 22 or 24 can join it"


def test_it_puts_up_with_more_waste_on_a_full_display():
    assert choice(position([12], [19])) == "end"
    assert choice(position([12, 25, 30, 35, 40], [19])) == "fight 12 with 19"


def test_it_pays_for_one_attacker_so_that_it_can_pay_for_the_other():
    game = position([10, 11], [1, 5, 6, 9], attackers=(10, 11), seals=0)
    for _ in range(2):
        game.play(choice(game))
    assert (game.result, game.view(1).state.creatures()) == (None, [])


def test_it_gives_up_a_seal_to_save_great_waste_but_never_the_game():
    assert choice(position([1, 2], [39, 40], attackers=(1, 2))) == "pass"
    assert choice(position([1, 2], [39, 40], attackers=(1, 2), seals=0)).startswith("fight")


def test_it_passes_on_a_lone_attack_only_where_that_is_allowed():
    table = [1, 3], [40]
    assert choice(position(*table, attackers=(3,), display_limit=2)) == "fight 3 with 40"
    assert choice(position(*table, attackers=(3,), display_limit=2, voluntary_seal=True)) == "pass"


def most_waste_on_20(*says):
    games = {waste: position([20, 33], [20 + waste], [39], says=says) for waste in range(12)}
    return max((waste for waste, game in games.items() if choice(game) != "end"), default=-1)


def test_it_leaves_a_creature_to_a_partner_who_can_fight_it_cheaply():
    assert most_waste_on_20("cheap 20") < most_waste_on_20()


def test_it_puts_up_with_more_waste_when_asked():
    assert most_waste_on_20("please 20") > most_waste_on_20()
    best = ranking(position([20], [21], [5], says=["please 20"]))[0]
    assert best.reason == "wastes 1, and a partner has asked for it"


def test_in_a_group_attack_it_counts_on_a_partner_only_who_can():
    def after(remark):
        game = position([20, 21], [21, 30], [22], attackers=(20, 21), seals=1)
        game.play("fight 21 with 21")
        game.say(2, remark)
        return choice(game)

    assert after("cheap 20") == "pass"
    assert after("cannot 20") == "fight 20 with 30"


def test_a_partners_can_makes_a_pass_safe():
    def passing(*says):
        game = position([30, 31], [31, 40], [33], attackers=(30, 31), says=says)
        game.play("fight 31 with 31")
        return next(advice for advice in ranking(game) if advice.move == "pass")

    assert passing("can 30").score > passing().score
    assert passing("can 30").reason == "spends nothing, and the attack should still be repelled"


def test_remarks_that_contradict_each_other_do_no_harm():
    says = ["cannot 1", "can 40", "cheap 2"]
    game = position([1, 2, 40], [1, 2], [9], attackers=(1, 2), says=says)
    assert choice(game).startswith("fight")


def test_it_speaks_of_cheap_fights_and_of_attackers():
    assert speech(position([10, 20, 30], [], [21])) == {"cheap 20"}
    attack = position([5, 20, 21, 22], [], [21], attackers=(20, 21, 22))
    assert speech(attack) == {"cheap 20", "cheap 21", "cannot 22"}
    assert speech(position([5, 6], [], [21], attackers=(5, 6))) == {"can 5", "can 6"}


def test_it_asks_for_help_before_it_draws_to_a_full_display():
    game = position([10, 15, 20, 25, 30], [], [3], [4])
    assert (speech(game, 2), speech(game, 3)) == ({"please 30"}, set())


def test_it_keeps_back_a_remark_that_would_name_its_item():
    assert speech(position([39], [], [40])) == {"cheap 39"}
    assert speech(position([39], [], [40], gone=[item(39)])) == set()
    assert speech(position([40], [], [40])) == set()
    assert speech(position([4, 5], [], [1, 2], attackers=(4, 5))) == set()


def test_it_is_silent_where_talk_is_off():
    assert speech(position([20], [], [21], talk=False)) == set()


def test_it_saves_its_items_for_the_last_round_once_nothing_can_attack():
    gone = [creature(value) for value in range(1, 41) if value != 20]
    assert choice(position([20], [25], gone=gone)) == "end"


@pytest.mark.parametrize(
    ("display", "hand", "seals", "score"),
    [
        ([18, 20, 30], [18, 20], 0, 30),  # Two lower creatures outweigh the highest.
        ([18, 20, 30], [18, 20], 1, 0),  # A seal takes the one that is left.
        ([10, 14, 25], [4, 10, 11, 12, 14], 0, 0),
    ],
)
def test_it_plays_the_last_round_for_the_lowest_score(display, hand, seals, score):
    assert playmat.run(last_round(display, hand, seals=seals), "expert").scores == (score,)


def test_in_the_last_round_it_fights_what_a_later_seat_cannot():
    game = last_round([20, 30], [31], [35], seals=0)
    assert playmat.run(game, "expert").scores == (0, 0)
    game = last_round([20, 30], [31], [22], seals=0, says=["cheap 20", "cannot 30"])
    assert choice(game) == "fight 30 with 31"


def test_a_huge_hand_gets_a_short_ranking():
    game = position(range(42, 61, 2), range(1, 27), highest_value=60, display_limit=20)
    assert len(game.legal_moves()) > 20_000
    advice = ranking(game)
    assert len(advice) <= 61
    assert {entry.move for entry in advice} <= set(game.legal_moves())


def test_other_weights_give_other_moves(monkeypatch):
    monkeypatch.setitem(WEIGHTS["fight"], "always", -1000.0)
    monkeypatch.setattr(shipped, "_ALWAYS", shipped._column("always"))
    assert choice(position([23], [23])) == "end"


def ability(items, target, little):
    totals = [sum(some) for n in range(len(items)) for some in combinations(items, n + 1)]
    waste = min((total - target for total in totals if total >= target), default=None)
    return "cannot" if waste is None else "cheap" if waste <= little else "can"


class Watched(Expert):
    """Checks every decision and remark as it plays."""

    def choose(self, view, rng):
        move, advice = super().choose(view, rng), self.rank(view, rng)
        assert advice[0].move == move
        assert all(entry.move in view.legal and entry.reason for entry in advice)
        assert [entry.score for entry in advice] == sorted((e.score for e in advice), reverse=True)
        return move

    def speak(self, view):
        state, said = view.state, list(super().speak(view))
        highest = state.options.highest_value
        hand = [card.value for card in state.hands[view.you]]
        unplayed = [value for value in range(1, highest + 1) if item(value) not in state.discard]
        standing = [remark.text for remark in view.remarks if remark.seat == view.you]
        for remark in said:
            word, target = remark.replace("please", "cannot").split()
            assert ability(hand, int(target), highest // 10) == word
            if len(hand) == 1 and remark not in standing:
                assert [ability([v], int(target), highest // 10) for v in unplayed].count(word) > 1
        return said


@pytest.mark.parametrize("players", [1, 2, 5])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"highest_value": 1},
        {"highest_value": 7, "seals": 0},
        {"highest_value": 60, "seals": 9},
        {"display_limit": 1, "seals": 20},
        {"display_limit": 2, "voluntary_seal": True},
        {"group_size": 1, "seals": 20, "partial_defence": True},
        {"group_size": 5, "display_limit": 20, "highest_value": 25},
        {"group_size": 99},
        {"voluntary_seal": True, "partial_defence": True, "seals": 50},
        {"talk": False},
    ],
    ids=str,
)
def test_whole_games_under_any_options(options, players):
    game = playmat.new_game("cursed", players, seed=players, options=options)
    assert playmat.run(game, Watched()).decided


def test_it_wins_far_more_often_than_greedy():
    def wins(bot):
        games = (playmat.new_game("cursed", 1 + seed % 5, seed=seed) for seed in range(30))
        return sum(bool(playmat.run(game, bot).winners) for game in games)

    assert wins("expert") >= wins("greedy") + 6


def as_training_holds_it(state):
    """A position, and the attackers that partners have covered, for training's own engine."""

    def bits(cards, kind="i"):
        return sum(1 << card.value for card in cards if card.kind == kind)

    options, [game] = state.options, (games := np.zeros(1, training.GAME))
    numbers = {
        "players": state.players,
        "seals": state.seals,
        "highest": options.highest_value,
        "highest_item": options.highest_item or options.highest_value,
        "limit": options.display_limit,
        "group": options.group_size,
        "voluntary": options.voluntary_seal,
        "partial": options.partial_defence,
        "talk": options.talk,
        "phase": ["turn", "group-attack", "lone-attack"].index(state.phase),
        "seat": state.seat - 1,
        "active": state.active - 1,
        "passes": state.passes,
        "to_come": bits(state.pool, "c"),
        "display": bits(state.display, "c"),
        "items": bits(state.pool),
        "attackers": sum(1 << value for value in state.attackers),
        "covered": sum(1 << cover.creature for cover in state.covers),
    }
    for name, value in numbers.items():
        game[name] = value
    game["hands"][: state.players] = [bits(hand) for hand in state.hands.values()]
    game["aside"][: state.players] = [bits(items) for items in state.aside.values()]
    return games, sum(1 << cover.creature for cover in state.covers if cover.seat != state.seat)


@pytest.mark.skipif(not shutil.which("cc"), reason="training needs a C compiler")
@pytest.mark.parametrize("players", [1, 2, 5])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"partial_defence": True, "voluntary_seal": True, "highest_item": 43},
        {"group_size": 3, "display_limit": 5, "highest_value": 30, "talk": False},
    ],
    ids=str,
)
def test_training_values_each_position_as_the_expert_does(options, players):
    network, units = np.zeros((), training.NETWORK), WEIGHTS["units"]
    network["inner"] = [[WEIGHTS[term][unit] for unit in units] for term in TERMS]
    network["direct"] = [WEIGHTS[term]["always"] for term in TERMS]
    network["outer"] = list(units.values())
    game, pairs = playmat.new_game("cursed", players, seed=players, options=options), []

    class Compared(Expert):
        def choose(self, view, rng):
            state = game.view(None).state
            if any(card.kind == "c" for card in state.pool):
                position, by_partners = as_training_holds_it(state)
                addresses = network.ctypes.data, position.ctypes.data
                theirs = training.engine().best_worth(*addresses, by_partners)
                pairs.append((win_chance(view), theirs))
            return super().choose(view, rng)

    playmat.run(game, Compared())
    assert len(pairs) > 20
    assert [ours for ours, _ in pairs] == pytest.approx([theirs for _, theirs in pairs], abs=2e-3)


def test_its_chance_of_winning_rises_with_seals_and_items():
    def chance(hand, seals):
        game = position([20], hand, [], seals=seals)
        return game.spec.evaluate(game.view(1))

    assert 0 < chance([], 0) < chance([], 4) < chance([10, 21, 30], 4) < 1


def test_it_reads_a_partners_move_from_what_is_public():
    view = position([23], [23], []).view(2)
    reason = Expert().public_reason(view, Fight(23, (23,)))
    assert reason == "it wastes nothing, and 23 is gone before 22 or 24 can join it"
    assert Expert().public_reason(view, Fight(23, (playmat.HIDDEN,))) == ""
