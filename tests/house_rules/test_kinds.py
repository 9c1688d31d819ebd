"""What each kind of rule means."""

import json
from pathlib import Path
from random import Random

import pytest

import playmat
from house_rules.writing import DECK, groups, rule, story
from playmat.display import scene_of
from playmat.kernel import ONLOOKER, setup_of, state_of
from positions import cards, legal, refusal


def test_a_refusal_quotes_the_rule_with_its_parameter(ruled):
    rules = "parameters: {most: 15}\n" + rule("forbid: place|if: gap > most")
    rules = rules.replace("Ours", "No more than {most}")
    game = ruled("the-game", rules, DECK)
    assert legal(game) == ["10 up1", "10 up2"]
    assert "No more than 15" in refusal(game, "20 up1").message
    assert "No more than 15" in refusal(game, "20").message
    assert "20 up1" in legal(ruled("the-game", rules, DECK + "set: most=19"))


def test_forbid_beats_allow_and_only_a_refused_move_uses_an_allow_up(ruled):
    rules = rule("allow: place|times: 1 -- forbid: place|if: card == 10")
    game = ruled("the-game", rules, DECK + "50 up1; 60 up1")
    assert (game.is_legal("20 up1"), game.is_legal("10 up1")) == (True, False)
    game.play("30 up1")
    game.play("70 up1")
    assert not game.is_legal("20 up1")


@pytest.mark.parametrize(
    ("after", "flips"), [("2", 2), ("2 per seat", 6), ("0", 0), ("1 per seat per round", 3)]
)
def test_after_lets_the_first_through(ruled, after, flips):
    game = ruled("dnup", rule(f"forbid: flip|after: {after}"), players=3)
    while game.is_legal("flip"):
        game.play("flip")
    assert game.moves == flips


def test_a_seat_with_no_move_is_stuck_though_it_has_met_its_minimum(ruled):
    game = ruled("the-game", rule("forbid: move|if: len(played) == 2"), DECK + "10 up1; 20 up1")
    assert game.result.ending == "stuck"


def test_a_seat_with_only_new_moves_may_resign(ruled):
    game = ruled("the-game", rule("forbid: place -- move: wait"), DECK)
    assert legal(game) == ["wait", "resign"]
    game.play("resign")
    assert game.result.ending == "stuck"
    assert "only when" in refusal(ruled("the-game", rule("move: wait")), "resign").message


def test_under_skip_a_stuck_seats_end_cannot_be_forbidden(ruled):
    rules = "options: {when_stuck: skip}\n" + rule("forbid: move|if: seat == 1")
    assert legal(ruled("the-game", rules, DECK)) == ["end"]
    rules = "options: {when_stuck: skip}\n" + rule("forbid: place")
    assert ruled("the-game", rules, DECK).result.reason == (
        "no seat can place a card, by the house rule: Ours"
    )


def test_in_a_game_that_says_nothing_the_forbids_give_way(ruled):
    game = ruled("dnup", rule("forbid: move"))
    assert legal(game) == legal(playmat.new_game("dnup", 2, seed=1))
    assert game.is_legal("flip")


def test_the_last_set_wins_also_over_a_seats_own(ruled):
    rules = "seats: {1: {min_play: 4}}\n" + rule(
        "set: {min_play: 3}|while: options.min_play == 4 -- set: {min_play: 1}|while: turn == 3"
    )
    game = ruled("the-game", rules, DECK)
    minimums = []
    for moves in ("10 up1; 20 up1; 30 up1", "11 up2; 21 up2", ""):
        minimums.append(game.view(1).facts["minimum"])
        for move in filter(None, f"{moves};end".split(";") if moves else ()):
            game.play(move)
    assert minimums == [3, 2, 1]


def test_the_minimum_is_read_after_the_when_rules(ruled):
    rules = "counters: {ends: 0}\n" + rule(
        "when: end|do: ends += 1 -- set: {min_play: 1}|while: ends"
    )
    assert ruled("the-game", rules, DECK + "10 up1; 20 up1; end").view(1).facts["minimum"] == 1


def test_the_deal_passes_over_full_hands(ruled):
    game = ruled("the-game", "seats: {1: {hand_size: 2}, 2: {hand_size: 4}}", DECK)
    assert (cards(game, "hand1"), cards(game, "hand2")) == (["10", "20"], ["11", "21", "30", "31"])


