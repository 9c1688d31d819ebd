"""Whether a turn can be finished under house rules, and what to do where it cannot."""

from collections.abc import Iterator, Sequence
from random import Random

from playmat import Lookahead, View
from playmat_the_game.moves import END, START, Move, Place
from playmat_the_game.rules import TheGame

RESIGN = "resign"

Moves = tuple[Place, ...]

_MOST_TRIES = 60


def placing_ahead(view: View[TheGame], rng: Random) -> Lookahead[TheGame]:
    """A lookahead for placements alone. Only a rule's effect can make those need a guess."""
    ahead = Lookahead(view, rng)
    return ahead if ahead.rules_have_effects else ahead.starting_at(view.state)


def is_whole_turn(ahead: Lookahead[TheGame], start: TheGame, moves: Moves) -> bool:
    """Whether the seat may stop after these placements, and does not lose by that.

    Whether the next seat is then stuck depends on a guess, so it does not count.
    """
    if not ahead.rules_have_effects and END in ahead.legal_after(*moves):
        return True
    state = ahead.after(*moves)
    if state and not state.result and state.turn == start.turn and not state.awaits_reply():
        state = ahead.after(*moves, END)
    if state is None or state.result is None:
        return state is not None
    is_next_stuck = state.result.ending == "stuck" and state.turn != start.turn
    return start.seat in state.result.winners or (is_next_stuck and any(state.hands.values()))


def whole_turn(
    ahead: Lookahead[TheGame], start: TheGame, moves: Moves, tries: Iterator[int] | None = None
) -> Moves | None:
    """A turn of at least one card that begins with these, if a short search finds one."""
    if moves and is_whole_turn(ahead, start, moves):
        return moves
    tries, state = tries or iter(range(_MOST_TRIES)), ahead.after(*moves) or start
    placements = [move for move in ahead.legal_after(*moves) if isinstance(move, Place)]
    for move, _ in zip(sorted(placements, key=lambda m: state.gap(*m)), tries, strict=False):
        if way := whole_turn(ahead, start, (*moves, move), tries):
            return way
    return None


def idle_rounds(state: TheGame) -> int:
    """How many whole rounds have gone by since the last card, up to two."""
    turns = state.past_turns[::-1][: 2 * state.players + 1]
    idle = next((count for count, (_, rows) in enumerate(turns) if rows), len(turns))
    return max(idle - 1, 0) // state.players


def without_placing(legal: Sequence[Move], rng: Random) -> Move:
    """The plain move, or else any, so as not to loop. It gives up where passing gets nowhere."""
    if END in legal:
        return RESIGN if RESIGN in legal else END
    return START if START in legal else rng.choice(legal)


def worst_move(view: View[TheGame], rng: Random) -> Move:
    """The longest jump, for a seat that the goals reward for the team's loss."""
    placements = [move for move in view.legal if isinstance(move, Place)]
    jump = max(placements, key=lambda move: view.state.gap(*move), default=None)
    return jump or without_placing(view.legal, rng)
