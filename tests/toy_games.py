"""Small games for tests of the kernel."""

from pathlib import Path

import playmat
from playmat import HIDDEN, GameSpec, Options, Rules


def start(rules, players=3, *, seed=1, record=False, **parts):
    configs = Path(__file__).parent / "kernel" / "configs"
    spec = GameSpec(name="toy", title="Toy", rules=rules, options=Options, configs=configs, **parts)
    return playmat.new_game(spec, players, seed=seed, record=record)


def table(setup, players=3, *, seed=1, **methods):
    """A game that is only its ``setup``, and its live state."""
    idle = {"legal_moves": lambda self: ["wait"], "apply": lambda self, move: None}
    game = start(type("Table", (Rules,), idle | methods | {"setup": setup}), players, seed=seed)
    return game, game._state


def known(game, seat, zone):
    return sorted(card for card in game.view(seat).zones[zone].copy() if card is not HIDDEN)


def samples(game, seat, count, rng):
    view = game.view(seat)
    return [view.sample(rng)._state for _ in range(count)]
