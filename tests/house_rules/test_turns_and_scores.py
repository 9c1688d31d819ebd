"""Rules about the order of play, rounds, replies, scores and who wins."""

import json
from pathlib import Path

import pytest

import playmat
from house_rules.writing import DECK, rule, story
from playmat.kernel import ONLOOKER, setup_of
from positions import cards, legal, refusal

TWO_CARDS = "options: {cards: [1/5, 2/6, 3/7], play_areas: 1}\n"


def movers(game, *moves):
    """The seat to move after each of these moves."""
    return [game.play(move) or game.seat for move in moves]


def warnings(game, text):
    Path("ours.yaml").write_text(text)
    return " ".join(w.message for w in playmat.check_variant(game, 4, variant="ours.yaml").warnings)


def test_next_turn_may_name_the_same_seat(ruled):
    game = ruled("cursed", rule("before: end|times: 1|do: next_turn(seat)"), "deck: i1 i2 i3", 3)
    assert movers(game, "end", "end") == [1, 2]


def test_a_skipped_seats_set_is_still_cleared(ruled):
    rules = rule("before: flip|if: turn == 4|do: skip(next)")
    game = ruled("dnup", rules, "deck: 1/5 2/4; flip; play 2/4; flip; flip", players=3)
    assert (game.seat, cards(game, "area2"), cards(game, "discard")) == (3, [], ["2/4"])


def test_with_two_players_a_skip_costs_the_turn_of_one_area(ruled):
    game = ruled("dnup", rule("before: flip|times: 1|do: skip(next)"), "deck: 1/5")
    assert movers(game, "flip", "flip", "flip", "flip", "flip") == [2, 1, 1, 2, 2]


def test_an_attack_goes_round_in_the_direction_of_play(ruled):
    game = ruled("cursed", rule("when: start|do: reverse()"), "deck: c5 c6", players=3)
    assert movers(game, "end", "pass", "pass") == [3, 2, 1]


def test_a_new_round_forgets_the_direction_and_any_skip(ruled):
    rules = "options: {cards: [1/5, 2/6, 3/7], awards: [1]}\n"
    rules += rule("before: play|do: [reverse(), skip(1)]")
    game = ruled("dnup", rules, "deck: 1/5; deck: 1/5; play 1/5", players=3)
    assert movers(game, "flip", "flip", "flip") == [2, 3, 1]


def test_a_new_move_can_take_a_whole_turn(ruled):
    rules = rule('move: bin {c}|for: {c: hand}|do: ["put(c, box)", end_turn()]')
    game = ruled("the-game", rules, DECK)
    assert game.outline("bin 10").ends_turn
    assert (movers(game, "bin 10"), cards(game, "hand1")[-1]) == ([2], "80")


def test_the_turn_event_comes_after_the_draw_and_a_games_effect_sets_off_rules(ruled):
    rules = "counters: {held: 0, items: 0}\n" + rule(
        "when: turn|do: held += len(hand) -- when: item|do: items += 1"
        " -- move: more|do: draw_card()"
    )
    facts = ruled("cursed", rules, "deck: i1 i2 i3; more; end").view(1).facts
    assert facts["counters"] == {"held": 2, "items": 3}


def test_no_rule_of_one_round_sees_the_next_deal(ruled):
    rules = TWO_CARDS + "counters: {left: 0}\n" + rule("when: out|do: left += len(hands[1])")
    game = ruled("dnup", rules, "deck: 2/6 1/5 3/7; play 1/5")
    assert (game.view(1).facts["round"], game.view(1).facts["counters"]) == (2, {"left": 2})


def test_a_log_of_format_2_keeps_the_old_reading(ruled):
    rules = TWO_CARDS + "counters: {left: 0}\n" + rule("when: out|do: left += len(hands[2])")
    game = ruled("dnup", rules, "deck: 2/6 1/5 3/7; play 1/5")
    header, *rest = game.records
    del header["house_rules"]["version"]
    Path("old.jsonl").write_text(
        "".join(json.dumps(r) + "\n" for r in [header | {"version": 2}, *rest])
    )
    old = playmat.read_log("old.jsonl")
    counts = [each.view(1).facts["counters"]["left"] for each in (game, old, old.branch(1))]
    assert counts == [0, 1, 1]


def test_the_round_that_ends_the_game_has_its_rules_before_the_scores(ruled):
    rules = TWO_CARDS + rule("when: round-end|do: points[1] -= len(hands[1])")
    result = ruled("dnup", rules, "set: points_to_win=1; deck: 2/6 1/5 3/7; play 1/5").result
    assert result[:3] == ((2,), (-2, 1), "points")


