"""A game as programs play it: every move is checked, and only views show the cards."""

from typing import Any

from playmat.errors import IllegalMoveError, InputError, MoveError, UnreadableMoveError, listing
from playmat.inputs import as_int
from playmat.kernel.choices import seats_to_move
from playmat.kernel.copying import copy_state
from playmat.kernel.loop import legal_moves_of, make_move
from playmat.kernel.options import Options
from playmat.kernel.outline import Outline
from playmat.kernel.result import CUT_OFF, Result, Teams
from playmat.kernel.rules import Rules
from playmat.kernel.spec import GameSpec, Setup
from playmat.kernel.talk import remarks_after
from playmat.kernel.unseen import pools_by_deck
from playmat.kernel.view import View

LONGEST_MOVE = 1_000


class Game:
    """A game in progress. Get one from ``new_game``."""

    __slots__ = ("_cap", "_last_talk", "_legal", "_setup", "_state", "moves", "result")

    def __init__(self, setup: Setup, state: Rules[Any, Any], moves: int = 0) -> None:
        self._setup = setup
        self._cap = setup.move_cap
        self._state = state
        self._legal: list[Any] | None = None
        self._last_talk = -1  # How many moves had been made when a seat last spoke.
        self.moves = moves
        """How many moves have been made and not undone. Talk does not count."""
        self.result: Result | None = state.result
        """None until the game is over."""

    @property
    def spec(self) -> GameSpec:
        return self._setup.spec

    @property
    def players(self) -> int:
        return self._setup.players

    @property
    def options(self) -> Options:
        return self._setup.options

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The sentences of the house rules that change play."""
        return self._setup.house_rules.sentences if self._setup.house_rules else ()

    @property
    def teams(self) -> Teams:
        """The seats that win together. A seat that plays for itself is a team of one."""
        return self._setup.teams

    @property
    def seed(self) -> int:
        return self._state.kernel.shuffler.seed

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self._state.seat if self.result is None else None

    @property
    def seats_to_move(self) -> tuple[int, ...]:
        """Every seat that may move now: several while they choose together."""
        return seats_to_move(self._state)

    def legal_moves(self) -> list[Any]:
        """The moves of the seat to move, by all the rules in force."""
        if self._legal is None:
            if self.result is not None:
                return []
            self._legal = (self._state.kernel.referee or self._state).legal_moves()
        return [*self._legal]

    def is_legal(self, move: Any) -> bool:
        """Whether ``play`` would take this move or text."""
        try:
            checked_move(self, move)
        except MoveError:
            return False
        return True

    def play(self, move: Any) -> None:
        """Make a move, given as a value or as text. A ``MoveError`` leaves the game unchanged."""
        # A move just taken from the list is the common case, and needs no further check.
        for listed in self._legal or ():
            if listed is move:
                break
        else:
            move = checked_move(self, move)
        state = self._state
        self._legal = None
        if state.kernel.referee is None and state.kernel.choices is None:  # No need of the loop.
            state.apply(move)
        else:
            make_move(state, move, self._setup)
        self.moves = moves = self.moves + 1
        if moves >= self._cap and state.result is None:
            reason = f"the game reached its move cap of {self._cap:,}"
            state.finish(CUT_OFF, reason, winners=(), scores=None)
        self.result = state.result

    def play_as(self, seat: int, move: Any) -> None:
        """Make a move for any of the ``seats_to_move``."""
        first = self._state.seat
        if seat is first:  # The common case. An equal value, such as True, is checked below.
            self.play(move)
            return
        seat = require_seat(self, seat)
        require_unfinished(self)
        require_to_move(self, seat)
        self._state.seat, self._legal = seat, None
        moves = self.moves
        try:
            self.play(move)
        finally:
            if self.moves == moves:
                self._state.seat, self._legal = first, None

    def parse_move(self, text: str) -> Any:
        """The move that a text names here, legal or not. Short forms are completed."""
        require_unfinished(self)
        return self._setup.notation.parse(self._state, tidy(text))

    def format_move(self, move: Any) -> str:
        """A move's text, which ``parse_move`` reads back."""
        return str(move)

    def outline(self, move: Any) -> Outline:
        """A legal move, given as a value or as text, described as data."""
        return self._setup.notation.outline(self._state, checked_move(self, move))

    def say(self, seat: int, remark: str) -> None:
        """Make or withdraw a remark of table talk, such as ``avoid up1`` or ``clear up1``."""
        seat = require_seat(self, seat)
        require_unfinished(self)
        self._state.remarks = remarks_after(self._state, self._setup.notation, seat, tidy(remark))
        self._last_talk = self.moves

    def view(self, seat: int | None) -> View[Any]:
        """What a seat knows. ``None`` shows every card."""
        if seat is not None and not (type(seat) is int and 0 < seat <= self._state.players):
            seat = require_seat(self, seat)
        return view_for(self, seat)

    def copy(self) -> "Game":
        """An independent game with the same cards and the same shuffles to come."""
        clone = Game(self._setup, copy_state(self._state), self.moves)
        clone._legal = self._legal
        clone._last_talk = self._last_talk
        return clone

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game of {self.spec.name} for {self.players} after {self.moves} moves>"

    def _go_to(self, state: Rules[Any, Any], moves: int, *, has_talk: bool) -> None:
        """Switch to another position of the same game."""
        self._state, self._legal, self.moves, self.result = state, None, moves, state.result
        self._last_talk = moves if has_talk else -1


