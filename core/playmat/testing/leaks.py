"""Checks that no hidden card leaks, by comparing a game with an altered copy.

The copy differs only in cards that a seat cannot see. Play reveals cards, so the two may differ
afterwards if the seat is shown different cards, the move passes to different seats, a game ends,
or ``misfit`` says that what is now public rules out the copy's cards. Any other difference is a
leak.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from playmat.display import scene_of
from playmat.errors import MoveError
from playmat.kernel import (
    Game,
    Journal,
    Rules,
    Shuffler,
    StackedDeck,
    checked_move,
    copy_state,
    narrate,
    phrases,
    setup_of,
    start_journal,
    state_of,
    upright,
    zones_of,
)
from playmat.logs import RecordedGame
from playmat.testing.game_under_test import FaultError, difference, snapshot
from playmat.testing.positions import impossible_zone

_SWAPS = 3
_MOST_CANDIDATES = 200
_CHANCE_OF_A_LIKELY_CARD = 0.7


class _Slot(NamedTuple):
    """Where a card lies that a seat neither sees nor remembers."""

    zone: int
    place: int
    card: Any


class _Outcome(NamedTuple):
    """A game just after its deal or a move, and what a seat was told of that."""

    game: Game
    told: dict[str, Any]


def check_answers(game: Game, seat: int, texts: Sequence[str], rng: Random) -> None:
    """A seat's moves, the errors that it gets and what it may say don't depend on hidden cards."""
    altered = game.view(seat).sample(rng)
    if found := difference(_answers(game, seat, texts), _answers(altered, seat, texts)):
        raise FaultError(f"dealing the cards hidden from seat {seat} anew changes {found}")


def check_last_step(game: RecordedGame, seat: int, rng: Random) -> None:
    """Try a few swaps on the last move, or on the deal if no move is made yet."""
    for _ in range(_SWAPS):
        if game.moves:
            before = game.at(game.moves - 1)
            move = before.parse_move(game.events(None, game.moves)[0]["move"])
            _check_move(before, move, seat, rng)
        else:
            _check_deal(game, seat, rng)


def _check_deal(game: Game, seat: int, rng: Random) -> None:
    """Swapping two hidden cards in the deck changes nothing that a seat learns from the deal."""
    real, decks = _deal(game, seat, ())
    slots = _hidden_slots(state_of(real.game), seat)
    zones = zones_of(state_of(real.game))
    tops = [slot for slot in slots if slot.place == len(zones[slot.zone]) - 1]
    if pair := _pick_pair(slots, tops, rng):
        one, other = (str(slot.card) for slot in pair)
        swap = {one: other, other: one}
        altered, _ = _deal(game, seat, [_swapped(deck, swap) for deck in decks])
        _compare(real, altered, seat, pair, "the deal")


def _check_move(game: Game, move: Any, seat: int, rng: Random) -> None:
    """Swapping two hidden cards before a move changes nothing that a seat learns from it."""
    real = _play_move(game, move, seat)
    before, after = state_of(game), state_of(real.game)
    slots = _hidden_slots(before, seat)
    moved = [slot for slot in slots if slot.card not in zones_of(after)[slot.zone]]
    surfaced = [zone[-1] for zone in zones_of(after) if zone]
    on_top = [slot for slot in slots if slot.card in surfaced]
    unknown = [slot.card for slot in _hidden_slots(after, seat)]
    words = re.findall(r"[^\s,.]+", " ".join(real.told["the narration"]))
    named = [slot for slot in slots if str(slot.card) in words and slot.card in unknown]
    likely = rng.choice([named or moved or on_top, named + moved + on_top])
    pair = _pick_pair(slots, likely, rng)
    if pair is None:
        return
    state = copy_state(before)
    for slot, other in (pair, pair[::-1]):
        zones_of(state)[slot.zone][slot.place] = other.card
    altered = Game(setup_of(game), state, game.moves)
    if impossible_zone(state, seat) or not altered.legal_moves():
        return
    if altered.is_legal(move):
        _compare(real, _play_move(altered, move, seat), seat, pair, str(move))
    elif any(slot in moved for slot in pair):
        matching = _play_matching_move(altered, move, real, seat, pair)
        if matching is not None:
            _compare(real, matching, seat, pair, str(move))


def _play_matching_move(
    altered: Game, move: Any, real: _Outcome, seat: int, pair: Sequence[_Slot]
) -> _Outcome | None:
    """The move took a card from one hidden place to another. Do the same with the swapped card.

    The matching move is found by its text, or else by giving the seat the same view.
    """
    swap = {str(one.card): str(other.card) for one, other in (pair, pair[::-1])}
    words = str(move).split()
    same_text = _swapped(words, swap) if sum(word in swap for word in words) == 1 else None
    layout, seen = _layout(state_of(real.game), pair), snapshot(real.game.view(seat))
    for candidate in altered.legal_moves()[:_MOST_CANDIDATES]:
        outcome = _play_move(altered, candidate, seat)
        if _layout(state_of(outcome.game), pair) == layout and (
            str(candidate).split() == same_text or snapshot(outcome.game.view(seat)) == seen
        ):
            return outcome
    return None


def _compare(
    real: _Outcome, altered: _Outcome, seat: int, pair: Sequence[_Slot], step: str
) -> None:
    ours, theirs = real.game, altered.game
    if ours.result or theirs.result or ours.seat != theirs.seat:
        return
    if _layout(state_of(ours)) == _layout(state_of(theirs)):  # A shuffle has undone the swap.
        return
    views = ours.view(seat), theirs.view(seat)
    if _layout(views[0].state) != _layout(views[1].state):
        return
    mixed = copy_state(state_of(ours))
    for zone, cards in zip(zones_of(mixed), zones_of(state_of(theirs)), strict=True):
        zone[:] = cards
    if impossible_zone(mixed, seat):
        return
    first, second = (
        {**told, **snapshot(view), "the display": scene_of(view, _names(ours))}
        for view, told in zip(views, (real.told, altered.told), strict=True)
    )
    if found := difference(first, second):
        raise FaultError(
            f"seat {seat} cannot see {pair[0].card} or {pair[1].card}, but swapping them before "
            f"{step} changes {found}; keep the secret in a zone, hide it with mask or with tell's "
            "zone, or if the rules reveal it, say so in misfit"
        )


def _answers(game: Game, seat: int, texts: Iterable[str]) -> dict[str, Any]:
    answers: dict[str, Any] = {"what may be said": phrases(state_of(game), setup_of(game).notation)}
    if game.seat == seat:
        answers["the legal moves"] = list(map(str, game.legal_moves()))
        for text in texts:
            try:
                answer = str(checked_move(game, text))
            except MoveError as error:
                answer = f"{error.code}: {error}"
            answers[f"the answer to {text}"] = answer
    return answers


def _deal(game: Game, seat: int, decks: Iterable[list[str]]) -> tuple[_Outcome, list[list[str]]]:
    journal, stacks = Journal(), {n: StackedDeck(tuple(deck)) for n, deck in enumerate(decks)}
    dealt = Game(setup_of(game), setup_of(game).deal(Shuffler(game.seed, stacks), journal))
    return _Outcome(dealt, _narration(dealt, journal, seat)), journal.decks


def _play_move(game: Game, move: Any, seat: int) -> _Outcome:
    game, notation = game.copy(), setup_of(game).notation
    shown = move if seat == game.seat else notation.mask(state_of(game), move)
    told = {"the move as shown": [str(shown), notation.describe(state_of(game), shown)]}
    journal = start_journal(state_of(game))
    game.play(move)
    return _Outcome(game, told | _narration(game, journal, seat))


def _narration(game: Game, journal: Journal, seat: int) -> dict[str, Any]:
    events = [
        narrate(event, seat, setup_of(game).notation, _names(game)) for event in journal.events
    ]
    return {"the narration": [event["text"] for event in events], "the events": events}


def _names(game: Game) -> dict[int, str]:
    return {seat: f"Seat {seat}" for seat in state_of(game).seats}


def _hidden_slots(state: Rules[Any, Any], seat: int) -> list[_Slot]:
    slots = []
    for number, (real, known) in enumerate(
        zip(zones_of(state), zones_of(copy_state(state, seat)), strict=True)
    ):
        unaccounted = Counter(known)
        for place, card in enumerate(real):
            if unaccounted[card]:
                unaccounted[card] -= 1
            else:
                slots.append(_Slot(number, place, card))
    return slots


def _pick_pair(slots: list[_Slot], likely: list[_Slot], rng: Random) -> tuple[_Slot, _Slot] | None:
    """Two different cards, the first more often than not from those ``likely`` to leak."""
    if not slots:
        return None
    first = rng.choice(likely if likely and rng.random() < _CHANCE_OF_A_LIKELY_CARD else slots)
    others = [slot for slot in slots if slot.card != first.card]
    return (first, rng.choice(others)) if others else None


def _swapped(words: list[str], swap: dict[str, str]) -> list[str]:
    """Only the first of equal cards is swapped."""
    remaining = swap.copy()
    return [remaining.pop(word, word) for word in words]


def _layout(state: Rules[Any, Any], blanked: Sequence[_Slot] = ()) -> list[list[Any]]:
    """The cards of each zone, with None for those that are ``blanked``."""
    if not blanked:
        return [list(zone) for zone in zones_of(state)]
    blanks = [upright(slot.card) for slot in blanked]
    return [
        [None if upright(card) in blanks else card for card in zone] for zone in zones_of(state)
    ]
