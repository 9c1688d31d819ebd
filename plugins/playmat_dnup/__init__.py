"""dnup, by Kei Kajino, as a Playmat plugin."""

from pathlib import Path
from typing import Any

import playmat_configs
from playmat import Bot, GameSpec, hookimpl
from playmat_dnup.display import display
from playmat_dnup.greedy import Greedy
from playmat_dnup.notation import DnupNotation
from playmat_dnup.options import DnupOptions
from playmat_dnup.rules import Dnup

PLAYMAT_API = 1


def _expert() -> Bot[Any]:
    from playmat_dnup.expert import Expert  # Only a game that seats one waits for it.

    return Expert()


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="dnup",
        title="dnup",
        summary="Shed two-ended cards in sets; what is beaten comes back upside down",
        rules=Dnup,
        options=DnupOptions,
        notation=DnupNotation(),
        bots={"greedy": Greedy, "expert": _expert},
        display=display,
        configs=Path(playmat_configs.__file__).with_name("dnup"),
        rules_page=Path(__file__).with_name("rules.md"),
    )
    return [spec]
