"""The goals that managers order units to pursue."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import dist

from ..game.geometry import Box, Point, Tile, top_left_of
from ..game.items import Item
from ..game.types import UnitType
from .kernel import Goal, UnitAgent

ARRIVED = 96


@dataclass(frozen=True, slots=True)
class Make(Goal):
    """Train, morph, research or add on. Whoever orders it has promised the price."""

    item: Item

    def achieved(self, agent: UnitAgent) -> bool:
        promise = agent.model.ledger.promises.get(agent.unit_id)
        return promise is None or promise.before is not None


@dataclass(frozen=True, slots=True)
class Mine(Goal):
    patch: int
    at: Point


@dataclass(frozen=True, slots=True)
class Harvest(Goal):
    refinery: int


@dataclass(frozen=True, slots=True)
class Build(Goal):
    """Start a building. Its manager sees the site appear and gives the worker its next job."""

    kind: UnitType
    tile: Tile


@dataclass(frozen=True, slots=True)
class Finish(Goal):
    building: int

    def achieved(self, agent: UnitAgent) -> bool:
        building = agent.model.senses.own.get(self.building)
        return building is None or building.completed


@dataclass(frozen=True, slots=True)
class Repair(Goal):
    unit: int

    def achieved(self, agent: UnitAgent) -> bool:
        patient = agent.model.senses.own.get(self.unit)
        return patient is None or patient.hp >= patient.kind.max_hp


@dataclass(frozen=True, slots=True)
class Visit(Goal):
    """Get there, keeping out of harm's way."""

    place: Point

    def achieved(self, agent: UnitAgent) -> bool:
        return dist(agent.position, self.place) <= ARRIVED


@dataclass(frozen=True, slots=True)
class Watch(Goal):
    """Stay about there, keeping out of harm's way."""

    place: Point


@dataclass(frozen=True, slots=True)
class DefendBox(Goal):
    """Clear the box of enemies, and stand at the post when it is clear.

    A target is taken up inside the box and kept within `margin` of it, so nobody dithers at the
    edge or is led on a chase. Defence, raids, attacks and pushes differ only in where the box is.
    """

    box: Box
    post: Point
    margin: int = field(default=96, repr=False)
    dig_in: bool = field(default=False, repr=False)
    """Whether to siege or burrow at the post with no enemy in sight."""
    push: bool = field(default=False, repr=False)
    """Whether to step forward between shots, so that the rank behind can shoot too."""
    hurry: bool = field(default=False, repr=False)
    """Whether to stay unsieged before walkers, whose every feint would otherwise halt a march."""
    leash: int | None = field(default=None, repr=False)
    """For a place in a formation: the pixels from the post that it may go to take a shot."""

    @classmethod
    def around(cls, post: Point, reach: int) -> DefendBox:
        return cls(Box.around(post, reach), post)


@dataclass(frozen=True, slots=True)
class FallBack(Goal):
    place: Point


@dataclass(frozen=True, slots=True)
class Escort(Goal):
    """Stay with the group that is there, and use whatever helps it."""

    place: Point


@dataclass(frozen=True, slots=True)
class Demolish(Goal):
    """Destroy a neutral building that blocks the way."""

    blocker: int
    at: Point


@dataclass(frozen=True, slots=True)
class Board(Goal):
    """Get into a transport or a bunker, and stay in."""

    carrier: int


@dataclass(frozen=True, slots=True)
class Deliver(Goal):
    """Unload everyone there."""

    place: Point

    def achieved(self, agent: UnitAgent) -> bool:
        return not agent.model.senses.passengers(agent.unit_id)


@dataclass(frozen=True, slots=True)
class Chauffeur(Goal):
    """Carry these units to the fight that is there, and lift them out of danger between shots."""

    place: Point
    passengers: tuple[int, ...]
    retreat: bool = False
    """Whether to take them away instead."""


@dataclass(frozen=True, slots=True)
class Merge(Goal):
    partner: int

    def achieved(self, agent: UnitAgent) -> bool:
        return self.partner not in agent.model.senses.own


@dataclass(frozen=True, slots=True)
class Scan(Goal):
    place: Point

    def achieved(self, agent: UnitAgent) -> bool:
        last = agent.model.gate.last(agent.unit_id)
        return last is not None and (last[0].x, last[0].y) == self.place


@dataclass(frozen=True, slots=True)
class Relocate(Goal):
    """Lift off and land on the tile."""

    tile: Tile

    def achieved(self, agent: UnitAgent) -> bool:
        return not agent.body.lifted and top_left_of(agent.kind, agent.position) == self.tile


@dataclass(frozen=True, slots=True)
class PlugGap(Goal):
    """Drift to the hatchery's left side and become an egg on that spot."""

    place: Point
    item: Item

    def achieved(self, agent: UnitAgent) -> bool:
        return agent.unit_id not in agent.model.ledger.promises
