"""Putting the cards that someone has seen in the place of guesses."""

from itertools import islice, permutations
from random import Random
from typing import Any

from playmat.errors import InputError
from playmat.kernel import HIDDEN, tidy
from playmat.logs import Spot
from playmat.real.attempt import Attempt, Step
from playmat.real.search import may_be_secret, solved

_MOST_TRIALS = 24
_MOST_ORDERS = 120


def with_noted(
    attempt: Attempt, spots: list[Spot], cards: list[Any], place: str, rng: Random, tries: int
) -> Attempt:
    """An attempt with the cards at the spots, in any order. ``HIDDEN`` is one that went unseen."""
    if HIDDEN not in cards and len(cards) == len(spots):
        attempt, spots, cards = _with_moves_filled_in(attempt, spots, cards, rng)
    for card in list(cards):
        for spot in [s for s in spots if not attempt.is_guess(s) and attempt.decks[s] == card][:1]:
            spots.remove(spot)
            cards.remove(card)
            attempt.decks.noted.setdefault(spot, place)
    cards.sort(key=lambda card: card is HIDDEN)
    error = _error(f"no deal gives {' '.join(map(str, cards))} here, and allows the moves so far")
    for _ in range(_MOST_TRIALS if tries else 1):
        spots.sort(key=lambda spot: not attempt.is_guess(spot))
        trial = attempt.copy()
        try:
            for spot, card in zip(spots, cards, strict=False):
                _put(trial, spot, card, place, rng)
        except InputError as refusal:
            error = refusal
        else:
            del trial.stages[attempt.last_move :]
            if (found := solved(trial, rng, tries // 4)).error is None:
                return found
        rng.shuffle(spots)
    raise error


def _put(trial: Attempt, spot: Spot, card: Any, place: str, rng: Random) -> None:
    decks, taken = trial.decks, trial.stages[-1].named
    if card is not HIDDEN:
        if not trial.is_guess(spot) or not decks.give(spot, card, taken, rng):
            raise decks.why_not(spot, card)
        decks.noted[spot] = place
    elif trial.is_guess(spot) and not may_be_secret(trial.state, decks[spot]):
        others = [decks[s] for s in decks.free(spot[0], taken) if decks.may_hold(s, decks[spot])]
        if secret := [card for card in others if may_be_secret(trial.state, card)]:
            decks.give(spot, rng.choice(secret), taken, rng)


def _with_moves_filled_in(
    attempt: Attempt, spots: list[Spot], cards: list[Any], rng: Random
) -> tuple[Attempt, list[Spot], list[Any]]:
    """Write cards into the moves that laid them face down. Also returns those that are left."""
    steps, left = dict[int, Step](), {*spots}
    for number, step in reversed(list(enumerate(attempt.steps))):
        if step.unseen and left.issuperset(step.unseen):
            steps[number], left = step, left.difference(step.unseen)
    if not steps:
        return attempt, spots, cards
    for order in dict.fromkeys(islice(permutations(cards), _MOST_ORDERS)):
        trial, names = attempt.copy(), iter(order)
        for number, step in steps.items():
            words = [str(next(names)) if word == "?" else word for word in tidy(step.text).split()]
            trial.steps[number] = Step(step.seat, " ".join(words))
        del trial.stages[min(steps) + 1 :]
        if (found := solved(trial, rng)).error is None:
            return found, [spot for spot in spots if spot in left], list(names)
    raise _error(f"{' '.join(map(str, cards))} cannot be the cards that were laid face down")


def _error(message: str) -> InputError:
    return InputError(message, code="bad-deck")
