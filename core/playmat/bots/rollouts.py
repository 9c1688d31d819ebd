"""Playing a sampled game to its end, and what that end is worth to a seat."""

from random import Random
from typing import Any, NamedTuple

from playmat.kernel import Bot, Game, GameSpec, Result

LONGEST_PLAYOUT = 1_000


class Worth(NamedTuple):
    """An ending as one seat sees it. Higher is better in both parts."""

    win: float
    """1 for a win and 0 for a loss. Rivals who tie share the 1."""
    lead: float | None
    """The team's score, or the seat's lead over its rivals' mean; None without scores."""


def rollout_bot(spec: GameSpec) -> Bot[Any] | None:
    """The game's own ``greedy``, if it has one."""
    return spec.bots["greedy"]() if "greedy" in spec.bots else None


def play_out(
    game: Game, bot: Bot[Any] | None, rng: Random, most_moves: int = LONGEST_PLAYOUT
) -> Result | None:
    """Let one bot play every seat, each from its own view; with no bot, move at random.

    The result is None if the game is still going after ``most_moves``.
    """
    for _ in range(most_moves):
        if game.result is not None:
            break
        legal = game.legal_moves()
        if len(legal) == 1:
            game.play(legal[0])
        else:
            game.play(rng.choice(legal) if bot is None else bot.choose(game.view(game.seat), rng))
    return game.result


def worth(game: Game, seat: int) -> Worth:
    """What a game's result gives a seat. An unfinished or undecided game counts as a draw."""
    result, spec = game.result, game.spec
    team = spec.cooperative or game.players == 1
    if result is None or not result.decided:
        win = 0.5 if team else 1 / game.players
    elif seat in result.winners:
        win = 1.0 if team else 1 / len(result.winners)
    else:
        win = 0.0
    if result is None or result.scores is None:
        return Worth(win, None)
    lead: float = result.scores[seat - 1]
    if not team:
        lead -= (sum(result.scores) - lead) / (game.players - 1)
    return Worth(win, -lead if spec.lower_is_better else lead)
