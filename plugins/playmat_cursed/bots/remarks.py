"""What the expert says, and when."""

from collections.abc import Iterator

from playmat_cursed.bots.hands import Hand, least_waste
from playmat_cursed.moves import is_item
from playmat_cursed.rules import Cursed


def little_waste(state: Cursed) -> int:
    """The most that a fight called ``cheap`` may waste."""
    return state.options.highest_value // 10


def unseen_items(state: Cursed, seat: int) -> list[int]:
    """The items in the pool and with partners."""
    seen = (*state.discard, *state.hands[seat], *state.aside[seat])
    values = {card.value for card in seen if is_item(card)}
    return [value for value in range(1, state.options.highest_value + 1) if value not in values]


def remarks(state: Cursed, seat: int) -> Iterator[str]:
    """``cheap`` whenever it is true, and the other words only where a partner must decide."""
    if not state.hands[seat]:  # Everyone can see that an empty hand fights nothing.
        return
    hand, little = Hand([card.value for card in state.hands[seat]]), little_waste(state)
    covered = [cover.creature for cover in state.covers]
    for creature in state.creatures():
        if creature in covered:  # Neither a remark nor its withdrawal tells anything now.
            yield from (
                r.text for r in state.remarks if (r.seat, r.subject) == (seat, str(creature))
            )
            continue
        word = _ability(hand.sums, creature, little)
        if word == "cannot" and _fears_attack(state, seat, creature):
            word = "please"
        elif word != "cheap" and not _is_at_stake(state, creature):
            continue
        if _reveals_no_item(hand, creature, little, unseen_items(state, seat)):
            yield f"{word} {creature}"


def _ability(sums: int, creature: int, little: int) -> str:
    waste = least_waste(sums, creature)
    return "cannot" if waste < 0 else "cheap" if waste <= little else "can"


def _is_at_stake(state: Cursed, creature: int) -> bool:
    if state.phase == "group-attack":
        return creature in state.attackers
    return state.phase == "last-round"


def _fears_attack(state: Cursed, seat: int, creature: int) -> bool:
    """Whether the seat draws next, and one more creature could set this one on it."""
    return (
        len(state.display) == state.options.display_limit - 1
        and state.phase == "turn"
        and bool(state.pool)
        and seat == state.seats_after(state.active)[0]
        and creature == max(state.display).value
    )


def _reveals_no_item(hand: Hand, creature: int, little: int, unseen: list[int]) -> bool:
    """Whether each item could be swapped for another unplayed one, and the word stay the same."""
    word = _ability(hand.sums, creature, little)
    for value in hand.items:
        rest = hand.without((value,)).sums
        if all(_ability(rest | rest << other, creature, little) != word for other in unseen):
            return False
    return True
