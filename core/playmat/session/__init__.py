"""One game being played: its seats, outside programs and observers."""

from typing import TYPE_CHECKING

from playmat.extensions import on_first_use
from playmat.session.failures import MORE_TIME, WITHHELD, SeatFailureError
from playmat.session.forced import needs_no_asking, with_seat_to_move
from playmat.session.lineup import (
    MOVE_TIMEOUT,
    Lineup,
    Seats,
    check_timeout,
    run,
    seat_label,
    seat_list,
)
from playmat.session.observers import attach_observers
from playmat.session.session import Session, logged_seats
from playmat.session.split_moves import is_readable, moves_in
from playmat.session.start import SECRET_SEED_DIGITS, capped, new_game, seed_or_new

if TYPE_CHECKING:
    from playmat.session.hints import Hint
    from playmat.session.program import Program, greeting_for
else:
    __getattr__ = on_first_use(__name__, hints="Hint", program="Program greeting_for")
