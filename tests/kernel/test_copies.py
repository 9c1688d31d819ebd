"""However a game keeps its attributes, a copy shares nothing and a view shows nothing."""

import gc
import json
from collections import OrderedDict, defaultdict, deque, namedtuple
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playmat
from playmat import HIDDEN, Rules, Seen
from toy_games import start, table


class Player:
    def __init__(self, thing):
        self.thing = thing

    def get(self):
        return self.thing


@dataclass(frozen=True, eq=False)
class Frozen:
    thing: Any


@dataclass(slots=True)
class Slotted:
    thing: Any


Pair = namedtuple("Pair", "number thing")


class CopiesItself(Player):
    def __deepcopy__(self, memo):
        return CopiesItself(deepcopy(self.thing, memo))


def with_attribute(thing):
    def function():
        pass

    function.thing = thing
    return function


def filled_cache(thing):
    cached = cache(Player(thing).get)
    cached()
    return cached


def only(things):
    return next(iter(things))


# How to put a thing inside another, and how to get it back.
WRAPPERS = {
    "tuple": (lambda x: (1, x), lambda w: w[1]),
    "named tuple": (lambda x: Pair(1, x), lambda w: w.thing),
    "list": (lambda x: [x], only),
    "dict": (lambda x: {"a": 1, 2: x}, lambda w: w[2]),
    "key": (lambda x: {"a": 1, Player(x): 1}, lambda w: list(w)[1].thing),
    "set": (lambda x: {Player(x)}, lambda w: only(w).thing),
    "frozenset": (lambda x: frozenset([Player(x)]), lambda w: only(w).thing),
    "deque": (lambda x: deque([x], 3), only),
    "defaultdict": (lambda x: defaultdict(list, a=x), lambda w: w["a"]),
    "ordered dict": (lambda x: OrderedDict(a=x), lambda w: w["a"]),
    "object": (Player, Player.get),
    "namespace": (lambda x: SimpleNamespace(thing=x), lambda w: w.thing),
    "frozen dataclass": (Frozen, lambda w: w.thing),
    "slots": (Slotted, lambda w: w.thing),
    "method": (lambda x: Player(x).get, lambda w: w()),
    "built-in method": (lambda x: [x].__getitem__, lambda w: w(0)),
    "dict method": (lambda x: {1: x}.get, lambda w: w(1)),
    "closure": (lambda x: lambda: x, lambda w: w()),
    "default": (lambda x: lambda thing=x: thing, lambda w: w()),
    "cache": (filled_cache, lambda w: w()),
    "function attribute": (with_attribute, lambda w: w.thing),
    "own copy method": (CopiesItself, Player.get),
    "closure in that": (lambda x: CopiesItself(lambda: x), lambda w: w.thing()),
    "partial": (lambda x: partial(only, [x]), lambda w: w()),
}
CORES = {
    "hand": lambda state: state.hands[2],
    "game": lambda state: state,
    "hands": lambda state: state.hands,
    "marks": lambda state: state.marks,
}


def reachable(start):
    """By id, every piece of data that an object leads to, through closures too."""
    found, waiting = {}, [start]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType):
            found[id(thing)] = thing
            if isinstance(thing, FunctionType):
                waiting += [thing.__closure__, thing.__defaults__, vars(thing)]
            else:
                waiting += gc.get_referents(thing)
    return found


def check(wrappers, core, attribute):
    class Nested(Rules):
        __slots__ = ("in_a_slot", "never_set")

        def setup(self):
            deck = self.zone("deck", Seen.BY_NOBODY, cards=["a", "b", "c", "d"])
            self.hands, self.marks = self.seat_zones("hand", Seen.BY_OWNER), [0]
            deck.deal(self.hands.values())
            thing = CORES[core](self)
            for name in wrappers:
                thing = WRAPPERS[name][0](thing)
            setattr(self, attribute, thing)

        def legal_moves(self):
            return ["wait"]

        def apply(self, move):
            pass

    game = start(Nested, 2)
    real, view = game._state, game.view(1)
    own = (real, real.hands, real.marks, *real.kernel.zones)
    for state in (view.state, game.copy()._state):
        thing = getattr(state, attribute)
        for name in reversed(wrappers):
            thing = WRAPPERS[name][1](thing)
        assert thing is CORES[core](state)
        assert not reachable(state).keys() & set(map(id, own))
    assert view.state.hands[2].copy() == [HIDDEN, HIDDEN]
    assert f'"{real.hands[2][0]}"' not in json.dumps(view.to_json()["facts"]).replace('"a":', "")


@pytest.mark.parametrize("core", CORES)
def test_each_way_of_keeping_a_thing(core):
    for wrapper in WRAPPERS:
        check([wrapper], core, "thing")


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(list(WRAPPERS)), max_size=5),
    st.sampled_from(list(CORES)),
    st.sampled_from(["thing", "_thing", "in_a_slot"]),
)
def test_any_nesting_of_them(wrappers, core, attribute):
    check(wrappers, core, attribute)


ROLES = [Player("king"), Player("fool")]


def test_a_constant_that_is_compared_by_identity_stays_itself():
    def setup(self):
        self.last = (1, ROLES[1])

    assert table(setup)[0].view(1).state.last == (1, ROLES[1])


@cache
def cached_helper():
    pass


def helper(count=1):
    pass


def test_so_do_the_constants_of_a_class_and_the_functions_of_a_module():
    class Suit:
        pass

    Suit.SPADES, hearts, clubs = Suit(), Suit(), Suit()
    kept = [Suit.SPADES, hearts, clubs, helper, cached_helper]

    def setup(self):
        self.kept, self.other = kept, Suit()

    game, real = table(setup, HEARTS=hearts, BY_NAME={"clubs": clubs})
    assert game.view(1).state.kept == kept
    assert game.view(1).state.other is not real.other


def test_a_constant_that_holds_a_zone_is_copied_all_the_same():
    def setup(self):
        self.dealer = self.DEALER
        self.dealer.thing = self.zone("deck", Seen.BY_NOBODY, cards=["a"])

    assert table(setup, DEALER=Player(None))[0].view(1).state.dealer.thing.copy() == [HIDDEN]


def test_an_object_that_is_its_own_copy_is_refused_only_if_it_leads_to_the_game():
    class Shared(Player):
        def __deepcopy__(self, memo):
            return self

    def holding(thing):
        return table(lambda self: setattr(self, "shared", Shared(thing(self))))[0]

    assert holding(lambda state: [7]).view(1).state.shared.thing == [7]
    for thing in (lambda state: state, lambda state: [state.zone("deck", Seen.BY_NOBODY)]):
        with pytest.raises(TypeError, match="holds a Shared, whose copy still leads to the game"):
            holding(thing).view(1)


def test_what_cannot_be_copied_is_named():
    def setup(self):
        self.turns = (seat for seat in self.seats)

    with pytest.raises(TypeError, match="an attribute of Table holds a generator"):
        table(setup)[0].view(1)


def test_a_slot_is_a_fact():
    def setup(self):
        self.round = 3

    game, _ = table(setup, __slots__=("round",))
    assert game.view(1).facts["round"] == 3


def test_legality_does_not_depend_on_having_listed_the_moves():
    move = tuple(playmat.new_game("the-game", seed=1).legal_moves()[0])
    assert playmat.new_game("the-game", seed=1).is_legal(move)

    game, _ = table(lambda self: None, legal_moves=lambda self: ["Left,Right"])
    assert game.is_legal("Left,Right")
