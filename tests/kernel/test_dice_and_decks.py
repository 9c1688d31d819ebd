from collections import Counter
from itertools import product
from random import Random

import pytest
from scipy.stats import chisquare

import playmat
from playmat import HIDDEN, InputError, Rules, Seen
from playmat.kernel import Shuffler, StackedDeck
from toy_games import known, samples, start, table

FACES = range(1, 7)


class Cups(Rules):
    """Hidden dice beside cards whose text is no number."""

    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=["a", "b", "c", "d"])
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.cups = {
            seat: self.dice_zone(f"cup{seat}", Seen.BY_OWNER, owner=seat, count=2)
            for seat in self.seats
        }
        self.kept = self.dice_zone("kept", Seen.BY_ALL, count=0)
        self.shuffle(self.deck)
        self.deck.deal(self.hands.values(), each=1)
        for cup in self.cups.values():
            self.roll(cup)

    def legal_moves(self):
        return ["roll", "keep"]

    def apply(self, move):
        if move == "roll":
            self.roll(self.cups[self.seat])
        else:
            self.cups[self.seat].draw(self.kept)
        self.begin_turn()


def assert_uniform(outcomes, dice):
    counts = Counter(outcomes)
    assert chisquare([counts[faces] for faces in product(FACES, repeat=dice)]).pvalue > 0.001


def test_rolls_are_fair_and_independent_within_a_roll_between_rolls_and_between_seeds():
    assert_uniform([tuple(Shuffler(seed).roll(FACES, 3, 0)) for seed in range(5000)], 3)
    rolls = [Shuffler(1).roll(FACES, 1, number)[0] for number in range(9000)]
    assert_uniform(zip(rolls[::3], rolls[1::3], rolls[2::3], strict=True), 3)
    cups = [start(Cups, 2, seed=seed)._state.cups for seed in range(1000)]
    assert_uniform([(cup[1][0], cup[2][0]) for cup in cups], 2)


def test_sampled_dice_are_fair_and_independent_and_never_mix_with_cards():
    game = start(Cups, 4)
    guesses = samples(game, 1, 3000, Random(1))
    assert_uniform([(*guess.cups[2], guess.cups[4][0]) for guess in guesses], 3)
    assert {tuple(guess.cups[1]) for guess in guesses} == {tuple(game._state.cups[1])}
    assert {guess.hands[2][0] for guess in guesses} == set(game.view(1).unseen)
    assert len(game.view(1).unseen) == 3


def test_what_a_seed_rolls_is_fixed():
    assert Shuffler(1).roll(FACES, 6, 0) == [2, 4, 3, 1, 4, 4]


def test_a_seen_die_is_remembered_until_it_is_rolled():
    game = start(Cups, 2)
    state = game._state
    die = state.cups[1].move_at(0, state.kept)
    state.kept.move_all(state.cups[1])
    assert known(game, 2, "cup1") == [die]
    assert all(die in guess.cups[1] for guess in samples(game, 2, 20, Random(1)))
    game.play("roll")
    assert game.view(2).zones["cup1"].copy() == [HIDDEN, HIDDEN]


def test_misfit_constrains_dice():
    class Doubles(Cups):
        def misfit(self, zone):
            return zone is self.cups[2] and abs(zone[0] - zone[1])

    guesses = samples(start(Doubles, 2), 1, 100, Random(1))
    assert {tuple(guess.cups[2]) for guess in guesses} == {(face, face) for face in FACES}


def test_each_roll_is_logged_as_a_deck():
    game = start(Cups, 2, record=True)
    game.play("roll")
    assert game.records[-1] == {"deck": [str(die) for die in game._state.cups[1]]}
    assert game.branch(1).view(None) == game.view(None)


def test_a_roll_can_be_stacked():
    def roll(*words):
        return Shuffler(1, {0: StackedDeck(words, "line 1")}).roll(FACES, 3, 0)

    assert roll("6", "?", "6") == [6, Shuffler(1).roll(FACES, 3, 0)[1], 6]
    with pytest.raises(InputError, match="no face '7'"):
        roll("7")
    with pytest.raises(InputError, match="4 dice are named, but 3"):
        roll("1", "1", "1", "1")


def two_decks(self):
    self.row = self.zone("row", Seen.BY_ALL)
    self.piles, self.hands = {}, {}
    for seat in (1, 2):
        self.piles[seat] = self.zone(f"pile{seat}", Seen.BY_NOBODY, cards=range(8), deck=seat)
        self.hands[seat] = self.zone(f"hand{seat}", Seen.BY_OWNER, owner=seat, deck=seat)
        self.shuffle(self.piles[seat])
        self.piles[seat].draw(self.hands[seat], 3)


def deck(state, seat):
    return sorted(state.piles[seat] + state.hands[seat])


def test_decks_that_look_alike_never_mix_even_after_sharing_a_row():
    game, state = table(two_decks)
    state.hands[1].draw(state.row, 2)
    state.hands[2].draw(state.row)
    state.row.move_at(0, state.hands[2])
    for seat in (1, 2, 3):
        guesses = samples(game, seat, 30, Random(1))
        assert all(deck(guess, n) == deck(state, n) for guess in guesses for n in (1, 2))
        assert len({tuple(guess.piles[2]) for guess in guesses}) > 1
    assert game.view(1).unseen_in(1) == sorted(state.piles[1])


@pytest.mark.parametrize(
    "cross",
    [
        lambda state: state.hands[1].move_at(0, state.hands[2]),
        lambda state: state.hands[1].swap(state.hands[2]),
        lambda state: state.piles[1].draw(state.piles[2]),
        lambda state: state.piles[1].deal([state.hands[2]], each=1),
    ],
)
def test_a_card_that_changes_decks_unseen_is_not_given_away(cross):
    seen = set()
    for seed in range(10):
        game, state = table(two_decks, seed=seed)
        cross(state)
        seen.add((*game.view(3).unseen_in(2), samples(game, 3, 1, Random(1))[0].hands[2][0]))
    assert len(seen) == 1


def test_cards_that_cannot_be_compared_can_share_a_game():
    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=[2, "joker", 1])
        self.shuffle(self.deck)

    game, _ = table(setup)
    assert Counter(samples(game, 1, 1, Random(1))[0].deck) == Counter(game.view(1).unseen)
    with pytest.raises(playmat.UnreadableMoveError):
        game.play("joker")


def test_tight_holds_are_always_met():
    """Only one deal fits, and taking the first card that a zone can hold misses it."""

    def setup(self):
        self.steps = [
            self.zone(
                f"step{n}", Seen.BY_NOBODY, cards=[n] * 3, holds=lambda c, n=n: c - n in (0, 1)
            )
            for n in range(30)
        ]

    game, state = table(setup)
    for guess in samples(game, 1, 10, Random(1)):
        assert list(map(list, guess.steps)) == list(map(list, state.steps))
