from itertools import permutations
from random import Random

import numpy as np
import pytest

import playmat
from playmat import HIDDEN, IllegalMoveError, Rules, Seen, UnreadableMoveError
from toy_games import start


class Auction(Rules):
    """Each seat bids a card of its hidden hand, twice. Seat 1 sits out the second round."""

    def setup(self):
        deck = self.zone("deck", Seen.BY_NOBODY, cards=range(1, 13))
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.bids = self.zone("bids", Seen.BY_ALL)
        self.shuffle(deck)
        deck.deal(self.hands.values(), each=3)
        self.choose_together()

    def legal_moves(self):
        return sorted(self.hands[self.seat])

    def apply(self, move):
        self.hands[self.seat].move(move, self.bids)
        if len(self.bids) == 3:
            self.choose_together([3, 2])
        elif len(self.bids) == 5:
            self.finish("sold", "the bids are in", winners=[1], scores=None)


def bid(game, seat, place=0):
    game.play_as(seat, move := game.view(seat).legal[place])
    return move


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))))
def test_the_order_of_choosing_changes_nothing(order):
    game, plain = start(Auction), start(Auction)
    for done, seat in enumerate(order):
        assert game.seats_to_move == tuple(sorted(order[done:]))
        bid(game, seat)
        plain.play(plain.legal_moves()[0])
    assert game.view(None) == plain.view(None)
    assert (game.seats_to_move, game.seat, game.view(1).legal) == ((2, 3), 2, [])


def test_each_seat_still_to_choose_finds_itself_to_move():
    game = start(Auction)
    bid(game, 2)
    for seat in (1, 3):
        view = game.view(seat)
        assert (view.seat, view.legal) == (seat, sorted(game._state.hands[seat]))
        assert view.sample(Random(1)).legal_moves() == view.legal
    assert (game.view(2).legal, game.view(2).seats_to_move) == ([], (1, 3))


def test_nobody_learns_a_choice_before_the_reveal():
    one, other = start(Auction, record=True), start(Auction, record=True)
    chosen = bid(one, 2, 0)
    bid(other, 2, 1)
    for seat in (1, 3):
        assert one.position(seat) == other.position(seat)
        assert one.view(seat).choices == {2: HIDDEN}
        guesses = (game.view(seat).sample(Random(1)).view(None) for game in (one, other))
        assert next(guesses) == next(guesses)
    assert one.view(2).choices == {2: chosen}
    first, last = bid(one, 3), bid(one, 1)
    assert [event["text"] for event in one.events(3)] == [
        "Seat 2 chooses in secret.",
        f"Seat 3 chooses {first} in secret.",
        "Seat 1 chooses in secret.",
        f"Seat 1 plays {last}.",
        f"Seat 2 plays {chosen}.",
        f"Seat 3 plays {first}.",
    ]


def test_a_sample_guesses_a_choice_that_the_guessed_hand_allows():
    game, rng = start(Auction), Random(1)
    bid(game, 1)
    guesses = [game.view(2).sample(rng).view(None) for _ in range(100)]
    assert all(guess.choices[1] in guess.state.hands[1] for guess in guesses)
    assert {guess.choices[1] for guess in guesses} == set(game.view(2).unseen)


@pytest.mark.parametrize("record", [False, True])
def test_a_refused_choice_changes_nothing(record):
    game = start(Auction, record=record)
    bid(game, 2)
    before = game.view(None)
    with pytest.raises(IllegalMoveError, match="seat 2 has chosen already; still to choose: 1"):
        game.play_as(2, game._state.hands[2][0])
    with pytest.raises(IllegalMoveError, match="not possible now"):
        game.play_as(3, game.legal_moves()[0])
    assert game.view(None) == before


def test_choices_in_any_order_replay_and_can_be_undone():
    game = start(Auction, record=True)
    for seat in (3, 1, 2, 3, 2):
        bid(game, seat)
    assert (game.seats_to_move, game.branch(5).records) == ((), game.records)
    game.undo(3)
    assert game.seats_to_move == (2,)


def test_search_plays_a_game_of_choices():
    assert playmat.run(start(Auction), "search:20").ending == "sold"


def test_a_numpy_integer_is_a_seat():
    game = start(Auction)
    view = game.view(np.int64(2))
    game.play_as(np.int8(2), np.int64(view.legal[0]))
    assert (type(view.you), game.view(2).choices) == (int, {2: view.legal[0]})
    with pytest.raises(playmat.InputError):
        game.view(True)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("bid 9 9", IllegalMoveError),
        ("call blue", IllegalMoveError),
        ("bid two 9", UnreadableMoveError),
        ("bid 9", UnreadableMoveError),
        ("fold", UnreadableMoveError),
        ("", UnreadableMoveError),
    ],
)
def test_by_default_a_well_formed_move_is_illegal_and_not_unreadable(text, error):
    class Bids(Auction):
        def legal_moves(self):
            return ["bid 1 2", "call red"]

    with pytest.raises(error):
        start(Bids).play(text)
