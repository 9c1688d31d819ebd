"""Reading a script."""

import csv
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from playmat.errors import InputError, located, quoted, suggestion
from playmat.inputs import decode, is_file, parse_mapping, read_bytes, split_names, straight_quotes
from playmat.kernel import Setup, Shuffler, StackedDeck, card_names
from playmat.logs import LOG_FORMAT
from playmat.scripts.expectations import Expectation, bad_script, read_result
from playmat.scripts.steps import (
    Step,
    read_step,
    with_seat_numbers,
    without_comment,
    without_list_mark,
)
from playmat.variants import Override

LARGEST_SCRIPT = 2_000_000

_KEYS = (
    "game", "players", "seats", "names", "seed", "move-cap", "variant", "set", "house-rules",
    "deck", "roll", "hand", "draw", "expect", "check", "refuse", "position",
)  # fmt: skip
_KEYED = re.compile(r"([a-z][a-z_-]*)\s*+(\d{1,9})?\s*:\s*(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(
    r"""(?: [:=,\[{]\s*+ (?: "(?:[^"\\]|\\.){0,1000}+" | '[^']{0,1000}+' )  # a whole value
                         (?=\s*+(?:[:,\]}\#]|$))                            # in quotes
        | [^\#] | (?<=\S)\# )*+""",
    re.VERBOSE,
)
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"(?:([,;\t])|$)')
_COUNT_ALONE = re.compile(r"(?:move|turn|step|round)\s*\d{1,6}\s*:", re.IGNORECASE)


@dataclass
class Script:
    game: str | None = None
    players: int | None = None
    seed: int | None = None
    move_cap: int | None = None
    seats: str | None = None
    names: str | list[str] | None = None
    """As people type them, or a list that is taken as it is."""
    own_names: dict[int, str] = field(default_factory=dict)
    """The names on the script's own line, which its moves use even if the seats are renamed."""
    variants: list[str] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    position: dict[str, Any] | None = None
    decks: list[StackedDeck] = field(default_factory=list)
    hands: dict[int, list[StackedDeck]] = field(default_factory=dict)
    """Each seat's ``hand`` lines, one for each deal."""
    opening_hands: set[int] = field(default_factory=set)
    """The seats that have a ``hand`` line before the first step."""
    draws: list[StackedDeck] = field(default_factory=list)
    steps_before_draws: list[int] = field(default_factory=list)
    """For each ``draw`` line, how many steps stand before it."""
    guessed: dict[tuple[str, ...], list[int]] = field(default_factory=dict)
    """For each ``deck`` line, the places of the cards that it marks as guesses."""
    steps: list[Step] = field(default_factory=list)
    expectations: list[Expectation] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """The place of each setting, for errors."""
    warnings: list[str] = field(default_factory=list)
    """What starting the game has found doubtful."""

    def override(self, **settings: Any) -> None:
        """Replace the script's own settings with those given, skipping any that is None."""
        for key, value in settings.items():
            if value is not None:
                setattr(self, key, value)
                self.places.pop("variant" if key == "variants" else key, None)

    def start_from(self, position: dict[str, Any], place: str) -> None:
        """Begin in a position. A printed one supplies the settings that have not been given."""
        from playmat.positions import game_of

        self.position, self.places["position"] = position, place
        try:
            printed = game_of(position)
        except InputError as error:
            raise located(error, place) from None
        if printed is not None:
            self.game = self.game or printed.game
            self.players = printed.players if self.players is None else self.players
            if not self.variants:
                self.variants, self.places["variant"] = printed.variants, place
                given = [f"{key}={json.dumps(value)}" for key, value in printed.options.items()]
                self.overrides[:0] = [Override(text, place) for text in given]

    def name_list(self) -> list[str]:
        return self.names if isinstance(self.names, list) else split_names(self.names or "")

    def number_seats(self, logged_names: Mapping[int, str] | None = None) -> None:
        """Give each step that begins with a name the number of that seat."""
        namings = [self.own_names, dict(enumerate(self.name_list(), 1)), logged_names or {}]
        for number, step in enumerate(self.steps):
            if step.check is not None or ":" not in step.line + step.text:
                continue
            self.steps[number] = numbered = with_seat_numbers(step, namings)
            if numbered.seat is None and (keyed := _KEYED.match(step.text)):
                key, names = keyed[1].lower(), [n for names in namings for n in names.values()]
                message = f"a script has no {quoted(key)} line, and no seat has that name; "
                choices = [*_KEYS, *(name.lower() for name in names if name)]
                raise bad_script(message + suggestion(key, choices), step.place)

    def note_guesses(self, setup: Setup) -> None:
        """Take the ``?`` off each guessed card of a deck, unless it is part of the card's name."""
        if not any(word[1:].endswith("?") for deck in self.decks for word in deck.cards):
            return
        names = card_names(setup.deal(Shuffler(0)).kernel.cards)
        for number, deck in enumerate(self.decks):
            cards = tuple(w if w.lower() in names else w.removesuffix("?") or w for w in deck.cards)
            if guessed := [place for place, word in enumerate(deck.cards) if word != cards[place]]:
                self.guessed[cards] = guessed
                self.decks[number] = deck._replace(cards=cards)


