"""The model of a rule as it is written, and the types of value that several kinds share."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema

from playmat.errors import quoted, suggestion
from playmat.house_rules.expressions import CUT_BY_YAML, is_cut, is_name
from playmat.house_rules.mistakes import RuleMistakeError

MOST_EFFECTS = 20
MOST_NAMES = 6
NEEDS_OPTIONS = "this needs options with values, as in {OPTION: VALUE}"


def as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise RuleMistakeError("YAML reads this as a list or a table; put the text in quotes")
    return " ".join(str(value).split())


def _expression(value: Any) -> str:
    if isinstance(value, list):
        raise RuleMistakeError(
            "this is one expression and no list; join conditions with 'and' or 'or'"
        )
    return as_text(value)


def _effects(value: Any) -> list[str]:
    texts = list(map(as_text, value if isinstance(value, list) else [value]))
    if len(texts) > MOST_EFFECTS:
        raise RuleMistakeError(f"a rule has {MOST_EFFECTS} effects at most")
    if len(texts) > 1 and (cut := list(filter(is_cut, texts))):
        raise RuleMistakeError(f"{quoted(cut[0])} is not whole: {CUT_BY_YAML}")
    return texts


def _loops(value: Any) -> Any:
    if not isinstance(value, dict) or len(value) > MOST_NAMES:
        form = "{card: hand}"
        raise RuleMistakeError(
            f"this needs up to {MOST_NAMES} names with their lists, as in {form}"
        )
    for name in value:
        if is_cut(name) or not is_name(name):
            cause = CUT_BY_YAML if is_cut(name) else "use letters, digits and _"
            raise RuleMistakeError(f"{quoted(name)} is no name; {cause}", (name,))
    return value


def _options(value: Any) -> Any:
    if not isinstance(value, dict):
        raise RuleMistakeError(NEEDS_OPTIONS)
    return value


_TEXT = {"type": "string"}
_VALUE = {"type": ["string", "integer", "boolean"]}
_LIST = {"type": ["string", "integer", "array"]}

Text = Annotated[str, BeforeValidator(as_text)]
Expression = Annotated[str, BeforeValidator(_expression), WithJsonSchema(_VALUE)]
ListExpression = Annotated[Any, WithJsonSchema(_LIST)]
"""An expression that gives a list, or a list in YAML."""
Times = Annotated[
    Text, WithJsonSchema({"type": ["string", "integer"], "examples": ["1 per seat", "2 per turn"]})
]
Effects = Annotated[
    list[str],
    BeforeValidator(_effects),
    WithJsonSchema({"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}),
]
Loops = Annotated[dict[str, ListExpression], BeforeValidator(_loops)]
OptionValues = Annotated[dict[str, Any], BeforeValidator(_options)]


class Keys(BaseModel):
    """A key that is a word of Python has ``_`` after it here. Its description is its help."""

    model_config = ConfigDict(
        extra="forbid", defer_build=True, alias_generator=lambda name: name.removesuffix("_")
    )

    @classmethod
    def names(cls) -> list[str]:
        return [name.removesuffix("_") for name in cls.model_fields]

    @classmethod
    def read(cls, written: dict[str, Any], what: str) -> Self:
        """The checked keys. The first mistake is raised."""
        for key, value in written.items():
            if is_cut(key):
                raise RuleMistakeError(f"{quoted(key)} is part of an expression: {CUT_BY_YAML}")
            if key not in cls.names():
                hint = suggestion({"if": "while", "while": "if"}.get(key, key), cls.names())
                raise RuleMistakeError(f"a {what} has no such key; {hint}", (key,))
            if value is None:
                raise RuleMistakeError("this is empty; give it a value, or drop it", (key,))
        try:
            return cls.model_validate(written)
        except ValidationError as error:
            detail = error.errors()[0]
            path, cause = tuple(detail["loc"]), detail.get("ctx", {}).get("error")
            if isinstance(cause, RuleMistakeError):
                raise RuleMistakeError(str(cause), path + cause.path) from None
            if detail["type"] != "missing":
                message = f"{quoted(detail['input'])} is not valid: {detail['msg'].lower()}"
                raise RuleMistakeError(message, path) from None
            about = cls.model_fields[str(path[0])].description
            raise RuleMistakeError(f"{path[0]} is missing; add it, with {about}") from None


class RuleKeys(Keys):
    rule: Text = Field(description="one sentence for people")


class ActionKeys(Keys):
    for_: Loops = Field({}, description="a list for each name")
    if_: Expression | None = Field(None, description="a condition")
    do: Effects = Field([], description="what happens")
