"""Cursed!, by Steffen Benndorf, as a Playmat plugin."""

from pathlib import Path
from typing import Any

import playmat_configs
from playmat import Bot, GameSpec, hookimpl
from playmat_cursed.display import display
from playmat_cursed.greedy import Greedy
from playmat_cursed.notation import CursedNotation
from playmat_cursed.options import CursedOptions
from playmat_cursed.rules import Cursed

PLAYMAT_API = 1


def _expert() -> Bot[Any]:
    from playmat_cursed.expert import Expert  # Only a game that seats one waits for it.

    return Expert()


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="cursed",
        title="Cursed!",
        summary="Spend items on creatures, together, before they gang up",
        rules=Cursed,
        options=CursedOptions,
        notation=CursedNotation(),
        bots={"greedy": Greedy, "expert": _expert},
        display=display,
        configs=Path(playmat_configs.__file__).with_name("cursed"),
        rules_page=Path(__file__).with_name("rules.md"),
        cooperative=True,
        lower_is_better=True,
    )
    return [spec]
