"""What house rules may use in The Game."""

from operator import attrgetter

from playmat import MoveKind, Term, Terms
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame


class WithHouseRules(TheGame):
    """Remembers what only rules ask about, and leaves it to them to say which moves remain."""

    _has_usual_cards = True
    """False where a rule in Python changes what fits, which the quick listing assumes."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        usual = TheGame.deck, TheGame.fits, TheGame.gap
        cls._has_usual_cards = (cls.deck, cls.fits, cls.gap) == usual

    def setup(self) -> None:
        self.played: list[int] = []
        self.last_row: str | None = None
        self._is_table_stuck = False
        super().setup()

    def place(self, card: int, row: str) -> None:
        self.played, self.last_row = [*self.played, card], row
        super().place(card, row)

    def begin_turn(self, seat: int | None = None) -> None:
        super().begin_turn(seat)
        self.played = []

    def legal_moves(self) -> list[Move]:
        if self._has_usual_cards or self.choosing_starter:
            return super().legal_moves()
        return [*dict.fromkeys(super().placements_for(self.seat)), *[END] * self.may_end()]

    def may_end(self) -> bool:
        return self.placed >= self.minimum or not self.hand

    def placements_for(self, seat: int) -> list[Place]:
        if self.seat != self.active and not self.choosing_starter:  # A reply is awaited.
            return super().placements_for(seat)
        now = self.seat, self.active, self.turn, self.placed, self.played, self.choosing_starter
        if seat != self.seat:
            self.begin_turn(seat)
            self.placed = 0
        self.choosing_starter = False
        try:
            return [move for move in self.legal_moves() if isinstance(move, Place)]
        finally:
            self.seat, self.active, self.turn, self.placed, self.played, self.choosing_starter = now

    def anyone_can_place(self) -> bool:
        """A new move may yet help, so ``look_again`` decides."""
        return True

    def stuck_moves(self) -> list[Move]:
        is_passed_over = self.options.when_stuck == "skip" and not self._is_table_stuck
        return [END] if is_passed_over and self.turn else []

    def give_up(self, lack: str = "is stuck") -> None:
        if self._is_table_stuck:
            self._end_game("stuck", "no seat can place a card")
        else:
            super().give_up(lack)

    def settle(self) -> None:
        """This waits for ``look_again``, until the house rules have acted."""

    def has_move(self) -> bool:
        """The house rules call ``give_up`` when they leave none."""
        return True

    def look_again(self) -> None:
        if not self.pile:
            self.end_if_all_placed()
        if self.result is None and not self.choosing_starter:
            if not self.minimum and not self.pile and not self.hand:
                self._begin_turn(self.next_seat())
            super().settle()
            may_skip = self.options.when_stuck == "skip" and not self.placed
            self._is_table_stuck = may_skip and not any(map(self.placements_for, self.seats))


def _kind_of(move: Move) -> str:
    return "place" if type(move) is Place else str(move)


def _any_placement(state: TheGame) -> list[Place]:
    hand = [] if state.choosing_starter else sorted(state.hand)
    return [Place(card, row) for row in state.tops for card in hand]


TERMS = Terms(
    terms={
        "draw": Term("the draw pile", lambda state: state.pile, zone=True),
        "tops": Term('what a row shows, as in tops["up1"]', lambda state: state.tops, by="ROW"),
        "showing": Term("what the rows show", lambda state: list(state.tops.values())),
        "played": Term("this turn's cards, in order", attrgetter("played")),
        "last_row": Term("the row of the latest placement, or none", lambda state: state.last_row),
        "cards_left": Term("the cards in hands and the draw pile", lambda state: state.cards_left),
    },
    moves={
        "place": MoveKind(
            "a card goes on a row; allow can put any card in hand on any row",
            {
                "card": Term("the card", lambda state, move: move.card),
                "row": Term('the row, such as "up1"', lambda state, move: move.row),
                "gap": Term(
                    "how far the row moves on; below 0 if it goes back",
                    lambda state, move: state.gap(*move),
                ),
            },
            allowable=_any_placement,
        ),
        "end": MoveKind(
            "the turn ends; allow can end it early",
            {"cards": Term("the cards of the turn that ends", lambda state, move: state.played)},
            allowable=lambda state: [] if state.choosing_starter else [END],
        ),
    },
    kind_of=_kind_of,
    events={"draw": ("seat", "cards"), "fire": ("row",), "endgame": ("minimum",)},
    changing_options=(
        "hand_size", "draw_limit", "min_play", "min_play_endgame", "backwards_steps",
        "when_stuck", "fire_cards", "win_at", "talk",
    ),
    seat_options=("hand_size", "draw_limit", "min_play", "min_play_endgame", "backwards_steps"),
    rules=WithHouseRules,
    settle=WithHouseRules.look_again,
    give_up=lambda state: state.give_up(),
    stuck_moves=WithHouseRules.stuck_moves,
    scores=lambda state: [state.cards_left] * state.players,
)  # fmt: skip