def test_a_moves_terms_are_taken_before_it_and_all_others_after(ruled):
    rules = "counters: {gaps: 0, top: 0, laid: 0, drawn: 0, by: 0}\n" + rule(
        'when: place|do: ["gaps += gap", "top = tops[row]"]'
        " -- when: end|do: laid = len(cards) + len(played)"
        ' -- when: draw|do: ["drawn = sum(event.cards) + laid", "by = seat"]'
    )
    game = ruled("the-game", rules, DECK + "10 up1; 30 up1; end")
    assert game.view(2).facts["counters"] == {
        "gaps": 29,
        "top": 30,
        "laid": 2,
        "drawn": 163,
        "by": 1,
    }


def test_what_a_rule_does_sets_off_no_rule(ruled):
    rules = "counters: {draws: 0}\n" + rule(
        "when: place|do: deal(draw, hand) -- when: draw|do: draws += 1"
    )
    game = ruled("the-game", rules, DECK + "10 up1; 20 up1; end")
    assert (game.view(1).facts["counters"], cards(game, "hand1")[-2:]) == (
        {"draws": 0},
        ["80", "81"],
    )


def test_times_per_turn_charges_the_turn_of_the_move(ruled):
    rules = "counters: {n: 0}\n" + rule("when: move|times: 1 per turn|do: n += 1")
    game = ruled("the-game", rules, DECK + "10 up1; 20 up1; end; 11 up2")
    assert game.view(1).facts["counters"] == {"n": 2}


def test_a_trade_is_answered_and_only_the_two_seats_learn_the_cards():
    game = playmat.new_game("the-game", 3, seed=1, variant="trade", record=True)
    mine, theirs = cards(game, "hand1")[0], cards(game, "hand3")[0]
    assert "for partner, choose from 2, 3" in refusal(game, f"trade {mine} with 1").message
    game.play(f"trade {mine} seat 3")
    assert (game.seat, all(move.startswith("return") for move in legal(game))) == (3, True)
    assert "must answer" in refusal(game, f"{theirs} up1").message
    game.play(f"return {theirs}")
    assert (game.seat, cards(game, "hand3", 1), cards(game, "hand1", 3)) == (1, [mine], [theirs])
    assert f"trades {mine} with seat 3" in story(game, 3)
    for seat in (2, ONLOOKER):
        assert "trades ? with seat 3" in story(game, seat)
        assert {mine, theirs}.isdisjoint(story(game, seat).replace(".", " ").split())
    assert "used up" in refusal(game, f"trade {theirs} with 2").message


def test_with_no_possible_answer_play_returns_at_once(ruled):
    rules = rule("move: ask|reply: {by: 2, move: answer, if: 'false'}")
    assert ruled("the-game", rules, "ask").seat == 1


def test_a_card_thrown_away_face_up_is_told_to_all(ruled):
    rules = rule("move: drop {item}|for: {item: hand}|do: put(item, discard)")
    assert "drops i5" in story(ruled("cursed", rules, "deck: i5; drop 5"), 2)


def test_show_lets_one_seat_see_a_card(ruled):
    rules = rule("move: flash {mine}|for: {mine: hand}|do: show(mine, 2)")
    game = ruled("the-game", rules, "deck: 44; flash 44", players=3)
    assert [cards(game, "hand1", seat) for seat in (2, 3)] == [["44"], []]
    assert ("44" in story(game, 2), "44" in story(game, 3)) == (True, False)


def test_deal_passes_over_what_a_hand_cannot_hold_and_then_shuffles(ruled):
    game = ruled("cursed", rule("when: start|do: deal(pool, hands[2], 2)"), "deck: c1 i2 c3 i4 i5")
    assert cards(game, "hand2") == ["i2", "i4"]
    assert sum("deck" in record for record in game.records) == 2
    game = ruled("cursed", rule("when: start|do: deal(pool, hands[2], 2)"), "deck: c1 i2 i4 c3")
    assert sum("deck" in record for record in game.records) == 1


def test_a_fight_may_fall_short_and_a_sample_still_fits(ruled):
    rules = rule("allow: fight|if: waste >= -30")
    game = ruled("cursed", rules, "deck: i1 c30 c31; end; end; fight 30 with 1")
    assert state_of(game).covers[0].creature == 30
    assert game.view(2).sample(Random(1)).seat == 1


