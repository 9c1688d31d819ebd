"""Stacking each shuffle so that the cards come out as a script's ``hand`` and ``draw`` lines say.

Nothing here knows a game. Where a shuffle's cards go is learned by trying it in many orders.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

from playmat.errors import InputError
from playmat.kernel import (
    HIDDEN,
    Rules,
    Setup,
    Shuffler,
    StackedDeck,
    Zone,
    card_names,
    copy_state,
    read_cards,
    upright,
)
from playmat.scripts.reader import Script

DRAWN = 0
"""Stands for the seat of a card that is not dealt, but drawn later."""

_PROBES = 40


class Slot(NamedTuple):
    """A seat's nth card in one deal, or the nth card drawn in the whole game."""

    seat: int
    deal: int
    number: int


class Note(NamedTuple):
    """A card as it was written down, ``HIDDEN`` for a ``?``, and the line that it is on."""

    card: Any
    place: str


class Notes:
    """What a script says about the cards, and what has been learned of the game's deals."""

    def __init__(self, script: Script, setup: Setup) -> None:
        state = setup.deal(Shuffler(0))
        piles = [zone for zone in state.kernel.zones if zone and zone.is_face_down and zone.owner]
        if len(piles) > 1 and state.kernel.shuffles >= len(piles):
            first = next(lines[0] for lines in (*script.hands.values(), script.draws) if lines)
            message = "each seat has its own pile in this game; write a deck: line for each, "
            raise mistake(message + "with its cards in the order that they came", first)
        self.setup, self.decks = setup, script.decks
        self.names = card_names(state.kernel.cards)
        self._hand_filters = [zone.holds for zone in secret_zones(state)]
        self._layouts: dict[int, list[int]] = {}
        self.draws = [note for line in script.draws for note in self._read(line)]
        self.hands: dict[tuple[int, int], list[Note]] = {}
        """The cards of each seat in each deal."""
        for seat, lines in script.hands.items():
            if seat not in state.seats:
                message = f"there is no seat {seat}: seats run from 1 to {setup.players}"
                raise mistake(message, lines[0])
            self.hands |= {(seat, deal): self._read(line) for deal, line in enumerate(lines)}

    def _read(self, line: StackedDeck) -> list[Note]:
        if not line.cards:
            raise mistake("this line names no card", line)
        cards = {word: self.names.get(word.lower()) for word in line.cards}
        for word in cards:
            if cards[word] is None:  # The kernel knows ?, looser spellings and the nearest one.
                [cards[word]] = read_cards(line._replace(cards=(word,)), [*self.names.values()])
        return [Note(cards[word], line.place) for word in line.cards]

    def may_be_secret(self, card: Any) -> bool:
        """Whether a seat could hold the card without showing it."""
        return any(holds is None or holds(card) for holds in self._hand_filters)

    def layout(self, decks: Sequence[Sequence[Any]], moves: Sequence[Any], size: int) -> list[int]:
        """For each card of the shuffle after ``decks``, the seat that it is dealt to, or ``DRAWN``.

        ``moves`` lead to the shuffle. A card is dealt if it goes to one seat whatever it is.
        """
        if len(decks) not in self._layouts:
            seats = [set(range(1, self.setup.players + 1)) for _ in range(size)]
            for state, deck in self._probes(decks, moves):
                held = {
                    (z.owner, upright(card)) for z in state.kernel.zones if z.owner for card in z
                }
                for possible, card in zip(seats, deck, strict=False):
                    possible -= {seat for seat in possible if (seat, upright(card)) not in held}
                if not any(seats):
                    break
            layout = [min(possible, default=DRAWN) for possible in seats]
            is_deal = len(set(layout) - {DRAWN}) >= min(self.setup.players, 2)
            self._layouts[len(decks)] = layout if is_deal else [DRAWN] * size
        return (self._layouts[len(decks)] + [DRAWN] * size)[:size]

    def _probes(
        self, decks: Sequence[Sequence[Any]], moves: Sequence[Any]
    ) -> Iterator[tuple[Rules[Any, Any], list[Any]]]:
        """The game just after the shuffle, and the deck that it gave, seed after seed."""
        before = self.setup.deal(cast(Shuffler, _Probe(0, decks)))
        for move in moves[:-1]:
            before.make_move(move)
        for seed in range(_PROBES):
            probe: Any = _Probe(seed, decks)
            state = copy_state(before) if moves else self.setup.deal(probe)
            if moves:
                state.kernel.shuffler = probe
                state.make_move(moves[-1])
            yield state, probe.decks[len(decks)]


