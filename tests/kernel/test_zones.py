from dataclasses import dataclass, field
from typing import ClassVar

import pytest

from playmat import HIDDEN, Notation, Options, Rules, Seen, UnreadableMoveError
from playmat.kernel import copy_state
from playmat.kernel.chance import Shuffler


@dataclass
class Tally:
    marks: list = field(default_factory=list)


class Table(Rules):
    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=[1, 2, 2, 3, 4, 5])
        self.open = self.zone("open", Seen.BY_ALL)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.evens = self.zone("evens", Seen.BY_NOBODY, holds=lambda card: card % 2 == 0)
        self.nested = {"pair": (self.deck, [self.open])}
        self.tally = Tally()

    def legal_moves(self):
        return ["wait"]

    def apply(self, move):
        pass


def table():
    return Table(Options(), 3, 1, Shuffler(0), None)


def known(state, seat, name):
    zone = next(zone for zone in copy_state(state, seat).kernel.zones if zone.name == name)
    return [card for card in zone if card is not HIDDEN]


def test_a_passed_card_is_remembered_by_its_giver_alone():
    state = table()
    state.deck.draw(state.hands[1], 2)
    state.hands[1].move(5, state.hands[2])
    assert [known(state, seat, "hand2") for seat in (1, 2, 3)] == [[5], [5], []]


def test_a_card_that_leaves_unseen_casts_doubt_on_those_it_could_have_been():
    state = table()
    state.deck.draw(state.open, 3)
    state.open.move_all(state.hands[1])
    assert known(state, 2, "hand1") == [3, 4, 5]
    state.hands[1].move(4, state.evens)
    assert known(state, 2, "hand1") == [3, 5]
    state.hands[1].move(3, state.hands[3])
    assert (known(state, 2, "hand1"), known(state, 3, "hand1")) == ([], [5])


def test_one_of_two_equal_cards_is_crossed_off():
    state = table()
    state.deck.draw(state.open, 5)
    state.open.move_all(state.hands[1])
    state.hands[1].move(2, state.open)
    assert known(state, 2, "hand1") == [2, 3, 4, 5]


def test_dealing_known_cards_face_down_makes_them_unknown():
    state = table()
    state.deck.move_all(state.open)
    state.open.move_all(state.deck)
    state.shuffle(state.deck)
    assert known(state, 1, "deck") == [1, 2, 2, 3, 4, 5]
    state.deck.deal(state.hands.values(), each=1)
    assert (known(state, 1, "hand2"), known(state, 1, "deck")) == ([], [])


def test_an_uneven_deal_gives_the_first_zones_one_more():
    state = table()
    state.deck.draw(state.open)
    state.deck.deal(state.hands.values())
    assert [list(hand) for hand in state.hands.values()] == [[4, 2], [3, 1], [2]]


def test_a_copy_shares_nothing_that_can_change():
    state = table()
    twin = copy_state(state)
    assert twin.nested["pair"][0] is twin.deck is not state.deck
    assert twin.nested["pair"][1][0] is twin.open
    twin.tally.marks.append(1)
    twin.deck.draw(twin.hands[1])
    assert (state.tally.marks, len(state.deck), len(state.hands[1])) == ([], 6, 0)


def test_facts_are_all_but_the_zones():
    assert table().facts() == {"tally": {"marks": []}}


def test_empty_zones_are_not_the_same_zone():
    state = table()
    assert state.hands[1] != state.hands[2]


def test_scores_may_be_given_by_seat():
    state = table()
    state.finish("over", "", winners=[3], scores={3: 9, 1: 7, 2: 8})
    assert state.result.scores == (7, 8, 9)


def test_a_card_is_a_readable_move_even_when_no_card_is_legal():
    class Cards(Notation):
        moves: ClassVar = {"3": "play a card", "wait": "do nothing"}

    assert Cards().parse(table(), "5") == 5
    with pytest.raises(UnreadableMoveError):
        Notation().parse(table(), "5")
