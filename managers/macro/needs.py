"""What must be bought whatever the plan: supply, power, detection and static defence."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, dist
from typing import TYPE_CHECKING

from ...game.clock import SECOND
from ...game.geometry import TILE
from ...game.items import item, value
from ...game.terrain import Base
from ...game.types import MELEE_TYPES, Race
from ...game.types import UnitType as U
from ..army.picture import FIGHTS, Picture
from ..army.strength import worth_in_battle
from ..messages import Want
from .suspicions import suspects_dark_templar, suspects_mutalisks

if TYPE_CHECKING:
    from .planner import Planner

MOST_SUPPLY = 400
MOST_PYLONS = 40
DOOMS_A_SITE = 450
"""The value of enemies in a base that would kill a new fort before it was finished."""
_PROVIDERS = [kind for kind in MELEE_TYPES if kind.supply_provided and kind not in (U.LAIR, U.HIVE)]
# Doubled supply that one busy producer uses in the time that more takes to build.
_APPETITE = {
    U.HATCHERY: 6.5, U.NEXUS: 4.5, U.COMMAND_CENTER: 5.0, U.GATEWAY: 4.0, U.BARRACKS: 4.5,
    U.FACTORY: 5.5, U.STARPORT: 3.0, U.STARGATE: 3.0, U.ROBOTICS_FACILITY: 2.5,
}  # fmt: skip
_GROUND_FORT = {Race.ZERG: U.SUNKEN_COLONY, Race.TERRAN: U.BUNKER, Race.PROTOSS: U.PHOTON_CANNON}
_EAGERNESS = {Race.ZERG: 0.1, Race.TERRAN: 0.1, Race.PROTOSS: -0.6}
"""Forts beyond what the shortfall calls for. A cannon is no better than a dragoon, which moves."""
_AIR_FORT = {
    Race.ZERG: U.SPORE_COLONY,
    Race.TERRAN: U.MISSILE_TURRET,
    Race.PROTOSS: U.PHOTON_CANNON,
}


def supply(me: Planner) -> Iterator[Want]:
    """Ahead of need. An opening buys its own, and gets more only if it is blocked."""
    census, provider = me.census, me.model.basics.supply
    coming = sum(
        kind.supply_provided * (census.total(kind) if kind is provider else census.done(kind))
        for kind in _PROVIDERS
        if kind.race is me.model.race
    )
    assert me.run
    if coming >= MOST_SUPPLY or me.run.is_buying(provider):
        return
    if not me.run.over:
        margin = me.run.supply_needed()
    else:
        margin = sum(appetite * census.done(kind) for kind, appetite in _APPETITE.items())
        margin = min(margin, 26 * me.ledger.mineral_rate + me.ledger.banked_minerals / 60)
        hatchable = min(census.done(U.LARVA), me.spare // 75)
        flyers_due = census.started(U.SPIRE) and not census.total(U.MUTALISK)
        margin += 3 * hatchable + (min(me.ledger.banked_gas // 100, 6) * 4 if flyers_due else 0)
        margin = max(margin, 2) + (16 if me.ledger.banked_minerals > 800 else 0)
    short = me.ledger.supply_used + margin - coming
    if short > 0:
        yield Want(item(provider), census.total(provider) + ceil(short / provider.supply_provided))


def power(me: Planner) -> Iterator[Want]:
    """A pylon at each nexus, and an emergency one when a building finds no powered space."""
    if me.model.race is not Race.PROTOSS:
        return
    census = me.census
    if census.total(U.PYLON) > census.done(U.PYLON):
        me.pylon_coming_at = me.now
        return
    stale = (
        me.now - me.pylon_coming_at < 2 * SECOND
    )  # The news of the last one is still on its way.
    if (
        any(kind.needs_power for kind in me.stalled)
        and not stale
        and census.done(U.PYLON) < MOST_PYLONS
    ):
        yield me.one_more(U.PYLON)
    elif census.done(U.PYLON) > 1:
        bare = [b for b in me.holdings.working_bases() if not me.holdings.count_at(b, U.PYLON)]
        yield from (me.one_more(U.PYLON, base) for base in bare[:1])


def detection(me: Planner) -> Iterator[Want]:
    """On an inferred threat, before the unit is seen. A mere suspicion gets one fort."""
    threat = me.store.threat("cloak")
    due = threat.probability >= 0.5 and threat.earliest <= me.now + me.cloak_warning
    race, front = me.model.race, me.holdings.front_base
    if (
        race is Race.TERRAN
        and me.census.done(U.SCV) >= 28
        and (mine := me.store.has_existed(U.SPIDER_MINE))
    ):
        me.reasons.append(mine.note)
        yield from me.towards(Want(item(U.SCIENCE_VESSEL), 1 + (me.census.done(U.SCV) > 45)))
    if race is Race.ZERG or not (due or suspects_dark_templar(me)):
        return
    me.reasons.append(threat.note)
    if not me.census.done(U.OBSERVATORY):
        where = "minerals" if front.is_start and race is Race.PROTOSS else "front"
        yield from forts(me, _AIR_FORT[race], front, 1, where)
    if due and race is Race.PROTOSS:
        yield from me.towards(Want(item(U.OBSERVER), 2))
    elif due:
        yield from me.towards(Want(item(U.COMSAT_STATION), me.census.done(U.COMMAND_CENTER)))


def static_defence(me: Planner) -> Iterator[Want]:
    """At the front while our army is the weaker, and in the mineral lines against air raids."""
    race, census, army = me.model.race, me.census, me.store.army()
    workers = census.done(me.model.basics.worker)
    front, fort = me.holdings.front_base, _GROUND_FORT[race]
    if race is Race.ZERG and front not in me.holdings.working_bases() and me.is_invaded():
        front = me.holdings.main  # There is no creep at the natural yet.
    can_build = all(map(census.done, fort.requires[:-1] if race is Race.ZERG else fort.requires))
    outranged = army.get(U.SIEGE_TANK, 0) >= 1 or army.get(U.REAVER, 0) >= 1
    wanted = round(me.outlook.shortfall / worth_in_battle(fort) + _EAGERNESS[race])
    if me.outlook.shortfall and wanted > 0 and can_build and workers >= 8 and not outranged:
        me.reasons.append(me.outlook_note)
        most = 1 + workers // 24 if race is Race.TERRAN else 1 + workers // 8
        where = "minerals" if race is Race.ZERG and front.is_start else "front"
        yield from forts(me, fort, front, min(wanted, most, 6), where)
    if (
        army.get(U.VULTURE, 0) >= 3
        and workers >= 40
        and me.outlook.safety > 1
        and race is not Race.TERRAN
    ):
        for base in me.holdings.working_bases():
            if base is not me.holdings.main:
                yield from forts(me, fort, base, 1 + (base is not front), "minerals")
    raiders = sum(n for kind, n in army.items() if kind.flies and kind.ground_weapon)
    threat = me.store.threat("air")
    coming = threat and threat.probability > 0.6 and threat.earliest < me.now + 60 * SECOND
    coming = coming or suspects_mutalisks(me)
    matched = (
        race is Race.ZERG
        and census.total(U.MUTALISK) + census.total(U.HYDRALISK) / 2 >= raiders > 0
    )
    if threat and (raiders >= 2 or coming) and workers >= 10 and not matched:
        me.reasons.append(threat.note)
        flocks = me.store.enemy_race is Race.ZERG
        each = 1 if race is Race.ZERG else min(1 + flocks + int(raiders) // 5, 4)
        for base in me.holdings.working_bases() if race is Race.ZERG else me.holdings.depots:
            yield from forts(me, _AIR_FORT[race], base, each, "minerals")
    if race is Race.ZERG and census.done(U.CREEP_COLONY):
        yield from me.towards(Want(item(fort), census.total(fort) + 1))


def forts(me: Planner, kind: U, base: Base, wanted: int, where: str) -> list[Want]:
    """One step towards that many in the base. A Zerg fort starts as a creep colony."""
    holdings, total = me.holdings, me.census.total
    missing = wanted - holdings.count_at(base, kind)
    if missing <= 0:
        return []
    foes = (u for u in Picture.of(me).visible if dist(u.position, base.centre) < 9 * TILE)
    if sum(value(unit.kind) for unit in foes if FIGHTS[unit.kind]) > DOOMS_A_SITE:
        return []
    if kind.needs_power and not holdings.count_at(base, U.PYLON):
        return [me.one_more(U.PYLON, base)]
    wants = me.towards(Want(item(kind), total(kind) + 1, where, base))
    if kind.maker is U.CREEP_COLONY:
        wants = [want for want in wants if want.item.unit is not U.CREEP_COLONY]
        if holdings.count_at(base, U.CREEP_COLONY) < missing:
            wants.append(Want(item(U.CREEP_COLONY), total(U.CREEP_COLONY) + 1, where, base))
    return wants
