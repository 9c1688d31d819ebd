from random import Random

import pytest

import playmat
from playmat_the_game.bots.expert import Expert
from playmat_the_game.bots.masks import Knowledge
from playmat_the_game.bots.remarks import conditions
from positions import rearranged

FIRE = {"fire_cards": [22, 33, 44, 55, 66, 77]}


def position(up, down, *hands, pile=None, **options):
    """Seat 1 is to begin a turn. Cards that are not named are in the pile, unless one is given."""
    game = playmat.new_game("the-game", len(hands), seed=1, options=options)
    tops = dict(zip(game._state.tops, (*up, *down), strict=True))
    zones = {f"hand{seat}": hand for seat, hand in enumerate(hands, 1)}
    zones |= {row: [top] for row, top in tops.items() if 1 < top < 100}
    if pile is not None:
        zones["draw"] = pile
    state = rearranged(game, zones, "draw" if pile is None else "up1")
    state.tops = tops
    state._begin_turn(1)
    state.minimum = state.usual_minimum()
    return playmat.Game(game._setup, state)


def turn(game):
    """Let the expert finish the turn, and list its moves."""
    moves, number = [], game._state.turn
    while game.result is None and game._state.turn == number:
        moves.append(str(Expert().choose(game.view(game.seat), Random(0))))
        game.play(moves[-1])
    return moves


def reasons(game):
    return {str(move): why for move, _, why in Expert().rank(game.view(game.seat), Random(0))}


def said(game, seat):
    return set(Expert().speak(game.view(seat)))


def positions(players, seed, **options):
    """Every position of a game that experts play in silence."""
    game = playmat.new_game("the-game", players, seed=seed, options=options)
    while game.result is None:
        yield game
        game.play(Expert().choose(game.view(game.seat), Random(0)))


def test_it_places_cards_on_the_way_to_a_jump_and_comes_back():
    game = position((20, 5), (100, 100), [21, 25, 28, 31, 55, 60])
    assert reasons(game)["25 up1"].endswith("up1 can then jump ahead and come back to 21")
    assert turn(game)[:4] == ["25 up1", "28 up1", "31 up1", "21 up1"]


@pytest.mark.parametrize(("steps", "goes_back"), [([5, 10], True), ([10], False), ([], False)])
def test_it_goes_back_by_the_steps_in_play(steps, goes_back):
    game = position((40, 30), (90, 80), [35, 31, 79, 60], [70], backwards_steps=steps)
    assert ("35 up1" in turn(game)) == goes_back


def test_it_finds_the_only_order_that_meets_the_minimum():
    assert turn(position((50, 99), (2, 3), [45, 55, 20])) == ["55 up1", "45 up1", "end"]


def test_it_finishes_a_won_endgame():
    game = position((40, 98), (2, 3), [35, 36, 45, 50], [37, 60], pile=[])
    assert playmat.run(game, "expert").ending == "all-placed"


def test_it_covers_a_partners_fire_however_far_the_card():
    game = position((20, 5), (99, 98), [22, 6, 50], [70, 97, 96, 95], **FIRE)
    for move in ("22 up1", "6 up2", "end"):
        game.play(move)
    assert reasons(game)["70 up1"].startswith("covers the fire on up1")
    assert any(move.endswith("up1") for move in turn(game))
    assert game.result is None


def test_it_warns_against_ending_on_an_overdue_fire():
    game = position((20, 5), (99, 98), [22, 6, 50], [70, 97, 96], **FIRE)
    for move in ("22 up1", "6 up2", "end", "97 down2", "96 down2"):
        game.play(move)
    why = reasons(game)
    assert next(iter(why)) == "70 up1"
    assert why["end"] == "loses the game to the fire on up1"


def test_it_lights_no_fire_that_the_next_seat_is_unlikely_to_cover():
    def plays_77(**options):
        pile = [*range(40, 57), 58, 59, 90]
        game = position((76, 30), (70, 65), [77, 31, 57], [35, 36], pile=pile, **options)
        return "77 up1" in turn(game)

    assert plays_77()
    assert not plays_77(**FIRE)


@pytest.mark.parametrize("word", ["avoid", "careful"])
@pytest.mark.parametrize(("asked", "other"), [("up1", "up2"), ("up2", "up1")])
def test_it_heeds_a_plea_for_a_row(word, asked, other):
    game = position((1, 1), (100, 100), [5, 7, 50], [60])
    game.say(2, f"{word} {asked}")
    assert turn(game) == [f"5 {other}", f"7 {other}", "end"]


def test_it_heeds_a_plea_for_both_rows_of_a_direction():
    def ways(remark):
        game = position((1, 1), (100, 100), [5, 7, 96, 94], [60])
        game.say(2, remark)
        return {move.split()[1][:-1] for move in turn(game)[:2]}

    assert (ways("avoid up"), ways("avoid down")) == ({"down"}, {"up"})


