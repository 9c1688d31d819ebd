"""A stranger's options may use any ordinary pydantic type, and need no rule page."""

from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Annotated, Literal

import jsonschema
import pytest
import yaml
from pydantic import BaseModel, Field, field_validator, model_validator

import playmat
from playmat.display.rule_page import describe_game
from playmat.variants import Override, resolve, restore
from playmat.variants.new_file import new_variant
from playmat.variants.report import check_variant
from playmat.variants.schema import variant_schema


class Suit(Enum):
    SPADES = "spades"
    NO_TRUMP = "no-trump"


class Bonus(BaseModel):
    points: int = Field(ge=0)
    once_only: bool


class ToyOptions(playmat.Options):
    motto: str
    odds: float = Field(gt=0, le=1)
    trump: Suit
    passing: Literal[0, 3, "off"]
    limit: int | None
    rounds: int | Literal["all"]
    span: tuple[int, int]
    suits: list[Suit] = Field(min_length=1)
    jokers: Annotated[frozenset[int], playmat.ADDITIVE]
    worth: dict[int, int]
    bonus: Bonus

    @field_validator("span")
    @classmethod
    def _within_the_limit(cls, span, info):
        if info.data["limit"] is not None and span[1] > info.data["limit"]:
            raise ValueError("the span ends above the limit")
        return span

    @model_validator(mode="after")
    def _rounds_to_pass_in(self):
        if self.passing == 3 and self.rounds == 0:
            raise ValueError("passing needs a round")
        return self


STANDARD = """\
game: toy
players: 2-4
options:
  motto: Play on
  odds: 0.5
  trump: spades
  passing: 0
  limit: null
  rounds: all
  span: [1, 9]
  suits: [spades]
  jokers: {3+: [1]}
  worth: {2: 5, 3: 1}
  bonus: {points: 1, once_only: true}
"""


@pytest.fixture
def toy(write):
    write("toy/standard.yaml", STANDARD)
    bare = {"rules_page": None, "notation": playmat.Notation(), "summary": "A toy"}
    named = {"name": "toy", "title": "Toy", "configs": Path("toy").absolute()}
    return replace(playmat.games()["the-game"], options=ToyOptions, **named, **bare)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("motto=no", "no"),
        ("motto=010", "010"),
        ("motto=12", "12"),
        ("odds=.25", 0.25),
        ("odds=1", 1.0),
        ("trump=No Trump", Suit.NO_TRUMP),
        ("passing='3'", 3),
        ("passing=off", "off"),
        ("limit=010", 10),
        ("limit={2: null, 3+: 9}", None),
        ("rounds='4'", 4),
        ("rounds=ALL", "all"),
        ("span=['2', 03]", (2, 3)),
        ("suits={remove: [SPADES], add: [no_trump]}", [Suit.NO_TRUMP]),
        ("jokers={add: [7]}", {7}),
        ("worth={2: '6'}", {2: 6}),
        ("worth={2: {1: 1}, 3+: {1: 2}}", {1: 1}),
        ("bonus={Points: 2, once-only: no}", Bonus(points=2, once_only=False)),
    ],
)
def test_values_are_read_by_their_type_and_survive_a_log(toy, setting, value):
    setup = resolve(toy, overrides=[Override(setting, "--set")])
    name = setting.partition("=")[0]
    assert getattr(setup.options, name) == value
    assert resolve(toy, options={name: value}) == setup
    assert restore(toy, 2, setup.options.model_dump(mode="json"), "log:1") == setup


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"odds": True}, "odds: true is not valid; use a number above 0 up to 1"),
        ({"odds": "nan"}, "odds: 'nan' is not valid"),
        ({"passing": False}, "passing: false is not valid; use 0, 3 or off"),
        ({"rounds": "some"}, "rounds: 'some' is not valid; use a whole number or all"),
        ({"span": [1]}, "span: "),
        ({"suits": ["clubs"]}, "suits: 'clubs' is not valid; use spades or no-trump"),
        ({"suits": {"remove": ["spades"]}}, "0 items are too few"),
        ({"worth": {2: True}}, "worth.2: true is not valid"),
        ({"worth": {"ace": 1}}, "worth.ace: this key is not valid"),
        ({"bonus": {"points": 1}}, "bonus: once_only is missing; give it true or false"),
        ({"bonus": {"points": -1, "once_only": True}}, "bonus.points: -1 is too low"),
        ({"limit": 5}, "the span ends above the limit"),
        ({"passing": 3, "rounds": 0}, "passing needs a round"),
    ],
)
def test_each_fault_is_one_mistake(toy, options, words):
    (mistake,) = check_variant(toy, options=options).mistakes
    assert words in str(mistake).replace(".0", "")  # Older pydantic makes floats of the bounds.


def test_a_standard_file_must_give_the_counts_and_every_option(toy, write):
    write("toy/standard.yaml", STANDARD.replace("players: 2-4\n", ""))
    with pytest.raises(playmat.InputError, match="the player counts are missing"):
        resolve(toy)
    write("toy/standard.yaml", STANDARD.replace("  odds: 0.5\n", ""))
    with pytest.raises(playmat.InputError, match="odds is missing"):
        resolve(toy)


def test_the_schema_and_a_new_file_come_for_free(toy):
    jsonschema.validate(yaml.safe_load(STANDARD), variant_schema(toy))
    assert check_variant(toy, variant=new_variant(toy, "mine")).mistakes == []


def test_rules_without_a_page_still_give_the_options(toy):
    text = describe_game(toy, options={"odds": 0.25})
    assert text.startswith("# Toy\n\nA toy. This game comes with no rule page.")
    assert "`odds` = 0.25 **(changed; standard is 0.5)**" in text


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("# Toy {#top}\nFor {{ players }}: {{ motto }}", r"For 2: \*\*\[a\](b)\*\* \\x1b"),
        ("Write {{ and }} as you like.", "Write {{ and }} as you like."),
    ],
)
def test_a_page_takes_values_as_text_or_is_left_alone(toy, write, page, shown):
    toy = replace(toy, rules_page=Path(write("rules.md", page)))
    text = describe_game(toy, options={"motto": "**[a](b)** \x1b"})
    assert shown in text
    assert "\x1b" not in text
