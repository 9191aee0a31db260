"""A map: its grids, start locations and neutral units."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha1
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....game.frame import Frame
from ....game.geometry import Tile
from ....game.layout import CLIENT_VERSION
from ....game.types import Order, UnitType

NEUTRAL_PLAYER = 2


class Neutral(NamedTuple):
    """A unit that nobody owns, at its centre in pixels."""

    kind: UnitType
    x: int
    y: int
    resources: int = 0


@dataclass(frozen=True, eq=False)
class GameMap:
    """Grids are [x][y]: `walkable` in 8-pixel cells, the others in tiles."""

    name: str
    walkable: NDArray[np.bool_]
    buildable: NDArray[np.bool_]
    height: NDArray[np.int32]
    """0, 2 or 4, plus 1 under cover."""
    starts: tuple[Tile, ...]
    neutrals: tuple[Neutral, ...]
    known_hash: str = ""
    """What the game calls a real map, so that records of it agree between engines."""

    @property
    def size(self) -> tuple[int, int]:
        """In tiles."""
        return self.height.shape[0], self.height.shape[1]

    @cached_property
    def hash(self) -> str:
        if self.known_hash:
            return self.known_hash
        parts = self.size, self.walkable, self.buildable, self.height, self.starts, self.neutrals
        return sha1(b"".join(np.asarray(part, "<i4").tobytes() for part in parts)).hexdigest()

    @classmethod
    def from_frame(cls, frame: Frame) -> "GameMap":
        """The map that a game's frame 0 shows."""
        units = frame.units[frame.units["exists"]]
        units = units[units["player"] == frame.data["neutral"]]
        rows = units[["type", "positionX", "positionY", "resources"]].tolist()
        return cls(
            frame.map_name,
            frame.tiles("isWalkable") != 0,
            frame.tiles("isBuildable") != 0,
            frame.tiles("getGroundHeight").copy(),
            tuple(frame.start_tiles),
            tuple(Neutral(UnitType(kind), *rest) for kind, *rest in rows),
            frame.map_hash,
        )

    def write_terrain(self, frame: Frame) -> None:
        """Fill in the map's name, hash, size, grids and start locations, but no unit."""
        data = frame.data
        data["mapWidth"], data["mapHeight"] = self.size
        name = self.name.encode("cp949", "replace")[:32]
        data["mapName"] = data["mapFileName"] = data["mapPathName"] = name
        data["mapHash"] = self.hash.encode("ascii", "replace")
        for field, grid in (
            ("isWalkable", self.walkable),
            ("isBuildable", self.buildable),
            ("getGroundHeight", self.height),
        ):
            data[field] = 0
            frame.tiles(field)[:] = grid
        data["startLocationCount"] = len(self.starts)
        data["startLocations"][: len(self.starts)] = list(self.starts)

    def first_frame(self) -> Frame:
        """Frame 0 without players: the terrain, and the neutral units with ids from 0."""
        frame = Frame()
        self.write_terrain(frame)
        frame.data["client_version"] = CLIENT_VERSION
        frame.data["neutral"] = NEUTRAL_PLAYER
        frame.data["initialUnitCount"] = len(self.neutrals)
        frame.players["isNeutral"][NEUTRAL_PLAYER] = True
        units = frame.units[: len(self.neutrals)]
        units[["type", "positionX", "positionY", "resources"]] = list(self.neutrals)
        units["hitPoints"] = [each.kind.max_hp for each in self.neutrals]
        units["isInvincible"] = [each.kind.is_invincible for each in self.neutrals]
        units["player"] = NEUTRAL_PLAYER
        units["order"] = Order.NOTHING
        units["exists"] = units["isCompleted"] = units["isDetected"] = True
        return frame
