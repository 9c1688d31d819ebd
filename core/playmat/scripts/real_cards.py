"""A script's ``hand`` and ``draw`` lines, which say what the real cards were."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from playmat.bots import HUMAN, runs_outside_code
from playmat.errors import CheckError, InputError, MoveError, PlaymatError
from playmat.kernel import HIDDEN, Game, StackedDeck, card_names, read_cards, state_of, upright
from playmat.logs import RecordedGame, Spot, spellings, words_of
from playmat.real import RealGame, may_be_secret
from playmat.scripts.draws import first_slip
from playmat.scripts.expectations import check_expectations
from playmat.scripts.reader import Script
from playmat.scripts.step_runner import follow
from playmat.scripts.steps import Step
from playmat.session import Lineup


class _Note(NamedTuple):
    """A card as it was written down, ``HIDDEN`` for a ``?``, and the line that it is on."""

    card: Any
    place: str


def with_real_cards(
    game: RealGame, script: Script, seats: Sequence[str], names: Sequence[str]
) -> RecordedGame:
    """The game as far as it has gone, with cards that agree with the script that is to follow.

    That takes a trial run. A move that it refuses is left for the game itself to report, which
    saves all that came before.
    """
    start, error = len(game.attempt.steps), None
    notes = _Notes(game, script, seats)
    try:
        follow(notes, notes.counting(script.steps))
        notes.finish()
    except PlaymatError as failure:
        error = failure
    slip = first_slip(script, notes.counts) if game.may_guess else None
    if slip is not None and error is not None and notes.explains(slip.first_card, error):
        effect = f"The later draws go astray, and so {error}".partition("\n")[0]
        error.message, error.place = f"{slip.message}\n{effect}", slip.place
        raise error
    if slip is not None:
        script.warnings.append(f"{slip.place}: {slip.message}")
    if isinstance(error, InputError):
        raise error
    if isinstance(error, MoveError):
        reason = error.message.partition("\n")[0]
        script.steps[:] = [
            s._replace(refusal=reason) if s.place == error.place else s for s in script.steps
        ]
    return game.recorded(seats, names, start)


class _Notes(Lineup):
    """Plays a trial run, and tells the game of the cards that each move deals or draws."""

    game: RealGame

    def __init__(self, game: RealGame, script: Script, seats: Sequence[str]) -> None:
        # A trial run starts no program: it stops where one is to move.
        super().__init__(game, [HUMAN if runs_outside_code(seat) else seat for seat in seats])
        self._script, self._names = script, card_names(state_of(game).kernel.cards)
        self._draws = [note for line in script.draws for note in self._read(line)]
        self._hands = {seat: list(lines) for seat, lines in script.hands.items()}
        self._given: dict[int, str] = {}
        for seat in sorted(self._hands.keys() - set(state_of(game).seats)):
            message = f"there is no seat {seat}: seats run from 1 to {game.players}"
            raise _mistake(message, self._hands[seat][0])
        self._drawn, self._tried = 0, ""
        self.counts: list[int] = []
        """How many cards had been drawn before each step."""
        if game.attempt.steps:
            self._take_up()
        else:
            self._take_notes()

    def counting(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            self.counts.append(self._drawn)
            yield step

    def play(self, seat: int, move: Any) -> None:
        self._tried = str(move)
        super().play(seat, move)
        self._take_notes()

    def step(self) -> bool:
        if has_moved := super().step():
            self._take_notes()
        return has_moved

    def finish(self) -> None:
        """Lay the cards that are yet to be drawn, and guess so that the result is as expected."""
        for seat, lines in self._hands.items():
            if lines and seat not in self._given:
                raise _mistake("this game deals no hands; write its cards on draw: lines", lines[0])
            if lines:
                where = self._given[seat] and f" at {self._given[seat]},"
                message = f"hand {seat}: was given already,{where} and no new deal follows"
                raise _mistake(message, lines[0])
        pile = self.game.pile()
        for note in self._draws[self._drawn :]:
            if not pile:
                raise _mistake(f"no card is left to be drawn as {note.card}", note)
            self.game.note([pile.pop()], [note.card], note.place)
        if self._script.expectations:
            with suppress(MoveError):
                self.game.require(self._is_as_expected, "")

    def explains(self, first_card: int, error: PlaymatError) -> bool:
        """Whether a failure concerns a card that a slip in the draws has sent elsewhere."""
        if not isinstance(error, MoveError):
            return isinstance(error, InputError)
        astray = {name for note in self._draws[first_card:] for name in spellings(note.card)}
        return not astray.isdisjoint(words_of(self._tried)) or "'s move" in error.message

    def _is_as_expected(self, game: Game) -> bool:
        try:
            check_expectations(game, self._script.expectations)
        except CheckError:
            return False
        return True

    def _take_up(self) -> None:
        """Lines above a resumed script's first move may be about the log's last deal and draw."""
        game, script = self.game, self._script
        deals = [number for number in range(len(game.attempt.stages)) if game.dealt(number)]
        if deals:
            self._note_hands(game.dealt(deals[-1]), script.opening_hands)
        drawn = game.drawn()
        is_first = script.steps_before_draws[:1] == [0] and all(map(game.attempt.is_guess, drawn))
        opening = sum(
            len(d.cards)
            for d, n in zip(script.draws, script.steps_before_draws, strict=True)
            if not n
        )
        if is_first and len(drawn) in (len(script.draws[0].cards), opening):
            self._note_draws()
        game.go_on_if_possible()

    def _take_notes(self) -> None:
        game = self.game
        if hands := game.dealt():
            self._note_hands(hands, hands)
        if game.attempt.stages[-1].shuffled and (self._script.hands or self._script.draws):
            self._lay_ahead()
        self._note_draws()
        game.go_on_if_possible()

    def _note_hands(self, hands: dict[int, list[Spot]], seats: Iterable[int]) -> None:
        self._given = dict.fromkeys(hands, "") | self._given
        for seat in [seat for seat in seats if self._hands.get(seat) and seat in hands]:
            line = self._hands[seat].pop(0)
            cards, self._given[seat] = [note.card for note in self._read(line)], line.place
            if len(cards) > len(hands[seat]):
                raise _mistake(
                    f"seat {seat} is dealt {len(hands[seat])} cards, not {len(cards)}", line
                )
            self.game.note(hands[seat], [card for card in cards if card is not HIDDEN], line.place)

    def _note_draws(self) -> None:
        """One at a time, since what a card is may decide whether another is drawn."""
        count = 0
        while spots := self.game.drawn()[count : count + 1]:
            for note in self._draws[self._drawn + count :][:1]:
                self.game.note(spots, [note.card], note.place)
            count += 1
        self._drawn += count

    def _lay_ahead(self) -> None:
        """Guess that a new deck gives the draws to come, so that no bot is dealt one of them."""
        game, coming = self.game, [note.card for note in self._draws[self._drawn :]]
        spots = [*game.drawn(), *reversed(game.pile())]
        for number in [number for number in game.attempt.stages[-1].shuffled if number >= 0]:
            wanted = {at: card for (n, at), card in zip(spots, coming, strict=False) if n == number}
            game.restack(number, wanted)
            named, decks = Counter(map(upright, coming)), game.attempt.decks
            spare = [decks[s] for s in decks.free(number, ()) if not named[upright(decks[s])]]
            secret = (card for card in spare if may_be_secret(state_of(game), card))
            game.restack(
                number, {at: next(secret, c) if c is HIDDEN else c for at, c in wanted.items()}
            )

    def _read(self, line: StackedDeck) -> list[_Note]:
        cards = {word: self._names.get(word.lower()) for word in line.cards}
        for word in cards:
            if cards[word] is None:  # The kernel knows ?, looser spellings and the nearest one.
                [cards[word]] = read_cards(line._replace(cards=(word,)), [*self._names.values()])
        return [_Note(cards[word], line.place) for word in line.cards]


def _mistake(message: str, written: _Note | StackedDeck) -> InputError:
    return InputError(message, code="bad-deck", place=written.place)