class _Probe:
    """A shuffler that repeats the decks that it is given, and keeps those that follow."""

    def __init__(self, seed: int, decks: Sequence[Sequence[Any]]) -> None:
        self.seed, self.decks = seed, dict(enumerate(decks))

    def arrange(self, pile: Zone[Any], number: int) -> Sequence[Any]:
        if number not in self.decks:
            self.decks[number] = Shuffler(self.seed).arrange(pile, number)
        return self.decks[number]

    def roll(self, faces: Sequence[Any], count: int, number: int) -> Sequence[Any]:
        return self.decks.setdefault(number, Shuffler(self.seed).roll(faces, count, number))


class Dealer:
    """The shuffler of one run of a game.

    Cards that the script does not name come from ``guesses``, or else from ``fill_seed``.
    """

    def __init__(
        self, notes: Notes, seed: int, fill_seed: int, guesses: Mapping[Slot, Any]
    ) -> None:
        self.seed = seed
        self.decks: list[list[Any]] = []
        self.unnoted: list[list[int]] = []
        """For each deck, the places of the cards that the script does not name."""
        self.deals = 0
        self.guessed: dict[Slot, Any] = {}
        """The cards dealt or drawn that the script does not name."""
        self._notes, self._fill_seed, self._guesses = notes, fill_seed, guesses
        self._moves: list[Any] = []
        self._pile: Sequence[Any] = ()
        self._slots: list[Slot] = []
        self._deck = _Deck([])
        self._taken = self._drawn = 0

    def record_move(self, move: Any) -> None:
        """Record a move that is about to be made."""
        self.count_taken()
        self._moves.append(move)

    def cards_drawn(self) -> int:
        self.count_taken()
        return self._drawn

    def count_taken(self, left: int | None = None) -> None:
        """Record the cards that have left the pile."""
        deck = self._deck
        while self._taken < len(deck.cards) - (len(self._pile) if left is None else left):
            position, slot = self._taken, self._slots[self._taken]
            if position in deck.mistakes:
                raise deck.mistakes[position]
            if position not in deck.noted:
                self.guessed[slot] = deck.cards[position]
            self._taken += 1
            self._drawn += slot.seat == DRAWN

    def check_all_used(self) -> None:
        """Raise if the script names a hand or a card that the game never dealt or drew."""
        for (seat, deal), hand in self._notes.hands.items():
            if not self.deals:
                raise mistake("this game deals no hands; write its cards on draw: lines", hand[0])
            if deal >= self.deals:
                given = self._notes.hands[seat, self.deals - 1][0].place
                message = f"hand {seat}: was given already, at {given}, and no new deal follows"
                raise mistake(message, hand[0])
        for error in self._deck.mistakes.values():
            raise error
        room = self._drawn + len(self._slots) - self._taken
        for note in self._notes.draws[room:]:
            raise mistake(f"no card is left to be drawn as {note.card}", note)

    def arrange(self, pile: Zone[Any], number: int) -> list[Any]:
        # Cards may have gone back on top of the pile; those never drawn lie beneath, in order.
        pairs = enumerate(zip(self._pile, reversed(self._deck.cards), strict=False))
        self.count_taken(next((n for n, (now, then) in pairs if now != then), None))
        self._slots = self._lay_out(len(pile))
        self._pile, self._taken = pile, 0
        self._deck = deck = _Deck(Shuffler(self._fill_seed).arrange(pile, number))
        for line in self._notes.decks[number : number + 1]:
            for position, card in enumerate(read_cards(line, pile)):
                if card is not HIDDEN:
                    deck.note(position, Note(card, line.place))
        if any(slot.seat != DRAWN for slot in self._slots):
            self._note_hands()
            self.deals += 1
        self._note_draws_and_fill()
        self.decks.append(deck.cards)
        self.unnoted.append([n for n in range(len(deck.cards)) if n not in deck.noted])
        return deck.cards

    def roll(self, faces: Sequence[Any], count: int, number: int) -> list[Any]:
        stacks = dict(enumerate(self._notes.decks))
        self.decks.append(Shuffler(self.seed, stacks).roll(faces, count, number))
        self.unnoted.append([])
        return self.decks[-1]

    def _lay_out(self, size: int) -> list[Slot]:
        counts = Counter({DRAWN: self._drawn})
        slots = []
        for seat in self._notes.layout(self.decks, self._moves, size):
            slots.append(Slot(seat, 0 if seat == DRAWN else self.deals, counts[seat]))
            counts[seat] += 1
        return slots

    def _note_hands(self) -> None:
        deck = self._deck
        for (seat, deal), hand in self._notes.hands.items():
            if deal != self.deals:
                continue
            positions = [n for n, slot in enumerate(self._slots) if slot.seat == seat]
            if len(hand) > len(positions):
                message = f"seat {seat} is dealt {len(positions)} cards, not {len(hand)}"
                raise mistake(message, hand[0])
            stacked = [deck.cards[n] for n in positions if n in deck.noted]
            free = [n for n in reversed(positions) if n not in deck.noted]
            for note in hand:
                if note.card in stacked:
                    stacked.remove(note.card)
                elif note.card is not HIDDEN:
                    deck.note(free.pop() if free else positions[0], note)
            for error in deck.mistakes.values():
                raise error

    def _note_draws_and_fill(self) -> None:
        deck, draws, unknown = self._deck, self._notes.draws, []
        for position, slot in enumerate(self._slots):
            if slot.seat == DRAWN and slot.number < len(draws):
                if draws[slot.number].card is HIDDEN:
                    unknown.append(position)
                else:
                    deck.note(position, draws[slot.number])
        for position, slot in enumerate(self._slots):
            if slot in self._guesses:
                deck.put(position, self._guesses[slot])
        # A card that is drawn after a later shuffle is left in the pile, unless a move needs it.
        coming = draws[self._drawn : self._drawn + 2 * len(deck.cards)]
        drawn_later = {upright(note.card) for note in coming}
        # Anyone would have noted a card that came out face up.
        unseen = filter(self._notes.may_be_secret, deck.spare(drawn_later))
        for position, card in zip(deck.gaps(unknown), unseen, strict=False):
            deck.put(position, card)
        spare = deck.spare(drawn_later)
        for position, card in zip(deck.gaps(range(len(deck.cards))), spare, strict=True):
            deck.put(position, card)


