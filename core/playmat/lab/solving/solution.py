"""Finding the last position of a game from which it could be won, and saying so."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playmat.bots import OBJECT, TRAINED, is_team, make_bot, shuffles_in, strongest_bot
from playmat.display import require_no_secrets
from playmat.errors import InputError, PlaymatError, listing
from playmat.inputs import checked_count
from playmat.kernel import Game, setup_of, state_of
from playmat.lab.results import fields_json
from playmat.lab.reviews import HIGHEST_EFFORT, quick_bots
from playmat.lab.solving.search import GaveUpError, Line, Search, is_won
from playmat.logs import RecordedGame, history_of, require_history

SOLVE_EFFORT = 35_000

_PROOF_SHARE, _PROBE_SHARE = 0.1, 0.06


@dataclass(frozen=True)
class Solution:
    """What ``solve`` found. A position is a number of moves made, so 0 is the deal."""

    winnable: bool | None
    """False only if every line of play was tried. None if the search gave up with no win."""
    until: int | None
    """The last position from which a win was found."""
    lost_from: int | None
    """The first position from which every line of play was tried, and lost."""
    line: RecordedGame | None
    """The game as it was played up to ``until``, and from there to the win."""
    shuffles: list[int]
    """That line's moves after ``until`` that shuffle or roll. The win rests on their luck."""
    sentences: list[str]
    """The answer in words."""
    steps: int
    """How much of the effort was used."""

    def to_json(self) -> dict[str, Any]:
        return fields_json(self, without=["line"])


def solve(
    game: RecordedGame,
    *,
    effort: int = SOLVE_EFFORT,
    open_hands: bool = False,
    progress: Callable[[float], None] = lambda done: None,
) -> Solution:
    """With every card known, could this deal have been won, and until which move?

    It is for a game that is played alone or as one team. The ``effort`` counts the moves that a
    bot makes in the search, so a game always gets the same answer. ``progress`` hears the share
    that is used. A game that a person is still playing is solved only with ``open_hands``.
    """
    require_history(game, "solving")
    effort = checked_count("effort", effort, HIGHEST_EFFORT)
    if not is_team(game):
        problem = "only a game that is played alone or as one team can be solved"
        raise InputError(f"{problem}, and here a seat can win while another loses")
    require_no_secrets(game, "solving it", open_hands=open_hands)
    if is_won(game):
        return Solution(True, game.moves, None, game, [], ["Yes: this game was won."], 0)

    is_trained = strongest_bot(setup_of(game)) == TRAINED
    bot = make_bot(setup_of(game), TRAINED if is_trained else quick_bots(game)[-1])
    search, past = Search(bot, lambda steps: progress(steps / effort)), _Past(game)
    search.limit = _PROOF_SHARE * effort
    win, lost_from = _prove_backwards(past, search)
    if win is None and lost_from != 0:
        search.limit = effort
        win = search.improve(past.at(0))
    # Halve the moves between the last position with a win and the first where none was found.
    beyond = game.moves + 1 if lost_from is None else lost_from
    while win and (middle := (past.leaves_at(win) + beyond) // 2) > past.leaves_at(win):
        search.limit = min(search.steps + _PROBE_SHARE * effort, effort)
        later = search.improve(past.at(middle))
        win, beyond = later or win, beyond if later else middle
    progress(1.0)

    if win is None:
        winnable = False if lost_from == 0 else None
        words = [*_no_win(game, lost_from, search), *_guesses(game)]
        return Solution(winnable, None, lost_from, None, [], words, round(search.steps))
    until, (line, shuffles) = past.leaves_at(win), _recorded(game, win)
    shuffles = [move for move in shuffles if move > until]
    words = [*_a_win(game, line, until, lost_from, shuffles), *_guesses(game)]
    return Solution(True, until, lost_from, line, shuffles, words, round(search.steps))


class _Past:
    """The positions of a game, each with the shuffles that were really still to come."""

    def __init__(self, game: RecordedGame) -> None:
        self.game = game
        self._shuffler = state_of(game.branch(0)).kernel.shuffler
        self.moves = [(e["seat"], e["move"]) for e in game.events(None) if e["kind"] == "move"]

    def at(self, moves: int) -> Game:
        then = self.game.at(moves)
        state_of(then).kernel.shuffler = self._shuffler
        return then

    def leaves_at(self, line: Line) -> int:
        """The last position that a line has in common with the game."""
        for then, move in line:
            if self.moves[then.moves : then.moves + 1] != [(then.seat, str(move))]:
                break
        return then.moves


def _prove_backwards(past: _Past, search: Search) -> tuple[Line | None, int | None]:
    """Try every line from the end back. Gives the latest win, and the first position with none."""
    lost_from = None
    with suppress(GaveUpError, PlaymatError):  # A house rule may fail in one line.
        for at in reversed(range(past.game.moves + 1)):
            then, made = past.at(at), [move for _, move in past.moves[at : at + 1]]
            others = [move for move in then.legal_moves() if str(move) not in made]
            if win := search.try_all(then, others):
                return win, lost_from
            lost_from = at
    return None, lost_from


def _recorded(game: RecordedGame, win: Line) -> tuple[RecordedGame, list[int]]:
    """The line as a game, and its moves that shuffle. No person's record counts it as a win."""
    line, shuffles = game.branch(win[0].game.moves), []
    history_of(line).reseat([f"{OBJECT}solve"] * game.players)
    for then, move in win:
        line.play_as(state_of(then).seat, move)
        if shuffles_in(line) != shuffles_in(then):
            shuffles.append(line.moves)
    return line, shuffles


def _a_win(
    game: RecordedGame, line: RecordedGame, until: int, lost_from: int | None, shuffles: list[int]
) -> Iterator[str]:
    when = f"after move {until}" if until else "at the deal"
    tense = "can still be" if until == game.moves and not game.result else "could still be"
    yield f"Yes: with every card known, this game {tense} won {when}."
    if lost_from == until + 1:
        made, other = (each.events(None, until + 1, until + 2)[0] for each in (game, line))
        yield f'Move {until + 1} was "{made["move"]}", and the winning line has "{other["move"]}".'
        yield "After the move made, every line of play loses."
    elif until < game.moves:
        yield "No later win was found, but there may be one."
    yield "This is hindsight: the line may depend on cards that nobody could see."
    if shuffles:
        moves = f"move{'s' * (len(shuffles) > 1)} {listing(shuffles)}"
        yield f"It also rests on the luck of the shuffle or roll at its {moves}."


def _no_win(game: RecordedGame, lost_from: int | None, search: Search) -> Iterator[str]:
    if lost_from == 0:
        luck = ", as the later shuffles and rolls fall" * search.met_chance
        yield f"No: even in hindsight, with every card known, every line of play loses{luck}."
        if not game.spec.rules.lists_every_move:
            yield "Moves that the game allows but does not list, being pointless, are left out."
        return
    yield "None found: the search knew every card, but gave up before it had tried every line."
    if lost_from is not None and lost_from < game.moves:
        yield f"After move {lost_from}, every line of play loses."
    yield "A higher effort may find a win."


def _guesses(game: RecordedGame) -> Iterator[str]:
    if history_of(game).marks:
        yield "Some cards were not noted, so the answer is for Playmat's guess at them."
