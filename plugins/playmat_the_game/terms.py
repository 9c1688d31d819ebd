"""What house rules may use in The Game."""

from operator import attrgetter

from playmat import MoveKind, NamedCard, Term, Terms
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame


def _set_top(state: TheGame, row: str, number: int) -> None:
    state.tops[row] = min(max(number, 1), state.options.highest_card + 1)
    state.lapse(subject=row)


def _minimum(state: TheGame) -> int:
    return state.minimum or state.usual_minimum()


def _set_minimum(state: TheGame, cards: int) -> None:
    state.minimum = max(cards, 1)


def _end_turn(state: TheGame) -> bool:
    if not state.choosing_starter:
        state.end_turn()
    return not state.choosing_starter


def _kind_of(move: Move) -> str:
    return "place" if type(move) is Place else str(move)


def _any_placement(state: TheGame) -> list[Place]:
    hand = [] if state.choosing_starter else sorted(state.hand)
    return [Place(card, row) for row in state.tops for card in hand]


TERMS = Terms(
    terms={
        "draw": Term("the draw pile", lambda state: state.pile, zone=True),
        "tops": Term(
            'what a row shows, as in tops["up1"]; from 1 to one above the highest card',
            lambda state: state.tops, by="ROW", write=_set_top,
        ),
        "showing": Term("what the rows show", lambda state: [*state.tops.values()]),
        "played": Term("this turn's cards, in order", lambda state: [*state.played]),
        "minimum": Term("the fewest cards for this turn", _minimum, write=_set_minimum),
        "last_row": Term("the row of the latest placement, or none", lambda state: state.last_row),
        "cards_left": Term("the cards that are yet to be placed", attrgetter("cards_left")),
    },
    moves={
        "place": MoveKind(
            "a card goes on a row; allow can put any card in hand on any row",
            {
                "card": Term("the card", lambda state, move: move.card),
                "row": Term('the row, such as "up1"', lambda state, move: move.row),
                "gap": Term(
                    "how far the row moves on; below 0 if it goes back",
                    lambda state, move: state.gap(*move),
                ),
            },
            allowable=_any_placement,
        ),
        "end": MoveKind(
            "the turn ends; allow can end it early",
            {"cards": Term("the cards of the turn that ends", lambda state, move: [*state.played])},
            allowable=lambda state: [] if state.choosing_starter else [END],
            ends_turn=True,
        ),
    },
    kind_of=_kind_of,
    events={"draw": ("seat", "cards"), "fire": ("row",), "endgame": ("minimum",)},
    changing_options=(
        "hand_size", "draw_limit", "min_play", "min_play_endgame", "backwards_steps",
        "when_stuck", "fire_cards", "win_at", "talk",
    ),
    seat_options=("hand_size", "draw_limit", "min_play", "min_play_endgame", "backwards_steps"),
    settle=TheGame.look_again,
    give_up=lambda state: state.give_up(),
    stuck_moves=TheGame.stuck_moves,
    scores=lambda state: [state.cards_left] * state.players,
    end_turn=_end_turn,
    is_out=TheGame.is_out,
    named_card=NamedCard,
)  # fmt: skip
