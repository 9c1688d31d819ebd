"""Validating values with a game's options model, and turning pydantic's errors into mistakes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from playmat.errors import suggestion
from playmat.kernel import Options
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.nodes import Node, named
from playmat.variants.shapes import (
    Rejected,
    Shape,
    choices,
    forms,
    is_list,
    option_shapes,
    part_of,
    wanted,
    written,
)

_ERRORS_OF_A_WHOLE = ("too_short", "value_error")
_RANGE_ERRORS = {
    "greater_than": "is too low",
    "greater_than_equal": "is too low",
    "less_than": "is too high",
    "less_than_equal": "is too high",
}


def validate(
    model: type[Options], values: Mapping[str, Node], place: Place
) -> Options | list[Mistake]:
    """A whole set of options, or its mistakes. General ones are reported at ``place``."""
    try:
        return model.model_validate({name: node.plain() for name, node in values.items()})
    except ValidationError as error:
        return list(_mistakes(model, Node(dict(values), place), error.errors()))


class Option(NamedTuple):
    """Something that can be set by its ``name``, and the model's ``field`` that checks it."""

    name: str
    model: type[Options]
    field: str

    @property
    def shape(self) -> Shape:
        return option_shapes(self.model)[self.field]

    def check(self, node: Node, *, partial: bool = False) -> list[Mistake]:
        """What is wrong with a value, whatever the others. A ``partial`` list is joined later."""
        try:
            self.model.model_validate({self.field: node.plain()})
        except ValidationError as error:
            own = [detail for detail in error.errors() if detail["loc"][:1] == (self.field,)]
            if partial:
                own = [d for d in own if d["loc"][1:] or d["type"] not in _ERRORS_OF_A_WHOLE]
            found = _mistakes(self.model, Node({self.field: node}, node.place), own)
            return [m._replace(key=m.key.replace(self.field, self.name, 1)) for m in found]
        except (KeyError, TypeError):
            pass  # A validator that reads other options runs again when all are known.
        return []

    def identity(self, item: Node) -> str:
        """The same text for list items that validate to the same value, as 6/1 and 1/6 may."""
        with suppress(ValidationError):
            return repr(_adapter(self.model, self.field).validate_python([item.plain()]))
        return repr(item.plain())


def options_of(model: type[Options]) -> dict[str, Option]:
    return {name: Option(name, model, name) for name in option_shapes(model)}


@cache
def _adapter(model: type[Options], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.model_fields[name].annotation or Any)


def _mistakes(model: type[Options], root: Node, details: list[ErrorDetails]) -> Iterator[Mistake]:
    parents = {detail["loc"][:-1] for detail in details}
    for detail in details:
        if detail["type"] == "too_short" and detail["loc"] in parents:
            continue  # Pydantic does not count the items that it refused.
        node, steps = root, list(detail["loc"])
        shape: Shape = {"type": "object", "properties": option_shapes(model)}
        path: list[str] = []
        step: int | str = ""
        while steps and node.has(steps[0]):
            step = steps.pop(0)
            node, shape = node.value[step], part_of(shape, step)
            path += [named(step)] if isinstance(step, str) else []
        if isinstance(node.value, Rejected):
            node = node._replace(value=node.value.value)
        if detail["type"] == "missing" and isinstance(node.value, dict):
            message = f"{steps[-1]} is missing; give it {wanted(part_of(shape, steps[-1]))}"
        else:
            message = _message(detail, node, shape)
            if isinstance(step, int) and re.search(r"\d[ ;]+\d", node.shown()):
                message += " (put commas between the items)"
        yield Mistake(node.place, ".".join(path) or "options", message)


def _message(detail: ErrorDetails, node: Node, shape: Shape) -> str:
    kind = detail["type"]
    if kind in ("value_error", "assertion_error"):
        reason = str(detail.get("ctx", {}).get("error", detail["msg"]))
        is_whole = isinstance(node.value, list | dict)
        return reason if is_whole else f"{node.shown()} is not valid; {reason}"
    if kind == "extra_forbidden" or detail["loc"][-1:] == ("[key]",):
        return f"this key is not valid: {detail['msg'].lower()}"
    if kind in ("too_long", "too_short"):
        amount = "many" if kind == "too_long" else "few"
        return f"{len(node.value):,} items are too {amount}; use {wanted(shape)}"
    problem = _RANGE_ERRORS.get(kind) if len(forms(shape)) == 1 else None
    if is_list(shape) and not isinstance(node.value, list):
        problem = "is not a list in square brackets"
    message = f"{node.shown()} {problem or 'is not valid'}; use {wanted(shape)}"
    if isinstance(node.value, str) and choices(shape):
        hint = suggestion(node.value, map(written, choices(shape)))
        return f"{message} ({hint})" if hint.endswith("?") else message
    return message
