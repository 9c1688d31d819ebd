"""Who plays whom in a tournament, and where they sit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, islice, product
from random import Random
from typing import NamedTuple

from playmat.errors import InputError
from playmat.kernel import Setup
from playmat.lab.runs import Outcome, Run, Seat, has_rivals

MOST_SEATINGS = 5_000

Seating = tuple[int, ...]
"""The number of the bot in each seat."""
Played = tuple[Seating, Outcome]


class Schedule(NamedTuple):
    """Each deal is played once in each of the ``seatings``. Games are numbered on from 0."""

    rules: Run
    bots: Sequence[Seat]
    seatings: Sequence[Seating]

    def deal_of(self, game: int) -> int:
        return game // len(self.seatings) + 1

    def seating_of(self, game: int) -> Seating:
        """Each deal mixes up the seats in its own way, so that no bot always follows another."""
        seating, setup = self.seatings[game % len(self.seatings)], self.rules.setup
        rng, mixed = Random(self.deal_of(game)), list(seating)
        for seats in setup.teams if has_partners(setup) else [range(1, setup.players + 1)]:
            for seat, other in zip(seats, rng.sample(seats, len(seats)), strict=True):
                mixed[seat - 1] = seating[other - 1]
        return tuple(mixed)

    def run_of(self, seating: Seating) -> Run:
        return replace(self.rules, seats=tuple(self.bots[bot] for bot in seating), shifts=(0,))

    def play(self, game: int) -> Played:
        seating = self.seating_of(game)
        return seating, self.run_of(seating).play(self.deal_of(game))

    def name(self, game: int) -> str:
        deal = self.deal_of(game)
        return f"a game of deal {deal}, with the seed {self.rules.seed_of(deal)},"


def has_partners(setup: Setup) -> bool:
    return any(len(team) > 1 for team in setup.teams)


def seatings_for(rules: Run, bots: int) -> list[Seating]:
    """Every grouping of so many bots, in each of its rotations."""
    setup = rules.setup
    shifts = rules.shifts if has_rivals(setup) else range(setup.players)
    seatings: dict[Seating, None] = {}
    for grouping in islice(_groupings(setup, bots), MOST_SEATINGS + 1):
        if grouping not in seatings:
            seatings |= dict.fromkeys(grouping[-n:] + grouping[:-n] for n in shifts)
        if len(seatings) > MOST_SEATINGS:
            message = f"{bots} bots make over {MOST_SEATINGS:,} tables of {setup.players}"
            raise InputError(f"{message}; enter fewer, or seat fewer players", code="too-large")
    return list(seatings)


def _groupings(setup: Setup, bots: int) -> Iterator[Seating]:
    if not has_partners(setup):  # Each bot has one seat, or as few as will fill the table.
        each, spare = divmod(setup.players, bots)
        yield from ((*range(bots),) * each + more for more in combinations(range(bots), spare))
        return
    seats = [seat for team in setup.teams for seat in team]
    choices = (combinations_with_replacement(range(bots), len(team)) for team in setup.teams)
    for sides in product(*(islice(choice, MOST_SEATINGS + 1) for choice in choices)):
        if len(sides) == 1 or len(set(sides)) > 1:
            seated = sorted(zip(seats, (bot for side in sides for bot in side), strict=True))
            yield tuple(bot for _, bot in seated)
