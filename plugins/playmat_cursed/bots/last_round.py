"""Playing for a low score once the game is won."""

from playmat import Advice
from playmat_cursed.bots.features import Position
from playmat_cursed.bots.hands import bits_of, total, ways
from playmat_cursed.moves import Fight, Move

_TRUST = 0.75  # How far partners are counted on, since their hands are only guessed.


def judge(position: Position, move: Move) -> Advice:
    """Value a move as the negative of the score that it leads to."""
    state = position.state
    left = _after_own_fights(position, move) if isinstance(move, Fight) else state.creatures()
    own = sum(left[state.seals :])
    hoped = sum(_after_partners(position, left)[state.seals :])
    reason = f"leads to a score of {own}"
    if hoped < own:
        reason += f", which partners may bring down to {hoped}"
    return Advice(move, -(_TRUST * hoped + (1 - _TRUST) * own), reason)


def _after_own_fights(position: Position, first: Fight) -> list[int]:
    """The creatures left if the hand goes on from the highest down, paying as little as it can."""
    hand, left = position.hand & ~bits_of(first.items), []
    for creature in reversed(position.state.creatures()):
        if creature == first.creature:
            continue
        if payments := ways(hand, creature):
            hand &= ~min(payments, key=total)
        else:
            left.append(creature)
    return sorted(left)


def _after_partners(position: Position, left: list[int]) -> list[int]:
    """The creatures left if each seat still to come takes the highest that it probably can."""
    state = position.state
    still_to_come = (state.active - state.seat) * state.turn_order().direction % state.players
    for partner in position.team.partners[:still_to_come]:
        taken: tuple[int, ...] = ()
        for creature in reversed(left):
            if partner.can_pay(creature + sum(taken), len(taken) + 1) > 0.5:
                taken += (creature,)
        left = [creature for creature in left if creature not in taken]
    return left