def test_win_and_lose_keep_the_scores_as_they_stand(ruled):
    won = ruled("the-game", rule("when: place|do: win([seat])"), DECK + "10 up1").result
    lost = ruled("cursed", rule("when: start|do: lose()"), "deck: c9").result
    assert (won[:3], lost[:3]) == (((1, 2), (97, 97), "house-rule"), ((), (9, 9), "house-rule"))


def test_the_game_looks_again_after_an_effect(ruled):
    assert ruled("dnup", rule("when: start|do: points[2] += 2")).result.winners == (2,)
    rules = "counters: {rounds: 0}\n" + rule(
        "move: dump|do: deal(hand, discard, 99) -- when: round|do: rounds += 1"
    )
    facts = ruled("dnup", rules, "dump").view(1).facts
    assert (facts["round"], facts["counters"], sum(facts["points"].values())) == (
        2,
        {"rounds": 2},
        1,
    )
    emptied = rule(
        "when: start|for: {z: seats}|do: ['deal(draw, box, 99)', 'deal(hands[z], box, 9)']"
    )
    assert ruled("the-game", emptied).result.ending == "all-placed"


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("hands[3 - seat][0] > 5", "hidden card"),
        ("11 in hands[3 - seat]", "hidden card"),
        ("hands[3 - seat] == [11]", "hidden card"),
        ("len(hands[3 - seat] + hand)", "hidden card"),
        ("played[5]", "past the end"),
        ("card // 0", "zero"),
        ("row > 1", "do not go together"),
        ('"%9999999d" % card', "do not go together"),
        ("hand * 999999999", "do not go together"),
        ("999999999 * 999999999", "past 1,000,000,000"),
        ("[big for a in big]", "over 2,000 items"),
        ("any(any(0 for a in big for b in big) for c in big)", "steps"),
    ],
)
def test_a_rule_that_fails_is_named_and_the_game_stands(ruled, condition, cause):
    rules = f"parameters: {{big: {list(range(100))}}}\n" + rule(
        f"when: place|if: '{condition}'|do: lose()"
    )
    game = ruled("the-game", rules, DECK)
    with pytest.raises(playmat.PlaymatError, match=f"'Ours' failed.*{cause}") as failure:
        game.play("10 up1")
    assert (failure.value.code, game.moves, len(cards(game, "hand1"))) == ("rule-failed", 0, 7)


def test_the_table_tells_the_truth(ruled):
    rules = "counters: {lucky_breaks: 3}\n" + rule(
        "forbid: place|if: row != 'up1' -- when: start|do: expose(hands[2])"
        " -- set: {talk: false}|while: 'true' -- label: skull|cards: [10, 11]"
    )
    game = ruled("the-game", rules, DECK)
    seen = groups(game, 1)
    assert seen["Your hand"].faces[0] == playmat.Face("10", "skull", "plain", ["up1 +9"])
    assert [face.text for face in seen["Seat 2"].faces][:2] == ["11", "21"]
    assert (seen["Seat 2"].faces[0].foot, seen["House rules in force"].notes) == ("skull", ["Ours"])
    assert list(groups(game, 2)["Your hand"].faces[1].notes) == ["up1 +20"]
    assert "Lucky breaks: 3" in scene_of(game.view(2), game.names).status


def test_how_often_each_rule_acted():
    game = playmat.new_game("the-game", 1, seed=1, variant="breathers", record=True)
    playmat.run(game, "greedy")
    backwards = story(game, 1).count("(backwards)")
    assert next(iter(setup_of(game).house_rules.acted(state_of(game)).values())) == backwards > 0


def test_a_files_own_name_hides_a_term(ruled):
    rules = "parameters: {gap: 7, hand: [1]}\ncounters: {n: 0}\n" + rule(
        "when: place|do: n = gap + hand[0]"
    )
    assert ruled("the-game", rules, DECK + "10 up1").view(1).facts["counters"] == {"n": 8}


def test_parameters_act_like_options(ruled, tmp_path):
    (tmp_path / "more.yaml").write_text(
        "parameters: {wild: {add: [3]}}\noptions: {most: {2: 5, 3+: 6}}"
    )
    game = playmat.new_game(
        "the-game", 3, variant=["wild", "more.yaml"], options={"wild": {"remove": [20]}}
    )
    assert setup_of(game).house_rules.parameters == {"wild": [40, 60, 80, 3], "most": 6}
    with pytest.raises(playmat.InputError, match="most: 'many' is not valid"):
        playmat.new_game("the-game", variant="wild", options={"most": "many"})


