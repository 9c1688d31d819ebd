"""Which of the expert's weights apply to a position."""

from collections.abc import Mapping
from functools import lru_cache

from playmat_the_game.rules import TheGame

Weights = Mapping[str, Mapping[str, float]]
"""Named terms in sections: each kind of table early and late, and talk, fire and house rules."""

DAMPED = [12 * count / (count + 6) for count in range(1_000)]
"""For counts of which the first few matter most."""


class Stage:
    """The weights for one point of a game, and tables of the costs that depend on one count."""

    def __init__(self, weights: Mapping[str, float], deck: int) -> None:
        self.weights = w = weights
        self.room = [
            w["room_squared"] * n * n / deck + w["room"] * DAMPED[n] for n in range(deck + 1)
        ]
        """The cost of a row, by the unplayed cards that it still takes."""
        self.held = [
            w["held_not_next"] * n / (n + 3) + w["held_far"] * n / (n + 12) for n in range(deck)
        ]
        """The cost of a card in hand, by the unseen cards that it would skip; last, if stranded."""
        self.held.append(w["held_not_next"] + w["held_far"])


class Stages:
    """The stages of one set of weights, each worked out once."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._stage = lru_cache(maxsize=512)(self._new_stage)

    def at(self, state: TheGame, *, marked: bool = False, plain: bool = False) -> Stage:
        """For a game with ``marked`` cards, a ``plain`` partner, or neither."""
        options = state.options
        deck = options.highest_card - 1
        table, endgame = "solo" if state.players == 1 else "team", "endgame"
        if marked:
            table, endgame = f"marked_{table}", "marked_endgame"
        elif plain:
            table, endgame = "plain", "plain_endgame"
        elif table == "team" and not state.may_talk:
            table = "silent"
        share = min(len(state.pile) / max(deck - state.players * options.hand_size, 1), 1.0)
        return self._stage(table if share else endgame, share, deck, has_usual_rows(state))

    def _new_stage(self, table: str, share: float, deck: int, usual_rows: bool) -> Stage:
        """The weights slide from early to late as the draw pile shrinks."""
        if share:
            early, late = self.weights[f"{table}_early"], self.weights[f"{table}_late"]
            weights = {name: late[name] + (early[name] - late[name]) * share for name in late}
        else:
            weights = dict(self.weights[table])
        # The terms trade off against each other quite differently without two rows each way.
        return Stage(weights if usual_rows else {**weights, **self.weights["other_rows"]}, deck)


def has_usual_rows(state: TheGame) -> bool:
    return state.options.ascending_rows == state.options.descending_rows == 2
