"""Reading and writing the text of an opening."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from ...game.economy.mining import GAS_WORKERS
from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.items import Item, for_sale, item
from ...game.names import RACE_NAMES, Names, normalise
from ...game.types import Race
from ..item_names import ANY_ITEM, item_named, split_level
from ..strategies import load_strategy
from .opening import Opening, Step, Where
from .timeline import check, simulate

MOST_STEPS = 1000
LONGEST_LINE = 500

_PLACES: Names[Where] = Names(
    "place",
    {"main": "main", "natural": "natural", "nat": "natural", "expansion": "expansion",
     "expo": "expansion", "third": "expansion", "front": "front", "choke": "front"},
)  # fmt: skip
_SETTINGS = Names(
    "setting",
    {
        name: name
        for name in ("name", "race", "against", "then", "scout", "attack", "gas workers", "about")
    },
)
_SETTING = re.compile(r"([^\W\d][\w -]*?) ?[:=] ?(.*)")
_TIMES = r"[x×*]"  # noqa: RUF001
_STEP = re.compile(
    rf"(?:(?P<supply>\d+)(?: ?/ ?\d+)?(?!\d| ?{_TIMES}) ?[-–—:]? ?)?"  # noqa: RUF001
    rf"(?:(?P<before>\d+) ?{_TIMES} ?)?"
    rf"(?P<name>[^\W\d].*?)(?: {_TIMES} ?(?P<after>\d+))?"
    r"(?:(?: ?@ ?| at | in )(?:the )?(?P<where>.+))?"
)


@contextmanager
def _at(source: str, line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}, line {line}: {error}") from None


def parse_opening(text: str, name: str, race: Race | None = None, source: str = "") -> Opening:
    """Reads and checks an opening. `race`, if given, is the one that will play it."""
    source = source or name
    settings: dict[str, Any] = {}
    written: list[tuple[int, re.Match[str]]] = []
    then_line = 0
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.partition("#")[0].split())
        with _at(source, number):
            if len(line) > LONGEST_LINE:
                raise InputError(f"longer than the limit of {LONGEST_LINE} characters")
            if setting := _SETTING.fullmatch(line):
                _read_setting(settings, *setting.groups())
                then_line = number if normalise(setting[1]) == "then" else then_line
                continue
            for part in filter(None, (part.strip(" .") for part in re.split("[,;]", line))):
                if not (step := _STEP.fullmatch(part.casefold().lstrip("-•* "))):
                    raise InputError(f"cannot read {part[:80]!r}; a step looks like '9 pool'")
                written.append((number, step))
    if not written:
        raise InputError(f"{source}: there are no steps; a step looks like '9 pool'")

    own = settings.pop("race", None) or _race_of(written) or race
    if own is None or own not in PLAYABLE_RACES:
        raise InputError(f"{source}: cannot tell the race; add a line such as 'race: zerg'")
    if race in PLAYABLE_RACES and own is not race:
        raise InputError(f"{source}: this is an opening for {own}, not {race}")
    steps: list[Step] = []
    for number, step in written:
        with _at(source, number):
            if normalise(step["name"]) == "scout" and step["supply"] and not _has_stargate(steps):
                _read_setting(settings, "scout", step["supply"])
            else:
                _read_step(steps, step, own, number)
    if then := settings.get("then"):
        with _at(source, then_line):
            settings["then"] = _strategy_named(then, own, source)
    opening = Opening(settings.pop("name", name), own, tuple(steps), **settings)
    try:
        check(opening)
        simulate(opening)
    except InputError as error:
        raise InputError(f"{source}, {error}") from None
    return opening


def _strategy_named(then: str, race: Race, source: str) -> str:
    """A file is looked for beside the opening."""
    if not Path(then).suffix:
        return load_strategy(then, race).name
    path = Path(source).parent / then
    load_strategy(path, race)
    return str(path.resolve())


def _has_stargate(steps: list[Step]) -> bool:
    """After one, a scout is an aircraft."""
    return any(step.item is ANY_ITEM["stargate"] for step in steps)


def _race_of(written: list[tuple[int, re.Match[str]]]) -> Race | None:
    names = (step["name"] for _, step in written if normalise(step["name"]) != "scout")
    return next((found.race for found in map(ANY_ITEM.get, names) if found), None)


def _number(text: str, what: str, least: int, most: int) -> int:
    if not (text.isdecimal() and least <= int(text) <= most):
        raise InputError(f"{what} must be a number from {least} to {most}, not {text[:20]!r}")
    return int(text)


def _read_setting(settings: dict[str, Any], spelling: str, text: str) -> None:
    key = _SETTINGS[spelling].replace(" ", "_")
    if key in settings:
        raise InputError(f"{_SETTINGS[spelling]!r} is set twice")
    if not text:
        raise InputError(f"{_SETTINGS[spelling]!r} has no value")
    if key == "race":
        settings[key] = RACE_NAMES[text]
    elif key == "against":
        settings[key] = tuple(
            RACE_NAMES[word] for word in re.findall(r"\w+", text) if word != "and"
        )
    elif key in ("scout", "attack"):
        settings[key] = _number(text, f"the supply to {key} at", 1, 200)
    elif key == "gas_workers":
        settings[key] = _number(text, "gas workers", 1, GAS_WORKERS)
    else:
        settings[key] = text


def _read_step(steps: list[Step], step: re.Match[str], race: Race, line: int) -> None:
    supply = _number(step["supply"], "a supply trigger", 1, 200) if step["supply"] else None
    if step["before"] and step["after"]:
        raise InputError("the count is given twice")
    count = _number(step["before"] or step["after"] or "1", "a count", 1, MOST_STEPS)
    if len(steps) + count > MOST_STEPS:
        raise InputError(f"more steps than the limit of {MOST_STEPS}")
    name, level = split_level(step["name"], race)
    first = item_named(name, race)
    where = _PLACES[step["where"]] if step["where"] else None
    if where and not (first.unit and first.unit.is_building):
        raise InputError(f"only a building has a place, and {first.kind} is none")
    if level is not None and not for_sale(first.kind, level):
        hint = f"; for several, write '{level} x {name}'" if first.unit else ""
        raise InputError(f"{first.kind} has no level {level}{hint}")
    for _ in range(count):
        wanted = item(first.kind, level) if level else _next_level(first, steps)
        steps.append(Step(wanted, supply, where, line))
        supply = None


def _next_level(first: Item, steps: list[Step]) -> Item:
    if first.unit:
        return first
    level = 1 + sum(step.item.kind is first.kind for step in steps)
    return item(first.kind, level) if for_sale(first.kind, level) else first


def format_opening(opening: Opening) -> str:
    """Text that `parse_opening` reads back as the same opening."""
    everyone = len(set(opening.against)) > len(PLAYABLE_RACES)
    settings = {
        "name": opening.name,
        "race": opening.race,
        "about": opening.about,
        "against": None if everyone else ", ".join(map(str, opening.against)),
        "scout": opening.scout,
        "attack": opening.attack,
        "gas workers": None if opening.gas_workers == GAS_WORKERS else opening.gas_workers,
        "then": opening.then,
    }
    values = {
        key: " ".join(str(value or "").replace("#", "").split()) for key, value in settings.items()
    }
    lines = [f"{key}: {value[: LONGEST_LINE - 20]}" for key, value in values.items() if value] + [
        ""
    ]
    runs: list[list[Step]] = []
    for _, same in groupby(opening.steps, lambda step: (step.item, step.where)):
        for at, step in enumerate(same):
            if at == 0 or step.supply is not None:
                runs.append([])
            runs[-1].append(step)
    for step, *rest in runs:
        words = [step.supply, rest and f"{len(rest) + 1} x", step.item]
        words.append(step.where and f"@ {step.where}")
        lines.append(" ".join(str(word) for word in words if word))
    return "\n".join(lines) + "\n"
