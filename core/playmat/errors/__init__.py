"""The errors that Playmat raises on purpose, and the phrases that they share."""

from playmat.errors.kinds import (
    AmbiguousMoveError,
    ArgumentNeededError,
    CheckError,
    IllegalMoveError,
    InputError,
    MistakesError,
    MoveError,
    PlaymatError,
    SeatError,
    UnreadableMoveError,
    located,
)
from playmat.errors.wording import listing, quoted, suggestion
