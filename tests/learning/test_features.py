"""What a trained bot reads, and what it plays for."""

from random import Random

import pytest

import playmat
from playmat import Result
from playmat.bots.trained.deck import Deck
from playmat.bots.trained.features import Reader
from playmat.bots.trained.layout import layout_of
from playmat.bots.trained.rows import Rows, Step
from playmat.kernel import setup_of
from playmat.lab import RunSpec
from playmat.learning.rewards import outcomes
from playmat.learning.self_play import Record


def test_cards_are_read_from_their_texts():
    french = Deck([rank + suit for suit in "CS" for rank in "9TJQKA"], {"trumps": ["JS", "QS"]})
    assert [french[card][:2] for card in ("9C", "QC", "AS")] == [(0, 1), (0, 4), (1, 6)]
    assert (french["QS"].marks, french["QC"].marks) == ((0, 1, 1), (1, 0, 0))
    assert Deck(["c7", "i12"], {})["i12"][:2] == (1, 12)
    assert Deck(["5/7"], {})["5/7"][1:3] == (5, 7)


def test_what_a_move_draws_stays_unknown_whatever_the_guess():
    game = playmat.new_game("the-game", 1, seed=3)
    while "end" not in game.legal_moves():
        game.play(game.legal_moves()[0])
    view, layout = game.view(1), layout_of(setup_of(game))
    rows = [
        Reader(layout, view, Random(n)).moves({"end": view.outline("end")})[0] for n in range(4)
    ]
    for row in rows:
        del row["the moves that follow"]
    assert rows[0]["the size of draw"][0] == -2 and all(row == rows[0] for row in rows)


def test_seats_count_on_from_the_mover():
    names = layout_of(RunSpec.of("dnup", 3).setup()).names[3]
    assert (names["hand3"], names["hand1"], names[2]) == ("hand+0", "hand+1", "+2")


@pytest.mark.parametrize(
    ("game", "players", "variant", "ends", "better"),
    [
        ("the-game", 2, None, [((), (9, 9), 0), ((), (30, 30), 0)], [True, True]),
        ("cursed", 2, None, [((), None, 3), ((), None, 40)], [True, True]),
        ("dnup", 4, "teams", [((), (3, 0, 0, 0), 0), ((), (0, 0, 0, 0), 0)], [True, False] * 2),
        ("cursed", 3, "traitor", [((2,), None, 9), ((1, 3), (5, 5, 5), 0)], [False, True, False]),
    ],
)
def test_rewards_follow_the_teams_and_the_scores_in_force(game, players, variant, ends, better):
    records = [
        Record(*[None] * 6, Result(winners, scores, "end", ""), face_down)
        for winners, scores, face_down in ends
    ]
    first, second = outcomes(RunSpec.of(game, players, None, variant).setup(), records)
    assert list(first[:players] > second[:players]) == better


def test_a_card_counts_by_how_many_rows_have_passed_it():
    rows = Rows(own=[15, 30], unseen=[5, 25, 40, 95], spans=[[1, 20], [1, 10], [35, 100]])
    assert rows.position()["the cards that rows have passed"][:5] == (2, 3, 1, 0, 0)
    passing = rows.step(Step(first=1, old=10, new=30))
    assert passing["passing cards where other rows have been"] == (1, 1, 0, 0, 0)
