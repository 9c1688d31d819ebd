"""A trained bot's file: JSON that holds names and numbers, and nothing that could run."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from playmat.bots.trained.model import Model
from playmat.bots.trained.network import UNITS, Columns, Network
from playmat.bots.trained.store import read_trained, rules_of, trained_path
from playmat.errors import InputError
from playmat.kernel import Setup

_FORMAT = 1  # Raise it when a feature changes its meaning.
_Matrix = list[list[Annotated[float, Field(ge=-1e6, le=1e6)]]]


@dataclass
class Saved:
    """All that is kept of a bot's training."""

    rules: dict[str, Any]
    teacher: Literal["expert"] | None
    """The strong bot that it started from."""
    decisions: int
    model: Model | None
    """What plays. With none, the teacher does."""
    draft: Model | None = None
    """What training goes on from, where that has not been shown to be as strong."""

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
    teacher: Literal["expert"] | None
    decisions: Annotated[int, Field(ge=0)]
    model: _StoredModel | None
    draft: _StoredModel | None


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
        if stored.trained_bot == _FORMAT and (stored.model or stored.teacher):
            players = int(stored.rules["players"])
            models = (
                each.build(players) if each else None for each in (stored.model, stored.draft)
            )
            return Saved(stored.rules, stored.teacher, stored.decisions, *models)
        cause = "it is in a format that this version of Playmat cannot use"
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([*map(str, first["loc"][:2]), first["msg"].lower()])
    except (ValueError, TypeError, KeyError):
        cause = "its weights do not fit its features"
    message = f"this is not a trained bot's file, or it is damaged ({cause})"
    raise InputError(message, code="bad-file", place=place)
