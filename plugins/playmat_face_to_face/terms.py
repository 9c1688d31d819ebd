"""What house rules may use in Face to Face."""

from playmat import NamedCard, Term, Terms
from playmat_face_to_face.rules import OWNERS, FaceToFace
from playmat_the_game.family import terms as family


def _cards_left(state: FaceToFace) -> dict[int, int]:
    return {seat: state.cards_left(seat) for seat in state.seats}


_OWNER = Term("the seat whose row it is", lambda state, move: OWNERS[move.row])

TERMS = Terms(
    terms={
        "draws": Term("each seat's draw pile", lambda state: state.piles, by="SEAT", zone=True),
        **family.NUMBER_TERMS,
        **family.TURN_TERMS,
        "helped": Term("how many of them went on the rival's rows", lambda state: state.helped),
        "cards_left": Term("the cards in a seat's hand and draw pile", _cards_left, by="SEAT"),
    },
    moves={"place": family.place_move(*OWNERS, owner=_OWNER), "end": family.END_MOVE},
    kind_of=family.kind_of,
    events={"draw": ("seat", "cards")},
    changing_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    seat_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    settle=FaceToFace.look_again,
    give_up=lambda state: state.give_up("is stuck"),
    scores=lambda state: _cards_left(state).values(),
    end_turn=family.end_turn,
    named_card=NamedCard,
)
