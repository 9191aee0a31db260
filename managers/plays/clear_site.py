"""Clears ground that we want to build on."""

from __future__ import annotations

from collections.abc import Iterable

from ...game.geometry import TILE, Box, Point
from ...game.roles import ARMY_TYPES, MOBILE_DETECTORS, SCANNERS, weapon_reach
from .play import Need
from .posts import refuge
from .squad import Mission, Secure, Squad


class ClearSite(Squad):
    """Kills what stands on a site or a geyser, with a detector if nothing shows there."""

    place: Point
    hidden = False
    worth = 400
    """The value of the fighters that it takes."""

    def needs(self) -> Iterable[Need]:
        if self.main_army.invaded_at:
            return
        levels, ours = self.model.senses.levels, ARMY_TYPES[self.model.race]
        shooters = tuple(kind for kind in ours if weapon_reach(kind, False, levels))
        if self.hidden:
            detectors = tuple(kind for kind in MOBILE_DETECTORS if kind.race is self.model.race)
            scanners = tuple(kind for kind in SCANNERS if kind.race is self.model.race)
            yield Need(detectors, 1, near=self.place, make=not scanners)
            if scanners:
                yield Need(scanners, 1, make=True)
            can_see = self.can_scan() or self.members(*detectors)
            if not (can_see or self.now - self.started_at < 480):
                return
        yield Need(shooters, worth=self.worth, near=self.place)

    def choose_mission(self) -> Mission:
        post = self.terrain.nearest_passable(self.place)
        return Secure(Box.around(self.place, 5 * TILE), post, refuge(self), hold=True)