def test_a_game_that_declares_nothing_has_its_facts_and_zones(ruled, examples):
    rules = "counters: {n: 0}\n" + rule(
        "forbid: move|if: move == 'QS' and turn < 40"
        " -- when: move|do: n = len(trick) + len(hands[seat])"
    )
    game = ruled("hearts", rules, "2C", players=4)
    assert game.view(1).facts["counters"] == {"n": 13}


def test_a_rule_in_python_stacks_with_others(ruled, examples):
    rules = "extends: [jokers, expert]\n" + rule("forbid: place|if: row == 'up2'")
    game = ruled("the-game", rules, "set: jokers=1; deck: 50 2 joker; 50 up1; joker up1")
    assert (game.view(1).facts["tops"]["up1"], game.view(1).facts["placed"]) == (50, 2)
    assert (game.house_rules[0].startswith("1 jokers"), len(cards(game, "draw"))) == (True, 85)
    assert not any(move.endswith("up2") for move in legal(game))
    playmat.save_log(game, "game.jsonl")
    assert playmat.read_log("game.jsonl").view(None) == game.view(None)
    more = playmat.compare(
        "the-game", "standard", "jokers+jokers=12", seats="greedy", games=40, seed=1, jobs=1
    )
    assert more.arms[1].difference.moves.estimate.value > 0


def test_a_log_says_which_rule_needs_its_plugin():
    header = playmat.new_game("the-game", record=True).records[0]
    header |= {"version": 2, "house_rules": {"rules": [{"use": "jokers"}]}}
    Path("game.jsonl").write_text(json.dumps(header) + "\n")
    with pytest.raises(playmat.InputError, match="no installed plugin offers the rule 'jokers'"):
        playmat.read_log("game.jsonl")


@pytest.mark.parametrize(
    "rules",
    [
        "set: {min_play: 1}|while: any(a < 0 for a in big for b in few) -- when: place"
        "|if: any(options.min_play < 0 for a in big for b in few)|do: lose()",
        "when: place|for: {a: big, b: [1, 2, 3, 4, 5]}|do: shuffle(draw)",
    ],
)
def test_all_the_work_of_a_move_shares_one_limit(ruled, rules):
    parameters = f"parameters: {{big: {list(range(1000))}, few: {list(range(20))}}}\n"
    with pytest.raises(playmat.PlaymatError, match="steps"):
        ruled("the-game", parameters + rule(rules), DECK + "10 up1")


def test_put_takes_the_card_that_was_chosen_where_two_decks_have_it(ruled):
    rules = rule(
        "when: start|for: {each: seats}|do: expose(hands[each])"
        " -- move: steal {c}|for: {c: 'hands[others[0]]'}|do: put(c, hand)"
    )
    game = ruled("face-to-face", rules, "deck: 15; deck: 15; steal 15")
    assert (cards(game, "hand1").count("15"), "15" in cards(game, "hand2")) == (2, False)


def test_under_skip_a_new_move_may_rescue_the_table(ruled):
    rules = "options: {when_stuck: skip}\ncounters: {free: 0}\n" + rule(
        "forbid: place|if: not free -- move: unlock|times: 1|do: free = 1"
    )
    assert legal(ruled("the-game", rules, DECK)) == ["unlock", "resign"]
    assert "10 up1" in legal(ruled("the-game", rules, DECK + "unlock"))


def test_a_seat_chosen_by_the_size_of_its_hand_is_no_secret(ruled):
    rules = rule(
        "move: rob {p}|for: {p: '[s for s in others if len(hands[s]) > 0]'}"
        "|reply: {by: p, move: ouch}"
    )
    assert "robs seat 2" in story(ruled("the-game", rules, "rob 2; ouch", players=3), 3)


def test_a_number_labels_every_card_that_has_it(ruled):
    game = ruled("quick-and-easy", "rules: [{label: low, cards: [5]}]", "deck: 5r")
    [face] = [f for f in groups(game, 1)["Your hand"].faces if "5r" in (f.card, f.text)]
    assert "low" in (face.foot, *face.notes)


def test_a_while_may_read_a_term_that_follows_from_the_option_that_it_sets(ruled):
    rules = rule("set: {min_play: 3}|while: minimum == 2 and turn == 2")
    game = ruled("the-game", rules, DECK + "10 up1; 20 up1; end")
    assert game.view(1).facts["minimum"] == 3
