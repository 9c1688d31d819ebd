"""The Game, by Steffen Benndorf, as a Playmat plugin."""

from pathlib import Path

import playmat_configs
from playmat import GameSpec, hookimpl, lazy_bot

PLAYMAT_API = 1


@hookimpl
def playmat_games() -> list[GameSpec]:
    # Imported late, so that its relatives can use family/ without loading this game.
    from playmat_the_game.bots.evaluation import evaluate
    from playmat_the_game.bots.greedy import Greedy
    from playmat_the_game.display import display
    from playmat_the_game.look import TheGameLook
    from playmat_the_game.notation import TheGameNotation
    from playmat_the_game.options import TheGameOptions
    from playmat_the_game.rules import TheGame
    from playmat_the_game.terms import TERMS

    spec = GameSpec(
        name="the-game",
        title="The Game",
        summary="Place 98 numbers on four rows, together, without naming one",
        rules=TheGame,
        options=TheGameOptions,
        notation=TheGameNotation(),
        bots={
            "greedy": Greedy,
            "beginner": lazy_bot("playmat_the_game.bots.levels:Beginner"),
            "casual": lazy_bot("playmat_the_game.bots.levels:Casual"),
            "skilled": lazy_bot("playmat_the_game.bots.levels:Skilled"),
            "expert": lazy_bot("playmat_the_game.bots.expert:Expert"),
        },
        evaluate=evaluate,
        display=display,
        look=TheGameLook(),
        terms=TERMS,
        configs=Path(playmat_configs.__file__).with_name("the-game"),
        rules_page=Path(__file__).with_name("rules.md"),
        cooperative=True,
        lower_is_better=True,
        score_unit="cards left",
    )
    return [spec]
