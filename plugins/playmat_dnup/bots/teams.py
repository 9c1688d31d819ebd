"""Who wins together."""

from playmat import View
from playmat_dnup.rules import Dnup


def teammates(view: View[Dnup]) -> set[int]:
    seat = view.state.seat
    return {mate for team in view.teams if seat in team for mate in team} - {seat}
