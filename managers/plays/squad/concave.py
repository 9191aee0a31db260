"""Places units in arcs round the spot that the enemy will come to, so that all fire together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, dist, pi, remainder, sin, tau
from typing import TYPE_CHECKING

from ....agents.kernel import UnitAgent
from ....agents.units.pathing import Pathing
from ....game.geometry import TILE, Point
from ....game.roles import TANKS, is_melee, reach_of

if TYPE_CHECKING:
    from .squad import Squad


@dataclass(frozen=True)
class ConcaveShape:
    spacing: int = 44
    """Pixels between neighbours, and between ranks."""
    spread: float = 75
    """Degrees to each side of the middle."""
    ranks: int = 7
    fortified_wings: int = 56
    """Pixels that the wings of a fortified line may stand ahead of its middle."""
    clear_of_the_ramp: int = 112
    """Pixels round our main's choke that are left for reinforcements to pass."""


class Concave:
    """Melee units stand one rank forward, and long guns two back. The middle is left as a lane."""

    def __init__(self, squad: Squad, focus: Point, middle: Point) -> None:
        self.focus, self.middle = focus, middle
        self._squad, self._shape = squad, squad.concave_shape
        self._radius = dist(focus, middle)
        self._heading = atan2(middle[1] - focus[1], middle[0] - focus[0])
        self._ranks: dict[int, list[Point]] = {}
        self._places: dict[int, Point] = {}
        self._buildings = squad.model.senses.building_changes
        self._is_fortified = squad.is_fortified()

    def is_for(self, focus: Point, middle: Point) -> bool:
        unchanged = self._buildings == self._squad.model.senses.building_changes
        unchanged &= self._is_fortified == self._squad.is_fortified()
        return unchanged and dist(focus, self.focus) + dist(middle, self.middle) < 2 * TILE

    def places(self, units: list[UnitAgent]) -> dict[int, Point]:
        """Returns each unit's place, by id. A unit keeps the place that it has."""
        kept = {u.unit_id: self._places[u.unit_id] for u in units if u.unit_id in self._places}
        newcomers: dict[int, list[UnitAgent]] = {}
        for unit in units:
            if unit.unit_id not in kept:
                newcomers.setdefault(self._rank_of(unit), []).append(unit)
        for rank, waiting in sorted(newcomers.items()):
            waiting.sort(key=lambda unit: dist(unit.status.position, self.focus))
            for each in range(rank, self._shape.ranks):
                taken = set(kept.values())
                free = [place for place in self._rank(each) if place not in taken][: len(waiting)]
                placed, waiting = waiting[: len(free)], waiting[len(free) :]
                placed.sort(key=lambda unit: self._angle(unit.status.position))
                ids = (unit.unit_id for unit in placed)
                kept.update(zip(ids, sorted(free, key=self._angle), strict=True))
                if not waiting:
                    break
            kept.update((unit.unit_id, self.middle) for unit in waiting)
        self._places = kept
        return kept

    def _rank_of(self, unit: UnitAgent) -> int:
        if is_melee(unit.kind):
            return -1
        far = reach_of(unit.kind, self._squad.model.senses.levels) >= 8 * TILE
        return 2 if far or unit.kind in TANKS else 0

    def _angle(self, place: Point) -> float:
        angle = atan2(place[1] - self.focus[1], place[0] - self.focus[0])
        return remainder(angle - self._heading, tau)

    def _rank(self, rank: int) -> list[Point]:
        if rank not in self._ranks:
            self._ranks[rank] = [place for place in self._arc(rank) if self._is_free(place)]
        return self._ranks[rank]

    def _arc(self, rank: int) -> Iterator[Point]:
        """Yields from the middle outwards."""
        radius = max(self._radius + rank * self._shape.spacing, self._shape.spacing)
        step = self._shape.spacing / radius
        for at in range(1, int(self._shape.spread * pi / 180 / step) + 1):
            for angle in (self._heading + (at - 0.2) * step, self._heading - (at - 0.2) * step):
                yield (
                    int(self.focus[0] + radius * cos(angle)),
                    int(self.focus[1] + radius * sin(angle)),
                )

    def _ahead_by(self, place: Point) -> float:
        """Returns the pixels by which the place is nearer the enemy's side than the middle."""
        return self._radius - dist(place, self.focus) * cos(self._angle(place))

    def _is_free(self, place: Point) -> bool:
        squad, (x, y) = self._squad, place
        if self._is_fortified and self._ahead_by(place) > self._shape.fortified_wings:
            return False
        if dist(place, squad.our_bases.choke(squad.our_bases.main)) < self._shape.clear_of_the_ramp:
            return False
        terrain, is_open = squad.terrain, squad.model.service(Pathing).is_open
        if not all(is_open(x + dx, y + dy) for dx in (-12, 12) for dy in (-12, 12)):
            return False
        height = terrain.height.item
        if (
            height(x // TILE, y // TILE)
            < height(self.middle[0] // TILE, self.middle[1] // TILE) - 1
        ):
            return False
        if terrain.distance(place, self.middle) > 1.4 * dist(place, self.middle) + 2 * TILE:
            return False
        base = terrain.base_at(place)
        if base and abs(x - base.centre[0]) < 3 * TILE > abs(y - base.centre[1]):
            return False
        return not any(
            abs(x - at_x) < wide and abs(y - at_y) < high for at_x, at_y, wide, high in self._built
        )

    @cached_property
    def _built(self) -> list[tuple[int, int, int, int]]:
        """Our buildings that an arc could touch: the middle of each, and the room round it."""
        shape = self._shape
        reach = self._radius + shape.ranks * shape.spacing + 4 * TILE
        return [
            (*at, body.kind.left + 20, body.kind.up + 20)
            for body in self._squad.our_bases.buildings
            if dist(at := body.position, self.focus) < reach
        ]
