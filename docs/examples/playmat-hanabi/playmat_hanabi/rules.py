"""The rules of Hanabi."""

from pydantic import Field

from playmat import Options, Rules, Seen, Zone

Card = str
"""A colour and then a rank, such as ``R1``."""

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
RANKS = "12345"
DECK = [colour + rank for colour in COLOURS for rank in "1112233445"]
WORDS = COLOURS | {rank: rank for rank in RANKS}
SIGNS = {word: sign for sign, word in WORDS.items()}
ANYTHING = "".join(WORDS)


class HanabiOptions(Options):
    hand_size: int = Field(ge=1, le=8, description="The cards in a hand")
    clues: int = Field(ge=1, le=20, description="How many clues may be saved up")
    lives: int = Field(ge=1, le=10, description="How many wrong cards lose the game")


class Hanabi(Rules[HanabiOptions, str]):
    def setup(self) -> None:
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=DECK)
        self.played: Zone[Card] = self.zone("played", Seen.BY_ALL)
        self.discard: Zone[Card] = self.zone("discard", Seen.BY_ALL)
        self.hands: dict[int, Zone[Card]] = self.seat_zones("hand", Seen.BY_OTHERS, ordered=True)
        self.heights = dict.fromkeys(COLOURS, 0)
        self.clues, self.lives = self.options.clues, self.options.lives
        self.last_turns = self.players
        # For each place in a hand, the colours and ranks that no clue has ruled out.
        self.could_be = {seat: [ANYTHING] * self.options.hand_size for seat in self.seats}

        self.shuffle(self.deck)
        for seat, hand in self.hands.items():
            hand.never_known_to(seat)
            self.deck.draw(hand, self.options.hand_size)
        self.begin_turn(1)

    def legal_moves(self) -> list[str]:
        places = range(1, len(self.hands[self.seat]) + 1)
        moves = [f"play {place}" for place in places]
        if self.clues < self.options.clues:
            moves += [f"discard {place}" for place in places]
        if self.clues:
            for seat in self.seats_after(self.seat)[:-1]:
                signs = "".join(self.hands[seat])
                moves += [f"clue {seat} {word}" for sign, word in WORDS.items() if sign in signs]
        return moves

    def apply(self, move: str) -> None:
        if not self.deck:
            self.last_turns -= 1
        kind, number, *word = move.split()
        if kind == "clue":
            self._give_clue(int(number), SIGNS[word[0]])
        else:
            self._give_up_card(int(number) - 1, to_play=kind == "play")
        if not self.lives:
            self._end("no-lives", "the last life is lost", 0)
        elif len(self.played) == len(COLOURS) * len(RANKS):
            self._end("perfect", "every firework is complete", len(self.played))
        elif not self.last_turns:
            self._end("played-out", "the last round is over", len(self.played))
        else:
            self.begin_turn()

    def _give_clue(self, seat: int, sign: str) -> None:
        self.clues -= 1
        hand, could_be = self.hands[seat], self.could_be[seat]
        rivals = set(COLOURS if sign in COLOURS else RANKS) - {sign}
        for place, card in enumerate(hand):
            ruled_out = rivals if sign in card else {sign}
            could_be[place] = "".join([each for each in could_be[place] if each not in ruled_out])
        places = [place for place, card in enumerate(hand, 1) if sign in card]
        self.tell("clue", seat=seat, word=WORDS[sign], places=places)

    def _give_up_card(self, place: int, *, to_play: bool) -> None:
        hand = self.hands[self.seat]
        colour, rank = hand[place][0], int(hand[place][1])
        fits = to_play and rank == self.heights[colour] + 1
        card = hand.move_at(place, self.played if fits else self.discard)
        del self.could_be[self.seat][place]
        self.tell("fits" if fits else "misses" if to_play else "discarded", card=card)
        if fits:
            self.heights[colour] = rank
        elif to_play:
            self.lives -= 1
        if not to_play or (fits and rank == len(RANKS)):
            self.clues = min(self.clues + 1, self.options.clues)
        if self.lives and (drawn := self.deck.draw(hand)):
            self.could_be[self.seat].append(ANYTHING)
            self.tell("draw", hand, seat=self.seat, cards=drawn)

    def _end(self, ending: str, reason: str, score: int) -> None:
        winners = self.seats if ending == "perfect" else ()
        self.finish(ending, reason, winners=winners, scores=[score] * self.players)

    def misfit(self, zone: Zone[Card]) -> int:
        """Each card in a hand agrees with the clues about its place."""
        if zone.owner is None:
            return 0
        pairs = zip(zone, self.could_be[zone.owner], strict=True)
        return sum(sign not in signs for card, signs in pairs for sign in card)
