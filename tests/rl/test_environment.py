"""The PettingZoo environment, for shipped games, house rules and outside packages."""

import copy
import dataclasses
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo import test as zoo

import playmat
from playmat.extensions import extras
from playmat.rl import env
from playmat.rl.spelling import Spelling, Vocabulary
from rl_tables import TABLES, make, spec_of

TRADE = """
game: the-game
counters: {trades: 0}
rules:
  - rule: A seat may trade a card with a partner
    move: trade {mine} with {partner}
    for: {mine: hand, partner: others}
    times: 1 per turn
    do:
      - put(mine, hands[partner])
      - trades += 1
    reply:
      by: partner
      move: return {theirs}
      for: {theirs: hand}
      do: put(theirs, hands[active])
  - rule: After four trades in the first turns, a seat may once give up
    move: surrender
    if: trades == 4 and turn == 4 and min(tops[row] for row in ["down1", "down2"]) == 100
    do: lose()
"""


@cache
def shared_env(name, players=None, variant=None):
    return env(spec_of(name), players, variant=variant, move_cap=150)


def play_out(table, seed):
    """Take random actions to the end. Returns each agent's last reward and flags."""
    table.reset(seed=seed)
    rng, ends = Random(seed), {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        ends[agent] = reward, terminated, truncated
        table.step(
            None if terminated or truncated else rng.choice(seen["action_mask"].nonzero()[0])
        )
    return ends


# PettingZoo warns of its own convention for masks, except in the environments that it ships.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_pettingzoos_own_tests(table):
    zoo.api_test(shared_env(*table), num_cycles=200)
    twins = [shared_env(*table), copy.deepcopy(shared_env(*table))]
    zoo.seed_test(twins.pop, num_cycles=50)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_any_move_can_be_made_and_no_observation_depends_on_hidden_cards(table):
    table, rng = shared_env(*table), Random(1)
    table.reset(seed=1)
    twin, reshuffled = table.game.copy(), 0
    while twin.result is None:
        for seat, agent in enumerate(table.agents, 1) if twin.moves % 3 == 0 else ():
            other = copy.copy(table)
            other._game = twin.view(seat).sample(rng)
            other._game._state.seat = twin.seat  # A sample lets its own seat choose first.
            other._begin_decision()
            reshuffled += other.game.view(None) != twin.view(None)
            for key, values in table.observe(agent).items():
                assert np.array_equal(values, other.observe(agent)[key])
        move = rng.choice(twin.legal_moves())
        make(table, move)
        twin.play(move)
        assert table.game.view(None) == twin.view(None)
    assert reshuffled


@given(st.sets(st.lists(st.text("ab1é", min_size=1, max_size=2), max_size=4).map(" ".join)))
def test_the_mask_leads_to_each_legal_move_and_to_no_other(legal):
    vocabulary = Vocabulary(["a 1", "ab"], set())

    def reachable(spelling):
        for action in spelling.allowed():
            further = copy.deepcopy(spelling)
            yield from further.take(action) or reachable(further)

    assert sorted(reachable(Spelling(vocabulary, sorted(legal)))) == sorted(legal)


def test_a_new_move_its_reply_and_a_word_that_no_survey_met():
    Path("trade.yaml").write_text(TRADE)
    table = env("the-game", 2, variant="trade.yaml")
    assert "surrender" not in table.words
    table.reset(seed=3)
    for turn in range(4):
        mover = table.agent_selection
        make(table, next(move for move in table.game.legal_moves() if "trade" in str(move)))
        assert table.agent_selection != mover
        make(table, table.game.legal_moves()[-1])
        assert table.agent_selection == mover
        for _ in range(3 if turn < 3 else 0):
            legal = table.game.legal_moves()
            make(table, "end" if "end" in legal else next(m for m in legal if "up" in str(m)))
    assert make(table, "surrender") == ["<7>"]
    assert table.game.result.ending == "house-rule"


def test_a_fight_takes_only_the_words_that_choose_and_others_see_none_of_them():
    table = shared_env("cursed", 2, None)
    assert len(table.words) < 70
    table.reset(seed=4)
    while len(fights := table.game.legal_moves()[:-1]) < 6:
        make(table, table.game.legal_moves()[-1])
    mover = table.agent_selection
    [other] = set(table.agents) - {mover}
    before = {agent: table.observe(agent)["observation"] for agent in table.agents}
    table.step(table.words.index("fight"))
    assert not np.array_equal(before[mover], table.observe(mover)["observation"])
    assert np.array_equal(before[other], table.observe(other)["observation"])
    assert not table.observe(other)["action_mask"].any()
    assert "with" not in make(table, fights[0])


def test_a_seed_deals_as_new_game_does_and_fixes_the_deals_after_it():
    table, seeds = shared_env("face-to-face", 2, None), []
    for _ in range(2):
        table.reset(seed=np.int64(7))
        assert table.game.view(None) == playmat.new_game("face-to-face", seed=7).view(None)
        table.reset()
        seeds.append(table.game.seed)
    assert seeds[0] == seeds[1] != 7


def test_copies_of_an_unseeded_environment_deal_their_own_games():
    table = env("quick-and-easy", move_cap=1)
    for _ in range(2):
        copies = [copy.deepcopy(table) for _ in range(4)]
        for each in copies:
            each.reset()
        assert len({each.game.seed for each in copies}) == 4
        table.reset()


def test_calls_out_of_order_say_to_reset():
    table = env("quick-and-easy", move_cap=1)
    for call in (table.last, table.agent_iter, lambda: table.step(0)):
        with pytest.raises(playmat.InputError, match=r"call reset\(\) first"):
            call()
    play_out(table, 1)
    for call in (table.last, lambda: table.step(None)):
        with pytest.raises(playmat.InputError, match=r"the game is over.*reset"):
            call()
    with pytest.raises(playmat.InputError, match="the agents are seat_1, seat_2, not 'seat_3'"):
        table.observe("seat_3")


def test_rewards_follow_the_rules_in_force():
    def rewards(table, seed):
        return [reward for _, (reward, *_) in sorted(play_out(table, seed).items())]

    table = env("dnup", 3, variant="penalties")
    found, penalties = rewards(table, 1), table.game.result.scores
    assert found == [1 if each == min(penalties) else -1 for each in penalties]
    assert rewards(env("dnup", variant="teams"), 1) in ([1, -1, 1, -1], [-1, 1, -1, 1])
    table, totals = env("cursed", 3, variant="traitor"), set()
    for seed in range(8):
        found, zones = rewards(table, seed), table.game.view(None).zones
        assert found == [1 if "traitor" in zones[f"role{seat}"] else -1 for seat in (1, 2, 3)]
        totals.add(sum(found))
    assert totals == {-3, -1}


def test_rewards_for_rivals_a_team_and_a_game_that_is_cut_off():
    duel = shared_env("face-to-face", 2, None)
    ends = play_out(duel, 1)
    assert ends.pop(f"seat_{duel.game.result.winners[0]}") == (1, True, False)
    assert list(ends.values()) == [(-1, True, False)]
    assert set(play_out(shared_env("the-game", 2, None), 1).values()) == {(-1, True, False)}
    assert set(play_out(env("dnup", 2, move_cap=2), 1).values()) == {(0, False, True)}
    team = env("quick-and-easy", reward=lambda result, seat: -result.scores[seat - 1])
    assert play_out(team, 1)["seat_2"][0] == -team.game.result.scores[1] < -1


@pytest.mark.parametrize("action", [-1, 10**6, None, 1.5, np.array([1.0, 2.0]), "end", "masked"])
def test_a_forbidden_action_is_refused_and_changes_nothing(action):
    table = shared_env("the-game", 2, None)
    table.reset(seed=1)
    before = table.observe("seat_1")
    with pytest.raises(playmat.IllegalMoveError, match="the mask does not allow"):
        table.step(table.words.index("end") if str(action) == "masked" else action)
    assert np.array_equal(before["action_mask"], table.observe("seat_1")["action_mask"])


def test_a_game_or_a_caller_may_give_its_own_features():
    spec = dataclasses.replace(spec_of("quick-and-easy"), features=lambda view: [view.you, 9])
    table = env(spec)
    table.reset()
    seen = table.observe("seat_2")
    assert list(seen["observation"]) == [2, 9] + [0] * 2 * len(table.words)
    assert table.observation_space("seat_2").contains(seen)
    with pytest.raises(playmat.InputError, match="always give as many numbers"):
        play_out(env(spec, features=lambda view: [0] * (1 + view.moves)), 1)


def test_a_seated_policy_sees_what_it_saw_in_training():
    table, seen = shared_env("cursed", 2, None), []

    def policy(observation):
        seen.append(observation["observation"])
        return observation["action_mask"].nonzero()[0][-1]

    class Seated(playmat.Bot):
        def choose(self, view, rng):
            return table.choose(view, policy)

    result = playmat.run(playmat.new_game("cursed", 2, seed=5, move_cap=150), Seated())
    when_seated, seen = seen, []
    table.reset(seed=5)
    while table.game.result is None:
        table.step(policy(table.last()[0]))
    assert table.game.result == result
    assert np.array_equal(when_seated, seen)
    with pytest.raises(playmat.InputError, match="is for cursed with 2 players"):
        table.choose(playmat.new_game("cursed", 3).view(1), policy)


def test_the_spaces_are_the_same_in_another_process(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "5")
    program = """
import sys, playmat
assert "numpy" not in sys.modules
table = playmat.rl.env("dnup", 3, move_cap=150)
table.reset(seed=1)
print(table.words, table.observe("seat_1")["observation"].tolist())
"""
    table = shared_env("dnup", 3, None)
    table.reset(seed=1)
    expected = f"{table.words} {table.observe('seat_1')['observation'].tolist()}\n"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == expected


def test_rendering_shows_one_hand_and_needs_a_deal():
    table = env("quick-and-easy", render_mode="ansi", move_cap=1)
    with pytest.raises(playmat.InputError, match=r"call reset\(\) first"):
        table.render()
    table.reset(seed=1)
    assert "seat_2: ? ?" in table.render()


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(playmat.InputError, match=r"extra called rl.*install.*pettingzoo"):
        env("dnup")
