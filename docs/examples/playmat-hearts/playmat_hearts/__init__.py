"""Hearts, as a Playmat plugin."""

from pathlib import Path

from playmat import GameSpec, hookimpl
from playmat_hearts.notation import HeartsNotation
from playmat_hearts.options import HeartsOptions
from playmat_hearts.rules import Hearts

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="hearts",
        title="Hearts",
        summary="Follow suit, and take no hearts, or else take them all",
        rules=Hearts,
        options=HeartsOptions,
        notation=HeartsNotation(),
        configs=Path(__file__).with_name("configs"),
        rules_page=Path(__file__).with_name("rules.md"),
        lower_is_better=True,
    )
    return [spec]
