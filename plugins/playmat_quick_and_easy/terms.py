"""What house rules may use in Quick & Easy."""

from playmat import Term, Terms
from playmat_quick_and_easy.cards import AddedCard, Card
from playmat_quick_and_easy.rules import DIRECTIONS, QuickAndEasy
from playmat_the_game.family import terms as family


def _tops(state: QuickAndEasy) -> dict[str, Card | None]:
    return {row: state.top(row) for row in state.rows}


TERMS = Terms(
    terms={
        "draw": Term("the draw pile", lambda state: state.pile, zone=True),
        "tops": Term('the card on a row, as in tops["up"], or none', _tops, by="ROW"),
        "showing": Term("the cards on top", lambda state: [*filter(None, _tops(state).values())]),
        **family.TURN_TERMS,
        "cards_left": Term("the cards yet to be placed", lambda state: state.cards_left),
    },
    moves={"place": family.place_move(*DIRECTIONS), "end": family.END_MOVE},
    kind_of=family.kind_of,
    events={"draw": ("seat", "cards")},
    card={"number": "its number", "colour": 'its colour, such as "red"'},
    changing_options=("hand_size", "min_play", "max_play", "win_at", "talk"),
    seat_options=("hand_size", "min_play", "max_play"),
    settle=QuickAndEasy.look_again,
    give_up=lambda state: state.give_up("is stuck"),
    scores=lambda state: [state.cards_left] * state.players,
    end_turn=family.end_turn,
    is_out=QuickAndEasy.is_out,
    named_card=AddedCard,
)