def test_a_stalled_round_ends_too(ruled):
    rules = "counters: {ends: 0}\n" + rule("when: round-end|do: ends += 1")
    game = ruled("dnup", rules, "set: max_round_actions=1; flip; flip; flip")
    assert (game.view(1).facts["counters"], game.result.ending) == ({"ends": 3}, "abandoned")


def test_set_can_make_lower_sets_beat_higher_ones(ruled):
    rules = rule("set: {lower_beats_higher: true}|while: turn > 1")
    game = ruled("dnup", rules, "deck: 5/1 2/4 3/4 1/6 9/1; play 5/1", players=3)
    assert "must be lower than 5" in refusal(game, "play 9/1").message
    game.play("play 2/4")
    assert "1/5" in cards(game, "hand1")


def test_several_seats_answer_in_order_and_then_play_returns(ruled):
    rules = "counters: {votes: 0}\n" + rule(
        "when: place|reply: {by: [previous, next], move: 'vote {n}',"
        " for: {n: [1, 2]}, do: votes += n}"
    )
    game = ruled("the-game", rules, "deck: 10", players=3)
    assert movers(game, "10 up1", "vote 1", "vote 2") == [3, 2, 1]
    assert game.view(1).facts["counters"] == {"votes": 3}


def test_a_secret_answer_is_told_only_to_the_seat_that_gets_the_card():
    game = playmat.new_game("dnup", 3, seed=1, variant="pass-left", record=True)
    mine = next(
        card
        for card in cards(game, "hand1")
        if card in ("1/5", "5/1", "3/7", "7/3", "2/9", "9/2", "4/8", "8/4", "3/8", "8/3")
    )
    game.play_as(1, f"pass {mine}")
    assert (game.seats_to_move, mine in story(game, 2).partition("starts")[2]) == ((2, 3), False)
    game.play(legal(game)[0])
    game.play(legal(game)[0])
    told = [f"Seat 1 passes {mine}" in story(game, seat) for seat in (1, 2, 3, ONLOOKER)]
    assert told == [True, True, False, False]


def test_a_card_that_two_chose_in_secret_goes_to_the_first(ruled):
    rules = "zones: {prize: {seen: all}}\n" + rule(
        "when: start|do: deal(draw, prize)"
        "|reply: {by: seats, together: true, move: 'grab {c}', for: {c: prize}, do: 'put(c, hand)'}"
    )
    game = ruled("the-game", rules, DECK + "2: grab 80; 1: grab 80")
    assert (len(cards(game, "hand1")), len(cards(game, "hand2"))) == (8, 7)


def test_score_rules_build_on_each_other_and_the_best_then_win(ruled):
    rules = rule("when: flip|do: win(1) -- score: score + seat -- score: score * 10")
    result = ruled("dnup", rules, "flip", players=3).result
    assert (result.winners, result.scores) == ((3,), (10, 20, 30))
    assert result.reason == "by the house rule: Ours; decided by the house rule: Ours"
    lowest = ruled("dnup", rules + "\n    best: lowest", "flip", players=3)
    assert (lowest.result.winners, lowest.view(1).lower_is_better) == ((1,), True)


def test_a_team_wins_as_one_unless_a_win_rule_splits_it(ruled):
    teams = "teams: {2-3: [], 4+: [[1, 3], [2, 4]]}\n"
    game = ruled("dnup", teams + rule("when: flip|do: win(2)"), "flip", players=4)
    assert (game.teams, game.result.winners) == (((1, 3), (2, 4)), (2, 4))
    rules = teams + rule("when: flip|do: win(2) -- win: won and seat == max(team)")
    assert ruled("dnup", rules, "flip", players=4).result.winners == (4,)


def test_after_finish_a_team_has_not_won_until_a_rule_says_so(ruled):
    finish = "when: place|do: finish()"
    assert ruled("the-game", rule(finish), DECK + "10 up1").result[:2] == ((), (97, 97))
    game = ruled(
        "the-game", rule(finish + " -- win: 80 in draw and scores[1] < 98"), DECK + "10 up1"
    )
    assert (game.result.winners, setup_of(game).cooperative) == ((1, 2), True)


def test_a_lost_game_of_cursed_has_scores_only_by_a_rule(ruled):
    script = "set: seals=0; deck: c5 c6; end; pass; pass"
    assert ruled("cursed", rule("win: score == 0"), script).result[:2] == ((1, 2), None)
    assert ruled("cursed", rule("score: score + len(pool)"), script).result[:2] == ((), (78, 78))


