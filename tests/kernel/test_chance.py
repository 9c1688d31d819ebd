from collections import Counter

import pytest
from scipy.stats import chisquare

import playmat
from playmat.kernel.chance import Shuffler, StackedDeck
from playmat_dnup.moves import Card
from positions import cards, scripted


def test_a_seed_gives_these_cards_for_good():
    assert Shuffler(7).arrange(range(10), 0) == [2, 0, 4, 8, 5, 7, 3, 9, 1, 6]
    assert Shuffler(7).arrange(range(10), 1) == [3, 4, 1, 2, 6, 7, 0, 5, 9, 8]


def test_a_shuffle_ignores_how_the_cards_lay_before():
    before = [Card(1, 5), Card(7, 2), Card(3, 4)]
    other = [card.turned() for card in reversed(before)]
    assert Shuffler(3).arrange(before, 0) == Shuffler(3).arrange(other, 0)


def test_every_order_and_way_up_is_as_likely_as_the_next():
    deck = [Card(1, 2), Card(3, 4), Card(5, 6)]
    counts = Counter(tuple(Shuffler(seed).arrange(deck, 0)) for seed in range(4800))
    assert len(counts) == 48
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_unnamed_cards_are_shuffled_beneath_and_into_the_gaps():
    order = Shuffler(1, {0: StackedDeck(("9", "?", "0"))}).arrange(range(10), 0)
    assert (order[0], order[2], sorted(order)) == (9, 0, list(range(10)))


def test_a_two_ended_card_lies_as_it_is_written():
    assert cards(scripted("game: dnup; deck: 5/1 10/2"), "hand2")[0] == "10/2"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("game: cursed; deck: c1 i41", "test:2: there is no card 'i41'.*did you mean i"),
        ("game: the-game; deck: 5 6 5", "test:2: 5 is named 2 times, but the deck has 1"),
        ("game: dnup; deck: 1/6 6/1 1/6", "test:2: 1/6 is named 3 times, but the deck has 2"),
        ("game: dnup; deck: 1/5; deck: 9/9", "test:3: there is no card '9/9'"),
        ("game: the-game; deck:" + " ?" * 99, "99 cards are named, but only 98"),
    ],
)
def test_a_deck_that_cannot_be_is_named(lines, words):
    with pytest.raises(playmat.InputError, match=words):
        scripted(lines)


def test_a_deck_that_does_not_fit_its_shuffle_undoes_the_move():
    game = scripted("game: cursed; players: 1; deck: i1 c5 c6; deck: i1; end; end")
    before = game.view(None)
    with pytest.raises(playmat.InputError, match="test:4: there is no card 'i1'"):
        game.play("pass")
    assert game.view(None) == before
