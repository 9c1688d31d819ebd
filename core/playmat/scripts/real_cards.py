"""A game played with real cards: from ``hand``, ``draw`` and ``?`` to ordinary decks.

The script gets a trial run, with a guess for every card that it does not name. If a line is
refused, the guesses are changed and it runs again, until every line plays or progress stops.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, cast

from playmat.errors import InputError, MoveError, PlaymatError
from playmat.kernel import (
    Game,
    Setup,
    Shuffler,
    StackedDeck,
    Zone,
    checked_move,
    copy_state,
    is_two_ended,
    setup_of,
    state_of,
    upright,
)
from playmat.logs import Marks
from playmat.scripts.dealer import DRAWN, Dealer, Notes, Slot, secret_zones
from playmat.scripts.draws import Slip, first_slip
from playmat.scripts.reader import Script
from playmat.scripts.steps import Step, under_headings

_MOST_RETRIES = 200
"""How many trial runs in a row may get no further."""
_MOST_MOVES = 300_000
"""The moves of all trial runs together."""

_BARE_NUMBER = re.compile(r"(?<![\w/])\d+(?=[a-z])")


class _TrialGame(Game):
    """A game that tells its dealer of each move."""

    def __init__(self, setup: Setup, dealer: Dealer) -> None:
        super().__init__(setup, setup.deal(cast(Shuffler, dealer)))
        self.dealer = dealer
        self.last_tried = ""
        self.drawn: list[int] = []
        """How many cards had been drawn before each step."""

    def counting_draws(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            self.drawn.append(self.dealer.cards_drawn())
            yield step

    def copy(self) -> Game:
        """A game whose moves and shuffles the dealer does not hear of."""
        clone = super().copy()
        state_of(clone).kernel.shuffler = Shuffler(0)
        return clone

    def play(self, move: Any) -> None:
        self.last_tried = str(move)
        move = checked_move(self, move)
        self.dealer.record_move(move)
        self._legal = [move]
        super().play(move)


class _Attempt(NamedTuple):
    game: _TrialGame
    error: PlaymatError | None
    step: Step | None
    """The line that was refused, if it is a move."""

    @property
    def is_refused_move(self) -> bool:
        return self.step is not None and isinstance(self.error, MoveError)

    @property
    def right_seat(self) -> bool:
        if self.step is None:
            return True
        seats = {step.seat for step in (self.step, *self.step.sections)}
        return bool(seats & {None, state_of(self.game).seat})

    @property
    def progress(self) -> tuple[int, bool, bool, int]:
        """A sort key. In a game that should be over, fewer legal moves count as further on."""
        options = 0 if self.step else len(self.game.legal_moves())
        return self.game.moves, self.right_seat, self.error is None, -options


def compile_decks(
    script: Script,
    setup: Setup,
    seed: int,
    play_script: Callable[[Game, Iterable[Step]], None],
    *,
    infer: bool,
) -> tuple[list[StackedDeck], Marks]:
    """The decks that give a script's hands and draws. ``play_script`` plays its steps in a game.

    With ``infer``, the cards that nobody noted are chosen so that the script's moves are legal,
    and are marked as guesses. Without it they are just dealt, for the bots to play.
    """
    notes = Notes(script, setup)
    steps = {step.place: step for step in under_headings(script.steps)}

    def trial_run(fill_seed: int, guesses: Mapping[Slot, Any]) -> _Attempt:
        game, failure = _TrialGame(setup, Dealer(notes, seed, fill_seed, guesses)), None
        try:
            play_script(game, game.counting_draws(script.steps))
        except PlaymatError as error:
            failure = error
        try:
            game.dealer.count_taken()
        except InputError as error:
            failure = error
        return _Attempt(game, failure, steps.get(failure.place) if failure else None)

    best, rng = trial_run(seed, {}), Random(seed)
    retries, moves = _MOST_RETRIES, 0
    while infer and best.error and not isinstance(best.error, InputError) and _unplayed(best.game):
        attempt = trial_run(rng.getrandbits(63), _new_guesses(best, notes, rng))
        retries = _MOST_RETRIES if attempt.progress > best.progress else retries - 1
        best = attempt if attempt.progress >= best.progress else best
        moves += attempt.game.moves
        if not retries or moves > _MOST_MOVES:
            break
    slip = first_slip(script, best.game.drawn) if infer else None
    if slip is not None and best.error is not None and _explains(slip, best, notes):
        effect = f"The later draws go astray, and so {best.error}".partition("\n")[0]
        best.error.message, best.error.place = f"{slip.message}\n{effect}", slip.place
        raise best.error
    if slip is not None:
        script.warnings.append(f"{slip.place}: {slip.message}")
    # A refused move is left for the real game to report, which saves all that came before it.
    if isinstance(best.error, InputError):
        raise best.error
    dealer = best.game.dealer
    if best.error is None:
        dealer.check_all_used()
    decks = [StackedDeck(tuple(map(str, deck))) for deck in dealer.decks]
    marks = dict(script.guessed)
    if infer:
        marks |= {deck.cards: places for deck, places in zip(decks, dealer.unnoted, strict=True)}
    return decks + script.decks[len(decks) :], marks


def _explains(slip: Slip, attempt: _Attempt, notes: Notes) -> bool:
    """Whether a failure concerns a card that a slip in the draws has sent to the wrong place."""
    if not attempt.is_refused_move:
        return isinstance(attempt.error, InputError)
    words = set(re.findall(r"[^\s,+]+", attempt.game.last_tried.lower()))
    astray = [str(note.card).lower() for note in notes.draws[slip.first_card :]]
    is_named = any(words & {name, re.sub(r"^[a-z]+", "", name)} for name in astray)
    return is_named or not attempt.right_seat


def _new_guesses(attempt: _Attempt, notes: Notes, rng: Random) -> dict[Slot, Any]:
    """Give the seat to move the cards that its line names, or guess again at cards in hand."""
    game = attempt.game
    guesses = dict(game.dealer.guessed)
    all_slots, mover_slots = _unplayed(game), _unplayed(game, state_of(game).seat)
    wanted = _missing(game, notes) if attempt.is_refused_move and attempt.right_seat else []
    if not wanted or rng.random() < 0.2:
        for slot in rng.choice([all_slots, mover_slots, rng.sample(all_slots, 1)]):
            del guesses[slot]
    turned = rng.random() < 0.5  # The hand may have been turned over since it was dealt.
    chosen = dict(zip(rng.sample(mover_slots, len(mover_slots)), wanted, strict=False))
    for slot, card in chosen.items():
        copies = [s for s in all_slots if s in guesses and upright(guesses[s]) == upright(card)]
        if copies and slot not in copies:
            del guesses[rng.choice(copies)]
    for slot, card in chosen.items():
        guesses[slot] = card.turned() if turned and is_two_ended(card) else card
    return guesses


def _hands(game: Game, seat: int | None) -> list[Zone[Any]]:
    return [zone for zone in secret_zones(state_of(game)) if seat in (None, zone.owner)]


def _unplayed(game: _TrialGame, seat: int | None = None) -> list[Slot]:
    """The guessed cards that one seat, or any, still holds."""
    held = {upright(card) for zone in _hands(game, seat) for card in zone}
    deal = game.dealer.deals - 1
    return [
        slot
        for slot, card in game.dealer.guessed.items()
        if upright(card) in held
        and (slot.seat == DRAWN or (seat in (None, slot.seat) and slot.deal == deal))
    ]


def _missing(game: _TrialGame, notes: Notes) -> list[Any]:
    """The cards that the refused move needs and the mover lacks.

    A move may leave out the letters that a card's name begins with, so a number may match too
    many. Trying the move with all of them in hand shows which it takes.
    """
    text = re.sub(r" ?/ ?", "/", game.last_tried.lower())
    words = Counter(re.findall(r"[^\s,+]+", text) + _BARE_NUMBER.findall(text))
    named = Counter({
        card: words[name] or words[re.sub(r"^[a-z]+", "", name)]
        for name, card in notes.names.items()
        if notes.may_be_secret(card)
    })  # fmt: skip
    state = copy_state(state_of(game))
    state.result = None
    state.kernel.shuffler = Shuffler(0)
    trial = Game(setup_of(game), state)
    for hand in _hands(trial, state.seat)[:1]:
        named -= Counter(hand)
        others = [(zone, Counter(zone)) for zone in state.kernel.zones if zone is not hand]
        hand += named.elements()
        with suppress(MoveError):
            shuffles = state.kernel.shuffles
            trial.play(text)
            if state.kernel.shuffles == shuffles:
                named &= sum((Counter(zone) - before for zone, before in others), Counter())
    return list(named.elements())
