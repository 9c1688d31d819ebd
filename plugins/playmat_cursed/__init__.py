"""Cursed!, by Steffen Benndorf, as a Playmat plugin."""

from pathlib import Path

import playmat_configs
from playmat import GameSpec, View, hookimpl, lazy_bot
from playmat_cursed.bots.greedy import Greedy
from playmat_cursed.display import display
from playmat_cursed.look import CursedLook
from playmat_cursed.notation import CursedNotation
from playmat_cursed.options import CursedOptions
from playmat_cursed.rules import Cursed
from playmat_cursed.terms import TERMS

PLAYMAT_API = 1


def _win_chance(view: View[Cursed]) -> float:
    from playmat_cursed.bots.expert import win_chance  # Most commands never need the network.

    if view.state.phase == "last-round" and not view.house_rules:  # Only the score is still open.
        return 1.0
    return min(max(win_chance(view), 0.001), 0.999)


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="cursed",
        title="Cursed!",
        summary="Spend items on creatures, together, before they gang up",
        rules=Cursed,
        options=CursedOptions,
        notation=CursedNotation(),
        bots={
            "greedy": Greedy,
            "beginner": lazy_bot("playmat_cursed.bots.levels:Beginner"),
            "casual": lazy_bot("playmat_cursed.bots.levels:Casual"),
            "skilled": lazy_bot("playmat_cursed.bots.levels:Skilled"),
            "expert": lazy_bot("playmat_cursed.bots.expert:Expert"),
        },
        display=display,
        look=CursedLook(),
        evaluate=_win_chance,
        terms=TERMS,
        configs=Path(playmat_configs.__file__).with_name("cursed"),
        rules_page=Path(__file__).with_name("rules.md"),
        cooperative=True,
        lower_is_better=True,
    )
    return [spec]
