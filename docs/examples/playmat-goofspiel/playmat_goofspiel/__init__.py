"""Goofspiel, as a Playmat plugin."""

from pathlib import Path

from playmat import GameSpec, hookimpl
from playmat_goofspiel.notation import GoofspielNotation
from playmat_goofspiel.rules import Goofspiel, GoofspielOptions

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="goofspiel",
        title="Goofspiel",
        summary="Bid for each prize at once, from equal hands",
        rules=Goofspiel,
        options=GoofspielOptions,
        notation=GoofspielNotation(),
        configs=Path(__file__).with_name("configs"),
        rules_page=Path(__file__).with_name("rules.md"),
    )
    return [spec]
