"""The Game: Quick & Easy, by Steffen Benndorf, as a Playmat plugin."""

from pathlib import Path

import playmat_configs
from playmat import GameSpec, hookimpl
from playmat_quick_and_easy.bots.evaluation import evaluate
from playmat_quick_and_easy.display import display
from playmat_quick_and_easy.look import QuickAndEasyLook
from playmat_quick_and_easy.notation import QuickAndEasyNotation
from playmat_quick_and_easy.options import QuickAndEasyOptions
from playmat_quick_and_easy.rules import QuickAndEasy
from playmat_quick_and_easy.terms import TERMS
from playmat_the_game.family.greedy import SmallestGap

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    spec = GameSpec(
        name="quick-and-easy",
        title="The Game: Quick & Easy",
        summary="Place 50 cards on two rows, together; a matching colour turns a row back",
        rules=QuickAndEasy,
        options=QuickAndEasyOptions,
        notation=QuickAndEasyNotation(),
        bots={"greedy": SmallestGap},
        display=display,
        look=QuickAndEasyLook(),
        terms=TERMS,
        evaluate=evaluate,
        configs=Path(playmat_configs.__file__).with_name("quick-and-easy"),
        rules_page=Path(__file__).with_name("rules.md"),
        cooperative=True,
        lower_is_better=True,
        score_unit="cards left",
    )
    return [spec]
