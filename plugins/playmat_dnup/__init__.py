"""dnup, by Kei Kajino, as a Playmat plugin."""

from pathlib import Path

import playmat_configs
from playmat import GameSpec, hookimpl, lazy_bot
from playmat_dnup.bots.greedy import Greedy
from playmat_dnup.display import display
from playmat_dnup.look import DnupLook
from playmat_dnup.notation import DnupNotation
from playmat_dnup.options import DnupOptions
from playmat_dnup.rules import Dnup
from playmat_dnup.terms import TERMS

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="dnup",
        title="dnup",
        summary="Shed two-ended cards in sets; what is beaten comes back upside down",
        rules=Dnup,
        options=DnupOptions,
        notation=DnupNotation(),
        bots={
            "greedy": Greedy,
            "beginner": lazy_bot("playmat_dnup.bots.levels:Beginner"),
            "casual": lazy_bot("playmat_dnup.bots.levels:Casual"),
            "skilled": lazy_bot("playmat_dnup.bots.levels:Skilled"),
            "expert": lazy_bot("playmat_dnup.bots.expert:Expert"),
        },
        display=display,
        look=DnupLook(),
        terms=TERMS,
        configs=Path(playmat_configs.__file__).with_name("dnup"),
        rules_page=Path(__file__).with_name("rules.md"),
    )
    return [spec]
