"""Telling, from one seat's view, that no way of playing on can win."""

from collections.abc import Callable
from random import Random
from typing import Any

from playmat import bots
from playmat.errors import PlaymatError
from playmat.kernel import Bot, Game, View

_GUESSES = 1_000
_FEWEST_GUESSES = 30
_MOST_WORK = 40_000  # In moves made.


def why_hopeless(view: View[Any], bot: Bot[Any]) -> str | None:
    """A sentence, if every move of every seat loses in each guess at the hidden cards."""
    verdict = "This position is hopeless: every way of playing on loses"
    try:
        if tried := _lost_guesses(view, lambda _: True):
            guesses = f", in all {tried:,} guesses at the hidden cards" if view.unseen else ""
            return f"{verdict}{guesses}."
        heard = any(remark.seat != view.you for remark in view.remarks)
        if heard and (tried := _lost_guesses(view, lambda game: _fits_talk(game, view, bot))):
            return f"{verdict}, in all {tried:,} guesses that fit what the others have said."
    except PlaymatError:  # No guess could be made.
        pass
    return None


def _fits_talk(guess: Game, view: View[Any], bot: Bot[Any]) -> bool:
    """Whether the bot, holding the guessed cards, would say what each other seat has said."""
    for seat in {remark.seat for remark in view.remarks} - {view.you}:
        said = {remark.text for remark in view.remarks if remark.seat == seat}
        if not said <= set(bot.speak(guess.view(seat))):
            return False
    return True


def _lost_guesses(view: View[Any], fits: Callable[[Game], bool]) -> int:
    """How many guesses were tried and lost; 0 if one has a hope, or too few could be tried."""
    rng, lost = Random(view.moves), 0
    solver = bots.Solver(rng, _MOST_WORK)
    for guess in filter(fits, (view.sample(rng) for _ in range(_GUESSES))):
        if not solver.loses(guess, view.state.seat):
            if solver.work > 0:
                return 0
            break
        lost += 1
    return lost if lost >= (_FEWEST_GUESSES if view.unseen else 1) else 0
