"""Feeding any text to the expression reader, for the property test and for the fuzzer."""

from functools import cache

import playmat
from playmat.house_rules import RuleFailedError, RuleMistakesError, RuleSet, referee_of
from playmat.house_rules.expressions.values import LARGEST_NUMBER, LONGEST_LIST, Unseen
from playmat.kernel import Shuffler

PIECES = """
    ( ) [ ] , . + - * // % / ** == != < >= = += in not and or if else for is lambda : ; " ' \\
    0 1 7 -1 999999999 1e9 0x10 "up1" "%d" true none x c len min max sum abs any all __class__
    hand hands[1] hands[2] hands draw box tops showing played seat seats others card gap row move
    options options.min_play event big count [c for c in big] deal put show win expose shuffle
    next team skip peek reverse end_turn finish score scores won "bottom"
""".split()  # noqa: SIM905


@cache
def _standard():
    game = playmat.new_game("the-game", 2)
    return game.spec, game.options


def read_and_run(text):
    """What comes of the text under each key that takes an expression. Anything else raises."""
    rules = [
        {"label": "x", "cards": text},
        {"forbid": "place", "if": text},
        {"when": "start", "do": text},
        {"win": text},
        {"when": "start", "for": {"x": text}, "do": "count += 1"},
    ]
    return {_outcome({"rule": "Any", **rule}) for rule in rules}


def _outcome(rule):
    spec, options = _standard()
    written = {"rules": [rule], "parameters": {"big": list(range(300))}, "counters": {"count": 0}}
    try:
        ruled = RuleSet(spec, 2, options, written)
        state = ruled.rules(options, 2, 1, Shuffler(1), None, ruled.new_referee)
        if "label" in rule:
            assert _size(ruled.all[0].cards(referee_of(state).scope(), None)) <= LONGEST_LIST + 1
    except RuleMistakesError as error:
        assert all(mistake.path[:1] == (0,) and str(mistake) for mistake in error.mistakes)
        return "mistake"
    except RuleFailedError:
        return "failure"
    return "value"


def _size(value):
    """How many items a result holds. Each must be plain data."""
    if type(value) is list:
        return 1 + sum(map(_size, value))
    assert type(value) in (int, bool, str, type(None), Unseen), type(value)
    assert type(value) is not int or abs(value) <= LARGEST_NUMBER
    return 1
