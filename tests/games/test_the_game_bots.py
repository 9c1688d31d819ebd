"""The levels of The Game, all its bots under house rules, and the expert beside a plain partner."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import playmat
from outside import HEARTS, announce_project
from playmat.extensions.registry import installed
from playmat.kernel import setup_of
from playmat_the_game.bots import position_costs as costs
from playmat_the_game.bots.expert import Expert
from playmat_the_game.bots.marks import marks_of
from playmat_the_game.bots.masks import Knowledge, cards_in, deck_of
from playmat_the_game.bots.partners import plain_partner
from positions import rearranged

LEVELS = ["beginner", "casual", "skilled"]
BOTS = ["greedy", *LEVELS, "expert"]


def variant(*rules, **keys):
    rules = [{"rule": f"Rule {number}", **rule} for number, rule in enumerate(rules)]
    Path("rules.yaml").write_text(json.dumps({"counters": {"count": 0}, "rules": rules, **keys}))
    return "rules.yaml"


def position(tops, *hands, variant=None, pile=None, **others):
    """Seat 1 is to begin a turn. Cards that are not named are in the pile, unless one is given."""
    game = playmat.new_game("the-game", len(hands), seed=1, variant=variant)
    tops = dict(zip(game._state.tops, tops, strict=True))
    zones = {f"hand{seat}": hand for seat, hand in enumerate(hands, 1)}
    zones |= others | {row: [top] for row, top in tops.items() if 1 < top < 100}
    if pile is not None:
        zones["draw"] = pile
    state = rearranged(game, zones, "draw" if pile is None else "up1")
    state.tops = tops
    state.options = state.options_for(1)
    return playmat.Game(game._setup, state).copy()


def turn(game, name="expert"):
    """Let a bot finish the turn, and list the moves."""
    bot, moves, number = playmat.make_bot("the-game", name), [], game.view(1).state.turn
    while game.result is None and game.view(1).state.turn == number:
        moves.append(str(bot.choose(game.view(game.seat), Random(0))))
        game.play(moves[-1])
    return moves


def play_out(game, name):
    """Every move is legal, and for the expert, first in a ranking of legal moves."""
    bot = playmat.make_bot("the-game", name)
    while game.result is None:
        view = game.view(game.seat)
        move = bot.choose(view, Random(game.moves))
        assert move in view.legal
        if name == "expert" and game.moves % 12 == 0:
            advice = bot.rank(view, Random(game.moves))
            assert advice[0].move == move
            assert all(entry.move in view.legal and entry.reason for entry in advice)
            assert isinstance(bot.public_reason(game.view(game.seat % game.players + 1), move), str)
        game.play(move)
        assert game.moves < 1_500
    return game.result


def test_each_level_leaves_fewer_cards_than_the_one_below():
    def left(bot):
        games = (playmat.new_game("the-game", 2, seed=seed) for seed in range(16))
        return sum(playmat.run(game, bot).scores[0] for game in games)

    assert left("beginner") > left("casual") > left("skilled") > left("expert")


def test_a_beginner_misses_a_backwards_play_once_it_may_stop():
    def moves(level):
        game = position((40, 5, 90, 80), [6, 7, 30, 60], [70])
        game.play("6 up2")
        game.play("7 up2")
        return turn(game, level)

    assert (moves("beginner"), moves("casual")) == (["end"], ["30 up1", "end"])


def test_only_a_skilled_player_sees_that_a_long_jump_skips_nothing():
    def first(level):
        return turn(position((20, 98, 90, 3), [40, 85], [86, 87], pile=[88, 89]), level)[0]

    assert (first("casual"), first("skilled")) == ("85 down1", "40 up1")


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_keeps_off_a_row_that_is_asked_for(level):
    game = position((1, 1, 100, 100), [5, 7, 50], [60])
    game.say(2, "avoid up1")
    assert turn(game, level) == ["5 up2", "7 up2", "end"]


TRADE = {
    "move": "trade {mine} with {partner}",
    "for": {"mine": "hand", "partner": "others"},
    "if": "len(hands[partner]) > 0",
    "do": "put(mine, hands[partner])",
    "reply": {
        "by": "partner",
        "move": "return {theirs}",
        "for": {"theirs": "hand"},
        "do": "put(theirs, hands[active])",
    },
}
NO_LONG_JUMPS = {"forbid": "place", "if": "gap > 4"}
AWKWARD = {
    "passing without limit": ([{"allow": "end"}], {}),
    "idle moves": ([NO_LONG_JUMPS, {"move": "shout", "do": "count = 1"}], {}),
    "trading without limit": ([NO_LONG_JUMPS, TRADE], {}),
    "drawing after each card": ([{"when": "place", "do": "deal(draw, hand)"}], {}),
    "a card must go in the box": (
        [
            {"forbid": "end", "if": "len(hand) > 2"},
            {"move": "drop {card}", "for": {"card": "hand"}, "do": "put(card, box)"},
        ],
        {},
    ),
    "a stuck seat is skipped": ([NO_LONG_JUMPS, {"set": {"when_stuck": "skip"}}], {}),
    "seats of their own": ([], {"seats": {1: {"min_play": 1, "backwards_steps": [3]}}}),
    "nobody may pass the start": ([{"forbid": "move", "if": "move == 'pass'"}], {}),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_bot_finishes_under_awkward_rules(name):
    rules, keys = AWKWARD[name]
    options = {"highest_card": 30, "hand_size": 4, "start": "volunteer", "draw_limit": 3}
    file = variant(*rules, options=options, **keys)
    for bot in BOTS:
        play_out(playmat.new_game("the-game", 2, seed=3, variant=file), bot)


@pytest.fixture
def jokers(monkeypatch, tmp_path):
    for folder in announce_project(tmp_path / "jokers", HEARTS.with_name("playmat-jokers")):
        monkeypatch.syspath_prepend(folder)
    installed.cache_clear()
    yield "jokers"
    installed.cache_clear()


def test_a_joker_is_saved_for_a_long_jump_and_placed_in_the_end(jokers):
    for bot in "casual", "expert":
        assert (
            turn(position((1, 1, 100, 100), [0, 2, 3, 50], [60], variant=jokers), bot)[2] == "end"
        )
        moves = turn(position((1, 1, 100, 100), [0, 2, 50], [60], variant=jokers), bot)
        assert sorted(move.split()[0] for move in moves) == ["0", "2", "end"]
    options = {"highest_card": 25, "jokers": 4}
    for bot in BOTS:
        game = playmat.new_game("the-game", 2, seed=1, variant=jokers, options=options)
        assert play_out(game, bot).winners


def test_the_commands_of_extreme_are_read_from_its_options_and_labels():
    game = playmat.new_game("the-game", 3, seed=1, variant="extreme")
    marks, cards = marks_of(game.view(1)), setup_of(game).house_rules.parameters
    names = {
        "quiet": "no_talk", "stiff": "no_backwards", "slow": "draw_one", "tight": "one_row",
        "closing": "stop", "needs_cover": "skull", "needs_company": "three",
    }  # fmt: skip
    for effect, name in names.items():
        assert list(cards_in(getattr(marks, effect))) == list(cards[name])
    assert marks.fewer_drawn == 1


@pytest.mark.parametrize("bot", [*LEVELS, "expert"])
def test_no_skull_is_placed_that_cannot_be_covered(bot):
    game = position((86, 98, 10, 30), [87, 5, 22], [99], variant="extreme")
    assert not any(move.startswith("87") for move in turn(game, bot))
    assert game.result is None


def test_the_expert_covers_a_card_that_would_hinder_later_turns():
    def moves(cards):
        file = variant({"set": {"draw_limit": 1}, "while": f"any(c in {cards} for c in showing)"})
        return turn(position((38, 5, 90, 80), [42, 6, 79, 60, 62, 64, 66], [70], variant=file))

    assert "42 up1" in moves([38, 13])
    assert "42 up1" not in moves([37, 13])


def test_the_expert_heeds_a_rule_that_loses_the_game():
    file = variant({"when": "end", "if": "3 in showing", "do": "lose()"})
    game = position((1, 1, 100, 100), [2, 3, 12, 60], [70], variant=file)
    turn(game)
    assert game.result is None


def test_the_expert_uses_a_placement_that_only_a_rule_allows():
    assert "20 up1" in turn(position((70, 5, 90, 80), [20, 6, 50], [60], variant="wild"))


@pytest.mark.parametrize("name", ["trade", "mulligan"])
def test_a_new_move_is_made_only_when_it_pays(name):
    bad, good, partner = [2, 46, 48, 50, 52, 53, 55], [2, 3, 48, 50, 52, 53, 55], [4, 60]
    assert turn(position((1, 1, 100, 100), bad, partner, variant=name))[0].startswith(name)
    assert turn(position((1, 1, 100, 100), good, partner, variant=name))[2:] == ["end"]


def test_a_reply_gives_the_card_that_helps():
    game = position((1, 1, 100, 100), [44, 46, 48, 50], [4, 55, 60], variant="trade")
    game.play("trade 50 with 2")
    assert turn(game)[0] == "return 4"


@pytest.mark.parametrize("bot", BOTS)
def test_a_close_card_is_taken_from_the_market(bot):
    game = position((1, 1, 100, 100), [3, 48, 50], [70], variant="market", market=[2, 55, 60])
    assert sorted(move.split()[0] for move in turn(game, bot)) == ["2", "3", "end"]


@pytest.mark.parametrize("bot", [*LEVELS, "expert"])
def test_a_joker_is_kept_until_it_saves_a_jump_and_then_frees_the_fullest_row(bot):
    joker, tops = playmat.NamedCard("joker"), (30, 90, 80, 70)
    easy, hard = ([joker, 31, card, 55] for card in (32, 53))
    assert not any(
        "joker" in m for m in turn(position(tops, easy, [5], variant="fresh-start"), bot)
    )
    assert "joker up2" in turn(position(tops, hard, [5], variant="fresh-start"), bot)


def test_the_expert_leaves_a_row_for_the_card_that_it_has_seen_coming():
    def moves(top):
        file = variant({"when": "end", "do": "peek(draw, 1, 1)"})
        pile = [card for card in range(30, 70) if card not in (50, 60)]
        game = position((20, 21, 90, 80), [25, 79], [60], variant=file, pile=[*pile, 21 - top, top])
        game._state.pile.show_at(-1, [1])
        return turn(game)

    assert "25 up2" in moves(10) and "25 up1" in moves(11)


def test_cards_that_are_out_of_play_or_there_twice_are_counted_rightly():
    file = variant(deck={"add": [5], "remove": [7]})
    view = position((5, 1, 100, 100), [50], [60], variant=file).view(1)
    unseen = [*cards_in(Knowledge(view.state, 1, deck_of(view)).unseen)]
    assert unseen == view.unseen and 5 in unseen and 7 not in unseen


def test_a_breather_spares_a_long_jump():
    game = position((40, 5, 95, 90), [30, 60, 62], [70], variant="breathers")
    assert turn(game) == ["30 up1", "end"]


def test_a_pass_spares_a_long_jump():
    file = variant({"allow": "end", "if": "not played", "times": "1 per seat"})
    assert turn(position((1, 1, 100, 100), [48, 50, 52], [70], variant=file)) == ["end"]
    assert len(turn(position((1, 1, 100, 100), [2, 3, 52], [70], variant=file))) == 3


@pytest.mark.parametrize(("waiting", "row"), [(10, "up2"), (11, "up1")])
def test_an_open_hand_speaks_for_itself(waiting, row):
    game = position((20, 21, 90, 80), [25, 79], [waiting, 60], variant=["open-hands", "silent"])
    assert f"25 {row}" in turn(game)


@pytest.mark.parametrize("name", ["extreme", "trade", "mulligan", "blind"])
def test_reshuffling_hidden_cards_changes_no_decision_under_house_rules(name):
    game, rng = playmat.new_game("the-game", 2, seed=5, variant=["master", name]), Random(1)
    while game.result is None and game.moves < 50:
        other = game.view(game.seat).sample(rng)
        for bot in (playmat.make_bot("the-game", level) for level in ("skilled", "expert")):
            move, again = (bot.choose(world.view(game.seat), Random(2)) for world in (game, other))
            assert move == again
        game.play(move)
    assert game.moves > 20


@pytest.mark.parametrize("name", [None, "extreme"])
def test_costs_kept_from_earlier_in_the_turn_change_no_advice(name):
    game = playmat.new_game("the-game", 2, seed=6, variant=name)
    for _ in range(16):
        view = game.view(game.seat)
        advice = Expert().rank(view, Random(0))
        costs.costs_for.cache_clear()
        assert Expert().rank(view, Random(0)) == advice
        game.play(advice[0].move)


def partner_after(seats, moves, **options):
    """Seat 2's model of seat 1 once so many moves are made, and the true hand."""
    game = playmat.new_game("the-game", 2, seed=8, options=options)
    bots = {seat: playmat.make_bot("the-game", name) for seat, name in enumerate(seats, 1)}
    while game.moves < moves or game.seat != 2:
        game.play(bots[game.seat].choose(game.view(game.seat), Random(0)))
    state = game.view(2).state
    return plain_partner(state, Knowledge(state, 2)), game.view(1).state


