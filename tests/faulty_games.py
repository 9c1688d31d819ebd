"""A tiny sound game, and copies of it that each break one promise."""

import random
from enum import Enum
from typing import ClassVar

from pydantic import field_validator

from playmat import HIDDEN, Bot, Face, Group, Notation, Options, Rules, Scene, Seen


class Sound(Rules):
    """Play a card face up or bury it face down, then draw. The highest total played wins."""

    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=range(1, 17))
        self.table = self.zone("table", Seen.BY_ALL)
        self.buried = self.zone("buried", Seen.BY_NOBODY)
        self.hands = self.seat_zones("hand", Seen.BY_OWNER)
        self.totals = dict.fromkeys(self.seats, 0)
        self.shuffle(self.deck)
        self.deck.deal(self.hands.values(), each=self.options.hand_size)
        self.begin_turn(1)

    @property
    def hand(self):
        return self.hands[self.seat]

    def legal_moves(self):
        return [f"{verb} {card}" for verb in ("play", "bury") for card in sorted(self.hand)]

    def apply(self, move):
        verb, card = move.split()
        self.lay(int(card), self.table if verb == "play" else self.buried)
        self.totals[self.seat] += int(card) if verb == "play" else 0
        self.refill()
        self.begin_turn()
        if not self.hand:
            self.end()

    def lay(self, card, zone):
        self.hand.move(card, zone)

    def refill(self):
        if drawn := self.deck.draw(self.hand):
            self.tell("draw", self.hand, seat=self.seat, cards=drawn)

    def end(self):
        best = max(self.totals, key=self.totals.get)
        self.finish("out", "no cards", winners=[best], scores=self.totals.values())


class SoundOptions(Options):
    hand_size: int


class Words(Notation):
    sentences: ClassVar = {"draw": "{seat} draws {cards}."}

    def parse(self, state, text):
        if not text.startswith(("play ", "bury ")):
            raise self.unreadable(text)
        return text

    def mask(self, state, move):
        return f"bury {HIDDEN}" if move.startswith("bury") else move


class ShowsByRule(Sound):
    """Sound: each seat announces whether it holds an odd total, and samples respect that."""

    def begin_turn(self, seat=None):
        super().begin_turn(seat)
        self.odd = sum(self.hand) % 2

    def misfit(self, zone):
        return zone is self.hand and sum(zone) % 2 != self.odd


class PeeksAndSteals(Sound):
    """Sound: after each move, a seat looks at the next hand or takes a card of it blindly."""

    def setup(self):
        self.peeks = self.seat_zones("peek", Seen.BY_OWNER)
        super().setup()

    def refill(self):
        super().refill()
        theirs, peek = self.hands[self.seat_after(self.seat)], self.peeks[self.seat]
        if self.turn % 3:
            theirs.move_all(peek)
            self.tell("peek", peek, seat=self.seat, cards=sorted(peek))
            peek.move_all(theirs)
        else:
            self.shuffle(theirs)
            theirs.draw(self.hand)


class Reshuffles(Sound):
    """Sound: the played cards make a new deck, and the game lasts 30 turns."""

    def legal_moves(self):
        return [f"play {card}" for card in sorted(self.hand)]

    def refill(self):
        if not self.deck:
            self.table.move_all(self.deck)
            self.shuffle(self.deck)
        super().refill()
        if self.turn == 30:
            self.end()


class ScoresThenDealsAgain(Sound):
    """Sound: the buried cards are scored unseen, and then shuffled back with all the others."""

    def end(self):
        if hasattr(self, "bonus"):
            super().end()
            return
        self.bonus = max(self.buried, default=0)
        for zone in (self.table, self.buried):
            zone.move_all(self.deck)
        self.shuffle(self.deck)
        self.deck.deal(self.hands.values(), each=self.options.hand_size)


class CrashesInSetup(Sound):
    def setup(self):
        raise KeyError("dealer")


class LosesACard(Sound):
    def lay(self, card, zone):
        super().lay(card, zone)
        if len(self.table) == 3:
            self.table.pop()


class MakesACard(Sound):
    def lay(self, card, zone):
        super().lay(card, zone)
        self.table.append(card)


class NeverEnds(Sound):
    def apply(self, move):
        self.begin_turn()


class ScoresOneSeat(Sound):
    def end(self):
        self.finish("out", "no cards", winners=[1], scores=[0])


class ScoresHalves(Sound):
    def finish(self, ending, reason, *, winners, scores):
        super().finish(ending, reason, winners=winners, scores=[0.5] * self.players)


class CountsSeatsFromZero(Sound):
    def end(self):
        self.finish("out", "no cards", winners=[0], scores=None)


class LeavesNoMove(Sound):
    def end(self):
        pass


