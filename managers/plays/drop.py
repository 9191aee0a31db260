"""A transport's load in the enemy's mineral line."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from ...agents.jobs import Chauffeur, Deliver, Escort
from ...agents.kernel import UnitAgent
from ...beliefs.threat_grid import ThreatGrid
from ...game.geometry import TILE, Point
from ...game.roles import NEEDS_A_LIFT, WORTH_DROPPING
from ...game.types import UnitType
from ..base_manager import BaseManager
from .attack import unexplored_starts
from .ferry import Ferry
from .play import Need
from .posts import heart_of

ROOM = 8


class Drop(Ferry):
    """Asks for a transport, fills it, and flies by a safe way to the least guarded base."""

    kinds: tuple[UnitType, ...] = WORTH_DROPPING
    """What to carry. It takes the first of these that we have."""
    count = 8
    retry_after = 1440

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return army.store.enemy_start is not None

    def setup(self) -> None:
        super().setup()
        self.kinds = (self.kinds,) if isinstance(self.kinds, UnitType) else tuple(self.kinds)
        self.to = self.our_bases.main.centre

    def needs(self) -> Iterable[Need]:
        transport = self.model.basics.transport
        kind = next((kind for kind in self.kinds if self.census.done(kind)), None)
        if self.under_way:
            yield Need(ids=tuple(self.units))
        elif kind and not self.main_army.invaded_at:
            yield Need((transport,), 1, make=True)
            if self.census.can_carry(transport):
                yield Need((kind,), min(self.count, ROOM // kind.space_required))

    def perceive(self) -> None:
        super().perceive()
        if not self.under_way:
            self.passengers = tuple(self.members(*self.kinds))
            self.to = self._least_guarded() or self.to
            if not (self.passengers and self.transports()):
                self.started_at = self.now
        elif not self.riders():
            self.fail("its passengers are dead")

    def is_done(self) -> bool:
        cleared = not any(dist(b.position, self.to) < 8 * TILE for b in self.store.buildings())
        seen = self.store.last_seen.item(self.to[0] // TILE, self.to[1] // TILE) > self.started_at
        return self.under_way and seen and cleared

    def flight(self, transport: UnitAgent) -> Deliver | Escort | Chauffeur:
        here, riders = transport.status.position, self.riders()
        if self.aboard() and dist(here, self.to) > 12 * TILE:
            grids = self.view(ThreatGrid)
            way = grids.way_round(grids.air, [here, self.to], flying=True)
            if len(way) > 2:
                return Escort(next(place for place in way if dist(place, here) > 6 * TILE))
        if riders[0].kind in NEEDS_A_LIFT:
            return Chauffeur(self.to, tuple(unit.unit_id for unit in riders))
        return Deliver(self.to) if self.aboard() else Escort(self.our_bases.air_rally())

    def _least_guarded(self) -> Point | None:
        grids = self.view(ThreatGrid)
        places = map(heart_of, self.store.enemy_bases() or unexplored_starts(self.store))
        best = min(places, key=lambda place: grids.at(grids.ground, place), default=None)
        return best and self.terrain.nearest_passable(best)