@pytest.mark.parametrize("talk", [True, False])
def test_a_plain_partner_is_told_from_a_silent_expert(talk):
    assert partner_after(["greedy", "expert"], 70, talk=talk)[0] is not None
    assert partner_after(["expert", "expert"], 70, talk=talk)[0] is None


def test_a_plain_partner_is_unlikely_to_hold_what_it_would_have_placed():
    game = position((1, 1, 100, 100), [10, 12, 50, 51, 52, 53, 54], [60, 61, 62, 63, 64, 65, 66])
    assert turn(game, "greedy") == ["10 up1", "12 up1", "end"]
    state = game.view(2).state
    partner = plain_partner(state, Knowledge(state, 2))
    assert max(map(partner.chance, (5, 95, 13))) < partner.chance(40) / 3


def test_a_card_has_one_score_on_twin_rows():
    game = playmat.new_game("the-game", 2, seed=2)
    scores = {str(move): score for move, score, _ in Expert().rank(game.view(1), Random(0))}
    assert all(scores[move[:-1] + "1"] == score for move, score in scores.items())


def test_a_partner_is_told_what_is_public_about_a_move():
    game = position((20, 5, 90, 80), [35, 10, 6], [21])
    game.say(2, "avoid up1")
    jump, back = (
        Expert().public_reason(game.view(2), game.parse_move(m)) for m in ("35 up1", "10 up1")
    )
    assert "15" in jump and "14 cards" in jump and "25" in jump and "you had asked" in jump
    assert back == "takes up1 back by 10"


def test_a_reason_tells_what_a_house_rule_makes_of_a_card():
    view = position((38, 5, 90, 80), [42, 21, 79], [70], variant="extreme").view(1)
    why = {str(move): reason for move, _, reason in Expert().rank(view, Random(0))}
    assert why["42 up1"].endswith("covers a card that cuts the draw")
    assert why["21 up2"].endswith("keeps rows from going back")


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_can_be_sent_to_another_process(name):
    bot, view = playmat.make_bot("the-game", name), playmat.new_game("the-game", 2, seed=1).view(1)
    move = bot.choose(view, Random(0))
    assert pickle.loads(pickle.dumps(bot)).choose(view, Random(0)) == move
