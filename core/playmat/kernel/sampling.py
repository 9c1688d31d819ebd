"""Filling in the hidden cards of a view, in a way that agrees with all the seat knows."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse
from random import Random
from typing import Any, NamedTuple

from playmat.errors import PlaymatError
from playmat.kernel import memory
from playmat.kernel.cards import HIDDEN, is_two_ended
from playmat.kernel.copying import copy_state
from playmat.kernel.loop import legal_moves_of
from playmat.kernel.parts import Choices
from playmat.kernel.rules import Rules
from playmat.kernel.unseen import Pool
from playmat.kernel.zones import Zone

_MOST_SWAPS = 200_000
_MOST_LOCAL_SWAPS = 5_000
_CHANCE_OF_A_WORSE_SWAP = 0.01  # Without a few, the search can settle where no single swap helps.


class _Gap(NamedTuple):
    """The places of one zone that are guessed, and the number of the pool that fills them."""

    zone: Zone[Any]
    places: list[int]
    pool: int | None
    """None for dice."""


def fill(state: Rules[Any, Any], pools: Sequence[Pool], viewer: int, rng: Random) -> None:
    """Replace every ``HIDDEN`` in the zones of ``state`` with an unseen card or a face."""
    hidden = [zone for zone in state.kernel.zones if zone and not zone._watchers >> viewer & 1]
    hidden.sort(key=lambda zone: zone._declared.holds is None)  # Restricted zones pick first.
    gaps = []
    for number, pool in enumerate(pools):
        zones = [zone for zone in hidden if zone._declared.deck in pool.decks]
        gaps += _deal(pool.cards, zones, number, rng)
    for zone in hidden:
        if zone._declared.faces and (places := _hidden_places(zone, rng)):
            gaps.append(_Gap(zone, places, None))
            for place in places:
                zone[place] = _roll(zone, rng)
    _repair(state, gaps, hidden, rng)
    for zone in hidden:
        if zone._memory and not zone.is_ordered and HIDDEN in dict(zone._memory):
            others = [seat for seat in state.seats if seat != viewer]
            zone._memory = memory.made_true(zone._memory, rng.sample(zone, len(zone)), others)


def guess_choices(state: Rules[Any, Any], rng: Random) -> bool:
    """Give each hidden choice a legal value. False if a seat that chooses has no legal move."""
    assert state.kernel.choices is not None
    waiting, made = state.kernel.choices
    legal = {seat: legal_moves_of(state, seat) for seat in (*waiting, *made)}
    if not all(legal.values()):
        return False
    made = {seat: rng.choice(legal[seat]) if m is HIDDEN else m for seat, m in made.items()}
    state.kernel.choices = Choices(waiting, made)
    return True


def can_move(state: Rules[Any, Any]) -> bool:
    """A game with no terms does not expect house rules, and may count on a card that is gone."""
    moves = state.allowed_moves()
    if moves and (referee := state.kernel.referee) and referee.book.spec.terms is None:
        try:
            copy_state(state).make_move(moves[0])
        except PlaymatError as error:
            return not isinstance(error.__cause__, ValueError)
    return bool(moves)


def is_possible(state: Rules[Any, Any], viewer: int) -> bool:
    """Whether the game's own rules allow all that is hidden from a seat to be as it is."""
    if any(misfit_of(state, z) for z in state.kernel.zones if z and not z._watchers >> viewer & 1):
        return False
    made = {} if state.kernel.choices is None else state.kernel.choices.made
    return all(move in legal_moves_of(state, seat) for seat, move in made.items())


def _deal(unseen: list[Any], zones: list[Zone[Any]], pool: int, rng: Random) -> list[_Gap]:
    """Deal one pool to its zones, each card to a zone that can hold it."""
    cards = unseen.copy()
    _shuffle(cards, rng)
    if cards and is_two_ended(cards[0]):
        cards = [card.turned() if rng.random() < 0.5 else card for card in cards]
    gaps = []
    for zone in zones:
        if places := _hidden_places(zone, rng):
            gaps.append(_Gap(zone, places, pool))
            taken = _take(cards, len(places), zone, rng)
            if len(taken) == len(zone):
                zone[:] = taken
                continue
            for place, card in zip(places, taken, strict=True):
                zone[place] = card
    for zone, places, _ in gaps:
        if (holds := zone._declared.holds) is not None:
            for place in places:
                if not holds(zone[place]):
                    _exchange(zone, place, gaps, rng)
    return gaps


def _hidden_places(zone: Zone[Any], rng: Random) -> list[int]:
    if zone._memory and not zone.is_ordered:
        rng.shuffle(zone)  # A seat remembers that a card is there, but not how deep.
    return [place for place, card in enumerate(zone) if card is HIDDEN]


