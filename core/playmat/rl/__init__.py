"""Any game as a PettingZoo environment, for reinforcement learning."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playmat.extensions import find_game, require_extra
from playmat.kernel import MOVE_CAP, GameSpec, Result, View
from playmat.session import capped
from playmat.variants import Variants, resolve

if TYPE_CHECKING:
    from playmat.rl.environment import Environment

__all__ = ["env"]


def env(
    game: str | GameSpec,
    players: int | None = None,
    *,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    move_cap: int = MOVE_CAP,
    reward: Callable[[Result, int], float] | None = None,
    features: Callable[[View[Any]], Sequence[float]] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment in which each action is one word of a move.

    ``reward`` says what a result is worth to a seat; by default, 1 for a win and -1 for a loss.
    ``features`` turns a view into numbers, in place of the game's own or the general encoding.
    """
    require_extra("rl", "pettingzoo", "A learning environment")
    from playmat.rl.environment import Environment  # Imported late, since it needs the extra.

    setup = capped(resolve(find_game(game), players, variant, options), move_cap)
    return Environment(setup, reward, features, render_mode)
