"""The strong bot: it plans its whole turn, and gives and heeds table talk."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

from playmat import Advice, Bot, View
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.planning import Plan, Planner, cards_in
from playmat_the_game.rules import TheGame


@cache
def _shipped_weights() -> dict[str, float]:
    return dict(json.loads(Path(__file__).with_name("weights.json").read_text(encoding="utf-8")))


class Expert(Bot[TheGame]):
    """Searches the ways to finish its turn, and takes the one that leaves the best position."""

    def __init__(self, *, weights: Mapping[str, float] | None = None) -> None:
        self._weights = weights or _shipped_weights()

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        if view.state.choosing_starter or len(view.legal) == 1:
            only_word: Move = view.legal[0]
            return only_word
        planner = Planner(view.state, view.state.seat, self._weights)
        for card, row in planner.best(planner.start).placements:
            return Place(card, planner.rows[row])
        return END

    def rank(self, view: View[TheGame], rng: Random) -> list[Advice]:
        choice = self.choose(view, rng)
        if view.state.choosing_starter:
            return [Advice(choice, 0.0, "someone has to start")]
        planner = Planner(view.state, view.state.seat, self._weights)
        _, _, hand, tops = planner.start
        advice = []
        for move in view.legal:
            if isinstance(move, Place):
                row = planner.rows.index(move.row)
                after = (*tops[:row], move.card, *tops[row + 1 :])
                plan = planner.best(Plan(0, ((move.card, row),), hand ^ 1 << move.card, after))
                skipped = (planner.unseen & planner.between(move.card, tops[row])).bit_count()
                backwards = view.state.gap(*move) < 0
                reason = "it goes backwards" if backwards else f"it skips {skipped} unseen"
                advice.append(Advice(move, -plan.cost, reason))
            else:
                advice.append(Advice(move, -planner.cost(hand, tops), "the minimum is met"))
        best = next(entry.score for entry in advice if entry.move == choice)
        advice = [entry._replace(score=min(entry.score, best)) for entry in advice]
        return sorted(advice, key=lambda entry: (entry.move != choice, -entry.score))

    def speak(self, view: View[TheGame]) -> Iterator[str]:
        if view.you is None or not view.state.may_talk:
            return
        planner = Planner(view.state, view.you, self._weights)
        _, _, hand, tops = planner.start
        left = hand | planner.unseen
        for row, top, way in zip(planner.rows, tops, planner.ways, strict=True):
            coming = sorted(cards_in(left & planner.ahead(top, way)), reverse=way < 0)
            close = [*cards_in(left & planner.behind(top, way)), *coming[:2]]
            for word, cards in (("avoid", close), ("careful", coming[2:5])):
                if len(cards) > 1 and any(hand >> card & 1 for card in cards):
                    yield f"{word} {row}"
                    break
