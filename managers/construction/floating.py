"""Halls that fly to fresh minerals."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from ...agents.jobs import Relocate
from ...agents.kernel import Action, Behaviour
from ...game.clock import MINUTE, SECOND
from ...game.geometry import TILE
from ..plays.terran.blockade import blockade

if TYPE_CHECKING:
    from .construction import Construction


def has_halls_that_fly(me: Construction) -> bool:
    return me.model.basics.depot.can_lift


class FloatToFreshMinerals(Behaviour):
    """Flies a hall that is mined out, or was built at home, to the next expansion or an island."""

    guards = (has_halls_that_fly,)
    every = 48
    flight: int = 4 * MINUTE
    """Frames for which no builder is sent to the base that it flies to."""
    safe_from: float = 0.8
    """The commander's safety from which the army can cover a base that has no bunker."""

    def act(self, me: Construction) -> Action:
        ours, store = me.our_bases, me.store
        mining = [
            hall
            for base, hall in ours.depots.items()
            if any(store.neutral_present(patch.id) for patch in base.minerals)
        ]
        for hall in ours.buildings:
            if not (hall.kind.is_depot and hall.completed) or hall in mining:
                continue
            agent = me.model.organisation.units[hall.id]
            if isinstance(agent.assigned, Relocate) and (hall.lifted or me.now < me.lifts_by):
                continue
            fresh = ours.next_expansion(store, by_air=True)
            if fresh is None:
                return False
            if mining and me.stance.safety < self.safe_from and not me.placement.is_guarded(fresh):
                return False
            if mining and fresh is not ours.natural and blockade(me):
                return False
            ours.shunned[fresh], me.lifts_by = me.now + self.flight, me.now + MINUTE // 4
            me.order(agent, Relocate(fresh.tile))
            return True
        return False


class ReportBlockedLandings(Behaviour):
    """Has the army clear a site that a hall hovers over in vain, as it does over a mine."""

    guards = (has_halls_that_fly,)
    every = 48
    patience: int = 12 * SECOND

    def act(self, me: Construction) -> Action:
        halls = [body for body in me.our_bases.buildings if body.kind.is_depot and body.lifted]
        hovering = [
            base
            for base in (me.terrain.bases if halls else ())
            if any(dist(hall.position, base.centre) < 2 * TILE for hall in halls)
        ]
        me.hovers_since = {base: me.hovers_since.get(base, me.now) for base in hovering}
        for base, since in me.hovers_since.items():
            if me.now - since > self.patience and base not in me.blocked:
                me.blocked[base] = me.decide("site", f"a hall cannot land at {base.centre}")
        return bool(hovering)
