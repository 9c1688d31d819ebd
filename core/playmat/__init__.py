"""Playmat: tabletop card games on one kernel. These names are the whole public surface."""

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
from playmat.records.script import to_script
from playmat.scripting import run_script
from playmat.seats.lineup import run
from playmat.start import games, new_game

__all__ = [
    "ADDITIVE",
    "HIDDEN",
    "Advice",
    "AmbiguousMoveError",
    "Bot",
    "CheckError",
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
    "Rules",
    "Scene",
    "SeatError",
    "Seen",
    "UnreadableMoveError",
    "View",
    "Zone",
    "games",
    "hookimpl",
    "new_game",
    "read_log",
    "resume_log",
    "run",
    "run_script",
    "save_log",
    "to_script",
]
