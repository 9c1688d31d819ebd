"""The arms of a comparison: from ``expert+hand_size=5`` to the games that it stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from playmat.bots import HUMAN, PROGRAM, available_bots, canonical
from playmat.errors import InputError, quoted, suggestion
from playmat.files import is_file
from playmat.lab.runs import Run, RunSpec
from playmat.splitting import split_outside_brackets
from playmat.variants import variant_names

MOST_ARMS = 20

_SETTING = re.compile(r"[\w -]+=")
_FILE = re.compile(r"[/\\]|\.ya?ml$", re.IGNORECASE)


class Plan(NamedTuple):
    """One arm, checked. ``notes`` tell how a name with two meanings was read."""

    label: str
    run: Run
    run_spec: RunSpec
    notes: tuple[str, ...]


class _ParsedArm(NamedTuple):
    run_spec: RunSpec
    bot: str | None
    notes: tuple[str, ...]


def plan_arms(run_spec: RunSpec, arms: Sequence[str]) -> list[Plan]:
    if not 2 <= len(arms) <= MOST_ARMS:
        message = f"a comparison has from 2 to {MOST_ARMS} arms, and this has {len(arms)}"
        raise InputError(message + "; the arm standard changes nothing", code="bad-arm")
    readings = [_parse_arm(run_spec, arm, bot_first=False) for arm in arms]
    if any(reading.bot for reading in readings):  # Bots are being compared, so every arm needs one.
        readings = [
            reading if reading.bot else _parse_arm(run_spec, arm, bot_first=True)
            for arm, reading in zip(arms, readings, strict=True)
        ]
    seats = run_spec.seats
    if not seats and not run_spec.spec.cooperative and any(reading.bot for reading in readings):
        seats = ("greedy" if "greedy" in available_bots(run_spec.spec) else "random",)
    opponents = () if run_spec.spec.cooperative else seats
    seated = [
        replace(reading.run_spec, seats=(reading.bot, *opponents) if reading.bot else seats)
        for reading in readings
    ]
    # One arm may need a larger table than the others, and they must all have the same.
    players = max((each.setup().players for each in seated if each.players is None), default=None)
    plans = []
    for arm, reading, each in zip(arms, readings, seated, strict=True):
        whole = replace(each, players=players) if each.players is None else each
        plans.append(Plan(arm, whole.run(), whole, reading.notes))
    return plans


def _parse_arm(run_spec: RunSpec, arm: str, *, bot_first: bool) -> _ParsedArm:
    """A name that is both a bot's and a variant's is the variant, unless ``bot_first``."""
    bots, variants = available_bots(run_spec.spec), list(variant_names(run_spec.spec))
    place = f"arm {quoted(arm)}"
    bot, notes, chosen = None, [], list(run_spec.variants)
    for part in _parts(arm):
        kind, colon, rest = canonical(part).partition(":")
        if _SETTING.match(part) and not (_FILE.search(part) and is_file(part)):
            run_spec = run_spec.setting(part, place)
        elif colon and kind == "variant":
            chosen.append(rest)
        elif part.lower() in bots and part.lower() in variants:
            if bot_first and bot is None:
                bot = kind
                notes.append(f"{kind} is read as the bot; write variant:{kind} for the variant.")
            else:
                chosen.append(part)
                notes.append(f"{kind} is read as the variant; write bot:{kind} for the bot.")
        elif kind in (*bots, HUMAN) or (colon and kind in ("bot", "exec")):
            if bot is not None:
                raise InputError("an arm names one bot at most", code="bad-arm", place=place)
            bot = canonical(rest if kind == "bot" else part)
        elif part.lower() in variants or _FILE.search(part):
            chosen.append(part)
        else:
            hint = suggestion(part, dict.fromkeys([*bots, *variants]))
            message = f"{quoted(part)} is no bot, variant, file or KEY=VALUE; {hint}"
            raise InputError(message, code="bad-arm", place=place)
    return _ParsedArm(replace(run_spec, variants=tuple(chosen)), bot, tuple(notes))


def _parts(arm: str) -> list[str]:
    """A file's name may hold a plus, and a program's command runs to the end of the arm."""
    if _FILE.search(arm) and is_file(arm):
        return [arm]
    program = re.search(rf"(?:^|\+)\s*({PROGRAM}.*)", arm, re.IGNORECASE)
    if program is None:
        return split_outside_brackets(arm, "+")
    return [*(_parts(arm[: program.start()]) if program.start() else ()), program[1]]
