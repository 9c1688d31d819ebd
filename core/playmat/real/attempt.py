"""One guess at all the cards, and how far the steps of a real game can be played with it."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from typing import Any, NamedTuple, cast

from playmat.errors import IllegalMoveError, MoveError
from playmat.kernel import (
    Game,
    Journal,
    Rules,
    Setup,
    Shuffler,
    checked_move,
    copy_state,
    require_to_move,
    require_unfinished,
    state_of,
    tidy,
)
from playmat.logs import Guesses, Spot, Traced, first_guesses, key, named_by, numbered_decks, redo
from playmat.real.decks import Decks

State = Rules[Any, Any]


class Step(NamedTuple):
    """A move, a remark, or a ``test`` that the game must pass at this point."""

    seat: int
    text: str = ""
    move: Any = None
    """The move as the game has read it."""
    unseen: tuple[Spot, ...] = ()
    """The guess for each ``?`` in the text."""
    is_remark: bool = False
    test: Callable[[Game], bool] | None = None

    @property
    def is_move(self) -> bool:
        return self.test is None and not self.is_remark

    @property
    def has_gaps(self) -> bool:
        return self.is_move and self.move is None and "?" in tidy(self.text).split()


class Stage(NamedTuple):
    """The table after the deal or a step."""

    cards: Guesses
    sizes: tuple[int, ...]
    shuffled: tuple[int, ...] = ()
    """The numbers of the shuffles that it took to get here."""
    named: frozenset[Spot] = frozenset()
    """The cards that moves have named so far."""
    move: str = ""
    """The move that led here, with its guesses filled in."""

    def spots(self, zone: str) -> list[Spot]:
        return [card.spot for card in self.cards.zones[zone] if card.spot is not None]


class Attempt:
    """``play`` brings it up to date, once its decks or steps have been changed."""

    def __init__(self, setup: Setup, decks: Decks) -> None:
        self.setup, self.decks = setup, decks
        self.steps: list[Step] = []
        self.stages: list[Stage] = []
        """One for the deal, and one for each step that can be played."""
        self.error: MoveError | None = None
        """Why the next step cannot be."""
        self._saved: list[tuple[int, dict[int, list[Any]], State]] = []
        self.play()

    def copy(self) -> "Attempt":
        clone = copy(self)
        clone.decks, clone.steps, clone.stages = self.decks.copy(), self.steps[:], self.stages[:]
        return clone

    @property
    def reached(self) -> int:
        return len(self.stages) - 1

    @property
    def last_move(self) -> int:
        """The number of the stage that the last move, or else the deal, has led to."""
        return max((number for number, step in enumerate(self.steps, 1) if step.is_move), default=0)

    def play(self) -> None:
        """Play as many steps as can be, from the latest point that no change has affected."""
        cards = self.decks.cards.items()
        self._saved = [s for s in self._saved if s[0] <= self.reached and s[1].items() <= cards]
        shuffler, self.error = cast(Shuffler, self.decks), None
        if self._saved:
            start, state = self._saved[-1][0], copy_state(self._saved[-1][2])
            state.kernel.shuffler = shuffler
        else:
            start, state = 0, self.setup.deal(shuffler, journal := Journal())
            self._note_stage(0, state, journal, partial(first_guesses, self.setup, state, journal))
        for number in range(start, len(self.steps)):
            is_new = number + 1 > self.reached
            if is_new or self.stages[number + 1].shuffled:
                self._save(number, state)
            try:
                self._take(number, state)
            except MoveError as error:
                self.error = error
                del self.stages[number + 1 :]
                break
            if self.stages[number + 1].sizes != _sizes(state):  # A new guess has gone elsewhere.
                del self.stages[number + 1 :]
                self.play()
                return
        self.state = state

    def hand(self, seat: int) -> list[Spot]:
        """The spots of the cards that only this seat sees."""
        zones = [z for z in self.state.kernel.zones if z.is_private and z.owner == seat]
        return [spot for z in zones if not z.is_own_deck for spot in self.stages[-1].spots(z.name)]

    def is_guess(self, spot: Spot) -> bool:
        return spot not in self.decks.noted and spot not in self.stages[-1].named

    def as_it_lies(self, spot: Spot, state: State, stage: Stage) -> Any:
        card = self.decks[spot]
        zone = next(zone for zone in state.kernel.zones if spot in stage.spots(zone.name))
        return card if card in zone or not hasattr(card, "turned") else card.turned()

    def _save(self, number: int, state: State) -> None:
        """Keep the state before each shuffle, and before the latest step."""
        kept = [s for s in self._saved if s[0] < number and self.stages[s[0] + 1].shuffled]
        made = [n for stage in self.stages[: number + 1] for n in stage.shuffled]
        decks = {n: self.decks.cards[n].copy() for n in made if n in self.decks.cards}
        self._saved = [*kept, (number, decks, copy_state(state))]

    def _take(self, number: int, state: State) -> None:
        step, last, game = self.steps[number], self.stages[number], Game(self.setup, state)
        if not step.is_move:
            if step.test is None:
                game.say(step.seat, step.text)
            elif not step.test(game):
                raise IllegalMoveError(step.text)
            self.stages[number + 1 : number + 2] = [last._replace(shuffled=(), move="")]
            return
        require_unfinished(game)
        require_to_move(game, step.seat)
        first, state.seat = state.seat, step.seat
        try:
            move = self._read(number, game)
        except MoveError:
            state.seat = first
            raise
        before = copy_state(state) if number + 1 > self.reached else None
        journal = state.kernel.start_journal()
        state.make_move(move)
        if before is not None:
            named = set() if step.unseen else named_by(self.setup, before, move)
            trace = partial(self._current(last.cards).after, state, journal, named=named)
            self._note_stage(
                number + 1, state, journal, partial(trace, again=partial(redo, before, move))
            )
        if before is not None or step.unseen:
            self.stages[number + 1] = self.stages[number + 1]._replace(move=str(move))

    def _read(self, number: int, game: Game) -> Any:
        step, state = self.steps[number], state_of(game)
        if step.move is not None:
            if reason := state.why_refused(step.move):
                raise IllegalMoveError(reason)
            return step.move
        if not step.unseen:
            if step.has_gaps and not game.is_legal(step.text):
                raise IllegalMoveError(f"seat {step.seat} has no cards that could stand for each ?")
            self.steps[number] = step._replace(move=(move := checked_move(game, step.text)))
            return move
        cards: Iterator[Any] = (self.as_it_lies(s, state, self.stages[number]) for s in step.unseen)
        words = [
            str(next(cards, word)) if word == "?" else word for word in tidy(step.text).split()
        ]
        return checked_move(game, " ".join(words))

    def _current(self, cards: Guesses) -> Guesses:
        """The same spots, with the cards that are now guessed for them."""

        def now(card: Traced) -> Traced:
            return card if card.spot is None else card._replace(key=key(self.decks[card.spot]))

        return Guesses({name: list(map(now, held)) for name, held in cards.zones.items()})

    def _note_stage(
        self, number: int, state: State, journal: Journal, trace: Callable[..., Guesses]
    ) -> None:
        if number <= self.reached and self.stages[number].sizes == _sizes(state):
            return
        decks = {n: d for n, d in numbered_decks(state, journal).items() if n in self.decks.cards}
        cards = trace({tuple(deck): range(len(deck)) for deck in decks.values()})
        named = {*self.stages[number - 1].named} if number else set()
        for zone in state.kernel.zones:
            for _, spot, is_guess in cards.zones[zone.name]:
                if spot is not None and not is_guess:
                    named.add(spot)
                elif spot is not None and zone.holds is not None:
                    self.decks.holds[spot] = zone.holds
        shuffled = tuple(numbered_decks(state, journal))
        self.stages[number:] = [Stage(cards, _sizes(state), shuffled, frozenset(named))]


def _sizes(state: State) -> tuple[int, ...]:
    return tuple(map(len, state.kernel.zones))
