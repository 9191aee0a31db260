"""Beliefs drawn over the game's own picture."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.clock import SECOND
from ..game.drawing import Canvas, Colour
from ..game.frame import Frame
from ..game.geometry import TILE, Point
from ..game.types import UnitType

Patch = tuple[Point, Point]

_COLOURS = {"remembered": Colour.YELLOW, "burrowed": Colour.BROWN, "gone": Colour.GREY}
_PATCH_TILES = 8
_LINE = 10


class Mark(NamedTuple):
    kind: UnitType
    position: Point
    status: str
    age: int


def patches(tiles: NDArray[np.bool_]) -> list[Patch]:
    """A box around the tiles in each square of the map, which keeps the shapes few."""
    found = []
    for left in range(0, tiles.shape[0], _PATCH_TILES):
        for top in range(0, tiles.shape[1], _PATCH_TILES):
            xs, ys = tiles[left : left + _PATCH_TILES, top : top + _PATCH_TILES].nonzero()
            if len(xs):
                first = (left + int(xs[0])) * TILE, (top + int(ys.min())) * TILE
                last = (left + int(xs[-1]) + 1) * TILE - 1, (top + int(ys.max()) + 1) * TILE - 1
                found.append((first, last))
    return found


def draw(
    frame: Frame,
    marks: Iterable[Mark],
    hiding: Mapping[UnitType, list[Patch]],
    lines: Iterable[str],
) -> None:
    """Hidden units where they are believed to be, where inferred buildings can be, and a panel."""
    screen, ground = Canvas(frame, on_screen=True), Canvas(frame)
    for row, line in enumerate(lines):
        screen.text((4, 4 + row * _LINE), line)
    for kind, (x, y), status, age in marks:
        if colour := _COLOURS.get(status):
            if kind.is_building:
                ground.box((x - kind.left, y - kind.up), (x + kind.right, y + kind.down), colour)
            else:
                ground.circle((x, y), max(kind.right, kind.down), colour)
            ground.text((x - kind.left, y + kind.down), f"{kind}, {status}, {age // SECOND} s", 0)
    hidden_in: dict[Patch, list[str]] = {}
    for kind, places in hiding.items():
        for patch in places:
            hidden_in.setdefault(patch, []).append(f"{kind}?")
    for (first, last), names in hidden_in.items():
        ground.box(first, last, Colour.PURPLE)
        ground.text((first[0] + 3, first[1] + 2), " ".join(names), 0)