def _take(cards: list[Any], count: int, zone: Zone[Any], rng: Random) -> list[Any]:
    """Take cards from the shuffled list, as far as possible those that the zone can hold."""
    holds = zone._declared.holds
    if holds is not None:
        cards.sort(key=holds, reverse=True)
    taken = cards[:count]
    del cards[:count]
    if holds is not None:
        _shuffle(cards, rng)
    return taken


def _shuffle(cards: list[Any], rng: Random) -> None:
    cards.sort(key=partial(next, iter(rng.random, None)))  # Each card takes the next number.


def _roll(zone: Zone[Any], rng: Random) -> Any:
    holds, faces = zone._declared.holds, zone._declared.faces
    return rng.choice(faces if holds is None else [*filter(holds, faces)] or faces)


def _exchange(zone: Zone[Any], place: int, gaps: list[_Gap], rng: Random) -> None:
    """Replace a card that its zone cannot hold, by a chain of moves that spoils no other place.

    This is the augmenting path of bipartite matching, so there is one if any deal fits.
    """
    spots = [(gap.zone, at) for gap in gaps for at in gap.places]
    rng.shuffle(spots)
    chains, reached = [[(zone, place)]], {id(zone)}
    for chain in chains:
        for giver, at in spots:
            if not _ways_to_hold(chain[-1][0], giver[at]):
                continue
            if giver[at] not in _ways_to_hold(giver, giver[at]):  # It is misplaced too.
                cards = [taker[spot] for taker, spot in (*chain, (giver, at))]
                giver[at] = cards[0]
                for (taker, spot), card in zip(chain, cards[1:], strict=True):
                    taker[spot] = _ways_to_hold(taker, card)[0]
                return
            if id(giver) not in reached:
                reached.add(id(giver))
                chains.append([*chain, (giver, at)])
    raise PlaymatError(f"no deal fits this view; check what {zone.name} holds", code="no-sample")


def _ways_to_hold(zone: Zone[Any], card: Any) -> list[Any]:
    ways, holds = [card, card.turned()] if is_two_ended(card) else [card], zone._declared.holds
    return ways if holds is None else list(filter(holds, ways))


def misfit_of(state: Rules[Any, Any], zone: Zone[Any]) -> int:
    """What the game has inferred about a zone no longer holds once a house rule has touched it."""
    referee, holds = state.kernel.referee, zone._declared.holds
    misfit = 0 if referee is not None and referee.has_touched(zone) else state.misfit(zone)
    return misfit if holds is None else misfit + len([*filterfalse(holds, zone)])


def _repair(state: Rules[Any, Any], gaps: list[_Gap], hidden: list[Zone[Any]], rng: Random) -> None:
    """Swap guessed cards, and roll guessed dice again, until no hidden zone has a misfit.

    A swap is judged by the two zones that it touches, until it turns out that they affect others.
    """
    zones = [gap.zone for gap in gaps]
    if len(zones) < len(hidden):
        zones += [zone for zone in hidden if zone not in zones]
    misfits = [misfit_of(state, zone) for zone in zones]
    if not gaps or not any(misfits):
        return
    owners = [number for number, gap in enumerate(gaps) for _ in gap.places]
    partners = {
        pool: [n for n in owners if gaps[n].pool == pool] for pool in {g.pool for g in gaps}
    }
    linked = any(misfits[len(gaps) :])
    for swaps in range(_MOST_SWAPS):
        if not any(misfits) or swaps == _MOST_LOCAL_SWAPS:
            misfits, linked = [misfit_of(state, zone) for zone in zones], True
            if not any(misfits):
                return
        wrong = [number for number in range(len(gaps)) if misfits[number]]
        a = rng.choice(owners if not wrong or (linked and rng.random() < 0.5) else wrong)
        b = rng.choice(partners[gaps[a].pool])
        (first, first_places, pool), (second, second_places, _) = gaps[a], gaps[b]
        i, j = rng.choice(first_places), rng.choice(second_places)
        one, other = first[i], second[j]
        first[i], second[j] = (
            (_roll(first, rng), _roll(second, rng)) if pool is None else (other, one)
        )
        if linked:
            after = [misfit_of(state, zone) for zone in zones]
        else:
            after = misfits.copy()
            after[a] = misfit_of(state, first)
            after[b] = after[a] if a == b else misfit_of(state, second)
        if sum(after) <= sum(misfits) or rng.random() < _CHANCE_OF_A_WORSE_SWAP:
            misfits = after
        else:
            first[i], second[j] = one, other
    raise PlaymatError("no deal fits this view; check the game's misfit()", code="no-sample")
