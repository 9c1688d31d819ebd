"""The chance of winning at each position of a game, for the table that played it."""

from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from statistics import fmean, pvariance
from typing import Any, NamedTuple

from playmat.bots import Worth, is_team, worth
from playmat.errors import PlaymatError
from playmat.kernel import ONLOOKER, Game, View, state_of, view_for
from playmat.lab.reviews.curves import Curve, Example, fit
from playmat.lab.reviews.effort import OutOfEffortError
from playmat.lab.reviews.stand_ins import StandIns, win_of
from playmat.logs import RecordedGame, rests_on_guesses

_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 6, 3_000
_PLAYOUTS_PER_POSITION = 16  # Where there is no estimate. Fewer would be mostly noise.
_MOVES_PER_EXAMPLE = 7
_GUESSES = 3
_STRETCHES = 12
_GOLDEN = 0.618034  # Its multiples, less their whole parts, spread evenly however many are taken.

Row = list[float]
"""For one position, each side's chance, and last the first side's expected lead."""


class _Playout(NamedTuple):
    start: int
    length: int
    """How many moves the game had at its end."""
    wins: list[float]
    leads: list[float | None]
    turns: int
    estimates: list[tuple[int, list[float]]]
    """After so many moves, the game's own estimate for each side."""


class Forecast:
    """Learns from playouts by the table's stand-ins, which begin all along the game.

    A side is a seat, or seat 1 for a whole team. With a ``seat``, which may be ``ONLOOKER``, only
    its views are used.
    """

    def __init__(self, game: RecordedGame, seat: int | None, stand_ins: StandIns) -> None:
        self._game, self._seat, self._stand_ins = game, seat, stand_ins
        self._sides = [1] if is_team(game) else list(range(1, game.players + 1))
        self._last = game.moves - (game.result is not None)
        """The last position with a move to make."""
        self._playouts: list[_Playout] = []
        self._win_curves = self._lead_curves = [Curve()] * len(self._sides)
        self._length, self._lowest, self._highest = game.moves + 1, 0.0, 0.0
        self.estimates = stand_ins.can_estimate
        """Whether it can judge a position that is not the end."""
        self.lead_measure: str | None = None
        """What tells one ending from another, besides the win: ``score``, or else ``turns``."""

    def learn(self) -> None:
        with suppress(OutOfEffortError):
            for start in self._starts() if self._last >= 0 else ():
                with suppress(PlaymatError):  # A house rule may fail in one guess.
                    self._play_out(start)
                self._stand_ins.budget.report()
        if not (playouts := self._playouts):
            return
        self._length = max(playout.length for playout in playouts)
        measure = "score"
        if is_team(self._game) and any(None in playout.leads for playout in playouts):
            measure, playouts[:] = "turns", [p._replace(leads=[p.turns]) for p in playouts]
        leads = [lead for playout in playouts for lead in playout.leads if lead is not None]
        if len(leads) == len(playouts) * len(self._sides) and min(leads) < max(leads):
            self.lead_measure, self._lowest, self._highest = measure, min(leads), max(leads)
        if self.estimates:
            low, span = self._lowest, self._highest - self._lowest or 1
            shares = [[((lead or 0) - low) / span for lead in p.leads] for p in playouts]
            self._win_curves = self._fit([playout.wins for playout in playouts])
            self._lead_curves = self._fit(shares) if self.lead_measure else self._lead_curves

    def worth(self, game: Game, seat: int, moves: int) -> Worth:
        """What a position gives a seat. Those to be compared need the same number of ``moves``."""
        if game.result is not None:
            counts_turns = self.lead_measure == "turns"
            lead = state_of(game).turn if counts_turns else worth(game, seat).lead
            return Worth(win_of(game, seat), lead)
        side = 0 if is_team(game) else seat - 1
        known = self._stand_ins.estimate(game.view(seat)), self._to_come(moves)
        return Worth(self._chance(side, *known), self._lead(side, *known))

    def course(self) -> tuple[list[list[float]], list[float]]:
        """For every position, each side's chance; and for each, the first side's expected lead.

        Between the positions that could be judged, it draws a straight line.
        """
        game = self._game
        known = self._estimated() if self.estimates and self._playouts else self._counted()
        if not known:
            return [], []
        positions = sorted(known)
        rows = [_between(known, positions, at) for at in range(game.moves + 1)]
        if game.result is not None and game.result.decided:
            lead = self.worth(game, 1, game.moves).lead
            rows[-1][:-1] = [win_of(game, side) for side in self._sides]
            rows[-1][-1] = rows[-1][-1] if lead is None else lead
        return [row[:-1] for row in rows], [row[-1] for row in rows]

    def _starts(self) -> Iterator[int]:
        budget, last = self._stand_ins.budget, self._last
        if self.estimates:  # Early starts are favoured, since they pass through every stage.
            for number in range(_MOST_PLAYOUTS):
                if budget.left <= 0 and number >= _FEWEST_PLAYOUTS:
                    return
                yield round(last * (number * _GOLDEN % 1) ** 2)
            return
        allowed = budget.left
        yield 0
        playouts = 2 * allowed / max(allowed - budget.left, 1)  # Most are half as long as that one.
        gaps = max(1, min(last, int(playouts / _PLAYOUTS_PER_POSITION)))
        for rounds in count():
            if (budget.left <= 0 and rounds >= _FEWEST_PLAYOUTS) or rounds * gaps > _MOST_PLAYOUTS:
                return
            yield from (round(last * part / gaps) for part in range(gaps + 1))

    def _view(self, at: int) -> View[Any] | None:
        """A view that holds no guessed card: the reviewed seat's, or else the mover's."""
        game, then = self._game, self._game.at(at)
        for viewer in (then.seat if self._seat is None else self._seat, ONLOOKER):
            if not rests_on_guesses(game, viewer, at):
                view = view_for(then, viewer)
                self._stand_ins.budget.spend_on_moves("greedy", len(view.legal))
                return view
        return None

    def _play_out(self, start: int) -> None:
        if (view := self._view(start)) is None:
            return
        game, estimates = self._stand_ins.guess(view), []
        for mover in self._stand_ins.moves(game):
            if self.estimates and (game.moves + len(self._playouts)) % _MOVES_PER_EXAMPLE == 0:
                estimates.append((game.moves, self._estimates_in(game, self._seat or mover)))
        wins = [win_of(game, side) for side in self._sides]
        leads = [worth(game, side).lead for side in self._sides]
        turns = state_of(game).turn
        self._playouts.append(_Playout(start, game.moves, wins, leads, turns, estimates))

    def _estimates_in(self, guess: Game, viewer: int) -> list[float]:
        seats = [viewer] if is_team(guess) else self._sides
        return [self._stand_ins.estimate(guess.view(seat)) for seat in seats]

    def _fit(self, outcomes: list[list[float]]) -> list[Curve]:
        """Examples weigh alike. If playouts did, the short, lost ones would count too much."""

        def examples(side: int) -> Iterator[Example]:
            for playout, outcome in zip(self._playouts, outcomes, strict=True):
                for moves, estimates in playout.estimates:
                    yield Example(estimates[side], self._to_come(moves), outcome[side])

        return [fit(list(examples(side))) for side in range(len(self._sides))]

    def _chance(self, side: int, estimate: float, to_come: float) -> float:
        """What the game knows for certain holds at any table."""
        return estimate if estimate in (0, 1) else self._win_curves[side](estimate, to_come)

    def _lead(self, side: int, estimate: float, to_come: float) -> float:
        share = self._lead_curves[side](estimate, to_come)
        return self._lowest + (self._highest - self._lowest) * share

    def _to_come(self, moves: int) -> float:
        return max(0.0, 1 - moves / self._length)

    def _estimated(self) -> dict[int, Row]:
        known: dict[int, Row] = {}
        winners = fmean(sum(playout.wins) for playout in self._playouts)
        with suppress(OutOfEffortError):
            for at in sorted(range(self._last + 1), key=lambda at: at * _GOLDEN % 1):
                with suppress(PlaymatError):
                    if (view := self._view(at)) is not None:
                        known[at] = self._estimate(view, winners)
        self._correct_leads(known)
        return known

    def _correct_leads(self, known: dict[int, Row]) -> None:
        """Shift each stretch to what its own playouts came to. A curve knows only the estimate."""
        stretches: dict[int, list[tuple[int, float]]] = {}
        for playout in self._playouts:
            if (at := playout.start) in known and (lead := playout.leads[0]) is not None:
                stretch = stretches.setdefault(_STRETCHES * at // (self._last + 1), [])
                stretch.append((at, lead - known[at][-1]))
        every_miss, misses = [miss for stretch in stretches.values() for _, miss in stretch], {}
        for stretch in stretches.values():
            starts, own = zip(*stretch, strict=True)
            noise = 2 * pvariance(own if own[2:] else every_miss) / len(own)
            miss = fmean(own)  # It is shrunk by as much as luck could explain.
            misses[round(fmean(starts))] = [miss - noise / miss if miss**2 > noise else 0.0]
        game, last = self._game, self._last
        ends_by_force = game.result and last in known and len(game.at(last).legal_moves()) == 1
        if ends_by_force and (end := self.worth(game, 1, last).lead) is not None:
            misses[last] = [end - known[last][-1]]  # The game itself is a playout from there.
        for at, row in known.items() if misses else ():
            lead = row[-1] + _between(misses, sorted(misses), at)[0]
            row[-1] = min(max(lead, self._lowest), self._highest)

    def _estimate(self, view: View[Any], winners: float) -> Row:
        stand_ins, to_come = self._stand_ins, self._to_come(view.moves)
        if is_team(self._game) and view.you:
            guesses = [[stand_ins.estimate(view)]]
        else:
            mover = view.state.seat
            guesses = [self._estimates_in(stand_ins.guess(view), mover) for _ in range(_GUESSES)]
        chances = [
            fmean(self._chance(side, estimates[side], to_come) for estimates in guesses)
            for side in range(len(self._sides))
        ]
        if not is_team(self._game):
            chances = [min(1.0, chance * winners / (sum(chances) or 1)) for chance in chances]
        return [*chances, fmean(self._lead(0, estimates[0], to_come) for estimates in guesses)]

    def _counted(self) -> dict[int, Row]:
        wins: dict[int, list[list[float]]] = {}
        for playout in self._playouts:
            wins.setdefault(playout.start, []).append([*playout.wins, playout.leads[0] or 0])
        positions = [at for at in sorted(wins) if len(wins[at]) >= _FEWEST_PLAYOUTS]
        pooled = {at: wins[at] for at in positions}
        for before, at, after in zip(positions, positions[1:], positions[2:], strict=False):
            if len(wins[at]) < 2 * _PLAYOUTS_PER_POSITION:  # Its neighbours steady it.
                pooled[at] = wins[before] + 2 * wins[at] + wins[after]
        return {at: [fmean(side) for side in zip(*pooled[at], strict=True)] for at in positions}


def _between(known: dict[int, Row], positions: list[int], at: int) -> Row:
    place = bisect(positions, at)
    before, after = positions[max(place - 1, 0)], positions[min(place, len(positions) - 1)]
    share = (at - before) / (after - before) if after > before else 0
    return [round(a + share * (b - a), 4) for a, b in zip(known[before], known[after], strict=True)]
