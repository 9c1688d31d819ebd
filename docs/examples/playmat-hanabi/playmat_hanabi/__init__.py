"""Hanabi, as a Playmat plugin."""

from pathlib import Path

from playmat import GameSpec, hookimpl
from playmat_hanabi.display import display
from playmat_hanabi.notation import HanabiNotation
from playmat_hanabi.rules import Hanabi, HanabiOptions

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="hanabi",
        title="Hanabi",
        summary="Build fireworks together, seeing every hand but your own",
        rules=Hanabi,
        options=HanabiOptions,
        notation=HanabiNotation(),
        configs=Path(__file__).with_name("configs"),
        rules_page=Path(__file__).with_name("rules.md"),
        display=display,
        cooperative=True,
    )
    return [spec]
