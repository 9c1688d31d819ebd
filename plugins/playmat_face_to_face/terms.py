"""What house rules may use in Face to Face."""

from typing import Any

from playmat import MoveKind, Term, Terms
from playmat_face_to_face.moves import END, OWNERS, Place
from playmat_face_to_face.rules import FaceToFace


class WithHouseRules(FaceToFace):
    """Remembers what only rules ask about, and leaves it to them to say which moves remain."""

    def setup(self) -> None:
        self.last_row: str | None = None
        super().setup()

    def begin_turn(self, seat: int | None = None) -> None:
        super().begin_turn(seat)
        self.played: tuple[int, ...] = ()

    def place(self, card: int, row: str) -> None:
        self.played, self.last_row = (*self.played, card), row
        super().place(card, row)

    def end_if_stuck(self) -> None:
        """The house rules call ``give_up`` when they leave no move."""

    def look_again(self) -> None:
        for seat in (self.seat, self.rival):
            if self.result is None:
                self.end_if_all_placed(seat)


def _cards_left(state: FaceToFace) -> dict[int, int]:
    return {seat: state.cards_left(seat) for seat in state.seats}


def _any_placement(state: FaceToFace) -> list[Place]:
    return [Place(card, row) for row in state.rows for card in sorted(set(state.hand))]


def _played(state: WithHouseRules, *_: Any) -> list[int]:
    return list(state.played)


TERMS = Terms(
    terms={
        "draws": Term("each seat's draw pile", lambda state: state.piles, by="SEAT", zone=True),
        "tops": Term('what a row shows, as in tops["up1"]', lambda state: state.tops, by="ROW"),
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
        ),
    },
    kind_of=lambda move: "place" if type(move) is Place else str(move),
    events={"draw": ("seat", "cards")},
    changing_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    seat_options=("hand_size", "min_play", "backwards_steps", "draw_count", "max_help"),
    rules=WithHouseRules,
    settle=WithHouseRules.look_again,
    give_up=lambda state: state.give_up("is stuck"),
    scores=lambda state: _cards_left(state).values(),
)
