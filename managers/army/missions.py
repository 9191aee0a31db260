"""What the army asks of a squad."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ...agents.kernel import Goal
from ...game.geometry import Box, Point

MAIN, AIR, SHADOWS = "main squad", "air squad", "shadow squad"
HOME, HUNTERS, RESERVE = "home squad", "hunter squad", "reserve squad"


@dataclass(frozen=True, slots=True)
class Secure(Goal):
    """Get to the box and defend it. If it is theirs, that is an attack."""

    box: Box
    post: Point
    refuge: Point
    """Where to retreat to. Near it, there is no more retreating."""
    hold: bool = field(default=False, repr=False)
    """Wait for the enemy to come into the box, rather than meet whatever is on the way."""


@dataclass(frozen=True, slots=True)
class Breach(Goal):
    """Destroy a neutral building that blocks the way."""

    blocker: int
    at: Point
    refuge: Point


@dataclass(frozen=True, slots=True)
class Search(Goal):
    """Spread out over the ground that we have gone longest without seeing."""

    refuge: Point


Mission = Secure | Breach | Search


class Battle(NamedTuple):
    place: Point
    margin: float
    engage: bool

    def __str__(self) -> str:
        verdict = "fights" if self.engage else "falls back"
        return f"{verdict} at {self.place}, expecting a margin of {self.margin:+.2f}"


def on_a_grid(place: Point, size: int) -> Point:
    """The middle of its cell, so that an order stays the same while its place moves a little."""
    return place[0] // size * size + size // 2, place[1] // size * size + size // 2
