"""Checks that no secret leaks, by comparing a game with an altered copy.

The copy differs only in what a seat cannot see. Play reveals cards, so the two may differ
afterwards if the seat is shown different cards, the move passes to different seats, a game ends,
house rules act differently, or ``misfit`` says that what is now public rules out the copy's
cards. Any other difference is a leak.
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from playmat.display import scene_of
from playmat.errors import MoveError
from playmat.kernel import (
    Game,
    Journal,
    Shuffler,
    StackedDeck,
    View,
    can_move,
    checked_move,
    copy_state,
    is_possible,
    move_event,
    narrate,
    phrases,
    setup_of,
    state_of,
)
from playmat.logs import RecordedGame
from playmat.testing.game_under_test import FaultError, difference, snapshot, with_seat_to_move
from playmat.testing.positions import at_most, impossible_zone
from playmat.testing.swaps import (
    Pair,
    hidden_slots,
    layout,
    pick_pair,
    swapped_chance,
    swapped_state,
    swapped_words,
)

_SWAPS = 3
_MOST_CANDIDATES = 200
_MOST_MASKED = 6
_RULE_EVENTS = ("rule", "rule-number", "rule-answer")


class _Outcome:
    """A game just after its deal or a move, what a seat was told of that, and the chance in it."""

    def __init__(self, game: Game, seat: int, journal: Journal) -> None:
        self.game, self.seat, self.decks = game, seat, journal.decks
        self.names = {each: f"Seat {each}" for each in state_of(game).seats}
        events = [narrate(e, seat, setup_of(game).notation, self.names) for e in journal.events]
        shown = journal.events[0].seen_by(seat) if game.moves else None
        self.told: dict[str, Any] = {
            "the move as shown": shown and [shown["move"], shown["does"]],
            "the narration": [event["text"] for event in events],
            "the events": events,
        }

    @cached_property
    def view(self) -> View[Any]:
        return self.game.view(self.seat)

    @cached_property
    def seen(self) -> dict[str, Any]:
        return snapshot(self.view)

    @cached_property
    def learned(self) -> dict[str, Any]:
        return {**self.told, **self.seen, "the display": scene_of(self.view, self.names)}


def check_answers(game: Game, seat: int, texts: Sequence[str], rng: Random) -> None:
    """A seat's moves, the errors that it gets and what it may say don't depend on hidden cards."""
    altered = game.view(seat).sample(rng)
    if found := difference(_answers(game, seat, texts), _answers(altered, seat, texts)):
        raise FaultError(f"dealing the cards hidden from seat {seat} anew changes {found}")


def check_last_step(game: RecordedGame, seat: int, rng: Random) -> None:
    """Try a few swaps on the last move, or on the deal if no move is made yet."""
    if not game.moves:
        for _ in range(_SWAPS):
            _check_deal(game, seat, rng)
        return
    made = game.events(None, game.moves)[0]
    before = with_seat_to_move(game.at(game.moves - 1), made["seat"])
    move = before.parse_move(made["move"])
    real = _play_move(before, move, seat)
    _check_move(before, move, real, rng)
    for _ in range(_SWAPS if real.decks else 0):
        _check_rolls(before, move, real, rng)


def check_masked_moves(game: Game, seat: int, rng: Random) -> None:
    """A seat's view does not name a secret choice that moves no card. Swaps find the others."""
    if game.seat in (None, seat):
        return
    state, notation = state_of(game), setup_of(game).notation
    earlier: dict[str, tuple[Any, _Outcome]] = {}
    for move in at_most(game.legal_moves(), _MOST_MASKED, rng):
        if move_event(state, notation, move).seen_by(seat)["move"] == str(move):
            continue
        outcome = _play_move(game, move, seat)
        other, others = earlier.setdefault(json.dumps(outcome.told), (move, outcome))
        moves_a_card = layout(state_of(outcome.game)) != layout(state_of(others.game))
        if other is move or moves_a_card or _may_differ(outcome, others):
            continue
        ours, theirs = outcome.seen, others.seen
        for key in [key for key in ours if ours[key] != theirs.get(key)]:
            if _names(ours[key], move, other) and _names(theirs.get(key), other, move):
                raise FaultError(
                    f"seat {seat} is not told whether the move is {move} or {other}, but {key} "
                    "shows it; ask for a secret choice with choose_together"
                )


def _names(value: Any, move: Any, other: Any) -> bool:
    """Whether a value holds a word that tells one move from another."""
    telling = set(str(move).split()) - set(str(other).split())
    return not telling.isdisjoint(re.findall(r'[^\s,:"{}\[\]]+', json.dumps(value)))


def _check_deal(game: Game, seat: int, rng: Random) -> None:
    """Swapping two hidden cards in the deck changes nothing that a seat learns from the deal."""
    real = _deal(game, seat, ())
    state = state_of(real.game)
    slots = hidden_slots(state, seat)
    tops = [slot for slot in slots if slot.place == len(state.kernel.zones[slot.zone]) - 1]
    if pair := pick_pair(state, slots, tops, rng):
        altered = _deal(game, seat, swapped_chance(state, real.decks, pair))
        _compare(real, altered, pair, "before the deal")


