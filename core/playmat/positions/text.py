"""Reading a position: as ``--json`` prints it, or in the short form of a script."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playmat.errors import InputError, quoted, suggestion
from playmat.inputs import LONGEST_MAPPING, decode, parse_mapping, read_bytes
from playmat.kernel import Result


class _Data(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class Known(_Data):
    """Some seats remember these cards, or in an ordered zone these places."""

    seats: list[Annotated[int, Field(ge=0, le=1_000)]]
    cards: list[str] = []
    places: list[int] = []


class ZoneData(_Data):
    size: int = Field(ge=0, le=100_000)
    owner: int | None = None
    cards: list[str] = []
    places: list[str] | None = None
    guessed: list[str] = []
    known: list[Known] = []
    exposed: bool = False


class RemarkData(_Data):
    seat: int
    say: str


class ViewData(_Data):
    zones: dict[str, ZoneData]
    facts: dict[str, Any] = {}
    remarks: list[RemarkData] = []
    seats_to_move: list[int] | None = None
    choices: dict[int, str] = {}
    out_of_play: list[str] = []
    house_rules: dict[str, Any] = {}


class PositionData(_Data):
    game: str | None = None
    players: int | None = None
    variants: list[str] = []
    options: dict[str, Any] = {}
    you: int | None = None
    seat: int | None = None
    view: ViewData
    result: Result | None = None


def is_printed(data: Mapping[str, Any]) -> bool:
    return isinstance(data.get("view"), dict) or isinstance(data.get("zones"), dict)


def printed(data: Mapping[str, Any]) -> PositionData:
    """A whole position, or only its ``view``."""
    return _validated(data if "view" in data else {"view": data})


def from_short_form(
    data: Mapping[str, Any], zones: Collection[str], facts: Collection[str]
) -> PositionData:
    """Each key is a zone, with its cards or its size, or else a fact."""
    spelled = {name.lower(): name for name in (*facts, *zones)}
    view: dict[str, Any] = {"zones": {}, "facts": {}}
    whole: dict[str, Any] = {"view": view}
    for key, value in data.items():
        name = spelled.get(key.lower(), key.lower())
        if name in zones and isinstance(value, list):
            view["zones"][name] = {"size": len(value), "places": list(map(str, value))}
        elif name in zones and name not in facts:
            if type(value) is not int:
                raise impossible(f"{name} takes a list of cards in brackets, or how many it has")
            view["zones"][name] = {"size": value}
        elif name == "seat":
            whole[name] = value
        elif name in ("seats_to_move", "house_rules"):
            view[name] = value
        elif name in facts:
            view["facts"][name] = value
        elif name != "moves":
            hint = suggestion(name, [*zones, "seat", *facts])
            raise impossible(f"this game has no zone or fact {quoted(key)}; {hint}")
    return _validated(whole)


def game_of(data: Mapping[str, Any]) -> PositionData | None:
    """A printed position, for its ``game``, ``players``, ``variants`` and ``options``."""
    if not isinstance(data, Mapping):
        raise impossible(f"a position is a dict, not {data!r:.60}")
    if not is_printed(data):
        return None
    position = printed(data)
    owners = [zone.owner for zone in position.view.zones.values() if zone.owner]
    position.players = position.players or max(owners, default=None)
    return position


def read_position(source: Path | BinaryIO) -> dict[str, Any]:
    name = str(source) if isinstance(source, Path) else "standard input"
    text = decode(read_bytes(source, "position", LONGEST_MAPPING, name), name)
    if re.search(r'"format"\s*:\s*"playmat-log"|}\s*\n{', text):
        message = "this is a whole game; playmat replay --at N --json gives a position"
    elif (position := parse_mapping(text)) is None:
        message = "a position is a mapping such as {seat: 2, hand1: [5, 12], draw: 80}"
    else:
        return position
    raise InputError(message, code="bad-position", place=name)


def _validated(data: Any) -> PositionData:
    try:
        return PositionData.model_validate(data)
    except ValidationError as error:
        raise invalid(error) from None


def invalid(error: ValidationError) -> InputError:
    first = error.errors()[0]
    return impossible(f"{'.'.join(map(str, first['loc']))} is wrong: {first['msg'].lower()}")


def impossible(message: str) -> InputError:
    return InputError(message, code="bad-position")
