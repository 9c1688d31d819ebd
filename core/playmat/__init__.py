"""Playmat: tabletop card games on one kernel. These names are the whole public surface."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from playmat.hooks import hookimpl
from playmat.kernel.bot import Advice, Bot
from playmat.kernel.cards import HIDDEN
from playmat.kernel.game import Game
from playmat.kernel.notation import Notation
from playmat.kernel.options import ADDITIVE, Options
from playmat.kernel.remarks import Remark
from playmat.kernel.result import Result
from playmat.kernel.rules import Rules
from playmat.kernel.scene import Face, Group, Scene
from playmat.kernel.spec import GameSpec
from playmat.kernel.view import View
from playmat.kernel.zones import Seen, Zone
from playmat.records.log_file import resume_log, save_log
from playmat.records.log_reader import read_log
from playmat.records.recorded import RecordedGame
from playmat.records.saved import saved_logs
from playmat.records.script_writer import to_script
from playmat.registry import games, plugins
from playmat.scripting import run_script
from playmat.seats.lineup import run
from playmat.seats.names import make_bot
from playmat.start import new_game
from playmat.variants import variant_names

if TYPE_CHECKING:
    from playmat.lab.comparison import Comparison, compare
    from playmat.lab.results import Simulation
    from playmat.lab.review import Review, review
    from playmat.lab.simulation import simulate
    from playmat.lab.statistics import Estimate
    from playmat.records.page import to_html
    from playmat.variants.describe import describe_game
    from playmat.variants.report import VariantReport, check_variant
    from playmat.variants.schema import variant_schema
    from playmat.variants.starter import new_variant
else:

    def __getattr__(name):
        """What playing a game does not need is imported on first use."""
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'playmat' has no attribute {name!r}")
        return getattr(import_module(f"playmat.{_ON_FIRST_USE[name]}"), name)

    def __dir__():
        return __all__


_ON_FIRST_USE = {
    "Comparison": "lab.comparison",
    "compare": "lab.comparison",
    "Simulation": "lab.results",
    "Review": "lab.review",
    "review": "lab.review",
    "simulate": "lab.simulation",
    "Estimate": "lab.statistics",
    "to_html": "records.page",
    "describe_game": "variants.describe",
    "VariantReport": "variants.report",
    "check_variant": "variants.report",
    "variant_schema": "variants.schema",
    "new_variant": "variants.starter",
}

__all__ = [
    "ADDITIVE",
    "HIDDEN",
    "Advice",
    "AmbiguousMoveError",
    "Bot",
    "CheckError",
    "Comparison",
    "Estimate",
    "Face",
    "Game",
    "GameSpec",
    "Group",
    "IllegalMoveError",
    "InputError",
    "MoveError",
    "Notation",
    "Options",
    "PlaymatError",
    "RecordedGame",
    "Remark",
    "Result",
    "Review",
    "Rules",
    "Scene",
    "SeatError",
    "Seen",
    "Simulation",
    "UnreadableMoveError",
    "VariantReport",
    "View",
    "Zone",
    "check_variant",
    "compare",
    "describe_game",
    "games",
    "hookimpl",
    "make_bot",
    "new_game",
    "new_variant",
    "plugins",
    "read_log",
    "resume_log",
    "review",
    "run",
    "run_script",
    "save_log",
    "saved_logs",
    "simulate",
    "to_html",
    "to_script",
    "variant_names",
    "variant_schema",
]
