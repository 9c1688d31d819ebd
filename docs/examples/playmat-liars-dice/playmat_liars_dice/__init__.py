"""Liar's Dice, as a Playmat plugin."""

from pathlib import Path

from playmat import GameSpec, hookimpl
from playmat_liars_dice.notation import LiarsDiceNotation
from playmat_liars_dice.rules import LiarsDice, LiarsDiceOptions

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="liars-dice",
        title="Liar's Dice",
        summary="Bid on dice that you cannot all see, or call the bluff",
        rules=LiarsDice,
        options=LiarsDiceOptions,
        notation=LiarsDiceNotation(),
        configs=Path(__file__).with_name("configs"),
        rules_page=Path(__file__).with_name("rules.md"),
    )
    return [spec]
