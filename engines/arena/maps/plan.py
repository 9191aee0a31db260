"""What a generated map is described with. Everything is in tiles, and is drawn once per copy."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from ....game.geometry import Tile
from ....game.types import UnitType

Spot = tuple[float, float]
LOW, HIGH = 0, 2


class Symmetry(Enum):
    """Each copy of the plan, as whether it is flipped in x and in y."""

    HALF_TURN = ((False, False), (True, True))
    LEFT_RIGHT = ((False, False), (True, False))
    QUARTERS = ((False, False), (True, False), (True, True), (False, True))


class Ground(NamedTuple):
    """A rounded plot with a cliff round it, drawn over whatever came before."""

    centre: Spot
    reach: Spot
    height: int = LOW
    buildable: bool = True


class Rock(NamedTuple):
    """A rounded obstacle."""

    centre: Spot
    reach: Spot


class Passage(NamedTuple):
    """A straight way through cliffs. Where it cuts one, nothing can be built."""

    start: Spot
    end: Spot
    width: float


class Site(NamedTuple):
    """A base: its depot's top-left tile and the side that its minerals are on."""

    tile: Tile
    facing: Literal["west", "north"]
    patches: int = 8
    gas: bool = True


class Obstacle(NamedTuple):
    """A neutral unit in the way, by its top-left tile."""

    kind: UnitType
    tile: Tile
    resources: int = 0


@dataclass(frozen=True)
class Plan:
    about: str
    size: tuple[int, int]
    symmetry: Symmetry
    sites: tuple[Site, ...]
    """The first is the start location."""
    grounds: tuple[Ground, ...] = ()
    passages: tuple[Passage, ...] = ()
    rocks: tuple[Rock, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    floor: bool = True
    """Whether the rest of the map is low ground, rather than water."""
