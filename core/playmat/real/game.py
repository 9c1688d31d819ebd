"""A game whose guesses at the unseen cards give way to what happens at a real table."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from playmat.errors import IllegalMoveError, InputError, MoveError
from playmat.kernel import (
    Game,
    Setup,
    Shuffler,
    StackedDeck,
    copy_state,
    first_cards,
    require_seat,
    setup_of,
    tidy,
)
from playmat.logs import (
    Marks,
    RecordedGame,
    Spot,
    decks_of,
    history_of,
    play_with_decks,
    spellings,
    stacked,
)
from playmat.real.attempt import Attempt, Step
from playmat.real.decks import Decks
from playmat.real.noting import with_noted
from playmat.real.search import MOST_TRIES, solved


class RealGame(Game):
    """A move is refused only if no guess allows it. A ``?`` in one is a card that nobody saw.

    Where bots play, ``may_guess`` is off: the cards that nobody noted are just dealt.
    """

    def __init__(
        self,
        setup: Setup,
        seed: int,
        decks: Sequence[StackedDeck],
        marks: Marks,
        *,
        may_guess: bool = True,
    ) -> None:
        self.attempt = Attempt(setup, Decks(stacked(seed, decks, 0, 0), marks))
        self._tries, self._rng = MOST_TRIES if may_guess else 0, Random(seed)
        self.may_guess = may_guess
        super().__init__(setup, self.attempt.state)

    @classmethod
    def after(cls, game: RecordedGame, later: Sequence[StackedDeck] = ()) -> "RealGame":
        """Go on from a recorded game. ``later`` are decks for the shuffles to come."""
        history = history_of(game)
        decks = [*decks_of(history.frames), *history.queued_decks(), *later]
        real = cls(setup_of(game), game.seed, decks, history.marks)
        for moves, frame in enumerate(history.frames):
            for event in frame.events:
                if event.kind == "say":
                    real.say(event.details["seat"], event.details["say"])
                elif event.kind == "move":
                    seat, move = event.details["seat"], event.details["move"]
                    seen = history.unseen_moves.get(moves - 1, (move,))[0]
                    real._add(Step(seat, seen, unseen=real._spots_of(seat, seen, move)), MOST_TRIES)
        return real

    def copy(self) -> Game:
        """An ordinary game, with the guesses as they stand."""
        state = copy_state(self._state)
        state.kernel.shuffler = Shuffler(self.seed)
        return Game(self._setup, state, self.moves)

    def parse_move(self, text: str) -> Any:
        hand = [self.attempt.decks[spot] for spot in self.attempt.hand(self._state.seat)]
        words = [str(hand.pop()) if word == "?" and hand else word for word in tidy(text).split()]
        return super().parse_move(" ".join(words))

    def play(self, move: Any) -> None:
        self.play_as(self._state.seat, move)

    def play_as(self, seat: int, move: Any) -> None:
        self._add(Step(require_seat(self, seat), str(move)), self._tries)

    def say(self, seat: int, remark: str) -> None:
        self._add(Step(require_seat(self, seat), remark, is_remark=True), 0)

    def require(self, test: Callable[[Game], bool], otherwise: str, seat: int = 0) -> None:
        """Guess so that the game passes a test here, which is about the hand of ``seat``."""
        self._add(Step(seat or self._state.seat, otherwise, test=test), self._tries)

    def go_on_if_possible(self) -> None:
        """A game is not over just because a seat is stuck with the cards guessed for it."""
        if self.result is not None:
            trial = self.attempt.copy()
            trial.steps.append(Step(self._state.seat, test=lambda game: game.result is None))
            if (found := solved(trial, self._rng, self._tries // 2)).error is None:
                self._keep(found, len(self.attempt.steps))

    def note(self, spots: Sequence[Spot], cards: Sequence[Any], place: str = "") -> None:
        """Say which cards are at some spots, in any order. ``HIDDEN`` is one that went unseen."""
        try:
            self._keep(with_noted(self.attempt, [*spots], [*cards], place, self._rng, self._tries))
        except (InputError, MoveError) as error:
            raise InputError(error.message, code="bad-deck", place=place) from None

    def dealt(self, stage: int | None = None) -> dict[int, list[Spot]]:
        """By seat, the cards that the last move, or that of a stage, has dealt."""
        then = self.attempt.stages[self.attempt.last_move if stage is None else stage]
        hands: dict[int, list[Spot]] = {}
        for zone in self._state.kernel.zones:
            spots = [s for s in then.spots(zone.name) if s[0] in then.shuffled and s[0] >= 0]
            # Where a hand holds only some cards, which those are decides where each goes.
            if spots and zone.owner and not zone.is_face_down and zone.holds is None:
                hands.setdefault(zone.owner, []).extend(sorted(spots))
        return hands if len(hands) >= min(self.players, 2) else {}

    def drawn(self) -> list[Spot]:
        """The cards that the last move has taken from a face-down pile, but not dealt."""
        number, stages = self.attempt.last_move, self.attempt.stages
        dealt = {spot for hand in self.dealt().values() for spot in hand}
        zones = [zone for zone in self._state.kernel.zones if not zone.is_own_deck]
        piles = [zone.name for zone in zones if zone.is_face_down]
        was_in = {s: pile for pile in piles for s in stages[number - 1].spots(pile) if number}
        return sorted(
            spot
            for zone in zones
            for spot in stages[number].spots(zone.name)
            if was_in.get(spot, zone.name) != zone.name
            or (spot[0] in stages[number].shuffled and not zone.is_face_down and spot not in dealt)
        )

    def pile(self) -> list[Spot]:
        """The cards of the draw pile, the top one last. Nothing, if there are several piles."""
        zones = [z for z in self._state.kernel.zones if z.is_face_down and not z.is_own_deck]
        piles = [zone for zone in zones if first_cards(zone)]
        return self.attempt.stages[-1].spots(piles[0].name) if len(piles) == 1 else []

    def restack(self, number: int, wanted: Mapping[int, Any]) -> None:
        """Guess afresh at a shuffle that the last move has made, with some cards by place."""
        trial = self.attempt.copy()
        trial.decks.restack(number, wanted, trial.stages[-1].named)
        del trial.stages[self.attempt.last_move :]
        trial.play()
        if trial.error is None:
            self._keep(trial)

    def undo(self) -> str:
        """Take back the last move, with the shuffles that it made. Returns its text, if any."""
        last = self.attempt.last_move
        text = self.attempt.steps[last - 1].text if last else ""
        self._keep(self.attempt.copy(), max(last - 1, 0))
        self.attempt.decks.keep_only({n for stage in self.attempt.stages for n in stage.shuffled})
        return text

    def recorded(
        self, seats: Sequence[str], names: Sequence[str], steps: int | None = None
    ) -> RecordedGame:
        """The game after so many steps, by default all. The later shuffles wait for their moves."""
        decks, stages = self.attempt.decks, self.attempt.stages
        texts = {number: tuple(map(str, deck)) for number, deck in decks.cards.items()}
        guessed = {texts[n]: [place for _, place in decks.free(n, ())] for n in texts}
        marks = {**decks.marks, **guessed} if self.may_guess else decks.marks

        def stacks(numbers: Sequence[int]) -> list[StackedDeck]:
            return [StackedDeck(texts.get(n, ()), whole=True, own=n < 0) for n in numbers]

        game = RecordedGame(self._setup, self.seed, seats, names, stacks(stages[0].shuffled), marks)
        taken = list(zip(self.attempt.steps, stages[1:], strict=True))
        moves = [(step, stage) for step, stage in taken if step.is_move]
        history = history_of(game)
        history.unseen_moves = {
            number: (tidy(step.text), stage.move)
            for number, (step, stage) in enumerate(moves)
            if step.unseen
        }
        for step, stage in taken[:steps]:
            if step.is_remark:
                game.say(step.seat, step.text)
            elif step.is_move:
                play_with_decks(game, step.seat, stage.move, stacks(stage.shuffled))
        later = [] if steps is None else [n for _, s in taken[steps:] for n in s.shuffled if n >= 0]
        history.queue_decks([*stacks(later), *decks.still_to_come(self._state.kernel.shuffles)])
        return game

    def _add(self, step: Step, tries: int) -> None:
        trial = self.attempt.copy()
        trial.steps.append(step)
        found = solved(trial, self._rng, tries)
        if found.error is not None:
            is_last = found.reached == len(self.attempt.steps)
            raise found.error if is_last else IllegalMoveError("no guess at the cards allows this")
        self._keep(found)

    def _keep(self, attempt: Attempt, steps: int | None = None) -> None:
        if steps is not None:
            del attempt.steps[steps:], attempt.stages[steps + 1 :]
            attempt.play()
        self.attempt, has_talk = attempt, any(step.is_remark for step in attempt.steps[-1:])
        self._go_to(attempt.state, sum(step.is_move for step in attempt.steps), has_talk=has_talk)

    def _spots_of(self, seat: int, seen: str, move: str) -> tuple[Spot, ...]:
        """The cards in a hand that a move has for each ``?`` in what was ``seen`` of it."""
        words = [w for s, w in zip(seen.split(), move.split(), strict=False) if s == "?"]
        attempt, spots = self.attempt, list[Spot]()
        for word in words:
            hand = [spot for spot in attempt.hand(seat) if spot not in spots]
            lying = {s: attempt.as_it_lies(s, attempt.state, attempt.stages[-1]) for s in hand}
            spots += [spot for spot in hand if word.lower() in spellings(lying[spot])][:1]
        return tuple(spots) if len(spots) == len(words) else ()