class ListsTwice(Sound):
    def legal_moves(self):
        return super().legal_moves() * 2


class RefusesAListedMove(Sound):
    def why_illegal(self, move):
        return "not that one" if move == "play 7" else super().why_illegal(move)


class AllowsAnUnlistedMove(Sound):
    def why_illegal(self, move):
        return None


class CrashesOnAMove(Sound):
    def lay(self, card, zone):
        super().lay(card + 0 // (card - 7), zone)


class ChangesWhenAsked(Sound):
    def why_illegal(self, move):
        if reason := super().why_illegal(move):
            self.totals[self.seat] -= 1
        return reason


class ShufflesByItself(Sound):
    def shuffle(self, zone):
        random.shuffle(zone)


class RollsUnseenDice(Sound):
    def refill(self):
        random.random()
        super().refill()


class FollowsASet(Sound):
    def legal_moves(self):
        return list(set(super().legal_moves()))


class Uncopied(dict):
    def __deepcopy__(self, memo):
        return self


class SharesItsTotals(Sound):
    def setup(self):
        super().setup()
        self.totals = Uncopied(self.totals)


class Player:
    def __init__(self, hand):
        self.hand = hand


class PlayersInATuple(Sound):
    """Sound: the kernel finds the hands, however they are kept."""

    def setup(self):
        super().setup()
        self._people = tuple(Player(hand) for hand in self.hands.values())
        totals = self.totals
        self._reward = lambda seat: totals.update({seat: totals[seat] + 1})

    def refill(self):
        self._reward(self.seat)
        super().refill()


class KeepsAPrivateCount(Sound):
    def setup(self):
        super().setup()
        self._refills = 0

    def refill(self):
        self._refills += 1
        self.totals[self.seat] += self._refills
        super().refill()


class SharesItsPlayers(Sound):
    def setup(self):
        super().setup()
        self._people = tuple(Enum("People", {f"p{s}": Player(h) for s, h in self.hands.items()}))


class MovesCardsByHand(Sound):
    def refill(self):
        if self.buried:
            self.deck.insert(0, self.buried.pop())
        super().refill()


class RulesOutTheTruth(Sound):
    def misfit(self, zone):
        return zone is self.deck and 7 in zone


class HoldsTooLittle(Sound):
    def seat_zones(self, name, seen):
        return super().seat_zones(name, seen, holds=lambda card: card != 7)


class GuessesByWhim(Sound):
    whims = random.Random(0)

    def misfit(self, zone):
        return zone is self.deck and self.whims.random() < 0.3


class KeepsTheNextCard(Sound):
    def begin_turn(self, seat=None):
        super().begin_turn(seat)
        self.coming = self.deck[-1:]


class KeepsAPrivateSecret(Sound):
    def setup(self):
        super().setup()
        self._dealt = {seat: sorted(hand) for seat, hand in self.hands.items()}


class NotesTheBuriedCard(Sound):
    def lay(self, card, zone):
        super().lay(card, zone)
        self.last = card


class CountsAHiddenHand(ShowsByRule):
    def misfit(self, zone):
        return 0


class TellsTheDraw(Sound):
    def refill(self):
        if drawn := self.deck.draw(self.hand):
            self.tell("draw", seat=self.seat, cards=drawn)


class TellsOneCardOfMany(Sound):
    def setup(self):
        self.reserve = self.zone("reserve", Seen.BY_NOBODY, cards=range(100, 400))
        self.shuffle(self.reserve)
        super().setup()

    def refill(self):
        super().refill()
        if self.turn == 3:
            self.tell("peek", seat=self.seat, cards=[self.reserve[7]])


class PeeksToListMoves(Sound):
    def legal_moves(self):
        moves = super().legal_moves()
        return moves[1:] if self.deck and self.deck[-1] > 8 else moves


class TellsWhereACardIs(Sound):
    def why_illegal(self, move):
        if move in self.legal_moves():
            return None
        in_deck = move.split()[-1] in map(str, self.deck)
        return "that card is in the deck" if in_deck else "you do not hold that card"


class Dice(Sound):
    """Sound: each seat has two hidden dice beside its cards, and rolls them after its move."""

    def setup(self):
        super().setup()
        self.cups = {
            seat: self.dice_zone(f"cup{seat}", Seen.BY_OWNER, owner=seat, count=2)
            for seat in self.seats
        }
        for cup in self.cups.values():
            self.roll(cup)

    def refill(self):
        super().refill()
        self.roll(cup := self.cups[self.seat])
        self.tell_roll(cup)

    def tell_roll(self, cup):
        self.tell("roll", cup, seat=self.seat, cards=cup)


class LosesADie(Dice):
    def tell_roll(self, cup):
        del cup[:1]


class AddsToADie(Dice):
    def tell_roll(self, cup):
        cup[0] += 3


class TellsTheRoll(Dice):
    def tell_roll(self, cup):
        self.tell("roll", seat=self.seat, cards=cup)


class CountsTheFirstRoll(Dice):
    def setup(self):
        super().setup()
        self.pips = sum(self.cups[2])


class TwoDecks(Sound):
    """Sound: a second deck looks like the first, and one of its cards is laid away each turn."""

    labels = ("spare", "spare")

    def setup(self):
        super().setup()
        self.spare = self.zone("spare", Seen.BY_NOBODY, cards=range(1, 17), deck=self.labels[0])
        self.away = self.zone("away", Seen.BY_NOBODY, deck=self.labels[1])
        self.shuffle(self.spare)
        self.spare.draw(self.away, 4)

    def refill(self):
        super().refill()
        self.spare.draw(self.away)


class LabelsNoDeck(TwoDecks):
    labels = (None, None)


class LabelsHalfADeck(TwoDecks):
    labels = ("spare", None)


class ChangesDecksByHand(TwoDecks):
    def refill(self):
        super().refill()
        if self.turn == 2:
            self.buried.append(self.spare.pop())


class FacesOutward(Sound):
    """Sound: a seat sees every hand but its own, and plays a card by its place."""

    seen = Seen.BY_OTHERS

    def seat_zones(self, name, seen):
        hands = super().seat_zones(name, self.seen, ordered=True)
        return {seat: hand.never_known_to(seat) for seat, hand in hands.items()}

    def legal_moves(self):
        return [f"play {place}" for place in range(len(self.hand))]

    def lay(self, place, zone):
        self.hand.move_at(place, zone)


class SeesItsOwnHand(FacesOutward):
    seen = Seen.BY_ALL


class TakesBackAKnownCard(FacesOutward):
    def refill(self):
        super().refill()
        if self.turn == 5:
            self.table.draw(self.hand)


class ChoosesTogether(Sound):
    """Sound: all the seats choose at once."""

    def begin_turn(self, seat=None):
        if seat or self.seat == self.players:
            super().begin_turn(1)
            self.choose_together()

    def apply(self, move):
        verb, card = move.split()
        self.lay(int(card), self.table if verb == "play" else self.buried)
        self.refill()
        if self.seat == self.players and not all(self.hands.values()):
            self.end()
        else:
            self.begin_turn()


class OffersTheActiveHand(ChoosesTogether):
    def legal_moves(self):
        return (
            super().legal_moves() if self.hands[self.active][0] % 2 else super().legal_moves()[1:]
        )


class AsksTooEarly(ChoosesTogether):
    def begin_turn(self, seat=None):
        if seat or self.seat == self.players:
            self.choose_together([2])
            Sound.begin_turn(self, 1)


class BidsInAnAttribute(Sound):
    def legal_moves(self):
        return super().legal_moves() if hasattr(self, "bid") else ["bury high", "bury low"]

    def apply(self, move):
        if hasattr(self, "bid"):
            super().apply(move)
        else:
            self.bid = move.split()[1]


class HasAMoveOfItsOwn(Sound):
    word = "quit"

    def legal_moves(self):
        return [self.word] if self.turn == 2 else super().legal_moves()

    def apply(self, move):
        if move == self.word:
            self.begin_turn()
        else:
            super().apply(move)

    def begin_turn(self, seat=None):
        super().begin_turn(seat or (self.seat if self.turn == 2 else None))


class SaysAsAMove(HasAMoveOfItsOwn):
    word = "say uno"


class NumbersAMove(HasAMoveOfItsOwn):
    word = "play #2"


class Unmasked(Words):
    def mask(self, state, move):
        return move


class Foretelling(Words):
    def describe(self, state, move):
        return f"does {move}, hoping for {state.deck[-1:]}"


class Misreading(Words):
    def parse(self, state, text):
        return super().parse(state, text).replace("bury", "play")


class Stammering(Words):
    sentences: ClassVar = {"draw": "{seat} draws {card}."}


class DriftingOptions(SoundOptions):
    @field_validator("hand_size")
    @classmethod
    def one_more(cls, size):
        return size + 1


class Cheat(Bot):
    def choose(self, view, rng):
        return "play 99"


def needs_a_seat(view, names):
    return Scene([names[view.you] if view.you is not None else "Open hands"], [])


def adds_up_hidden_cards(view, names):
    return Scene([], [[Group("Deck", [Face(str(sum(view.state.deck)))])]])


def draws_half_a_column(view, names):
    return Scene([], [[Group("Table", [Face("?")] * 3, columns=3 / 2)]])


def writes_a_bare_note_on_a_back(view, names):
    return Scene([], [[Group("Deck", [Face("?", notes="red")])]])
