"""What a variant adds to the table: zones, cards, counters and teams."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import playmat
from house_rules.writing import DECK, groups, rule, story
from playmat.display import scene_of
from positions import cards, legal, refusal

COOKBOOK = sorted(Path(__file__).with_name("cookbook").glob("*.txt"))
ONE_ROW = "options: {ascending_rows: 1, descending_rows: 0, backwards_steps: [], hand_size: 2, "
MANY_ZONES = "".join(f"  z{n}: {{seen: all}}\n" for n in range(21))
MARKET = "zones: {market: {seen: all, playable: true}}\n"


@pytest.mark.parametrize("script", COOKBOOK, ids=lambda path: path.stem)
def test_a_recipe_does_what_its_sentences_say(script):
    game = playmat.run_script(script)
    playmat.save_log(game, "game.jsonl")
    Path("game.txt").write_text(playmat.to_script(game))
    for again in (playmat.read_log("game.jsonl"), playmat.run_script("game.txt")):
        assert (again.result, again.events(None)) == (game.result, game.events(None))
    middle = game.at(game.moves // 2)
    game.undo(game.moves - middle.moves)
    assert game.view(None) == middle.view(None) == pickle.loads(pickle.dumps(middle)).view(None)


def test_an_empty_hand_need_not_play_from_a_shared_zone_and_an_idle_round_ends_the_game(ruled):
    rules = ONE_ROW + "highest_card: 6}\n" + MARKET + rule("when: start|do: deal(draw, market)")
    game = ruled("the-game", rules, "deck: 2 4 3 5 6; 2 up1; 3 up1; end; 4 up1; 5 up1; end")
    assert (game.seat, legal(game)) == (1, ["6 up1", "end"])
    assert game.outline("6 up1").parts[0] == playmat.Part("card", "6", "market")
    game.play("end")
    game.play("end")
    assert (game.result.scores, "whole round" in game.result.reason) == ((1, 1), True)


def test_the_game_ends_when_the_hands_are_empty_and_no_open_card_fits(ruled):
    rules = ONE_ROW + "highest_card: 4}\n" + MARKET + rule("when: start|do: deal(draw, market)")
    result = ruled("the-game", rules, "deck: 3 4 2; 3 up1; 4 up1", players=1).result
    assert (result.winners, result.reason[:43]) == (
        (),
        "the hands are empty, and no open card fits;",
    )


def test_a_seats_own_zone_keeps_it_in_a_round_and_is_dealt_again(ruled):
    rules = "options: {cards: [1/5, 2/6, 3/7, 4/8], play_areas: 1}\n"
    rules += "zones: {reserve: {seen: all, per: seat, playable: true}}\n"
    rules += rule("when: start|do: put('3/7', reserve[1])")
    game = ruled("dnup", rules, "deck: 1/5 2/6 3/7 4/8; play 1/5; flip")
    assert (game.view(1).facts["out"], "play 3/7" in legal(game)) == ([], True)
    game.play("play 3/7")
    assert (game.view(1).facts["round"], len(cards(game, "hand1"))) == (2, 2)


def test_a_fight_may_mix_items_from_the_hand_and_a_shared_zone(ruled):
    rules = MARKET + rule("when: start|do: put('i9', market)")
    game = ruled("cursed", rules, "deck: i3 c12; end; fight 12 with 3 9", players=1)
    assert cards(game, "discard") == ["i3", "i9", "c12"]


@pytest.mark.parametrize(
    ("name", "row"), [("the-game", "up1"), ("face-to-face", "up1"), ("quick-and-easy", "up")]
)
def test_a_named_card_needs_a_rule_and_leaves_the_row_as_it_was(ruled, name, row):
    deck = "deck: {add: [joker]}\n"
    assert "house rule" in refusal(ruled(name, deck, "deck: joker"), f"joker {row}").message
    rules = (
        deck + "counters: {n: 5}\n" + rule('allow: place|if: card == "joker"|do: n = gap + card')
    )
    before, game = (
        ruled(name, rules, "deck: joker"),
        ruled(name, rules, f"deck: joker; joker {row}"),
    )
    assert set(legal(game)) - {"end"} == {m for m in legal(before) if "joker" not in m}
    assert game.view(1).facts["counters"] == {"n": 0}


def test_a_named_card_in_cursed_is_an_item_worth_nothing(ruled):
    rules = "deck: {add: [charm]}\n" + rule("allow: fight|if: '\"charm\" in items'")
    game = ruled("cursed", rules, "deck: charm c30; end", players=1)
    assert legal(game) == ["end", "fight 30 with charm"]
    game.play("fight 30 with charm")
    assert cards(game, "discard") == ["charm", "c30"]


def test_cards_are_added_and_removed_with_repeats(ruled):
    game = ruled("the-game", "deck: {add: [50, 50], remove: [2, 99]}", "deck: 50 3 50")
    every = [card for zone in game.view(None).zones.values() for card in zone]
    assert (len(every), every.count(50), 2 in every, legal(game).count("50 up1")) == (
        98,
        3,
        False,
        1,
    )
    assert len(playmat.new_game("the-game", variant="fresh-start").view(1).unseen) == 100 - 7


def test_a_deck_of_its_own_leaves_the_deal_alone_and_is_logged():
    plain = playmat.new_game("cursed", 3, seed=5).view(None)
    game = playmat.new_game("cursed", 3, seed=5, variant="traitor", record=True)
    assert game.view(None).zones["pool"][:] == plain.zones["pool"][:]
    assert (len(game.view(1).unseen_in("roles")), "loyal" in game.view(1).unseen) == (5, False)
    header, *rest = game.records
    Path("game.jsonl").write_text(
        "".join(json.dumps(r) + "\n" for r in [header | {"seed": 6}, *rest])
    )
    assert playmat.read_log("game.jsonl").view(None) == game.view(None)


def test_a_traitor_wins_just_when_the_others_lose_and_nobody_sees_it():
    outcomes = set()
    for seed in range(30):
        game = playmat.new_game(
            "cursed",
            3,
            seed=seed,
            variant="traitor",
            options={"highest_value": 5, "seals": seed % 2},
        )
        traitors = {seat for seat in (1, 2, 3) if cards(game, f"role{seat}") == ["traitor"]}
        assert [cards(game, f"role{seat}", 1) for seat in (2, 3)] == [[], []]
        result = playmat.run(game, "greedy")
        survived = result.ending == "survived"
        assert set(result.winners) == ({1, 2, 3} - traitors if survived else traitors)
        outcomes.add((survived, bool(traitors)))
    assert len(outcomes) == 4


def test_samples_deal_the_roles_afresh():
    views = [playmat.new_game("cursed", 3, seed=n, variant="traitor").view(1) for n in range(9)]
    view = next(view for view in views if view.zones["role1"][:] == ["loyal"])
    samples = [view.sample(Random(n)).view(None).zones for n in range(30)]
    assert {zones["role2"][0] for zones in samples} == {"traitor", "loyal"}


def test_what_a_seat_has_peeked_at_stays_in_its_samples_until_it_is_drawn(ruled):
    game = ruled("cursed", "extends: scout", "deck: i1 i7 c3 c9; scout with i1")

    def tops(seat, count):
        samples = [game.view(seat).sample(Random(n)).view(None) for n in range(5)]
        return {" ".join(map(str, sample.zones["pool"][: -count - 1 : -1])) for sample in samples}

    assert (tops(1, 3), len(tops(2, 3))) == ({"i7 c3 c9"}, 5)
    assert ("i7" in story(game, 1), "i7" in story(game, 2)) == (True, False)
    game.play("end")
    assert (tops(1, 2), cards(game, "hand2", 1)) == ({"c3 c9"}, ["i7"])
    assert [face.text for face in groups(game, 1)["Pool: known from the top"].faces] == ["c3", "c9"]


def test_a_seat_remembers_a_card_that_it_put_under_the_pile(ruled):
    rules = rule('move: tuck {c}|for: {c: hand}|do: put(c, draw, "bottom")')
    game = ruled("the-game", rules, DECK + "tuck 70")
    bottoms = [
        {game.view(s).sample(Random(n)).view(None).zones["draw"][0] for n in range(5)}
        for s in (1, 2)
    ]
    assert (bottoms[0], len(bottoms[1]) > 1, "70" in story(game, 2)) == ({70}, True, False)


def test_one_card_can_be_turned_over(ruled):
    game = ruled(
        "dnup", rule("move: spin {c}|for: {c: hand}|do: turn_over(c)"), "deck: 1/5; spin 1/5"
    )
    assert ("5/1" in cards(game, "hand1"), "spins ?" in story(game, 2)) == (True, True)


def test_the_table_draws_what_was_added(ruled):
    rules = "zones: {market: {seen: all, title: Bazaar}, role: {seen: owner, per: seat}}\n"
    rules += "counters: {sins: {per: seat, start: 2}}\nteams: [[1, 3], [2]]\n"
    rules += rule('when: start|do: ["deal(draw, market)", "deal(draw, role[1])", reverse()]')
    game = ruled("the-game", rules, players=3)
    assert {"Bazaar", "Your role"} <= groups(game, 1).keys()
    assert [face.text for face in groups(game, 2)["Seat 1's role"].faces] == ["?"]
    status = "\n".join(scene_of(game.view(1), game.names).status)
    for line in (
        "Sins: Seat 1 has 2,",
        "Seat 1 and Seat 3 against Seat 2",
        "Seat 3 > Seat 2 > Seat 1",
    ):
        assert line in status


def test_a_goal_that_a_rule_has_replaced_is_not_shown():
    game = playmat.new_game("dnup", variant="penalties", record=True)
    status = "\n".join(scene_of(game.view(1), game.names).status)
    assert ("Points to win" in status, "fewest penalty points" in status) == (False, True)


def test_a_rule_that_only_keeps_count_stays_out_of_the_story(ruled):
    rules = "counters: {held: {per: seat}}\n" + rule("when: move|for: {s: seats}|do: held[s] += 1")
    game = ruled("the-game", rules, DECK + "10 up1")
    assert story(game, 1) == "Seat 1 places 10 on up1."
    assert game.view(2).facts["counters"] == {"held": {"1": 1, "2": 1}}


@pytest.mark.parametrize(
    ("game", "text", "line", "words"),
    [
        ("the-game", "zones:\n  market: {playable: true}", 2, "seen is missing"),
        ("the-game", "zones:\n  market:\n    seen: everyone", 3, "all, owner or nobody"),
        ("the-game", "zones:\n  market:\n    seen: all\n    playble: true", 4, "playable?"),
        ("the-game", "zones:\n  m:\n    seen: owner", 3, "add per: seat"),
        ("the-game", "zones:\n  m:\n    seen: nobody\n    playable: true", 4, "write seen: all"),
        ("the-game", "zones:\n  draw: {seen: all}", 2, "has this name already"),
        ("the-game", "zones:\n  m:\n    seen: all\n    deck: rolls", 4, "no zone with cards"),
        ("the-game", "zones:\n  m:\n    seen: all\n    cards: [two words]", 4, "one word"),
        ("the-game", "zones:\n" + MANY_ZONES, 22, "20 at most"),
        ("the-game", "deck:\n  add: [150]", 2, "no card '150'"),
        ("the-game", "deck:\n  remove: [5, 5]", 2, "no more of 5"),
        ("the-game", f"deck:\n  add: {['joker'] * 1001}", 2, "1000"),
        ("cursed", "options: {highest_value: 1}\ndeck: {remove: [c1, i1]}", 1, "the deck"),
        ("dnup", "deck:\n  add: [joker]", 2, "takes no named cards"),
        ("dnup", "counters:\n  sins: {per: turn}", 2, "write {per: seat}"),
        ("dnup", "teams: [1, 2]", 1, "a list of seats for each team"),
        ("dnup", "teams: [[1, 2], [2, 3]]", 1, "listed twice"),
        ("dnup", "teams: [[1, 9]]", 1, "no seat 9"),
        ("dnup", "counters: {n: {per: seat}}\n" + rule("when: out|do: n += 1"), 5, "write n[SEAT]"),
        ("dnup", rule("when: play|do: skip(next)"), 3, "write before: play"),
        ("dnup", rule("when: beaten|do: reverse()"), 2, "write before:"),
        ("dnup", rule("before: out|do: reverse()"), 3, "write when: out"),
        ("dnup", rule("score: 1|best: least"), 4, "'lowest' or 'highest'"),
        ("dnup", rule("win: max(scores) > 1"), 3, "write scores[SEAT]"),
        ("dnup", rule("when: out|if: won|do: lose()"), 4, "only at the end"),
        ("the-game", rule("when: turn|do: end_turn()"), 2, "steps for one decision"),
    ],
)  # fmt: skip
def test_a_mistake_has_its_line_and_the_words_to_write(game, text, line, words):
    Path("ours.yaml").write_text(text)
    [mistake] = playmat.check_variant(game, variant="ours.yaml").mistakes
    assert (words in mistake.message, mistake.place.line) == (True, line), mistake


def test_a_counter_may_have_a_number_for_each_row_or_word(ruled):
    rules = "counters: {last: {per: row}, votes: {per: [red, blue], start: 2}}\n"
    rules += rule("when: place|do: ['last[row] = seat', 'votes[\"red\"] += 1']")
    counters = ruled("the-game", rules, DECK + "10 up2").view(1).facts["counters"]
    assert counters["last"] == {"up1": 0, "up2": 1, "down1": 0, "down2": 0}
    assert counters["votes"] == {"red": 3, "blue": 2}


def test_a_hand_that_is_hidden_again_is_remembered_but_no_longer_watched(ruled):
    rules = rule("when: start|do: expose(hands[1]) -- before: end|do: hide(hands[1])")
    game = ruled("the-game", rules, DECK + "10 up1; 20 up1; end")
    assert cards(game, "hand1", 2) == ["30", "40", "50", "60", "70"]


def test_a_reply_can_be_a_truthful_answer(ruled):
    rules = rule("move: ask|reply: {by: next, move: answer, do: reveal(31 in hand)}")
    assert "For Seat 2, the answer is yes." in story(
        ruled("the-game", rules, DECK + "ask; answer"), 1
    )


def test_a_rule_can_change_this_turns_minimum(ruled):
    game = ruled("the-game", rule("when: turn|do: minimum += seat - 2"), DECK + "10 up1; end")
    assert (game.seat, game.view(1).facts["minimum"]) == (2, 2)


def test_a_creature_is_defeated_only_once_its_attack_is_repelled(ruled):
    rules = "counters: {exact: 0}\n" + rule("when: defeated|if: event.waste == 0|do: exact += 1")
    game = ruled("cursed", rules, "deck: i5 i9 c5 c6; end; end; end; fight 5 with 5", players=1)
    assert game.view(1).facts["counters"] == {"exact": 0}
    game.play("fight 6 with 9")
    assert game.view(1).facts["counters"] == {"exact": 1}


def test_a_forbid_holds_where_a_fight_with_an_item_to_spare_obeys_it(ruled):
    rules = "options: {display_limit: 1}\n" + rule("forbid: fight|if: len(items) < 2")
    game = ruled("cursed", rules, "deck: i20 i3 c13; end; end", players=1)
    assert (legal(game), game.is_legal("fight 13 with 20")) == (["fight 13 with 3 20"], False)
