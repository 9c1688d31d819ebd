"""A shortcut spares a bot its view, and changes neither its moves nor what it may know."""

from functools import wraps

import pytest

import playmat
from playmat import Bot, SeatError, shortcut


def last(legal):
    return legal[-1]


def bot_with(pick, *attributes):
    class Counting(Bot):
        views = 0

        @shortcut(pick, *attributes)
        def choose(self, view, rng):
            self.views += 1
            return view.legal[-1]

    return Counting()


def played(bot, name="the-game"):
    game = playmat.new_game(name, 3, seed=1, record=True, move_cap=40)
    playmat.run(game, bot)
    return [record["move"] for record in game.records if "move" in record]


def test_a_view_is_made_only_where_the_shortcut_gives_no_move():
    always, never = bot_with(last), bot_with(lambda legal: None)
    moves = played(always)
    assert moves == played(never)
    assert (always.views, never.views) == (0, len(moves))


def test_it_does_not_hold_for_a_choose_that_overrides_or_wraps_it():
    marked = type(bot_with(lambda legal: pytest.fail("the shortcut was taken")))

    class Overriding(marked):
        def choose(self, view, rng):
            return super().choose(view, rng)

    class Wrapping(marked):
        choose = wraps(marked.choose)(lambda self, view, rng: marked.choose(self, view, rng))

    for bot in (Overriding(), Wrapping()):
        assert len(played(bot)) == bot.views


def test_it_gets_copies_of_what_it_names():
    def vandal(legal, tops, placed, options):
        assert (len(tops), type(placed), options.hand_size) == (4, int, 6)
        tops.clear()
        return legal.pop()

    assert played(bot_with(vandal, "tops", "placed", "options")) == played(bot_with(last))


@pytest.mark.parametrize("name", ["hands", "hand", "cards_left", "_shuffler", "nothing"])
def test_it_gets_no_zone_property_or_seed(name):
    with pytest.raises(SeatError, match=f"a shortcut cannot have {name}"):
        played(bot_with(lambda legal, value: legal[0], name))


def test_of_a_zone_it_gets_only_the_size():
    sizes = []
    played(bot_with(lambda legal, size: sizes.append(size), "pile"))
    assert sizes[0] == 98 - 3 * 6
    assert {type(size) for size in sizes} == {int}


def test_its_move_is_checked_and_its_failure_is_the_seats():
    with pytest.raises(SeatError, match=r"seat 1 .* chose"):
        played(bot_with(lambda legal: "1000 up1"))
    with pytest.raises(SeatError, match=r"seat 1 .* ZeroDivisionError"):
        played(bot_with(lambda legal: 1 / 0))


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_greedy_moves_alike_with_and_without_a_view(name):
    greedy = playmat.make_bot(name, "greedy")

    class Looking(Bot):
        def choose(self, view, rng):
            return greedy.choose(view, rng)

    for seed, variant in enumerate(playmat.variant_names(name)):
        games = [playmat.new_game(name, seed=seed, variant=variant, move_cap=300) for _ in "ab"]
        assert playmat.run(games[0], greedy) == playmat.run(games[1], Looking())
        assert games[0].view(None) == games[1].view(None)
