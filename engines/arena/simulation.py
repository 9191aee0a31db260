"""One match's world: its memory, its tables and the calls into the kernel."""

from functools import cache, lru_cache
from mmap import ACCESS_COPY, mmap
from random import Random
from typing import Any

import numpy as np

from ...game.layout import UNIT_DATA
from ...game.types import Order, TechType, UnitType, UpgradeType
from .kernel.core.unit import Unit
from .kernel.core.world import Placement, World
from .kernel.entry import run
from .kernel.ids import NEUTRAL, NOBODY, NONE_Y, UNKNOWN_X, UNKNOWN_Y, Request
from .kernel.records import Array, dtype_of
from .maps import GameMap
from .tables import FREE_TECHS, fixed_tables, upgraded_tables

_LONG_AGO = -1000
_PLACEMENT = dict.fromkeys(dtype_of(Placement).names or (), 0) | {"heading": -1, "holder": NOBODY}


def _record(dtype: np.dtype[Any], values: dict[Any, str]) -> Array:
    record = np.zeros((), dtype)
    for value, fields in values.items():
        for field in fields.split():
            record[field] = value
    return record


@cache
def _blanks() -> tuple[Array, Array]:
    """A unit before it is anything, and the row of one that is in the fog."""
    unit = {
        NOBODY: "id next previous goal_unit slide_round target provoker patch miner partner addon"
        " twin holder rally_unit",
        _LONG_AGO: "attacked_at healed_at waited_at planned_at",
        NEUTRAL: "owner",
        UnitType.NONE: "kind making former",
        TechType.NONE: "tech",
        UpgradeType.NONE: "upgrade",
    }
    row = {
        NOBODY: "buildUnit target orderTarget rallyUnit addon nydusExit powerUp transport carrier"
        " hatchery lastAttackerPlayer",
        NEUTRAL: "player",
        UNKNOWN_X: "positionX targetPositionX orderTargetPositionX rallyPositionX",
        UNKNOWN_Y: "positionY targetPositionY orderTargetPositionY",
        NONE_Y: "rallyPositionY",
        UnitType.UNKNOWN: "type",
        UnitType.NONE: "buildType buttonset",
        Order.UNKNOWN: "order secondaryOrder",
        TechType.NONE: "tech",
        UpgradeType.NONE: "upgrade",
        True: "isPowered",
    }
    return _record(dtype_of(Unit), unit), _record(UNIT_DATA, row)


@lru_cache(maxsize=2)
def _rocks(game_map: GameMap) -> tuple[Array, Array]:
    """The running sums of the unwalkable cells, and the tiles that have one."""
    sums = np.pad(~game_map.walkable, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
    return sums, np.diff(np.diff(sums[::4, ::4], axis=0), axis=1) > 0


class Simulation:
    """`world` has the fields of `kernel.core.world.World`."""

    def __init__(self, game_map: GameMap, seed: int, has_views: bool = False) -> None:
        self.memory = mmap(-1, dtype_of(World).itemsize, access=ACCESS_COPY)  # Zeroed lazily.
        self.worlds = np.frombuffer(self.memory, dtype_of(World))
        self.world: Any = self.worlds[0]
        self.units: Array = self.world["units"]
        self.players: Array = self.world["players"]
        world, (width, height) = self.world, game_map.size
        world["has_views"] = has_views
        world["random"] = Random(seed).getrandbits(48)
        world["width"], world["height"], world["layout"] = width, height, 1
        world["ground_height"][:width, :height] = game_map.height
        world["buildable"][:width, :height] = game_map.buildable
        sums, rocky = _rocks(game_map)
        world["rock_sums"][: width * 4 + 1, : height * 4 + 1] = sums
        world["rough"][:width, :height] = rocky
        world["heads"] = world["body_heads"] = NOBODY
        world["blank_unit"], world["blank_row"] = _blanks()
        self.units[NOBODY] = _blanks()[0]
        for name, table in fixed_tables().items():
            world[name] = table
        self.players["researched"][:, FREE_TECHS] = True
        self.apply_upgrades()
        for kind, x, y, resources in game_map.neutrals:
            kind = UnitType.MINERAL_FIELD if kind.is_mineral else kind
            self.place(kind, NEUTRAL, x, y, resources=resources, exact=True)

    def ask(self, request: Request) -> int:
        return run(self.worlds, int(request))

    def apply_upgrades(self) -> None:
        """Bring each player's tables into line with its upgrade levels."""
        for owner, levels in enumerate(self.players["levels"].tolist()):
            tables = upgraded_tables(tuple(levels))
            self.world["kinds"][owner], self.world["weapons"][owner] = tables

    def place(self, kind: UnitType, owner: int, x: int, y: int, **details: int) -> int:
        """The new unit's id, or `NOBODY` if it finds no room. `details` are `Placement`'s."""
        wanted = _PLACEMENT | {"kind": kind, "owner": owner, "x": x, "y": y} | details
        self.world["placement"] = tuple(wanted.values())
        return self.ask(Request.PLACE)

    def living(self) -> Array:
        """A copy of the units in play."""
        return self.units.take(self.world["active"][: self.world["count"]])