def test_a_game_that_is_cut_off_is_not_scored():
    game = playmat.new_game("dnup", variant="penalties", move_cap=3)
    assert playmat.run(game, "random")[:3] == ((), None, "move-cap")


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("dnup", rule("forbid: move"), "gave way"),
        ("the-game", rule("when: place|do: win(seat)"), "a rule with win:"),
        ("the-game", rule("allow: end|if: not played"), "for ever"),
        ("dnup", rule("move: wait|do: end_turn()"), ""),
        ("the-game", rule("move: wait|do: end_turn()"), "for ever"),
        ("the-game", rule("allow: end|times: 1 per seat"), ""),
    ],
)
def test_the_check_says_where_a_rule_does_not_do_what_it_seems_to(game, text, words):
    found = warnings(game, text)
    assert words in found if words else found == ""


def test_a_game_with_no_terms_gets_kinds_facts_options_and_turn_effects(ruled, examples):
    rules = "counters: {led: 0}\n" + rule(
        'before: play|if: cards == ["2C"]|do: ["points[seat] += 5", led = seat]'
        " -- set: {safe_first_trick: false} -- when: start|do: next_turn(3)"
        " -- when: trick|do: points[seat] -= 1 -- score: score + 100"
    )
    game = ruled("hearts", rules, "2C", players=4)
    facts = game.view(1).facts
    assert facts["points"][str(facts["counters"]["led"])] == 5
    assert game.view(1).state.options.safe_first_trick is False
    while game.view(1).facts["turn"] == 1:
        game.play(game.legal_moves()[0])
    assert (game.seat, sum(playmat.run(game, "random").scores) > 400) == (3, True)


def test_a_game_with_no_terms_plays_a_seats_own_zone_to_its_end(ruled, examples):
    rules = "zones: {shown: {seen: all, per: seat, playable: true}}\n" + rule(
        "when: start|for: {s: seats}|do: deal(hands[s], shown[s], 3)"
    )
    game = ruled("hearts", rules, players=4)
    playmat.run(game, "random")
    assert len(cards(game, "played")) == 52


def test_a_table_that_only_passes_may_resign(ruled):
    game = ruled("the-game", rule("allow: end|if: not played"), DECK + "end; end; end")
    assert "resign" not in legal(game)
    game.play("end")
    game.play("resign")
    assert game.result.ending == "stuck"


class Gather(playmat.Rules):
    """Each seat takes or leaves its card. That is a round, and there are two."""

    def setup(self):
        self.pile = self.zone("pile", playmat.Seen.BY_NOBODY, cards=range(1, 9))
        self.hands = self.seat_zones("hand", playmat.Seen.BY_OWNER)
        self.points, self.round = dict.fromkeys(self.seats, 0), 0
        self.shuffle(self.pile)
        self.go_on()

    def go_on(self):
        self.round += 1
        if self.round > 2:
            self.finish("done", "two rounds", winners=self.seats, scores=self.points)
        else:
            self.pile.deal(self.hands.values(), 1)
            self.begin_turn(1)

    def legal_moves(self):
        return ["take", "trail"] if self.round == 2 else ["take"]

    def apply(self, move):
        if move == "take":
            self.tell("sweep", seat=self.seat, worth=2)
        if self.seat == self.players:
            self.end_round(self.go_on)
        else:
            self.begin_turn()


def test_a_game_with_no_terms_has_its_events_rare_moves_and_rounds(tmp_path):
    (tmp_path / "standard.yaml").write_text("players: 2")
    spec = playmat.GameSpec(
        name="g", title="G", rules=Gather, options=playmat.Options, configs=tmp_path
    )
    Path("ours.yaml").write_text(
        rule(
            "when: sweep|do: points[seat] += event.worth -- before: trail|do: points[seat] -= 1"
            " -- when: round-end|do: points[1] += 10 * len(hands[1])"
        )
    )
    game = playmat.new_game(spec, variant="ours.yaml")
    movers(game, "take", "take", "take", "trail")
    assert game.result.scores == (34, 1)


def test_a_position_in_which_a_round_ends_has_the_rules_of_its_end(ruled):
    rules = "counters: {left: 0}\n" + rule("when: round-end|do: left += len(hands[1])")
    facts = ruled("dnup", rules, "position: {hand1: [1/5], hand2: [], out: []}").view(1).facts
    assert (facts["round"], facts["counters"]) == (2, {"left": 1})
