"""The shuffles of a game with real cards. A card that nobody noted can change places."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any

from playmat.errors import IllegalMoveError, InputError
from playmat.kernel import HIDDEN, Shuffler, StackedDeck, upright
from playmat.logs import Marks, Spot


class ContradictionError(IllegalMoveError):
    """A noted card is not among those being shuffled."""

    def __init__(self) -> None:
        super().__init__("the cards that were noted cannot all be in the pile")


class Decks:
    """It stands in for a ``Shuffler``, and gives each shuffle again as it now lies."""

    def __init__(self, shuffler: Shuffler, marks: Marks) -> None:
        self._shuffler, self.marks = shuffler, marks
        self.seed, self.roll = shuffler.seed, shuffler.roll
        self.cards: dict[int, list[Any]] = {}
        """By its number, each shuffle so far, top card first."""
        self.noted: dict[Spot, str] = {}
        """The cards that someone has seen, each with the place where that is written."""
        self.holds: dict[Spot, Callable[[Any], bool]] = {}
        """What a guess must be, to have gone where it went."""

    def copy(self) -> "Decks":
        clone = copy(self)
        clone.cards = {number: deck.copy() for number, deck in self.cards.items()}
        clone.noted, clone.holds = self.noted.copy(), self.holds.copy()
        return clone

    def __getitem__(self, spot: Spot) -> Any:
        return self.cards[spot[0]][spot[1]]

    def arrange(self, pile: Sequence[Any], number: int) -> list[Any]:
        is_resized = len(self.cards.get(number, ())) != len(pile)
        if number not in self.cards or (is_resized and all(n != number for n, _ in self.noted)):
            self.cards[number] = deck = self._shuffler.arrange(pile, number)
            stack = self._shuffler.stacks.get(number, StackedDeck(()))
            guessed = {*self.marks.get(stack.cards, ())}
            for place, (word, card) in enumerate(zip(stack.cards, deck, strict=False)):
                if word != "?" and place not in guessed and (stack.place or word == str(card)):
                    self.noted[number, place] = stack.place
            return deck
        deck, changed = self.cards[number], []
        surplus = Counter(map(upright, pile))
        surplus.subtract(map(upright, deck))
        if newcomers := list(surplus.elements()):  # A guess in an earlier deck has changed.
            for place, card in enumerate(map(upright, deck)):
                if surplus[card] < 0 and (number, place) not in self.noted:
                    surplus[card] += 1
                    changed.append((number, place))
                    deck[place] = newcomers.pop() if newcomers else HIDDEN
        if newcomers or len(deck) != len(pile) or HIDDEN in deck:
            raise ContradictionError
        for spot in [s for s in changed if not self.may_hold(s, self[s])]:
            others = [o for o in self.free(number, self.holds) if self.may_swap(spot, o)]
            if not others:
                raise ContradictionError
            self._swap(spot, others[-1])
        return deck

    def free(self, number: int, taken: Container[Spot]) -> list[Spot]:
        """The spots of one deck that hold guesses, but for those ``taken``."""
        spots = ((number, place) for place in range(len(self.cards.get(number, ()))))
        return [spot for spot in spots if spot not in self.noted and spot not in taken]

    def give(self, spot: Spot, card: Any, taken: Container[Spot], rng: Random) -> bool:
        """Put a card at a spot, in exchange for the guess there. False if it is not to be had."""
        number, free = spot[0], self.free(spot[0], taken)
        if upright(self[spot]) != upright(card):
            twins = [other for other in free if upright(self[other]) == upright(card)]
            twin = rng.choice(twins) if twins else self._fetch(number, card, taken, rng)
            if twin is None:
                return False
            self._swap(spot, twin)
            if twin != spot and not self.may_hold(twin, self[twin]):
                others = [o for o in free if o != spot and self.may_swap(twin, o)]
                if not others:
                    return False
                self._swap(twin, rng.choice(others))
        self.cards[number][spot[1]] = card
        return True

    def may_hold(self, spot: Spot, card: Any) -> bool:
        return spot not in self.holds or self.holds[spot](card)

    def may_swap(self, one: Spot, other: Spot) -> bool:
        return self.may_hold(one, self[other]) and self.may_hold(other, self[one])

    def restack(self, number: int, wanted: Mapping[int, Any], taken: Container[Spot]) -> None:
        """Lay cards at free places if they are to be had, and the rest in the seed's order."""
        deck, free = self.cards[number], [place for _, place in self.free(number, taken)]
        spare, words = Counter(upright(deck[place]) for place in free), list(map(str, deck))
        for place in free:
            card = wanted.get(place, HIDDEN)
            words[place] = str(card if spare[upright(card)] > 0 else HIDDEN)
            spare[upright(card)] -= 1
        deck[:] = Shuffler(self.seed, {number: StackedDeck(tuple(words))}).arrange(deck, number)

    def keep_only(self, numbers: Container[int]) -> None:
        """Forget the other shuffles, which have been taken back."""
        self.cards = {number: deck for number, deck in self.cards.items() if number in numbers}
        self.noted = {spot: place for spot, place in self.noted.items() if spot[0] in numbers}
        self.holds = {spot: holds for spot, holds in self.holds.items() if spot[0] in numbers}
        self._shuffler = Shuffler(self.seed)

    def still_to_come(self, shuffles: int) -> list[StackedDeck]:
        """The decks that were written down for the shuffles after so many."""
        return [deck for n, deck in sorted(self._shuffler.stacks.items()) if n >= shuffles]

    def why_not(self, spot: Spot, card: Any) -> InputError:
        """The error for a card that cannot have been at a spot."""
        same = [s for s in self.noted if s[0] == spot[0] and upright(self[s]) == upright(card)]
        if spot in self.noted:
            where = self.noted[spot] and f" at {self.noted[spot]}"
            message = f"the deck{where} leaves no room for {card}"
        elif same:
            where = self.noted[same[-1]] and f" at {self.noted[same[-1]]},"
            message = f"{card} is named already,{where} and there is no other"
        else:
            message = f"{card} is not in the pile at this point of the game"
        return InputError(message, code="bad-deck")

    def _swap(self, one: Spot, other: Spot) -> None:
        deck = self.cards[one[0]]
        deck[one[1]], deck[other[1]] = deck[other[1]], deck[one[1]]

    def _fetch(self, number: int, card: Any, taken: Container[Spot], rng: Random) -> Spot | None:
        """Bring in a card that was guessed to have left the pile before it was shuffled again."""
        if number < 1 or upright(card) in map(upright, self.cards[number]):
            return None
        earlier = {upright(self[spot]): spot for spot in self.free(number - 1, taken)}
        stayed = [spot for spot in self.free(number, taken) if upright(self[spot]) in earlier]
        if not stayed:
            return None
        spot = rng.choice(stayed)
        if not self.give(earlier[upright(self[spot])], card, taken, rng):
            return None
        self.cards[number][spot[1]] = card
        return spot
