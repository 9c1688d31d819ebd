"""What house rules may use in Face to Face."""

from typing import Any

from playmat import MoveKind, NamedCard, Term, Terms
from playmat_face_to_face.moves import END, OWNERS, Place
from playmat_face_to_face.rules import FaceToFace


def _set_top(state: FaceToFace, row: str, number: int) -> None:
    state.tops[row] = min(max(number, 1), state.options.highest_card + 1)


def _end_turn(state: FaceToFace) -> bool:
    state.end_turn()
    return True


def _cards_left(state: FaceToFace) -> dict[int, int]:
    return {seat: state.cards_left(seat) for seat in state.seats}


def _any_placement(state: FaceToFace) -> list[Place]:
    return [Place(card, row) for row in state.rows for card in sorted(set(state.hand))]


def _played(state: FaceToFace, *_: Any) -> list[int]:
    return list(state.played)


TERMS = Terms(
    terms={
        "draws": Term("each seat's draw pile", lambda state: state.piles, by="SEAT", zone=True),
        "tops": Term(
            'what a row shows, as in tops["up1"]',
            lambda state: state.tops,
            by="ROW",
            write=_set_top,
        ),
        "showing": Term("what the rows show", lambda state: list(state.tops.values())),
        "played": Term("this turn's cards, in order", _played),
        "helped": Term("how many of them went on the rival's rows", lambda state: state.helped),
        "last_row": Term("the row of the latest placement, or none", lambda state: state.last_row),
        "cards_left": Term("the cards in a seat's hand and draw pile", _cards_left, by="SEAT"),
    },
    moves={
        "place": MoveKind(
            "a card goes on a row; allow can put any card in hand on any row",
            {
                "card": Term("the card", lambda state, move: move.card),
                "row": Term("the row", lambda state, move: move.row, words=tuple(OWNERS)),
                "owner": Term("the seat whose row it is", lambda state, move: OWNERS[move.row]),
                "gap": Term(
                    "how far the row moves on; below 0 if it goes back",
                    lambda state, move: state.gap(*move),
                ),
            },
            allowable=_any_placement,
        ),
        "end": MoveKind(
            "the turn ends; allow can end it early",
            {"cards": Term("the cards of the turn that ends", _played)},
            allowable=lambda state: [END],
            ends_turn=True,
        ),
    },
    kind_of=lambda move: "place" if type(move) is Place else str(move),
    events={"draw": ("seat", "cards")},
    changing_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    seat_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    settle=FaceToFace.look_again,
    give_up=lambda state: state.give_up("is stuck"),
    scores=lambda state: _cards_left(state).values(),
    end_turn=_end_turn,
    named_card=NamedCard,
)
