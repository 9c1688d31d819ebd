"""What house rules may use in Quick & Easy."""

from typing import Any

from playmat import MoveKind, Term, Terms
from playmat_quick_and_easy.moves import END, AddedCard, Card, Place
from playmat_quick_and_easy.rules import QuickAndEasy


def _end_turn(state: QuickAndEasy) -> bool:
    state.end_turn()
    return True


def _tops(state: QuickAndEasy) -> dict[str, Card | None]:
    return {row: state.top(row) for row in state.rows}


def _any_placement(state: QuickAndEasy) -> list[Place]:
    return [Place(card, row) for row in state.rows for card in sorted(state.hand)]


def _played(state: QuickAndEasy, *_: Any) -> list[Card]:
    return list(state.played)


TERMS = Terms(
    terms={
        "draw": Term("the draw pile", lambda state: state.pile, zone=True),
        "tops": Term('the card on a row, as in tops["up"], or none', _tops, by="ROW"),
        "showing": Term("the cards on top", lambda state: [*filter(None, _tops(state).values())]),
        "played": Term("this turn's cards, in order", _played),
        "last_row": Term("the row of the latest placement, or none", lambda state: state.last_row),
        "cards_left": Term("the cards yet to be placed", lambda state: state.cards_left),
    },
    moves={
        "place": MoveKind(
            "a card goes on a row; allow can put any card in hand on any row",
            {
                "card": Term("the card", lambda state, move: move.card),
                "row": Term("the row", lambda state, move: move.row, words=("up", "down")),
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
    card={"number": "its number", "colour": 'its colour, such as "red"'},
    changing_options=("hand_size", "min_play", "max_play", "win_at", "talk"),
    seat_options=("hand_size", "min_play", "max_play"),
    settle=QuickAndEasy.look_again,
    give_up=lambda state: state.give_up("is stuck"),
    scores=lambda state: [state.cards_left] * state.players,
    end_turn=_end_turn,
    is_out=QuickAndEasy.is_out,
    named_card=AddedCard,
)
