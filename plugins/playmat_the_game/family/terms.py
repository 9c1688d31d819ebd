"""What house rules may use in every game of the family."""

from typing import Any

from playmat import MoveKind, Term
from playmat_the_game.moves import END, Move, Place


def _set_top(state: Any, row: str, number: int) -> None:
    state.tops[row] = min(max(number, 1), state.options.highest_card + 1)
    state.lapse(subject=row)


NUMBER_TERMS = {
    "tops": Term(
        'what a row shows, as in tops["up1"]; from 1 to one above the highest card',
        lambda state: state.tops,
        by="ROW",
        write=_set_top,
    ),
    "showing": Term("what the rows show", lambda state: [*state.tops.values()]),
}
"""For a game whose cards are plain numbers."""

TURN_TERMS = {
    "last_row": Term("the row of the latest placement, or none", lambda state: state.last_row),
    "played": Term("this turn's cards, in order", lambda state: [*state.played]),
}

END_MOVE = MoveKind(
    "the turn ends; allow can end it early",
    {"cards": Term("the cards of the turn that ends", lambda state, move: [*state.played])},
    allowable=lambda state: [END],
    ends_turn=True,
)


def place_move(*rows: str, **more: Term) -> MoveKind:
    """A game may name its ``rows`` if they never vary, and add ``more`` terms of its own."""
    row = "the row" if rows else 'the row, such as "up1"'
    terms = {
        "card": Term("the card", lambda state, move: move.card),
        "row": Term(row, lambda state, move: move.row, words=rows),
        "gap": Term(
            "how far the row moves on; below 0 if it goes back",
            lambda state, move: state.gap(*move),
        ),
    }
    meaning = "a card goes on a row; allow can put any card in hand on any row"
    return MoveKind(meaning, terms | more, allowable=_any_placement)


def _any_placement(state: Any) -> list[Place]:
    hand = sorted(set(state.hand))
    return [Place(card, row) for row in state.rows for card in hand]


def end_turn(state: Any) -> bool:
    state.end_turn()
    return True


def kind_of(move: Move) -> str:
    return "place" if type(move) is Place else str(move)