@pytest.mark.parametrize("remark", ["backwards", "backwards up1"])
def test_a_request_to_go_backwards_favours_that_move(remark):
    def lead(*remarks):
        game = position((40, 10), (90, 80), [30, 79, 78, 60], [35], hand_size=4)
        for text in ("careful down1", *remarks):
            game.say(2, text)
        game.play("79 down2")
        game.play("78 down2")
        scores = {str(move): score for move, score, _ in Expert().rank(game.view(1), Random(0))}
        return scores["30 up1"] - scores["end"], reasons(game)["30 up1"]

    assert lead(remark)[0] > lead()[0]
    assert lead(remark)[1] == "takes up1 back by 10, as asked"


@pytest.mark.parametrize(
    ("card", "remarks"),
    [
        (30, {"avoid up1"}),
        (41, {"avoid up1"}),
        (43, {"careful up1"}),
        (35, {"backwards up1"}),
        (47, set()),
    ],
)
def test_what_it_says(card, remarks):
    assert said(position((40, 60), (90, 80), [50], [card]), 2) == remarks


def test_it_does_not_name_the_last_card_of_a_row():
    assert said(position((97, 98), (2, 3), [88], [99], pile=[]), 2) == {"avoid up2"}
    assert said(position((97, 98), (2, 5), [4], [99], pile=[]), 2) == set()


def test_it_is_silent_where_talk_is_forbidden():
    assert said(position((40, 60), (90, 80), [50], [41], talk=False), 2) == set()


@pytest.mark.parametrize("steps", [[10], [5, 10], []])
def test_each_remark_could_come_from_either_of_two_unplayed_cards(steps):
    spoken = 0
    for game in positions(3, 1, backwards_steps=steps):
        known = Knowledge(game.view(2).state, 2)
        table = conditions(known.unplayed, known.tops, known.directions, known.steps)
        for remark in said(game, 2):
            word, row = remark.split()
            words = dict(table[known.rows.index(row)])
            prompts = words.pop(word) & known.unplayed
            assert prompts & known.hand
            assert (prompts & ~sum(words.values())).bit_count() >= 2
            spoken += 1
    assert spoken > 50


@pytest.mark.parametrize("options", [{}, FIRE | {"start": "volunteer", "when_stuck": "skip"}])
def test_rank_lists_every_legal_move_and_leads_with_the_choice(options):
    for game in positions(2, 3, **options):
        view = game.view(game.seat)
        moves, scores, why = zip(*Expert().rank(view, Random(0)), strict=True)
        assert moves[0] == Expert().choose(view, Random(1))
        assert sorted(map(str, moves)) == sorted(map(str, view.legal))
        assert list(scores) == sorted(scores, reverse=True)
        assert all(why)


def test_reasons_say_what_a_move_does():
    why = reasons(position((20, 30), (15, 12), [21, 31, 40, 10]))
    assert why["21 up1"] == "skips no card still in play"
    assert why["31 up1"] == "skips 9 cards still in play; up1 can then go back to 21"
    assert why["10 up1"] == "takes up1 back by 10"
    assert why["40 up1"] == "skips 18 cards still in play; leaves 7 cards with no row"


@pytest.mark.parametrize(("hand", "move"), [("2 3 99 50", "start"), ("40 45 50 60", "pass")])
def test_it_volunteers_only_with_a_good_opening(hand, move):
    game = playmat.new_game("the-game", 2, seed=1, options={"start": "volunteer"})
    rearranged(game, {"hand1": list(map(int, hand.split())), "hand2": [70]}, "draw")
    assert Expert().choose(game.view(1), Random(0)) == move


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, FIRE),
        (2, {"backwards_steps": []}),
        (3, {"backwards_steps": [1, 2, 7, 500]}),
        (2, {"ascending_rows": 2, "descending_rows": 1}),
        (1, {"ascending_rows": 0, "descending_rows": 4}),
        (4, {"min_play": 4, "min_play_endgame": 3, "when_stuck": "skip"}),
        (2, {"highest_card": 150, "hand_size": 10, "min_play": 4}),
    ],
)
def test_it_leaves_fewer_cards_than_greedy_under_house_rules(players, options):
    def left(bot):
        games = [playmat.new_game("the-game", players, seed=s, options=options) for s in range(4)]
        return sum(playmat.run(game, bot).scores[0] for game in games)

    assert left("expert") < left("greedy")


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, {"highest_card": 2, "hand_size": 1, "min_play": 1}),
        (5, {"highest_card": 31, "start": "volunteer", "win_at": 5}),
        (2, {"ascending_rows": 1, "descending_rows": 0, "when_stuck": "skip"}),
        (3, {"fire_cards": list(range(2, 100))}),
        (1, {"hand_size": 98, "min_play": 98, "min_play_endgame": 98}),
        (2, {"highest_card": 201, "hand_size": 100, "ascending_rows": 9, "descending_rows": 9}),
    ],
)
def test_it_ranks_and_plays_to_the_end_under_extreme_options(players, options):
    game = playmat.new_game("the-game", players, seed=2, options=options)
    assert Expert().rank(game.view(1), Random(0))[0].move in game.legal_moves()
    assert playmat.run(game, "expert").ending in ("all-placed", "stuck", "fire")