class _Deck:
    """A deck being put together, top first, from cards in a random order."""

    def __init__(self, shuffled: list[Any]) -> None:
        self.cards: list[Any] = [HIDDEN] * len(shuffled)
        self.noted: dict[int, Note] = {}
        self.mistakes: dict[int, InputError] = {}
        """Notes that do not fit. A draw is wrong only if no shuffle comes before it."""
        self._shuffled = shuffled
        self._available = Counter(map(upright, shuffled))

    def put(self, position: int, card: Any) -> bool:
        fits = self.cards[position] is HIDDEN and self._available[upright(card)] > 0
        if fits:
            self.cards[position] = card
            self._available[upright(card)] -= 1
        return fits

    def note(self, position: int, note: Note) -> None:
        if self.cards[position] == note.card or self.put(position, note.card):
            self.noted[position] = note
            return
        same = [n for n in self.noted.values() if upright(n.card) == upright(note.card)]
        if position in self.noted:
            message = f"the deck at {self.noted[position].place} leaves no room for {note.card}"
        elif same:
            message = f"{note.card} is named already, at {same[-1].place}, and there is no other"
        else:
            message = f"{note.card} is not in the pile at this point of the game"
        self.mistakes[position] = mistake(message, note)

    def gaps(self, positions: Sequence[int]) -> list[int]:
        return [position for position in positions if self.cards[position] is HIDDEN]

    def spare(self, last: set[Any]) -> list[Any]:
        """The cards not yet placed, in shuffled order, with those in ``last`` at the end."""
        available, cards = self._available.copy(), []
        for card in self._shuffled:
            if available[upright(card)]:
                available[upright(card)] -= 1
                cards.append(card)
        return sorted(cards, key=lambda card: upright(card) in last)


def secret_zones(state: Rules[Any, Any]) -> list[Zone[Any]]:
    """The zones that only their owners see."""
    return [zone for zone in state.kernel.zones if zone.is_private]


def mistake(message: str, written: Note | StackedDeck) -> InputError:
    return InputError(message, code="bad-deck", place=written.place)
