"""Naming the rules that a saved game was played by."""

import json
from contextlib import suppress

from playmat.errors import PlaymatError
from playmat.kernel import Setup
from playmat.variants import resolve, variant_names

_LONGEST_VALUE = 24


def rules_key(setup: Setup) -> str:
    """The same for all games that are played by the same rules."""
    house_rules = setup.house_rules and setup.house_rules.to_json()
    return json.dumps([setup.spec.name, setup.players, setup.values(), house_rules], sort_keys=True)


def variant_words(setup: Setup) -> list[str]:
    """The names of a game's variants, and then each option that differs from theirs.

    A log that names no variant gets the name of any that has its very rules.
    """
    spec, known = setup.spec, list(variant_names(setup.spec))
    names = [name for name in setup.variants if name != "standard"]
    for name in () if names else known:
        with suppress(PlaymatError):
            if rules_key(resolve(spec, setup.players, name)) == rules_key(setup):
                return [name]
    usual = {}
    with suppress(PlaymatError):
        usual = resolve(spec, setup.players, [name for name in names if name in known]).values()
    changes = [
        f"{key}={json.dumps(value):.{_LONGEST_VALUE}}"
        for key, value in setup.values().items()
        if usual and usual[key] != value
    ]
    unnamed = ["house rules"] if setup.house_rules and not names else []
    return [*names, *changes, *unnamed] or ["other rules"]
