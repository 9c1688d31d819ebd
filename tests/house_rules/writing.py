"""Writing rules briefly in a test, and reading what a seat is shown."""

from playmat.display import scene_of
from playmat.logs import events_for

# Seat 1 holds 10 20 30 40 50 60 70, and seat 2 holds 11 21 31 41 51 61 71.
DECK = "deck: " + " ".join(f"{n}0 {n}1" for n in range(1, 8)) + " 80 81 82 83 84 85; "


def rule(text):
    """A file with one rule, or several parted by ``--``; ``|`` ends a line."""
    rules = ("  - rule: Ours|" + each.strip() for each in text.split("--"))
    return "rules:\n" + "\n".join(each.replace("|", "\n    ") for each in rules)


def story(game, seat):
    return " ".join(event["text"] for event in events_for(game, seat, 0, None))


def groups(game, seat):
    scene = scene_of(game.view(seat), game.names)
    return {group.title.partition(",")[0]: group for band in scene.bands for group in band}
