from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playmat import HIDDEN, Seen
from playmat.kernel import ONLOOKER, view_for
from toy_games import known, samples, table


def deal(self):
    self.deck = self.zone("deck", Seen.BY_NOBODY, cards=[*range(1, 13), 1, 2, 3, 4])
    self.open = self.zone("open", Seen.BY_ALL)
    self.hands = self.seat_zones("hand", Seen.BY_OWNER)
    self.brow = self.zone("brow", Seen.BY_OTHERS, owner=1, ordered=True)
    self.team = self.zone("team", [1, 3])
    self.row = self.zone("row", Seen.BY_NOBODY, ordered=True)
    self.shuffle(self.deck)
    self.deck.deal([*self.hands.values(), self.brow, self.team], each=2)
    self.deck.draw(self.row, 4)


def places(game, seat, zone):
    return game.view(seat).zones[zone].copy()


def test_a_zone_may_be_seen_by_all_but_its_owner_or_by_chosen_seats():
    game, _ = table(deal)
    assert [len(known(game, seat, "brow")) for seat in (1, 2, 3)] == [0, 2, 2]
    assert [len(known(game, seat, "team")) for seat in (1, 2, 3)] == [2, 0, 2]
    assert view_for(game, ONLOOKER).zones["brow"].copy() == [HIDDEN, HIDDEN]
    with pytest.raises(ValueError, match="seen by seat 4, but seats run from 1 to 3"):
        table(lambda self: self.zone("team", [4]))


def test_swapped_hands_are_known_to_their_old_owners():
    game, state = table(deal)
    first, second = sorted(state.hands[1]), sorted(state.hands[2])
    state.hands[1].swap(state.hands[2])
    for seat in (1, 2):
        assert (known(game, seat, "hand1"), known(game, seat, "hand2")) == (second, first)
    assert known(game, 3, "hand1") == known(game, 3, "hand2") == []


def test_a_sample_keeps_what_other_seats_are_known_to_know():
    game, state = table(deal)
    state.hands[3].show_all([2])
    state.deck.show_at(0, [2])
    assert (known(game, 2, "hand3"), known(game, 1, "hand3")) == (sorted(state.hands[3]), [])
    for seed in range(10):
        guess = game.view(1).sample(Random(seed))
        assert known(guess, 2, "hand3") == sorted(guess._state.hands[3])
        assert len(known(guess, 2, "deck")) == 1
        assert known(guess, 1, "hand3") == known(guess, 3, "deck") == []


def test_places_are_remembered_as_cards_come_and_go():
    game, state = table(deal)
    card = state.row[2]
    state.row.show_at(2, [1])
    state.row.move_at(0, state.hands[2])
    assert places(game, 1, "row") == [HIDDEN, card, HIDDEN]
    mine = state.hands[1].move_at(0, state.row, at=0)
    assert places(game, 1, "row") == [mine, HIDDEN, card, HIDDEN]
    state.row.move_at(2, state.row)
    assert game.view(1).to_json()["zones"]["row"]["places"] == [str(mine), "?", "?", str(card)]
    assert all(guess.row[::3] == [mine, card] for guess in samples(game, 1, 10, Random(1)))
    theirs = game.view(3).sample(Random(1))
    assert [seen is not HIDDEN for seen in places(theirs, 1, "row")] == [True, False, False, True]
    state.row.draw(state.hands[3])
    assert known(game, 1, "hand3") == [card]
    state.shuffle(state.row)
    assert known(game, 1, "row") == []
    with pytest.raises(TypeError, match="ordered"):
        state.row.sort()


@pytest.mark.parametrize("name", ["open", "deck", "row"])
def test_a_zone_moved_onto_itself_keeps_its_cards(name):
    zone = getattr(table(deal)[1], name)
    cards = list(zone)
    zone.move_all(zone)
    zone.swap(zone)
    assert list(zone) == cards


@pytest.mark.parametrize("both", [True, False])
def test_misfit_can_say_that_two_hands_tied(both):
    """As after a Baron in Love Letter, whether it is stated for both hands or only for one."""

    def setup(self):
        cards = [1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8]
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=cards)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        for seat, card in ((1, 5), (2, 3), (3, 3), (4, 8)):
            self.deck.move(card, self.hands[seat])

    def misfit(self, zone):
        return zone.owner in ((2, 3) if both else (2,)) and self.hands[2][0] != self.hands[3][0]

    game, _ = table(setup, 4, misfit=misfit)
    guesses = samples(game, 1, 300, Random(1))
    assert {(*guess.hands[2], *guess.hands[3]) for guess in guesses} == {
        (n, n) for n in range(1, 5)
    }


def act(state, kind, first, second, place, seat):
    """One step whose zones, places and seats are public."""
    zone, to = (state.kernel.zones[number] for number in (first, second))
    if kind == "swap":
        zone.swap(to)
    elif kind == "all":
        zone.move_all(to)
    elif kind == "look":
        zone.show_all([seat])
    elif kind == "shuffle":
        state.shuffle(zone)
    elif zone and kind == "show":
        zone.show_at(place % len(zone), [seat])
    elif zone:
        zone.move_at(place % len(zone), to, at=None if kind == "top" else place - 2)


ZONES = st.integers(0, 7)
KINDS = st.sampled_from(["swap", "all", "look", "shuffle", "show", "top", "top", "into"])
STEPS = st.lists(st.tuples(KINDS, ZONES, ZONES, st.integers(0, 4), st.integers(1, 3)), min_size=8)


@given(STEPS, st.integers(0, 99))
def test_whatever_is_done_memory_stays_true_in_the_game_and_in_its_samples(steps, seed):
    game, state = table(deal, seed=seed)
    for step in steps:
        act(state, *step)
        guess = game.view(1).sample(Random(seed))
        assert guess.view(1) == game.view(1)
        for world in (game, guess):
            assert sorted(card for zone in world._state.kernel.zones for card in zone) == sorted(
                state.kernel.cards
            )
            for seat in (1, 2, 3):
                for seen, real in zip(
                    world.view(seat).zones.values(), world._state.kernel.zones, strict=True
                ):
                    assert all(seen.count(c) <= real.count(c) for c in seen if c is not HIDDEN)
                    if seen.name in ("row", "brow"):
                        assert all(a in (b, HIDDEN) for a, b in zip(seen, real, strict=True))


@given(STEPS)
def test_what_others_are_known_to_know_depends_on_no_secret(steps):
    def public(state):
        return [
            [entry for entry in zone._memory if entry[0] is HIDDEN] for zone in state.kernel.zones
        ]

    one, other = table(deal, seed=1)[1], table(deal, seed=2)[1]
    for step in steps:
        act(one, *step)
        act(other, *step)
        assert public(one) == public(other)
