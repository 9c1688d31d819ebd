"""Changing the guesses until every step of a real game can be played."""

import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

from playmat.errors import AmbiguousMoveError, MoveError, UnreadableMoveError
from playmat.kernel import Rules, card_names, copy_state, is_two_ended, tidy, upright
from playmat.logs import spellings, words_of
from playmat.real.attempt import Attempt, Step
from playmat.real.decks import ContradictionError

MOST_TRIES = 400
"""How many changes in a row may get no further."""

_CHANCE_OF_A_STEP_BACK = 0.25
_BARE_NUMBER = re.compile(r"(?<![\w/])\d+(?=[a-z])")


def solved(attempt: Attempt, rng: Random, tries: int = MOST_TRIES) -> Attempt:
    """An attempt in which every step can be played, or else the one that came nearest."""
    attempt.play()
    if attempt.error is None:
        return attempt
    best, left = attempt, tries
    best_score = score = _progress(attempt)
    while left > 0 and not isinstance(attempt.error, UnreadableMoveError | AmbiguousMoveError):
        changed, (needed, missing) = attempt.copy(), _needed(attempt)
        if not (_supply(changed, needed, missing, rng) if missing else _guess_again(changed, rng)):
            left -= tries // 10 + 1 if attempt.reached == len(attempt.steps) - 1 else 1
            continue
        try:
            changed.play()
        except ContradictionError:
            left -= 1
            continue
        if changed.error is None:
            return changed
        new = _progress(changed)
        is_fixed = needed and not missing
        left = tries if new > best_score else left - (10 if is_fixed else 1)
        if new >= score or (missing and rng.random() < _CHANCE_OF_A_STEP_BACK):
            attempt, score = changed, new
        if new >= best_score:
            best, best_score = changed, new
    return best


def _step(attempt: Attempt) -> Step:
    return attempt.steps[attempt.reached]


def _is_to_move(attempt: Attempt) -> bool:
    state, seat = attempt.state, _step(attempt).seat
    choosing = state.kernel.choices.waiting if state.kernel.choices else ()
    return state.result is None and seat in (state.seat, *choosing)


def _progress(attempt: Attempt) -> tuple[int, bool, int, int]:
    """A seat that passes or is stuck is the nearer to that the fewer moves it has."""
    step, state = _step(attempt), attempt.state
    is_bare = _is_to_move(attempt) and not _named_cards(state, step) and not step.has_gaps
    options = len(state.allowed_moves()) if is_bare else 0
    return attempt.reached, _is_to_move(attempt), -_needed(attempt)[1].total(), -options


def may_be_secret(state: Rules[Any, Any], card: Any) -> bool:
    """Whether a hand could hold the card, which is then drawn without being shown."""
    hands = [zone for zone in state.kernel.zones if zone.owner and not zone.title]
    return any(zone.holds is None or zone.holds(card) for zone in hands)


def _named_cards(state: Rules[Any, Any], step: Step) -> list[Any]:
    """The cards in the text of a move that a hand could hold."""
    text = re.sub(r" ?/ ?", "/", str(step.move or step.text).lower()) if step.is_move else ""
    words = Counter(words_of(text) + _BARE_NUMBER.findall(text))
    cards = card_names(state.kernel.cards).values() if words else ()
    named = [c for c in cards for _ in range(max(words[name] for name in spellings(c)))]
    return [card for card in named if may_be_secret(state, card)]


def _needed(attempt: Attempt) -> tuple[Counter[Any], Counter[Any]]:
    """The cards that the refused move takes from a hand, and those of them that its seat lacks.

    A number in a move may match a card that it does not use, so the move is asked for its parts.
    """
    step, needed = _step(attempt), Counter(_named_cards(attempt.state, _step(attempt)))
    state, notation = copy_state(attempt.state), attempt.setup.notation
    hands = [zone for zone in state.kernel.zones if zone.is_private and zone.owner == step.seat]
    if not needed or not hands or not _is_to_move(attempt) or step.has_gaps:
        return Counter(), Counter()
    state.seat, held = step.seat, Counter([*hands[0], *state.playable_cards(step.seat)])
    hands[0] += (needed - held).elements()
    with suppress(MoveError, LookupError):
        move = step.move or notation.parse(state, tidy(step.text))
        parts = [part for part in notation.outline(state, move).parts if part.kind == "card"]
        if used := [part.text for part in parts if part.zone == hands[0].name]:
            needed = Counter({card: used.count(str(card)) for card in needed})
    return needed, needed - held


def _supply(attempt: Attempt, needed: Counter[Any], missing: Counter[Any], rng: Random) -> bool:
    """Give the seat to move the cards that it lacks, for some that were guessed for it."""
    decks, stage, hand = attempt.decks, attempt.stages[-1], attempt.hand(_step(attempt).seat)
    kept, taken, spare = Counter(map(upright, (needed - missing).elements())), {*stage.named}, []
    for spot in sorted(rng.sample(hand, len(hand)), key=attempt.is_guess):
        kept[upright(decks[spot])] -= 1
        if kept[upright(decks[spot])] >= 0:
            taken.add(spot)
        elif attempt.is_guess(spot):
            spare.append((spot, attempt.as_it_lies(spot, attempt.state, stage) != decks[spot]))
    for (spot, is_turned), card in zip(spare, missing.elements(), strict=False):
        if not decks.give(spot, card.turned() if is_turned else card, taken, rng):
            return False
        taken.add(spot)
    return len(spare) >= missing.total()


def _guess_again(attempt: Attempt, rng: Random) -> bool:
    """Choose other cards for a move's ``?``, or exchange one guess in a hand for another."""
    step, decks, state = _step(attempt), attempt.decks, attempt.state
    hand = attempt.hand(step.seat) + ([] if _is_to_move(attempt) else attempt.hand(state.seat))
    guesses = list(filter(attempt.is_guess, hand))
    if step.has_gaps and _is_to_move(attempt) and (not step.unseen or rng.random() < 0.3):
        count = tidy(step.text).split().count("?")
        copies = Counter(map(upright, state.kernel.cards))  # Equal cards are hard to follow.
        single = [spot for spot in guesses if copies[upright(decks[spot])] == 1]
        spots = next((s for s in (single, guesses) if len(s) >= count and rng.random() < 0.9), hand)
        unseen = tuple(rng.sample(spots, count)) if len(spots) >= count else ()
        attempt.steps[attempt.reached] = step._replace(unseen=unseen)
        return bool(unseen)
    if not guesses:
        return False
    spot, named = rng.choice(guesses), attempt.stages[-1].named
    cards = [decks[other] for other in decks.free(spot[0], named) if decks.may_swap(spot, other)]
    later = [s for s in attempt.steps[attempt.reached + 1 :] if s.seat == step.seat]
    if later and rng.random() < 0.5:  # The seat may have had a card sooner than was guessed.
        cards = _named_cards(state, rng.choice(later)) or cards
    card = rng.choice(cards or [decks[spot]])
    is_turned = is_two_ended(card) and rng.random() < 0.5
    return decks.give(spot, card.turned() if is_turned else card, named, rng)
