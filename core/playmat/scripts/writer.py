"""Writing a game as a script."""

import json
from typing import Any

from playmat.kernel import MOVE_CAP, setup_of
from playmat.logs import RecordedGame, changed_options, history_of, require_history
from playmat.scripts.reader import parse_script
from playmat.scripts.runner import LONGEST_NAME


def to_script(game: RecordedGame) -> str:
    """A script that plays the same game, with a person in every seat. Undone moves are left out."""
    require_history(game, "a script")
    lines = [f"game: {game.spec.name}", f"players: {game.players}", f"seed: {game.seed}"]
    if any(names := history_of(game).names):
        lines.append(_names_line(names))
    if setup_of(game).move_cap != MOVE_CAP:
        lines.append(f"move-cap: {setup_of(game).move_cap}")
    for key, value in changed_options(setup_of(game)).items():
        lines.append(f"set: {key}={_json(value)}")
    if house_rules := setup_of(game).house_rules:
        lines.append(f"house-rules: {_json(house_rules.to_json())}")
    if position := setup_of(game).position:
        lines.append(f"position: {_json(position.to_json())}")
    for record in game.branch(game.moves).records[1:]:
        if "deck" in record or "upcoming" in record:
            if not record.get("whole") and not record.get("own"):  # The seed gives those.
                lines.append(_deck_line(record))
        elif "result" in record:
            result = {key: record["result"][key] for key in ("winners", "scores", "ending")}
            lines.append(f"expect: {json.dumps(result)}")
        else:
            lines.append(f"{record['seat']}: {record.get('move') or 'say ' + record['say']}")
    return "\n".join(lines) + "\n"


def _names_line(names: list[str]) -> str:
    """The names as people would type them, or as a JSON list if they would not be read back."""
    line = "names: " + ", ".join(f'"{name}"' if "," in name else name for name in names)
    is_plain = line.isprintable() and "#" not in line
    could_be_typed = all(len(name) <= LONGEST_NAME and not name.isdecimal() for name in names)
    if is_plain and could_be_typed and parse_script(line, "").name_list() == names:
        return line
    return f"names: {_json(names)}"


def _deck_line(record: dict[str, Any]) -> str:
    cards, guessed = record.get("deck", record.get("upcoming", [])), set(record.get("guessed", ()))
    words = [card + "?" * (place in guessed) for place, card in enumerate(cards)]
    return "deck: " + " ".join(words or ["()"])


def _json(value: Any) -> str:
    return json.dumps(value).replace("#", "\\u0023")  # A bare # could start a comment.
