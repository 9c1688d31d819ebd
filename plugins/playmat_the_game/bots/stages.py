"""Which of the expert's weights apply to a position."""

from collections.abc import Mapping

from playmat_the_game.rules import TheGame

Weights = Mapping[str, Mapping[str, float]]
"""Named terms in sections: each kind of table early and late, and talk, fire and house rules."""

DAMPED = [12 * count / (count + 6) for count in range(1_000)]
"""For counts of which the first few matter most."""

_MOST_KEPT = 512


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
        self._stages: dict[tuple[str, float, int, bool], Stage] = {}

    def at(self, state: TheGame, *, marked: bool = False, plain: bool = False) -> Stage:
        """For a game with ``marked`` cards, a ``plain`` partner, or neither."""
        options = state.options
        deck = options.highest_card - 1
        table = "solo" if state.players == 1 else "team"
        if marked:
            table = f"marked_{table}"
        elif plain:
            table = "plain"
        elif table == "team" and not state.may_talk:
            table = "silent"
        share = min(len(state.pile) / max(deck - state.players * options.hand_size, 1), 1.0)
        key = table, share, deck, has_usual_rows(state)
        if (stage := self._stages.get(key)) is None:
            if len(self._stages) >= _MOST_KEPT:
                self._stages.clear()
            stage = self._stages[key] = self._new_stage(*key)
        return stage

    def _new_stage(self, table: str, share: float, deck: int, usual_rows: bool) -> Stage:
        """The weights slide from early to late as the draw pile shrinks."""
        if share:
            early, late = self.weights[f"{table}_early"], self.weights[f"{table}_late"]
            weights = {name: late[name] + (early[name] - late[name]) * share for name in late}
        else:
            weights = dict(self.weights[_ENDGAMES[table]])
        # The terms trade off against each other quite differently without two rows each way.
        return Stage(weights if usual_rows else {**weights, **self.weights["other_rows"]}, deck)


_ENDGAMES = {
    "solo": "endgame",
    "team": "endgame",
    "silent": "endgame",
    "plain": "plain_endgame",
    "marked_solo": "marked_endgame",
    "marked_team": "marked_endgame",
}


def has_usual_rows(state: TheGame) -> bool:
    return state.options.ascending_rows == state.options.descending_rows == 2
