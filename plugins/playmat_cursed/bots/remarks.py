"""What the expert says, and when."""

from functools import lru_cache

from playmat_cursed.bots.hands import bits_of, least_waste, sums_of, up_to, values_of
from playmat_cursed.bots.table import highest_item, sort_cards
from playmat_cursed.rules import Cursed


def little_waste(state: Cursed) -> int:
    """The most that a fight called ``cheap`` may waste."""
    return state.options.highest_value // 10


def remarks(state: Cursed, seat: int) -> list[str]:
    """``cheap`` whenever it is true, and the other words only where a partner must decide."""
    if not state.hands[seat] or not state.display:  # All can see that it fights nothing.
        return []
    hand, little = sort_cards(state.hands[seat])[0], little_waste(state)
    display = sort_cards(state.display)[1]
    feared = 1 << display.bit_length() - 1 if display and _fears_attack(state, seat) else 0
    at_stake, covered, said = 0, 0, []
    if state.phase == "last-round":
        at_stake = display
    elif state.phase == "group-attack":
        at_stake, covered = bits_of(state.attackers), bits_of(c.creature for c in state.covers)
        # Neither a remark on a covered attacker nor its withdrawal tells anything now.
        said = [r.text for r in state.remarks if r.seat == seat and covered >> int(r.subject) & 1]
    if not (subjects := display & ~covered & (_cheap(hand, little) | at_stake | feared)):
        return said
    seen = hand | sort_cards(state.discard)[0] | sort_cards(state.aside[seat])[0]
    sums, unseen = sums_of(hand), up_to(highest_item(state)) & ~seen
    for creature in values_of(subjects):
        word = _ability(sums, creature, little)
        if word == "cannot" and feared >> creature & 1:
            word = "please"
        elif word != "cheap" and not at_stake >> creature & 1:
            continue
        if all(map(unseen.__and__, _stand_ins(hand, creature, little))):
            said.append(f"{word} {creature}")  # It gives no item away.
    return said


@lru_cache(maxsize=64)
def _cheap(hand: int, little: int) -> int:
    """All the values that ``_ability`` calls cheap, at once."""
    sums, values = sums_of(hand), 0
    for waste in range(little + 1):
        values |= sums >> waste
    return values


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