def _check_rolls(game: Game, move: Any, real: _Outcome, rng: Random) -> None:
    """A hidden die that a move rolls may come up otherwise, and a seat learns the same."""
    state, seat = state_of(real.game), real.seat
    dice = [slot for slot in hidden_slots(state, seat) if state.kernel.zones[slot.zone].faces]
    if pair := pick_pair(state, dice, [], rng):
        loaded, decks = game.copy(), swapped_chance(state, real.decks, pair)
        state_of(loaded).kernel.shuffler = _stacked(game, decks, state_of(game).kernel.shuffles)
        _compare(real, _play_move(loaded, move, seat), pair, f"in the roll after {move}")


def _check_move(game: Game, move: Any, real: _Outcome, rng: Random) -> None:
    """Swapping two hidden cards before a move changes nothing that a seat learns from it."""
    before, after, seat = state_of(game), state_of(real.game), real.seat
    slots = hidden_slots(before, seat)
    moved = [slot for slot in slots if slot.card not in after.kernel.zones[slot.zone]]
    surfaced = [zone[-1] for zone in after.kernel.zones if zone]
    on_top = [slot for slot in slots if slot.card in surfaced]
    unknown = [slot.card for slot in hidden_slots(after, seat)]
    words = re.findall(r"[^\s,.]+", " ".join(real.told["the narration"]))
    named = [slot for slot in slots if str(slot.card) in words and slot.card in unknown]
    for _ in range(_SWAPS):
        likely = rng.choice([named or moved or on_top, named + moved + on_top])
        if (pair := pick_pair(before, slots, likely, rng)) is None:
            continue
        altered = Game(setup_of(game), swapped_state(before, pair), game.moves)
        if not is_possible(state_of(altered), seat) or not can_move(state_of(altered)):
            continue
        outcome = None
        if altered.is_legal(move):
            outcome = _play_move(altered, move, seat)
        elif any(slot in moved for slot in pair):
            outcome = _play_matching_move(altered, move, real, pair)
        if outcome is not None:
            _compare(real, outcome, pair, f"before {move}")


def _play_matching_move(altered: Game, move: Any, real: _Outcome, pair: Pair) -> _Outcome | None:
    """The move took a card from one hidden place to another. Do the same with the swapped card.

    The matching move is found by its text, or else by giving the seat the same view.
    """
    words, swapped = str(move).split(), [str(slot.card) for slot in pair]
    same_text = swapped_words(words, pair) if sum(w in swapped for w in words) == 1 else None
    cards = layout(state_of(real.game), pair)
    for candidate in altered.legal_moves()[:_MOST_CANDIDATES]:
        outcome = _play_move(altered, candidate, real.seat)
        if layout(state_of(outcome.game), pair) == cards and (
            str(candidate).split() == same_text or outcome.seen == real.seen
        ):
            return outcome
    return None


def _may_differ(real: _Outcome, altered: _Outcome) -> bool:
    """Whether play has rightly shown the seat which of the two games it is in."""
    ours, theirs = real.game, altered.game
    if ours.result or theirs.result or ours.seat != theirs.seat:
        return True
    if setup_of(ours).house_rules and _rules_acting(real) != _rules_acting(altered):
        return True
    if layout(real.view.state) != layout(altered.view.state):
        return True
    mixed = copy_state(state_of(ours))
    for zone, cards in zip(mixed.kernel.zones, state_of(theirs).kernel.zones, strict=True):
        zone[:] = cards
    return impossible_zone(mixed, real.seat) is not None


def _rules_acting(outcome: _Outcome) -> list[Any]:
    """A house rule may read a hand, and yet that it acts and what it counts are public."""
    acts = [event for event in outcome.told["the events"] if event["kind"] in _RULE_EVENTS]
    return [*acts, outcome.view.facts.get("counters")]


def _compare(real: _Outcome, altered: _Outcome, pair: Pair, when: str) -> None:
    is_undone = layout(state_of(real.game)) == layout(state_of(altered.game))  # By a shuffle.
    if is_undone or _may_differ(real, altered):
        return
    if found := difference(real.learned, altered.learned):
        raise FaultError(
            f"seat {real.seat} cannot see {pair[0].card} or {pair[1].card}, but swapping them "
            f"{when} changes {found}; keep the secret in a zone, hide it with mask or with "
            "tell's zone, or if the rules reveal it, say so in misfit"
        )


def _answers(game: Game, seat: int, texts: Iterable[str]) -> dict[str, Any]:
    is_to_move = seat in game.seats_to_move
    game = with_seat_to_move(game, seat) if is_to_move else game
    answers: dict[str, Any] = {"what may be said": phrases(state_of(game), setup_of(game).notation)}
    if is_to_move:
        answers["the legal moves"] = list(map(str, game.legal_moves()))
        for text in texts:
            try:
                answer = str(checked_move(game, text))
            except MoveError as error:
                answer = f"{error.code}: {error}"
            answers[f"the answer to {text}"] = answer
    return answers


def _stacked(game: Game, decks: Iterable[list[str]], first: int) -> Shuffler:
    return Shuffler(game.seed, {n: StackedDeck(tuple(deck)) for n, deck in enumerate(decks, first)})


def _deal(game: Game, seat: int, decks: Iterable[list[str]]) -> _Outcome:
    journal = Journal()
    dealt = Game(setup_of(game), setup_of(game).deal(_stacked(game, decks, 0), journal))
    return _Outcome(dealt, seat, journal)


def _play_move(game: Game, move: Any, seat: int) -> _Outcome:
    game = game.copy()
    journal = state_of(game).kernel.start_journal()
    journal.events.append(move_event(state_of(game), setup_of(game).notation, move))
    game.play(move)
    return _Outcome(game, seat, journal)
