"""What house rules may use in dnup."""

from playmat import MoveKind, Term, Terms
from playmat_dnup.rules import Dnup

_NUMBER = Term("the number of the set", lambda state, move: move.cards[0].up)
_OWNER = Term("the seat whose set it is", lambda state, move: state.owners[move.area])
_SIZE = Term(
    "how many cards the set has, with any that are added",
    lambda state, move: len(state.areas.get(move.area, ())) + len(move.cards),
)


def _set_points(state: Dnup, seat: int, points: int) -> None:
    state.points[seat] = points


TERMS = Terms(
    terms={
        "discard": Term("the sets that have left play", lambda state: state.discard, zone=True),
        "points": Term("a seat's points", lambda state: state.points, by="SEAT", write=_set_points),
        "round": Term("the number of this round", lambda state: state.round),
        "out": Term("the seats that are out, in order", lambda state: list(state.out)),
    },
    moves={
        "play": MoveKind(
            "a new set is laid",
            {
                "cards": Term("its cards", lambda state, move: list(move.cards)),
                "number": _NUMBER,
                "size": _SIZE,
            },
            ends_turn=True,
        ),
        "add": MoveKind(
            "a card joins another seat's set",
            {
                "card": Term("the card", lambda state, move: move.cards[0]),
                "number": _NUMBER,
                "size": _SIZE,
                "owner": _OWNER,
            },
            ends_turn=True,
        ),
        "take": MoveKind(
            "another seat's set is taken", {"owner": _OWNER, "size": _SIZE}, ends_turn=True
        ),
        "flip": MoveKind("the hand is turned", ends_turn=True),
    },
    kind_of=lambda move: move.action,
    events={
        **dict.fromkeys(("beaten", "beaten-out", "cleared"), ("owner", "cards")),
        "round": ("round", "seat", "card"),
        "out": ("seat", "award", "points"),
        "round-end": (),
        "stalled": ("actions",),
    },
    card={"up": "the number that counts", "down": "its other number"},
    changing_options=(
        "points_to_win",
        "starter",
        "beaten_set",
        "free_add",
        "lower_beats_higher",
        "max_round_actions",
    ),
    seat_options=("points_to_win", "free_add"),
    settle=Dnup.look_again,
    scores=lambda state: state.points.values(),
    end_turn=Dnup.end_turn,
    is_out=lambda state, seat: seat in state.out,
)