def state_of(game: Game) -> Rules[Any, Any]:
    return game._state


def setup_of(game: Game | View[Any]) -> Setup:
    return game._setup


def view_for(game: Game, viewer: int | None) -> View[Any]:
    """As ``game.view``, but the viewer may be ``ONLOOKER``."""
    state = game._state
    seen = copy_state(state, viewer)
    if viewer == state.seat or viewer is None:
        legal = game.legal_moves()
    elif state.kernel.choices is not None and viewer in game.seats_to_move:
        seen.seat, legal = viewer, legal_moves_of(state, viewer)[:]
    else:
        legal = []
    view = View(game._setup, seen, viewer, game.moves, legal, Game)
    if state.kernel.has_several_decks:
        view._pools = (
            [] if viewer is None else pools_by_deck(state.kernel.zones, seen.kernel.zones, viewer)
        )
    return view


def talked_since_last_move(game: Game) -> bool:
    return game._last_talk == game.moves


def checked_move(game: Game, move: Any) -> Any:
    """The game's own value for a legal move. Raises ``MoveError`` for any other."""
    if game._legal is not None and move in game._legal:
        return game._legal[game._legal.index(move)]
    try:
        parsed = game.parse_move(move)
        if reason := game._state.why_refused(parsed):
            raise IllegalMoveError(reason)
    except MoveError as error:
        # A value equal to a listed move is legal, even if the moves had not been listed yet.
        is_text = isinstance(move, str) and not isinstance(error, UnreadableMoveError)
        if is_text or move not in game.legal_moves():
            raise
        return checked_move(game, move)
    return parsed


def require_unfinished(game: Game) -> None:
    if game.result is not None:
        raise IllegalMoveError(f"the game is over: {game.result.reason}")


def require_seat(game: Game, seat: int) -> int:
    """The seat as a plain ``int``. It may be given as any whole number, such as NumPy's."""
    number = seat if type(seat) is int else as_int(seat)
    if number is None or not 1 <= number <= game._setup.players:
        raise InputError(f"there is no seat {seat!r}: seats run from 1 to {game.players}")
    return number


def require_to_move(game: Game, seat: int) -> None:
    """Refuse a seat that has no move to make in a game that goes on."""
    choices = game._state.kernel.choices
    if game.result is not None or seat in game.seats_to_move:
        return
    if choices is None:
        raise IllegalMoveError(f"it is seat {game.seat}'s move, not seat {seat}'s")
    problem = "has chosen already" if seat in choices.made else "has no choice to make"
    raise IllegalMoveError(f"seat {seat} {problem}; still to choose: {listing(choices.waiting)}")


def tidy(text: object) -> str:
    """A move or remark in lower case, with commas as spaces and single spaces between words."""
    text = str(text)
    if len(text) > LONGEST_MOVE:
        raise UnreadableMoveError(f"a move has at most {LONGEST_MOVE:,} characters")
    return " ".join(text.lower().replace(",", " ").split())