def read_script(source: Path | BinaryIO) -> Script:
    name = str(source) if isinstance(source, Path) else "standard input"
    text = decode(read_bytes(source, "script", LARGEST_SCRIPT, name), name)
    if re.match(rf'[\s\[]*\{{.*"{LOG_FORMAT}"', text[:1_000], re.DOTALL):
        message = "this is a log and not a script; give it to playmat resume or playmat replay"
        raise bad_script(message, name)
    script = parse_script(text, name)
    if isinstance(source, Path):
        for number, variant in enumerate(script.variants):
            if variant.lower().endswith((".yaml", ".yml")) and is_file(source.parent / variant):
                script.variants[number] = str(source.parent / variant)
    return script


def parse_script(text: str, name: str) -> Script:
    script = Script()
    for number, line in enumerate(text.split("\n"), 1):
        line = _without_cells(line)
        place, bare = f"{name}:{number}", without_list_mark(line)
        words = without_comment(bare)
        if not words or _COUNT_ALONE.fullmatch(words) or words.startswith("```"):  # From a chat.
            continue
        keyed = _KEYED.match(bare)
        key = keyed[1].lower().replace("_", "-") if keyed else ""
        if keyed is None or key not in _KEYS:
            script.steps.append(read_step(line, place))
            continue
        try:
            _read_setting(script, key, keyed[2], _value(key, bare, keyed.start(3)), place)
        except InputError as error:
            raise located(error, place) from None
    return script


def _without_cells(line: str) -> str:
    """A line as a spreadsheet saves it has empty cells at its end, and may have some in quotes."""
    line = line.rstrip(",; \t")
    if len(line) < csv.field_size_limit() and (cell := _QUOTED_CELL.match(line)):
        return (cell[1] or ",").join(next(csv.reader([line], delimiter=cell[1] or ",")))
    return line


def _value(key: str, line: str, start: int) -> str:
    """What follows a key, up to any comment. In names and options, a ``#`` in quotes is text."""
    if key == "refuse" and without_comment(line[start:]):
        return line[start:]  # A step drops its own comment, once the names are known.
    line = straight_quotes(line) if key in ("names", "set", "position") else line
    if key != "names":  # It may stand in the cell after its key.
        start = len(line) - len(line[start:].lstrip(",; \t"))
    if key in ("names", "set") and (text := _BEFORE_COMMENT.match(line)):
        return line[start : text.end()].strip()
    return without_comment(line)[start:]


def _read_setting(script: Script, key: str, seat: str | None, value: str, place: str) -> None:
    if (key == "hand") != (seat is not None):
        raise bad_script("a hand, and only a hand, names its seat, as in hand 2: 97 90")
    if not value:
        raise bad_script(f"{key}: has nothing after it")
    words = "/".join(part.strip() for part in value.split("/")).replace(",", " ").split()
    words = [] if value == "()" else words  # A game may shuffle an empty pile.
    stack = StackedDeck(tuple(words), place)
    if key in ("deck", "roll"):
        script.decks.append(stack)
    elif key == "draw":
        script.draws.append(stack)
        script.steps_before_draws.append(len(script.steps))
    elif key == "check":
        script.steps.append(Step(place, None, "", check=_position(key, value)))
    elif key == "refuse":
        script.steps.append(read_step(value, place)._replace(must_be_refused=True))
    elif key == "set":
        script.overrides.append(Override(value, place))
    elif key == "house-rules":
        script.overrides.append(Override(value, place, is_house_rules=True))
    elif key == "variant":
        script.variants.append(value)
        script.places[key] = _line_range(script.places.get(key), place)
    elif key == "expect":
        script.expectations.append(Expectation(place, read_result(value)))
    elif seat is not None:
        script.hands.setdefault(int(seat), []).append(stack)
        script.opening_hands.update([] if script.steps else [int(seat)])
    elif key in script.places:
        raise bad_script(f"{key}: was given already, at {script.places[key]}")
    else:
        script.places[key] = place
        if key == "position":
            script.position = _position(key, value)
            return
        is_number = key in ("players", "seed", "move-cap")
        setattr(script, key.replace("-", "_"), _number(key, value) if is_number else value)
        if key == "names":
            script.names = _listed_names(value) or value
            script.own_names = dict(enumerate(script.name_list(), 1))


def _position(key: str, text: str) -> dict[str, Any]:
    if (position := parse_mapping(text)) is None:
        example = "{seat: 2, hand1: [5, 12], draw: 80}"
        raise bad_script(f"{key}: needs a short mapping such as {example}")
    return position


def _listed_names(text: str) -> list[str]:
    """The names in a JSON list, in which any name can be written. Any other text has none."""
    with suppress(ValueError, RecursionError):
        names = json.loads(text)
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            return names
    return []


def _line_range(earlier: str | None, place: str) -> str:
    """The place of lines that are judged together, as in ``game.txt:2-4``."""
    if earlier is None:
        return place
    return re.sub(r"-\d+$", "", earlier) + "-" + place.rpartition(":")[2]


def _number(key: str, value: str) -> int:
    if not re.fullmatch(r"-?\d{1,40}", value):
        raise bad_script(f"{key}: needs a whole number, not {quoted(value)}")
    return int(value)
