"""The arms of a comparison: from ``expert+hand_size=5`` to the games that it stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike, fspath
from typing import Any, NamedTuple

from playmat.bots import HUMAN, PROGRAM, TRAINED, available_bots, canonical, is_bot_file
from playmat.errors import InputError, quoted, suggestion
from playmat.inputs import is_file, split_list, split_outside_brackets, user_path
from playmat.kernel import Bot
from playmat.lab.runs import Run, RunSpec, Seat, has_rivals, mixes_default_bots
from playmat.session import seat_label, seat_list
from playmat.variants import name_players, variant_names

ArmGiven = str | PathLike[str] | Bot[Any] | Sequence[Seat]

MOST_ARMS = 20

_SETTING = re.compile(r"[\w -]+=")
_FILE = re.compile(r"[/\\]|\.ya?ml$", re.IGNORECASE)
_PROGRAM = re.compile(rf"(?:^|\+)\s*((?:seats\s*=\s*)?(?:[^+,]+,\s*)*{PROGRAM}.*)", re.IGNORECASE)


class Plan(NamedTuple):
    """One arm, checked. ``notes`` tell how a name with two meanings was read."""

    label: str
    run: Run
    run_spec: RunSpec
    notes: tuple[str, ...]


class _ParsedArm(NamedTuple):
    label: str
    run_spec: RunSpec
    bots: tuple[Seat, ...]
    notes: tuple[str, ...]


def plan_arms(run_spec: RunSpec, arms: Sequence[ArmGiven]) -> list[Plan]:
    if not 2 <= len(arms) <= MOST_ARMS:
        message = f"a comparison has from 2 to {MOST_ARMS} arms, and this has {len(arms)}"
        raise InputError(message + "; the arm standard changes nothing", code="bad-arm")
    readings = [_read_arm(run_spec, arm, bot_first=False) for arm in arms]
    if any(each.bots for each in readings):  # Bots are being compared, so every arm needs one.
        readings = [
            reading if reading.bots else _read_arm(run_spec, arm, bot_first=True)
            for arm, reading in zip(arms, readings, strict=True)
        ]
    seats, names_bots = run_spec.seats, any(each.bots for each in readings)
    rivals = [has_rivals(replace(each.run_spec, seats=()).setup()) for each in readings]
    if not seats and names_bots and any(rivals):
        seats = ("greedy" if "greedy" in available_bots(run_spec.spec) else "random",)
    tables = [
        (*each.bots, *seats) if len(each.bots) == 1 and any(rivals) else each.bots or seats
        for each in readings
    ]
    seed = run_spec.seeded_for(seat for table in tables for seat in table).seed
    seated = [
        replace(reading.run_spec, seats=table, seed=seed)
        for reading, table in zip(readings, tables, strict=True)
    ]
    # One arm may need a larger table than the others, and they must all have the same.
    players = max((each.setup().players for each in seated if each.players is None), default=None)
    plans: list[Plan] = []
    labels = numbered([reading.label for reading in readings], "arm ")
    for label, reading, each in zip(labels, readings, seated, strict=True):
        whole = replace(each, players=players) if each.players is None else each
        if len(reading.bots) == len(seats) == 1 and any(rivals):  # The bot plays a whole side.
            setup = whole.setup()
            side = next(team for team in setup.teams if 1 in team)
            table = [reading.bots[0] if n + 1 in side else seats[0] for n in range(setup.players)]
            whole = replace(whole, seats=tuple(table))
        plans.append(Plan(label, whole.run(), whole, reading.notes))
    if not seats and not names_bots and mixes_default_bots(plan.run for plan in plans):
        return plan_arms(replace(run_spec, seats=("search",)), arms)
    return plans


def numbered(labels: Sequence[str], word: str = "") -> list[str]:
    """A label that repeats, as that of two objects of one class does, gets its number."""
    return [
        f"{label} ({word}{n + 1})" if label in labels[:n] else label
        for n, label in enumerate(labels)
    ]


def read_team(text: str) -> tuple[Seat, ...]:
    """The seats of ``A,B`` or ``[A, B]``."""
    text = text.strip()
    team = tuple(split_list(text[1:-1] if text[:1] + text[-1:] == "[]" else text))
    if not team:
        raise InputError(f"{quoted(text)} names no seat", code="bad-seats")
    return team


def notes_on(plans: Sequence[Plan]) -> tuple[str, ...]:
    """How any name with two meanings was read, and which arms are the same."""
    notes = [note for plan in plans for note in plan.notes]
    for plan in plans:
        twin = next(other for other in plans if other.run.plays_like(plan.run))
        if twin is not plan:
            table = name_players([plan.run.setup.players])
            notes.append(
                f"{plan.label} is the same as {twin.label} for {table}; only one is played."
            )
    return tuple(dict.fromkeys(notes))


def _read_arm(run_spec: RunSpec, arm: ArmGiven, *, bot_first: bool) -> _ParsedArm:
    if isinstance(arm, str | PathLike):
        return _parse_arm(run_spec, fspath(arm), bot_first=bot_first)
    if not isinstance(arm, Bot | list | tuple) or not (bots := tuple(seat_list(arm))):
        message = f"an arm is text, a path, a Bot object or a list of seats, not {arm!r:.60}"
        raise InputError(message, code="bad-arm")
    return _ParsedArm(",".join(map(seat_label, bots)), run_spec, bots, ())


def _parse_arm(run_spec: RunSpec, arm: str, *, bot_first: bool) -> _ParsedArm:
    """A name that is both a bot's and a variant's is the variant, unless ``bot_first``."""
    bots, variants = available_bots(run_spec.spec), list(variant_names(run_spec.spec))
    place = f"arm {quoted(arm)}"
    teams: list[tuple[Seat, ...]] = []
    notes, chosen = [], list(run_spec.variants)
    for part in _parts(arm):
        kind, colon, rest = canonical(part).partition(":")
        key, equals, value = part.partition("=")
        if colon and kind == "variant":
            chosen.append(rest)
        elif colon and kind in ("bot", "exec", TRAINED):
            teams.append((canonical(rest if kind == "bot" else part),))
        elif _is_variant_file(part):
            chosen.append(part)
        elif equals and run_spec.means_seats(key):
            teams.append(read_team(value))
        elif _SETTING.match(part):
            run_spec = run_spec.setting(part, place)
        elif part.lower() in bots and part.lower() in variants:
            if bot_first and not teams:
                teams.append((kind,))
                notes.append(f"{kind} is read as the bot; write variant:{kind} for the variant.")
            else:
                chosen.append(part)
                notes.append(f"{kind} is read as the variant; write bot:{kind} for the bot.")
        elif "," in part:
            teams.append(read_team(part))
        elif kind in (*bots, HUMAN, TRAINED) or is_bot_file(part):
            teams.append((canonical(part),))
        elif part.lower() in variants or _FILE.search(part):
            chosen.append(part)
        else:
            hint = suggestion(part, dict.fromkeys([*bots, *variants]))
            message = f"{quoted(part)} is no bot, variant, file or KEY=VALUE; {hint}"
            raise InputError(message, code="bad-arm", place=place)
    if len(teams) > 1:
        message = "an arm names one bot at most, or one team with commas, as in greedy,random"
        raise InputError(message, code="bad-arm", place=place)
    varied = replace(run_spec, variants=tuple(chosen))
    return _ParsedArm(arm, varied, teams[0] if teams else (), tuple(notes))


def _is_variant_file(text: str) -> bool:
    return bool(_FILE.search(text)) and is_file(user_path(text)) and not is_bot_file(text)


def _parts(arm: str) -> list[str]:
    """A file's name may hold a plus, and a program's command runs to the end of the arm."""
    if _is_variant_file(arm) or (is_bot_file(arm) and is_file(user_path(arm.rsplit(":", 1)[0]))):
        return [arm]
    program = _PROGRAM.search(arm)
    if program is None:
        return split_outside_brackets(arm, "+")
    return [*(_parts(arm[: program.start()]) if program.start() else ()), program[1]]
