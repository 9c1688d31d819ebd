"""The expert under house rules: its network judges the tables that moves really lead to."""

from collections.abc import Callable
from random import Random

from playmat import Lookahead, View
from playmat_cursed.bots.features import Position
from playmat_cursed.bots.hands import bits_of
from playmat_cursed.bots.new_moves import can_stop, new_moves
from playmat_cursed.bots.plans import best_score, log_odds
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed

# In log-odds, where 0.04 is about a point in a hundred.
_WORTH_A_MOVE = 0.05
_STILL_HELD = 0.5  # What it costs if a move that the seat is forced to make does not free it.


def legal_ways(position: Position, legal: list[Move]) -> Callable[[int, int], tuple[int, ...]]:
    """Stands in for ``ways``, with the fights that the rules allow now."""
    listed: dict[int, list[int]] = {}
    fights = [move for move in legal if isinstance(move, Fight)]
    for fight in sorted(fights, key=lambda f: f.waste + len(f.items) * position.item_cost):
        if (spent := bits_of(fight.items)).bit_count() == len(fight.items):  # It has no twins.
            listed.setdefault(fight.creature, []).append(spent)

    def ways(hand: int, creature: int) -> tuple[int, ...]:
        return tuple([spent for spent in listed.get(creature, ()) if not spent & ~hand][:3])

    return ways


def revised(
    scores: dict[Move, float], view: View[Cursed], position: Position, rng: Random
) -> dict[Move, float]:
    """Add what the rules do after each of the game's own moves, and add the new moves."""
    ahead, is_held = Lookahead(view, rng), {END, PASS}.isdisjoint(view.legal)

    def value(state: Cursed) -> float:
        if state.result:
            return log_odds(position.seat in state.result.winners)
        seen = Position(ahead.as_seen(state), position.seat, position.in_play)
        seen.habits = position.habits  # A move tells the seat nothing new about those.
        return best_score(seen)

    def penalty(state: Cursed | None) -> float:
        return _STILL_HELD if is_held and state and not (state.attackers or can_stop(state)) else 0

    for move in scores if len(view.legal) > 1 else ():
        if move != END:
            scores[move] += ahead.side_effect(move, value) - penalty(ahead.after(move))
    moves = new_moves(view)
    if not is_held:
        is_pair = view.state.players == 2  # Gifts win games at a large table, but not for a pair.
        idle = [m for m in moves if ahead.is_dithering() or (is_pair and _is_gift(ahead, m))]
        scores |= dict.fromkeys(idle, min(scores.values()) - _WORTH_A_MOVE)
        moves = [move for move in moves if move not in idle]
    if moves:
        now = ahead.after()
        usual = value(now) - _STILL_HELD if is_held and now else max(scores.values(), default=0)
        gains = ahead.gains(moves, lambda state: value(state) - penalty(state), guesses=(1, 2, 3))
        for move, gain in gains.items():
            scores[move] = usual + max(gain, log_odds(0)) - _WORTH_A_MOVE * (not is_held)
    return ahead.without_circles(scores, can_stop) if is_held else scores


def _is_gift(ahead: Lookahead[Cursed], move: Move) -> bool:
    """Whether, with no attack to meet, a move changes nothing but which hand an item is in."""
    before, after = ahead.after(), ahead.after(move)
    if before is None or after is None or before.attackers or after.awaits_reply():
        return False
    old, new = (
        (state.seals, state.result, *map(len, (state.pool, state.display, state.discard)))
        for state in (before, after)
    )
    gained = [len(after.hands[seat]) - len(hand) for seat, hand in before.hands.items()]
    return old == new and any(gained) and not sum(gained)
