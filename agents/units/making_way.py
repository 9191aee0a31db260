"""Our own units block a building as surely as the enemy's, so they are asked to step aside."""

from typing import NamedTuple

from ...game.geometry import Point, Tile, centre_of
from ...game.types import UnitType
from ..kernel import Agent


class MakeWay(NamedTuple):
    site: Point

    def __str__(self) -> str:
        return f"make way at {self.site}"


def clear_the_site(me: Agent, kind: UnitType, tile: Tile, builder: int) -> None:
    site = centre_of(kind, tile)
    for body in me.model.senses.own_near(site, kind.tile_width * 16 + 16):
        if body.id != builder and body.kind.can_move and not (body.kind.flies or body.moving):
            me.inform(me.model.organisation.units[body.id], MakeWay(site))
