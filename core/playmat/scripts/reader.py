"""Reading a script."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import yaml

from playmat.errors import InputError, located, quoted, suggestion
from playmat.files import decode, is_file, read_bytes
from playmat.kernel import StackedDeck
from playmat.logs import LOG_FORMAT
from playmat.variants import Override

LARGEST_SCRIPT = 2_000_000
_LONGEST_EXPECTATION = 1_000

_KEYS = (
    "game", "players", "seats", "names", "seed", "move-cap", "variant", "set", "house-rules",
    "deck", "hand", "draw", "expect",
)  # fmt: skip
_KEYED = re.compile(r"([a-z][a-z_-]*)\s*+(\d{1,9})?\s*:\s*(.*)", re.IGNORECASE)
_SEATED = re.compile(r"(?:seat\s*)?(\d{1,9})\s*:\s*(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\S)#.*")


class Step(NamedTuple):
    """A move or a ``say``, with the seat that it claims to be by, if it names one."""

    place: str
    seat: int | None
    text: str


class Expectation(NamedTuple):
    place: str
    result: dict[str, Any]


@dataclass
class Script:
    game: str | None = None
    players: int | None = None
    seed: int | None = None
    move_cap: int | None = None
    seats: str | None = None
    names: str | None = None
    variants: list[str] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    decks: list[StackedDeck] = field(default_factory=list)
    hands: dict[int, list[StackedDeck]] = field(default_factory=dict)
    """Each seat's ``hand`` lines, one for each deal."""
    draws: list[StackedDeck] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    expectations: list[Expectation] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """The place of each setting, for errors."""

    def override(self, **settings: Any) -> None:
        """Replace the script's own settings with those given, skipping any that is None."""
        for key, value in settings.items():
            if value is not None:
                setattr(self, key, value)
                self.places.pop("variant" if key == "variants" else key, None)


def read_script(source: Path | BinaryIO) -> Script:
    name = str(source) if isinstance(source, Path) else "standard input"
    text = decode(read_bytes(source, "script", LARGEST_SCRIPT, name), name)
    if re.match(rf'\s*\{{.*"{LOG_FORMAT}"', text[:1_000]):
        message = "this is a log and not a script; give it to playmat resume or playmat replay"
        raise InputError(message, code="bad-script", place=name)
    script = parse_script(text, name)
    if isinstance(source, Path):
        for number, variant in enumerate(script.variants):
            if variant.lower().endswith((".yaml", ".yml")) and is_file(source.parent / variant):
                script.variants[number] = str(source.parent / variant)
    return script


def parse_script(text: str, name: str) -> Script:
    script = Script()
    for number, raw in enumerate(text.split("\n"), 1):
        place, line = f"{name}:{number}", _COMMENT.sub("", raw).strip()
        if not line:
            continue
        keyed = None if _SEATED.match(line) else _KEYED.match(line)
        if keyed is None:
            script.steps.append(parse_step(line, place))
            continue
        try:
            _read_setting(script, keyed[1].lower().replace("_", "-"), keyed[2], keyed[3], place)
        except InputError as error:
            raise located(error, place) from None
    return script


def parse_step(line: str, place: str) -> Step:
    seated = _SEATED.match(line.strip())
    return Step(place, int(seated[1]), seated[2]) if seated else Step(place, None, line.strip())


def _read_setting(script: Script, key: str, seat: str | None, value: str, place: str) -> None:
    if key not in _KEYS:
        if key in re.findall(r"[\w-]+", (script.names or "").lower()):
            raise _error("a move begins with its seat's number and not a name, as in 1: MOVE")
        raise _error(f"a script has no {quoted(key)} line; {suggestion(key, _KEYS)}")
    if (key == "hand") != (seat is not None):
        raise _error("a hand, and only a hand, names its seat, as in hand 2: 97 90")
    if not value:
        raise _error(f"{key}: has nothing after it")
    words = "/".join(part.strip() for part in value.split("/")).replace(",", " ").split()
    stack = StackedDeck(tuple(words), place)
    if key == "deck":
        script.decks.append(stack)
    elif key == "draw":
        script.draws.append(stack)
    elif key == "set":
        script.overrides.append(Override(value, place))
    elif key == "house-rules":
        script.overrides.append(Override(value, place, is_house_rules=True))
    elif key == "variant":
        script.variants.append(value)
        script.places[key] = _line_range(script.places.get(key), place)
    elif key == "expect":
        script.expectations.append(Expectation(place, _expected(value)))
    elif seat is not None:
        script.hands.setdefault(int(seat), []).append(stack)
    elif key in script.places:
        raise _error(f"{key}: was given already, at {script.places[key]}")
    else:
        script.places[key] = place
        is_number = key in ("players", "seed", "move-cap")
        setattr(script, key.replace("-", "_"), _number(key, value) if is_number else value)


def _line_range(earlier: str | None, place: str) -> str:
    """The place of lines that are judged together, as in ``game.txt:2-4``."""
    if earlier is None:
        return place
    return re.sub(r"-\d+$", "", earlier) + "-" + place.rpartition(":")[2]


def _number(key: str, value: str) -> int:
    if not re.fullmatch(r"-?\d{1,40}", value):
        raise _error(f"{key}: needs a whole number, not {quoted(value)}")
    return int(value)


def _expected(text: str) -> dict[str, Any]:
    form = "expect: needs a short mapping such as {winners: [1], scores: [4, 1, 2]}"
    if len(text) > _LONGEST_EXPECTATION or re.search(r"[*&!]", text):
        raise _error(form)
    try:
        expected = yaml.safe_load(" ".join(text.lower().replace(":", ": ").split()))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise _error(form) from None
    if not isinstance(expected, dict) or not expected:
        raise _error(form)
    keys = ("winners", "scores", "ending")
    for key in expected:
        if key not in keys:
            raise _error(f"a result has no {quoted(key)}; {suggestion(key, keys)}")
    for key in ("winners", "scores"):
        numbers = expected.get(key, [])
        is_list = isinstance(numbers, list) and all(type(number) is int for number in numbers)
        if not is_list and (key, numbers) != ("scores", None):
            raise _error(f"{key} is a list of whole numbers with commas between, such as [1, 2]")
    expected.get("winners", []).sort()
    return expected


def _error(message: str) -> InputError:
    return InputError(message, code="bad-script")
