"""A race's way of playing against each enemy, as data in `doctrines/`."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...game.items import Item, item
from ...game.names import UNIT_NAMES
from ...game.types import Race, UnitType
from ...planning.item_names import item_named


class Rung(NamedTuple):
    workers: int
    item: Item
    total: int


@dataclass(frozen=True)
class Doctrine:
    ladder: tuple[Rung, ...]
    """Tech, each item with the number of workers at which it is due, and its count or level."""
    mix: Mapping[UnitType, float]
    """Shares of the army's value, among the types that we can make."""
    answers: Mapping[UnitType, Mapping[UnitType, float]]
    """By enemy type: shares that are added in proportion to its part of the enemy's army."""
    producers: Mapping[UnitType, float]
    """Workers that it takes to keep one busy."""
    filler: UnitType
    """For minerals that are left over."""
    flyer: UnitType
    """For an enemy that cannot be walked to, or that cannot shoot up."""
    most_workers: int
    workers_for_gas: int
    """Before the first refinery."""
    workers_to_expand: float
    """For each mineral patch that we hold."""
    army_to_expand: int
    """In supply, as players count it."""
    unguarded_workers: int
    """Beyond so many drones, each needs a supply of army, however safe we feel."""
    fear: float
    """How much of the store's high guess at the unseen army we must be safe against."""


@cache
def doctrine(race: Race, enemy: Race) -> Doctrine:
    text = (Path(__file__).parent / "doctrines" / f"{race}.toml").read_text("utf-8")
    table = tomllib.loads(text)
    table |= table["against"].get(str(enemy), {})

    def shares(named: Mapping[str, float]) -> dict[UnitType, float]:
        return {UNIT_NAMES[name]: share for name, share in named.items()}

    def rung(workers: int, name: str, total: int = 1) -> Rung:
        wanted = item_named(name, race)
        if wanted.unit:
            return Rung(workers, wanted, total)
        return Rung(workers, item(wanted.kind, level=total), 1)

    return Doctrine(
        tuple(rung(*row) for row in table["ladder"]),
        shares(table["mix"]),
        {UNIT_NAMES[name]: shares(answer) for name, answer in table["answers"].items()},
        shares(table["producers"]),
        UNIT_NAMES[table["filler"]],
        UNIT_NAMES[table["flyer"]],
        table["most_workers"],
        table.get("workers_for_gas", 12),
        table["workers_to_expand"],
        table["army_to_expand"],
        table.get("unguarded_workers", 0),
        table.get("fear", 1),
    )
