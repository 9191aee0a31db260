"""Strategies as TOML files."""

import json
from typing import Any

from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.items import Item, for_sale, item
from ...game.names import RACE_NAMES
from ...game.types import Race, UnitType
from ..fields import expect, known_keys, number, parse_toml
from ..item_names import item_named, split_level
from ..shipped import Library
from .strategy import Strategy

SIZE_LIMIT = 100_000

_NUMBERS = {
    "bases": (1, 8), "workers": (4, 90), "build_at": (4, 40), "expand_at": (4, 60),
    "attack_at": (0, 200),
}  # fmt: skip
_KEYS = ("name", "race", "about", "guard", "tech", "mix", "buildings", *_NUMBERS)


def _parse(text: str, name: str, race: Race | None, source: str) -> Strategy:
    try:
        return _strategy(known_keys(parse_toml(text), _KEYS), name, race)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _strategy(table: dict[str, Any], name: str, race: Race | None) -> Strategy:
    own = RACE_NAMES[expect(table["race"], str, "race")] if "race" in table else race
    if own is None or own not in PLAYABLE_RACES:
        raise InputError('it needs a race, such as race = "zerg"')
    if race in PLAYABLE_RACES and own is not race:
        raise InputError(f"this is a strategy for {own}, not {race}")
    mix = _units(table, "mix", own, buildings=False)
    if not mix:
        raise InputError("it needs a unit mix, such as mix = { zergling = 2, mutalisk = 3 }")
    buildings = _units(table, "buildings", own, buildings=True)
    tech = [expect(each, str, "tech") for each in expect(table.get("tech", []), list, "tech")]
    limits = {
        key: int(number(table[key], key, *_NUMBERS[key], whole=True))
        for key in _NUMBERS
        if key in table
    }
    return Strategy(
        expect(table.get("name", name), str, "name"),
        own,
        tuple((kind, number(n, f"the share of {kind}", 0.01, 1000)) for kind, n in mix.items()),
        buildings=tuple(
            (k, int(number(n, str(k), 0, 30, whole=True))) for k, n in buildings.items()
        ),
        tech=tuple(_tech(each, own) for each in tech),
        guard=number(table.get("guard", Strategy.guard), "guard", 0, 10),
        about=expect(table.get("about", ""), str, "about"),
        **limits,
    )


def _tech(spelling: str, race: Race) -> Item:
    name, level = split_level(spelling, race)
    kind = item_named(name, race).kind
    if not for_sale(kind, level or 1):
        raise InputError(f"{kind} has no level {level}")
    return item(kind, level or 1)


def _units(table: dict[str, Any], key: str, race: Race, buildings: bool) -> dict[UnitType, Any]:
    found = {}
    for name, amount in expect(table.get(key, {}), dict, key).items():
        unit = item_named(name, race).unit
        if not unit or unit.is_building != buildings or not (buildings or _marches(unit)):
            raise InputError(f"{name!r} does not belong in {key}")
        if unit in found:
            raise InputError(f"{unit} is in {key} twice")
        found[unit] = amount
    return found


def _marches(unit: UnitType) -> bool:
    return unit.supply > 0 and not unit.is_worker and unit is not UnitType.INFESTED_TERRAN


def format_strategy(strategy: Strategy) -> str:
    plain = {"name": strategy.name, "race": str(strategy.race), "about": strategy.about}
    numbers = {key: getattr(strategy, key) for key in (*_NUMBERS, "guard")}
    values = plain | numbers | {"tech": [str(each) for each in strategy.tech]}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    for key, pairs in (("mix", strategy.mix), ("buildings", strategy.buildings)):
        cells = ", ".join(f"{kind.name.lower()} = {amount:g}" for kind, amount in pairs)
        lines.append(f"{key} = {{ {cells} }}")
    return "\n".join(lines) + "\n"


_LIBRARY = Library("strategy", __package__ or "", _parse, SIZE_LIMIT)
shipped_strategies = _LIBRARY.shipped
load_strategy = _LIBRARY.load
