"""Writing a game as a script."""

import json

from playmat.errors import InputError
from playmat.kernel import MOVE_CAP, setup_of
from playmat.logs import RecordedGame, history_of, require_history
from playmat.variants import resolve


def to_script(game: RecordedGame) -> str:
    """A script that plays the same game, with a person in every seat. Undone moves are left out."""
    require_history(game, "a script")
    lines = [f"game: {game.spec.name}", f"players: {game.players}", f"seed: {game.seed}"]
    names = ", ".join(f'"{name}"' if "," in name else name for name in history_of(game).names)
    if names and names.isprintable() and "#" not in names:  # A # could start a comment.
        lines.append(f"names: {names}")
    if setup_of(game).move_cap != MOVE_CAP:
        lines.append(f"move-cap: {setup_of(game).move_cap}")
    try:
        standard = resolve(game.spec, game.players).options.model_dump(mode="json")
    except InputError:
        standard = {}
    for key, value in game.options.model_dump(mode="json").items():
        if key not in standard or value != standard[key]:
            lines.append(f"set: {key}={json.dumps(value)}")
    if house_rules := setup_of(game).house_rules:  # A bare # could start a comment.
        lines.append("house-rules: " + json.dumps(house_rules.to_json()).replace("#", "\\u0023"))
    for record in game.branch(game.moves).records[1:]:
        if "deck" in record or "upcoming" in record:
            if not record.get("whole"):
                lines.append("deck: " + " ".join(record.get("deck") or record["upcoming"]))
        elif "result" in record:
            result = {key: record["result"][key] for key in ("winners", "scores", "ending")}
            lines.append(f"expect: {json.dumps(result)}")
        else:
            lines.append(f"{record['seat']}: {record.get('move') or 'say ' + record['say']}")
    return "\n".join(lines) + "\n"
