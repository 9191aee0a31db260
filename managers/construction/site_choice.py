"""Chooses the base for a building. `Placement` then chooses the tile in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...beliefs.clusters import EnemyClusters
from ...game.geometry import Tile, centre_of
from ...game.terrain import Base
from ...game.types import UnitType
from ..messages import ProductionGoal

if TYPE_CHECKING:
    from .construction import Construction


def find_site(me: Construction, kind: UnitType, want: ProductionGoal) -> tuple[Base, Tile] | None:
    our_bases, where = me.our_bases, want.where
    if kind.is_refinery:
        named, base_at = our_bases.base_for(want, me.store), me.terrain.base_at
        sites = [(base_at(centre_of(kind, tile)), tile) for tile in our_bases.free_geysers()]
        sites.sort(key=lambda site: site[0] is not (named or our_bases.main))
        return (sites[0][0] or our_bases.main, sites[0][1]) if sites else None
    if kind.is_depot and where not in ("main", "float", "hidden", "proxy"):
        return _hall_site(me, where if isinstance(where, Base) else None)
    for base in _bases_to_try(me, want):
        if tile := me.placement.choose(kind, base, where, me.store):
            is_ordinary = not (where or kind in me.placement.defences)
            if is_ordinary and base is not me.building_base:
                _consider_moving_to(me, base)
            return base, tile
        me.failures[base] += 1
    return None


def _hall_site(me: Construction, base: Base | None) -> tuple[Base, Tile] | None:
    our_bases = me.our_bases
    can_fly = me.census.can_carry(me.model.basics.transport)
    is_second = len(our_bases.depots) == 1 and base is None
    if is_second and our_bases.natural in me.blocked and me.model.basics.depot.can_lift:
        return None  # It is built at home and flown out, since no farther base could be held.
    base = base or our_bases.next_expansion(me.store, can_fly)
    if base is None:
        return None
    start = our_bases.main.centre if our_bases.depots else base.centre
    risk = max(me.risk_share * me.ledger.banked_minerals, 70)
    if me.placement.is_guarded(base):
        return base, base.tile
    if EnemyClusters.of(me).bars_the_way(me.terrain, start, base.centre, risk):
        if base is not our_bases.natural or not our_bases.depots:
            our_bases.shunned[base] = me.now + me.shun_barred
        return None
    return base, base.tile


def _bases_to_try(me: Construction, want: ProductionGoal) -> list[Base]:
    our_bases, where = me.our_bases, want.where
    named = our_bases.base_for(want, me.store)
    if named and (where not in ("main", "float") or want.at):
        return [named]
    if where == "unpowered":
        dark = (b for b in our_bases.buildings if b.kind.needs_power and not b.powered)
        named = next(filter(None, (me.terrain.base_at(b.position) for b in dark)), None)
    if me.building_base not in our_bases.depots:
        me.building_base = our_bases.main
    first = named or (our_bases.main if where else me.building_base)
    others = [base for base in our_bases.working_bases() if base is not first]
    return [first, *sorted(others, key=me.failures.__getitem__)[:2]]


def _consider_moving_to(me: Construction, base: Base) -> None:
    if me.failures[base] + 3 < me.failures[me.building_base]:
        me.building_base = base
        me.decide("building base", f"moves to {base.centre}, where placing fails less")
