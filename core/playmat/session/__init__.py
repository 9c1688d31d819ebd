"""One game being played: its seats, outside programs and observers."""

from playmat.session.failures import MORE_TIME, WITHHELD
from playmat.session.lineup import MOVE_TIMEOUT, Lineup, Seats, run, seat_label, seat_list
from playmat.session.observers import attach_observers
from playmat.session.session import Session, logged_seats
from playmat.session.split_moves import moves_in
