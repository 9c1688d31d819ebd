"""Playmat: tabletop card games on one kernel. These names are the whole public surface."""

from typing import TYPE_CHECKING

from playmat import rl
from playmat.bots import Lookahead, make_bot, once_for_rules
from playmat.errors import (
    AmbiguousMoveError,
    CheckError,
    IllegalMoveError,
    InputError,
    MoveError,
    PlaymatError,
    SeatError,
    UnreadableMoveError,
)
from playmat.extensions import games, hookimpl, on_first_use, plugins
from playmat.kernel import (
    ADDED_LATER,
    ADDITIVE,
    HIDDEN,
    Advice,
    Bot,
    Effect,
    Face,
    Game,
    GameSpec,
    Group,
    Look,
    MoveKind,
    NamedCard,
    Notation,
    Note,
    Options,
    Outline,
    Part,
    PythonRule,
    Remark,
    Result,
    Rules,
    Scene,
    Seen,
    Term,
    Terms,
    View,
    Zone,
    lazy_bot,
    shortcut,
)
from playmat.logs import RecordedGame, read_log, resume_log, save_log, saved_logs
from playmat.scripts import run_script, to_script
from playmat.session import Session, new_game, run
from playmat.variants import variant_names

if TYPE_CHECKING:
    from playmat.display import describe_game, to_html
    from playmat.lab import (
        Comparison,
        Estimate,
        Review,
        Simulation,
        Solution,
        Tournament,
        Tuning,
        compare,
        review,
        simulate,
        solve,
        sweep,
        tournament,
        tune,
    )
    from playmat.variants import VariantReport, check_variant, new_variant, variant_schema
else:
    __getattr__ = on_first_use(
        __name__,
        display="describe_game to_html",
        lab="Comparison Estimate Review Simulation Solution Tournament Tuning "
        "compare review simulate solve sweep tournament tune",
        variants="VariantReport check_variant new_variant variant_schema",
    )

    def __dir__():
        return __all__


__version__ = "1.2.0"

__all__ = [
    "ADDED_LATER",
    "ADDITIVE",
    "HIDDEN",
    "Advice",
    "AmbiguousMoveError",
    "Bot",
    "CheckError",
    "Comparison",
    "Effect",
    "Estimate",
    "Face",
    "Game",
    "GameSpec",
    "Group",
    "IllegalMoveError",
    "InputError",
    "Look",
    "Lookahead",
    "MoveError",
    "MoveKind",
    "NamedCard",
    "Notation",
    "Note",
    "Options",
    "Outline",
    "Part",
    "PlaymatError",
    "PythonRule",
    "RecordedGame",
    "Remark",
    "Result",
    "Review",
    "Rules",
    "Scene",
    "SeatError",
    "Seen",
    "Session",
    "Simulation",
    "Solution",
    "Term",
    "Terms",
    "Tournament",
    "Tuning",
    "UnreadableMoveError",
    "VariantReport",
    "View",
    "Zone",
    "check_variant",
    "compare",
    "describe_game",
    "games",
    "hookimpl",
    "lazy_bot",
    "make_bot",
    "new_game",
    "new_variant",
    "once_for_rules",
    "plugins",
    "read_log",
    "resume_log",
    "review",
    "rl",
    "run",
    "run_script",
    "save_log",
    "saved_logs",
    "shortcut",
    "simulate",
    "solve",
    "sweep",
    "to_html",
    "to_script",
    "tournament",
    "tune",
    "variant_names",
    "variant_schema",
]
