"""A trained bot's file: JSON that holds names and numbers, and nothing that could run."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from playmat.bots.trained.habits import Habit
from playmat.bots.trained.model import Model
from playmat.bots.trained.network import UNITS, Columns, Network
from playmat.bots.trained.store import read_trained, rules_of, trained_path
from playmat.errors import InputError
from playmat.kernel import Setup

_FORMAT = 1  # Raise it when a feature changes its meaning.
_Matrix = list[list[Annotated[float, Field(ge=-1e6, le=1e6)]]]


class Trials(NamedTuple):
    """What has been found by trying habits on an expert. Training goes on from here."""

    habits: list[Habit]
    margin: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    """The difference between two of the expert's scores that makes a decision close."""
    totals: list[list[Annotated[float, Field(allow_inf_nan=False)]]]
    """For each habit, the sums of its products with each habit and with the reward."""


@dataclass
class Saved:
    """All that is kept of a bot's training."""

    rules: dict[str, Any]
    decisions: int
    model: Model
    trials: Trials | None = None
    """For a bot that started from the expert. That plays, and the model only judges positions."""
    habits: tuple[Habit, ...] = ()
    """Those that have held up on fresh deals."""

    def to_bytes(self) -> bytes:
        data = {"trained_bot": _FORMAT, **vars(self)}
        return json.dumps(data, default=_model_json, separators=(",", ":")).encode() + b"\n"


def _model_json(model: Model) -> dict[str, Any]:
    networks = {"policy": model.policy, "critic": model.critic}
    return {"features": [columns.blocks for columns in model.columns]} | {
        name: [matrix.astype(float).round(6).tolist() for matrix in network.weights]
        for name, network in networks.items()
    }


class _StoredModel(BaseModel):
    features: list[list[tuple[str, Annotated[int, Field(ge=1, le=100)]]]]
    policy: list[_Matrix]
    critic: list[_Matrix]

    def build(self, players: int) -> Model:
        position, _, moves = columns = list(map(Columns, self.features))
        policy = _network(self.policy, [position, moves], 1)
        return Model(columns, policy, _network(self.critic, columns, 2 * players))


def _network(matrices: list[_Matrix], inputs: list[Columns], outputs: int) -> Network:
    shapes = [(columns.width, UNITS + outputs) for columns in inputs]
    shapes += [(1, UNITS + outputs), (UNITS, UNITS), (1, UNITS), (UNITS, outputs)]
    arrays = [np.array(m, np.float32).reshape(s) for m, s in zip(matrices, shapes, strict=True)]
    return Network(arrays[: len(inputs)], *arrays[len(inputs) :])


class _Stored(BaseModel):
    trained_bot: int
    rules: dict[str, Any]
    decisions: Annotated[int, Field(ge=0)]
    model: _StoredModel
    trials: Trials | None
    habits: tuple[Habit, ...]


def load_trained(setup: Setup, file: str = "") -> Saved:
    """The bot in a file, or else the one for these rules. All who load it share one object."""
    place = str(trained_path(setup, file))
    saved = _parse(read_trained(setup, file), place)
    wanted = rules_of(setup)
    for key in {**wanted, **saved.rules}:
        if (theirs := saved.rules.get(key)) != (ours := wanted.get(key)):
            what = f"{key} {json.dumps(theirs):.60}, and here it is {json.dumps(ours):.60}"
            what = "other house rules" if key == "house rules" else what
            message = f"this bot is for other rules: it was trained with {what}"
            raise InputError(message, code="bad-file", place=place)
    return saved


@lru_cache(maxsize=8)
def _parse(data: bytes, place: str) -> Saved:
    try:
        stored = _Stored.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
        if stored.trained_bot == _FORMAT:
            if trials := stored.trials:
                np.reshape(trials.totals, (len(trials.habits), len(trials.habits) + 1))
            model = stored.model.build(int(stored.rules["players"]))
            return Saved(stored.rules, stored.decisions, model, trials, stored.habits)
        cause = "it is in a format that this version of Playmat cannot use"
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([*map(str, first["loc"][:2]), first["msg"].lower()])
    except (ValueError, TypeError, KeyError):
        cause = "its weights do not fit its features"
    message = f"this is not a trained bot's file, or it is damaged ({cause})"
    raise InputError(message, code="bad-file", place=place)
