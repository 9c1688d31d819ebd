"""What the expert says, and when."""

from functools import lru_cache

from playmat_cursed.bots.hands import least_waste, sums_of, up_to, values_of
from playmat_cursed.bots.table import highest_item, sort_cards
from playmat_cursed.rules import Cursed


def little_waste(state: Cursed) -> int:
    """The most that a fight called ``cheap`` may waste."""
    return state.options.highest_value // 10


def remarks(state: Cursed, seat: int) -> list[str]:
    """``cheap`` whenever it is true, and the other words only where a partner must decide."""
    if not state.hands[seat]:  # Everyone can see that an empty hand fights nothing.
        return []
    hand, little = sort_cards(state.hands[seat])[0], little_waste(state)
    sums, unseen, said = sums_of(hand), None, []
    covered = [cover.creature for cover in state.covers]
    at_stake = state.attackers if state.phase == "group-attack" else ()
    creatures = state.creatures()
    feared = creatures[-1] if creatures and _fears_attack(state, seat) else None
    for creature in creatures:
        if creature in covered:  # Neither a remark nor its withdrawal tells anything now.
            said += [r.text for r in state.remarks if (r.seat, r.subject) == (seat, str(creature))]
            continue
        word = _ability(sums, creature, little)
        if word == "cannot" and creature == feared:
            word = "please"
        elif word != "cheap" and creature not in at_stake and state.phase != "last-round":
            continue
        if unseen is None:
            seen = hand | sort_cards(state.discard)[0] | sort_cards(state.aside[seat])[0]
            unseen = up_to(highest_item(state)) & ~seen
        if all(others & unseen for others in _stand_ins(hand, creature, little)):
            said.append(f"{word} {creature}")  # It gives no item away.
    return said


def _ability(sums: int, creature: int, little: int) -> str:
    waste = least_waste(sums, creature)
    return "cannot" if waste < 0 else "cheap" if waste <= little else "can"


def _fears_attack(state: Cursed, seat: int) -> bool:
    """Whether the seat draws next, and one more creature could set the highest on it."""
    return (
        len(state.display) == state.options.display_limit - 1
        and state.phase == "turn"
        and bool(state.pool)
        and seat == state.seat_after(state.active)
    )


@lru_cache(maxsize=1024)
def _stand_ins(hand: int, creature: int, little: int) -> tuple[int, ...]:
    """For each item, the values that could take its place and leave the word the same."""
    word, close = _ability(sums_of(hand), creature, little), (2 << little) - 1
    found = []
    for value in values_of(hand):
        rest = sums_of(hand ^ 1 << value)
        able = -1 << max(0, creature - (rest.bit_length() - 1))
        if rest >> creature & close:
            cheap = -1
        else:
            cheap = 0
            for paid in values_of(rest & (1 << creature) - 1):
                cheap |= close << creature - paid
        found.append(cheap if word == "cheap" else able & ~cheap if word == "can" else ~able)
    return tuple(found)
