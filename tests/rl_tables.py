"""The games that the environment is tried on, and a way to play through it."""

import sys
from importlib import import_module
from pathlib import Path

import playmat

ROOT = Path(__file__).parent.parent
EXAMPLES = ("hearts", "hanabi", "liars-dice", "goofspiel")
TABLES = [
    ("the-game", 2, None),
    ("the-game", 3, "extreme"),
    ("cursed", 2, None),
    ("dnup", 3, None),
    ("face-to-face", 2, None),
    ("quick-and-easy", 4, None),
    *[(name, None, None) for name in EXAMPLES],
]


def spec_of(name):
    """A shipped game, or an example that need not be installed."""
    if name not in EXAMPLES:
        return playmat.games()[name]
    folder = str(ROOT / "docs" / "examples" / f"playmat-{name}")
    sys.path.insert(0, folder)
    try:
        return import_module(f"playmat_{name.replace('-', '_')}").playmat_games()[0]
    finally:
        sys.path.remove(folder)


def make(env, move, *, observing=True):
    """Make a move by actions alone, which ``step`` checks. Returns the words that it took."""
    before, words = env.game.moves, []
    spelled = env._vocabulary.spell(str(move))
    while env.game.moves == before:
        action = spelled[len(env._spelling.taken)]
        assert not observing or env.observe(env.agent_selection)["action_mask"][action]
        words.append(env.words[action])
        env.step(action)
    return words
