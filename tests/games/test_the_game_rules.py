import pytest

import playmat
from positions import cards, legal, play, rearranged, refusal, scripted


def position(pile, up, down, *hands, **options):
    """A turn about to begin for seat 1, or the next seat that has cards."""
    game = playmat.new_game("the-game", len(hands), seed=1, options=options)
    zones = {f"hand{seat}": hand for seat, hand in enumerate(hands, 1)}
    state = rearranged(game, zones, "draw" if pile == "full" else "up2")
    state.tops = dict(zip(state.tops, (*up, *down), strict=True))
    state._begin_turn(1)
    state._settle_alone()
    return playmat.Game(game._setup, state)


def test_99_goes_on_a_fresh_descending_row():
    assert "99 down1" in legal(position("full", (1, 1), (100, 100), [99]))


def test_a_backwards_play_opens_the_row_for_the_next_card():
    game = play(position("full", (47, 99), (2, 3), [37, 38]), "37 up1; 38 up1")
    assert legal(game) == ["end"]


def test_a_seat_that_can_come_back_is_not_stuck():
    game = play(position("full", (50, 99), (2, 3), [45, 55]), "55 up1")
    assert legal(game) == ["45 up1"]


def test_a_stuck_seat_first_places_what_it_can():
    game = position("full", (50, 99), (2, 3), [55, 20])
    assert game.result is None
    game.play("55 up1")
    assert (game.result.ending, game.result.winners) == ("stuck", ())


def test_one_card_is_a_turn_once_the_pile_is_empty():
    game = play(position("empty", (40, 99), (2, 3), [41, 20]), "41 up1")
    assert legal(game) == ["end"]


def test_a_seat_without_cards_is_skipped_and_the_last_card_wins():
    game = play(position("empty", (39, 99), (2, 3), [40], [41, 50]), "40 up1; end; 41 up1; end")
    assert game.seat == 2
    game.play("50 up1")
    assert game.result[:3] == ((1, 2), (0, 0), "all-placed")


def test_one_open_row_keeps_the_game_going():
    assert legal(position("empty", (98, 99), (60, 2), [55])) == ["55 down1"]


def test_a_turn_that_begins_stuck_loses():
    game = position("empty", (98, 99), (2, 3), [40, 50, 60])
    assert game.result[:3] == ((), (3,), "stuck")
    assert "excellent" in game.result.reason
    assert not game.is_legal("end")


def test_the_minimum_is_fixed_when_the_turn_begins():
    game = scripted("game: the-game; players: 1; set: highest_card=10; deck: 2 3 4 5 6 7 8 9 10")
    play(game, "2 up1")
    assert not game.is_legal("end")
    play(game, "3 up1; end; 4 up1")
    assert game.is_legal("end")


def test_a_seat_that_has_placed_its_last_card_may_end():
    game = position("empty", (1, 1), (100, 100), [10], [20], min_play_endgame=2)
    assert play(game, "10 up1; end").seat == 2


@pytest.mark.parametrize(("players", "size"), [(1, 8), (2, 7), (3, 6), (4, 6), (5, 6)])
def test_hands_are_dealt_round_the_table(players, size):
    deck = " ".join(map(str, range(2, 100)))
    game = scripted(f"game: the-game; players: {players}; deck: {deck}")
    assert cards(game, "hand1") == [str(2 + players * n) for n in range(size)]


def test_fire_has_until_the_end_of_the_next_turn():
    start = ("full", (1, 1), (100, 100), [22, 90], [30, 80, 81])
    game = play(position(*start, fire_cards=[22], win_at=99), "22 up1; 90 down1; end; 81 down1")
    assert play(game.copy(), "30 up1; end").result is None
    assert play(game, "80 down1; end").result[::2] == ((), "fire")


def test_fire_on_fire_starts_the_count_again():
    game = position("full", (1, 1), (100, 100), [22, 90], [33, 80], fire_cards=[22, 33])
    assert play(game, "22 up1; 90 down1; end; 33 up1; 80 down1; end").result is None


def test_fire_on_top_at_the_last_card_does_no_harm():
    game = position("empty", (1, 1), (100, 100), [22], [80], fire_cards=[22])
    assert play(game, "22 up1; end; 80 down1").result.winners == (1, 2)


def test_a_skipped_seat_ends_with_nothing_until_nobody_can_place():
    game = position("empty", (98, 99), (60, 2), [75], [55, 80], when_stuck="skip")
    assert legal(game) == ["end"]
    play(game, "end; 55 down1")
    assert game.result is None
    assert play(game, "end").result[1:3] == ((2, 2), "stuck")


def test_the_last_seat_must_volunteer():
    game = scripted("game: the-game; players: 3; set: start=volunteer; pass; pass")
    assert legal(game) == ["start"]
    assert "must start" in str(refusal(game, "pass"))
    assert play(game, "start").seat == 3


@pytest.mark.parametrize(
    ("move", "kind", "words"),
    [
        ("37 up1", "illegal-move", "37 cannot go on up1: it shows 52, and only 42 goes back"),
        ("38 up1", "illegal-move", "38 is not in seat 1's hand"),
        ("end", "illegal-move", "at least 2"),
        ("start", "illegal-move", "play has begun"),
        ("60", "ambiguous-move", "60 up1, 60 down1"),
        ("37 up", "illegal-move", "37 fits no row"),
        ("37 up3", "unreadable-move", "no row up3"),
        ("banana", "unreadable-move", "45 up1"),
    ],
)
def test_a_refusal_says_why(move, kind, words):
    error = refusal(position("full", (52, 99), (80, 3), [37, 60], [38]), move)
    assert error.code == kind
    assert words in str(error)


@pytest.mark.parametrize("text", ["37 d1", "37d1", " 37,  DOWN1 ", "37 on down 1", "37 d", "37"])
def test_short_forms(text):
    assert str(position("full", (52, 99), (80, 3), [37, 60]).parse_move(text)) == "37 down1"
