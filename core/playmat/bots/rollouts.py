"""Playing a sampled game on, and what its end is worth to a seat."""

from collections.abc import Callable
from math import inf
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from playmat.bots.trained.seat import trained_bot
from playmat.bots.trained.store import is_trained
from playmat.errors import PlaymatError
from playmat.kernel import Bot, Game, GameSpec, Result, Setup, View, setup_of, shortcut_of, state_of

LONGEST_PLAYOUT = 1_000
LONGEST_ROUND = 40


class Worth(NamedTuple):
    """An ending as one seat sees it. Higher is better in both parts."""

    win: float
    """1 for a win and 0 for a loss. Rivals who tie share the 1."""
    lead: float | None
    """The team's score, or its lead over its rivals' mean; None without scores."""


def rollout_bot(spec: GameSpec) -> Bot[Any] | None:
    """The game's own ``greedy``, if it has one."""
    return spec.bots["greedy"]() if "greedy" in spec.bots else None


def play_out(
    game: Game,
    bot: Bot[Any] | None,
    rng: Random,
    most_moves: int = LONGEST_PLAYOUT,
    until_turn: float = inf,
) -> Result | None:
    """Let one bot play every seat, each from its own view; with no bot, move at random.

    The result is None if the game is still going after ``most_moves``, or at ``until_turn``.
    """
    state, shortcut = state_of(game), None if bot is None else shortcut_of(bot)
    for _ in range(most_moves):
        if game.result is not None or state.turn >= until_turn:
            break
        legal = game.legal_moves()
        if len(legal) == 1:
            game.play(legal[0])
        elif bot is None:
            game.play(rng.choice(legal))
        else:
            move = shortcut(state, legal) if shortcut else None
            game.play(bot.choose(game.view(game.seat), rng) if move is None else move)
    return game.result


def is_team(game: Game) -> bool:
    """Whether all seats win or lose together."""
    return setup_of(game).cooperative or game.players == 1


def shuffles_in(game: Game) -> int:
    """How often chance has acted, on the game's cards and dice or on a house rule's own deck."""
    kernel = state_of(game).kernel
    return kernel.shuffles + kernel.own_shuffles


def evaluator(
    setup: Setup, *, must_know_rules: bool = False
) -> Callable[[View[Any]], float] | None:
    """What estimates a viewer's chance: the game's ``evaluate``, else a trained bot, else nothing.

    ``must_know_rules`` passes over the game's own under house rules, of which it knows nothing.
    """
    if setup.spec.evaluate is not None and not (must_know_rules and setup.house_rules):
        return evaluation
    return trained_bot(setup).chance if is_trained(setup) else None


def evaluation(view: View[Any]) -> float:
    """The game's own estimate of the viewer's chance, checked."""
    assert view.spec.evaluate is not None
    chance = view.spec.evaluate(view)
    if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
        message = f"{view.spec.name}'s evaluate must give a chance from 0 to 1, not {chance!r:.40}"
        raise PlaymatError(message, code="check-failed")
    return float(chance)


def worth(game: Game, seat: int) -> Worth:
    """What a game's result gives a seat. An unfinished or undecided game counts as a draw."""
    result, setup = game.result, setup_of(game)
    own = next(team for team in setup.teams if seat in team)
    if result is None or not result.decided:
        win = 1 / max(len(setup.teams), 2)
    elif seat in result.winners:
        win = 1 / sum(not set(team).isdisjoint(result.winners) for team in setup.teams)
    else:
        win = 0.0
    if result is None or result.scores is None:
        return Worth(win, None)
    ours = [score for other, score in enumerate(result.scores, 1) if other in own]
    theirs = [score for other, score in enumerate(result.scores, 1) if other not in own]
    lead = sum(ours) / len(ours) - sum(theirs) / (len(theirs) or 1)
    return Worth(win, -lead if setup.lower_is_better else lead)
