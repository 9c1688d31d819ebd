"""How one piece of JSON data differs from another. ``templates/changes.js`` undoes this."""

from typing import Any


def changes(old: Any, new: Any) -> Any:
    """What turns ``old`` into ``new``.

    For an object, that is the changes to each key that differs, with null for a key that goes.
    For a list, it is steps: ``[start, count]`` copies items of the old list, ``[index, changes]``
    changes one, and a text or an object stands for itself. Anything else is replaced.
    """
    if isinstance(new, dict):
        old = old if isinstance(old, dict) else {}
        differing = {k: changes(old.get(k), v) for k, v in new.items() if old.get(k) != v}
        return differing | {key: None for key in old if key not in new}
    return _steps(old or [], new) if isinstance(new, list) else new


def _steps(old: list[Any], new: list[Any]) -> list[Any]:
    places = {_label(item, index): index for index, item in enumerate(old)}
    steps: list[Any] = []
    following, run = 0, None
    for index, item in enumerate(new):
        in_step = following < len(old) and old[following] == item
        base = following if in_step else places.get(_label(item, index))
        if base is None and index < len(old) and isinstance(item, dict) and "faces" in item:
            base = index  # A group whose title has changed.
        if base is None:
            steps.append([len(old), _steps([], item)] if isinstance(item, list) else item)
        elif not in_step and old[base] != item:
            steps.append([base, changes(old[base], item)])
        elif in_step and steps and steps[-1] is run and run[0] + run[1] == base:
            run[1] += 1
        else:
            steps.append(run := [base, 1])
        following = following if base is None else base + 1
    return steps


def _label(item: Any, index: int) -> Any:
    """What makes two items the same thing: a card's text, a group's zone, a band's place."""
    if isinstance(item, dict):
        return (str(item.get("zone") or item.get("text", item.get("title"))),)
    return index if isinstance(item, list) else item
