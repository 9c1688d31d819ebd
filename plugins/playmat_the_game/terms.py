"""What house rules may use in The Game."""

from operator import attrgetter

from playmat import NamedCard, Term, Terms
from playmat_the_game.family import terms as family
from playmat_the_game.moves import END, Place
from playmat_the_game.rules import TheGame


def _minimum(state: TheGame) -> int:
    return state.minimum or state.usual_minimum()


def _set_minimum(state: TheGame, cards: int) -> None:
    state.minimum = max(cards, 1)


def _end_turn(state: TheGame) -> bool:
    if not state.choosing_starter:
        state.end_turn()
    return not state.choosing_starter


def _any_placement(state: TheGame) -> list[Place]:
    hand = [] if state.choosing_starter else sorted(state.hand)
    return [Place(card, row) for row in state.tops for card in hand]


def _early_end(state: TheGame) -> list[str]:
    return [] if state.choosing_starter else [END]


TERMS = Terms(
    terms={
        "draw": Term("the draw pile", lambda state: state.pile, zone=True),
        **family.NUMBER_TERMS,
        **family.TURN_TERMS,
        "minimum": Term("the fewest cards for this turn", _minimum, write=_set_minimum),
        "cards_left": Term("the cards that are yet to be placed", attrgetter("cards_left")),
    },
    moves={
        "place": family.place_move()._replace(allowable=_any_placement),
        "end": family.END_MOVE._replace(allowable=_early_end),
    },
    kind_of=family.kind_of,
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
