"""How Terran game plans answer rushes, cloaked units and air raids."""

from math import dist

from ...beliefs.clusters import EnemyClusters
from ...game.geometry import TILE, centre_of
from ...game.items import item
from ...game.roles import FIGHTS, can_hit, reach_of
from ...managers.construction.back_door import BACK_DOOR, BY_THE_TANKS, DROP_ZONES, drop_zone
from ...managers.macro.planner import Planner
from ...managers.messages import ProductionGoal
from ..amounts import Amount
from ..line import Line
from ..words import *

BIO = (MARINE, FIREBAT, MEDIC)
MECH = (SIEGE_TANK, VULTURE, GOLIATH)


@condition
def a_hall_is_under_fire(me: Planner) -> bool:
    """Enemies that we can see would shoot an add-on to one of our halls as it is started."""
    known = EnemyClusters.of(me)
    bare = [base.centre for base, hall in me.our_bases.depots.items() if hall.addon < 0]
    return any(known.is_shelled(hall, 4 * TILE) for hall in bare) or any(
        dist(unit.position, hall) < reach_of(unit.kind, me.store.levels) + 4 * TILE
        for unit in known.visible
        if FIGHTS[unit.kind] and unit.last.detected and can_hit(unit.kind, COMSAT_STATION)
        for hall in bare
    )


@condition
def has_lost_a_bunker(me: Planner) -> bool:
    return me.model.senses.deaths[BUNKER] > 0


def _start_no_more_comsats(me: Planner) -> bool:
    """The first is worth one try anywhere, since it may be all that can see a cloaked attacker."""
    comsats = me.census.total(COMSAT_STATION)
    if not (comsats or me.model.senses.deaths[COMSAT_STATION]):
        return False
    me.agenda.most.setdefault(COMSAT_STATION, comsats)
    me.agenda.notes.setdefault(str(COMSAT_STATION), me.explain())
    return True


def _has_a_turret_at(me: Planner, zone: str) -> bool:
    ours, place = me.our_bases, drop_zone(me.model, zone)
    turrets = [body.position for body in ours.buildings if body.kind is MISSILE_TURRET]
    turrets += [centre_of(kind, at) for at, kind in ours.planned.items() if kind is MISSILE_TURRET]
    return place is not None and any(dist(at, place) < 6 * TILE for at in turrets)


def _turret_at(zone: str, name: str, most: int) -> Line:
    """Returns a line for a turret at a drop zone, while the main has fewer than `most`."""

    def want(me: Planner) -> bool:
        ours = me.our_bases
        has_no_room = ours.count_at(ours.main, MISSILE_TURRET) >= most
        if has_no_room or _has_a_turret_at(me, zone) or not drop_zone(me.model, zone):
            return False
        total = me.census.total(MISSILE_TURRET) + 1
        return me.agenda.want(ProductionGoal(item(MISSILE_TURRET), total, zone, ours.main))

    return Line(f"fortify {name} with a missile turret", want, [item(MISSILE_TURRET)], spends=True)


one_by_the_minerals = Amount(
    "1 besides those against drops",
    lambda me: 1 + sum(_has_a_turret_at(me, zone) for zone in DROP_ZONES),
)
no_comsats_under_fire = Line(
    "start no more comsat stations", _start_no_more_comsats, when=a_hall_is_under_fire
)
turret_at_the_back_door = _turret_at(BACK_DOOR, "the back door", most=3)
turret_by_the_tanks = _turret_at(BY_THE_TANKS, "the tanks on the cliff", most=3)
early_pool = enemy_plays(FOUR_POOL, NINE_POOL)
fast_zerglings = enemy_plays(NINE_POOL) | ever(
    enemy_plays(OVERPOOL)
    & enemy_has(ZERGLING, 5)
    & after("2:50")
    & before("4:00")
    & ~enemy_bases(2)
)
"""A 9 pool that is seen late passes for an overpool, which would have gone on to expand."""
zealot_rush = enemy_plays(PROXY_GATES, NINE_NINE_GATES)
marine_rush = enemy_plays(BBS, PROXY_BARRACKS, BUNKER_RUSH)
rush_is_spent = ever(have(SIEGE_MODE) & have(SIEGE_TANK, 2) | have(BIO, 16) | enemy_bases(2))
rushed = (early_pool | enemy_plays(WORKER_RUSH)) & before("4:30") | (
    (zealot_rush | marine_rush) & ~rush_is_spent & before("8:00")
)
mutalisks_likely = enemy_has(SPIRE) | enemy_plays(ONE_HATCH_MUTA, TWO_HATCH_MUTA, THREE_HATCH_MUTA)
wraiths_likely = enemy_plays(WRAITHS) | enemy_has(WRAITH)
mines_likely = enemy_has(SPIDER_MINE) | enemy_has(VULTURE, 3)
vultures_first = ever(enemy_has(VULTURE) & before("5:15") & ~enemy_has(SIEGE_TANK)) & ~ever(
    enemy_has(SIEGE_TANK, 4)
)
dark_templar_likely = enemy_is(PROTOSS) & (
    enemy_plays(DARK_TEMPLAR_RUSH) | enemy_threatens("cloak", within="3:00")
)

against_an_unseen_pool = group(
    "insure against an early pool",
    pump(MARINE, upto=2),
    fortify(BUNKER, at=MAIN, unless=enemy_plays(OVERPOOL, TWELVE_POOL, TWELVE_HATCH)),
    when=started(BARRACKS),
    unless=enemy_is(PROTOSS, TERRAN),
    until=after("2:45"),
)
"""It is in time for four drones' zerglings only after a barracks on nine supply."""
against_unseen_zealots = fortify(
    BUNKER,
    at=MAIN,
    when=started(MARINE) & after("2:20"),
    unless=enemy_has(ASSIMILATOR) | enemy_plays(ONE_GATE_CORE, NEXUS_FIRST, FORGE_EXPAND),
    until=after("3:00"),
)
against_dropped_dark_templar = group(
    "see a drop of dark templar",
    get(COMSAT_STATION, by="7:00"),
    fortify(MISSILE_TURRET, one_by_the_minerals, at=MAIN, by="6:45", unless=enemy_plays(FOUR_GATE)),
    when=started(SIEGE_MODE),
)
bunker_at_the_natural = fortify(
    BUNKER,
    at=NATURAL,
    when=started(MARINE, 2) & after("3:05"),
    unless=rushed | enemy_bases(2) & before("4:00"),
    until=have(SIEGE_TANK, 4),
)
"""It must stand before the first dragoons or vultures come, or they shut us in."""
against_early_pools = group(
    "hold an early pool",
    end_opening(when=enemy_plays(FOUR_POOL)),
    cancel(COMMAND_CENTER, keep=1),
    cancel(REFINERY, when=enemy_plays(FOUR_POOL), unless=have(BUNKER) & have(MARINE, 3)),
    get(BARRACKS),
    pump(MARINE, upto=1),
    fortify(BUNKER, at=MAIN),
    pump(SCV, upto=10),
    pump(MARINE, upto=6),
    when=early_pool,
    until=have(MARINE, 6) | after("5:00"),
)
against_a_stream_of_zerglings = group(
    "outlast zerglings",
    cancel(COMMAND_CENTER, keep=1),
    pump(SCV, upto=16),
    pump(FIREBAT, upto=2, when=have(ACADEMY)),
    pump(MEDIC, upto=2, when=have(ACADEMY)),
    get(BARRACKS, 2, when=workers(13)),
    pump(MARINE, upto=10),
    when=enemy_plays(FOUR_POOL) & have(BUNKER),
    until=have(BIO, 12) | enemy_bases(2) | after("7:00"),
)
against_fast_zerglings = group(
    "outgun zerglings from one base",
    cancel(COMMAND_CENTER, keep=1),
    cancel(BUNKER, keep=1, until=have(MARINE, 5)),
    get(ACADEMY, when=have(MARINE, 4) & started(BARRACKS, 2) & workers(16)),
    get(REFINERY, when=started(BARRACKS, 2) & workers(15)),
    group(
        "stim, firebats and medics",
        gas_workers(3, until=started(STIM_PACKS)),
        get(STIM_PACKS),
        pump(FIREBAT, upto=2),
        pump(MEDIC, upto=2),
        pump(FIREBAT, upto=4),
        when=started(ACADEMY),
    ),
    when=(fast_zerglings | ever(enemy_plays(FOUR_POOL) & have(BIO, 8))) & have(BUNKER),
    until=have(BIO, 18) | enemy_bases(2) | enemy_has(LAIR) | after("8:00"),
)
against_rushes = group(
    "hold a rush",
    end_opening(),
    cancel(COMMAND_CENTER, keep=1),
    cancel(MACHINE_SHOP, unless=have(VULTURE, 2) | have(MACHINE_SHOP)),
    pump(VULTURE, upto=4, when=started(FACTORY)),
    pump(SCV, upto=11),
    pump(MARINE, upto=5),
    fortify(BUNKER, when=marine_rush & ~bases(2), unless=invaded),
    fortify(BUNKER, at=MAIN, unless=enemy_plays(WORKER_RUSH)),
    pump(SCV, upto=16),
    pump(VULTURE, upto=3, when=started(BUNKER)),
    group(
        "cover the factory",
        fortify(BUNKER, 2, when=have(BUNKER) & started(MARINE, 4), unless=bases(2)),
        pump(MARINE, upto=8),
        when=started(FACTORY) | enemy_has((ZEALOT, MARINE), 3),
        unless=enemy_plays(WORKER_RUSH),
    ),
    when=zealot_rush | marine_rush | enemy_plays(WORKER_RUSH),
    until=have(MECH, 3) | have(BIO, 10) | after("6:00"),
)
against_many_marines = group(
    "outrange marines",
    pump(SCV, upto=18),
    pump(SIEGE_TANK, upto=2, when=have(VULTURE, 2)),
    get(SIEGE_MODE, when=started(SIEGE_TANK)),
    when=marine_rush & started(FACTORY),
    until=rush_is_spent | after("8:00"),
)
against_many_zealots = group(
    "outrun zealots",
    gas_workers(3, until=started(FACTORY, 2)),
    pump(VULTURE, upto=3),
    pump(SCV),
    pump(VULTURE, upto=per_enemy(ZEALOT, 0.7).between(3, 8)),
    get(FACTORY, 2, when=started(VULTURE)),
    get(SPIDER_MINES, when=have(VULTURE, 4)),
    when=zealot_rush & enemy_has(ZEALOT, 4) & started(FACTORY),
    until=enemy_has(DRAGOON, 2) | after("8:00"),
)
against_cannon_rushes = group(
    "hold a cannon rush",
    end_opening(),
    cancel(COMMAND_CENTER, keep=1),
    pump(SCV, upto=16),
    pump(MARINE, upto=4),
    pump(SIEGE_TANK, upto=2),
    get(SIEGE_MODE),
    when=enemy_plays(CANNON_RUSH),
    until=have(SIEGE_MODE) | after("7:00"),
)
against_all_ins = group(
    "man a bunker",
    pump(MARINE, upto=4),
    fortify(BUNKER, when=started(MARINE, 2), unless=rushed),
    when=enemy_plays(LING_ALL_IN, TEN_TWELVE_GATES, FOUR_GATE, HYDRA_BUST)
    | in_danger & workers(14),
    until=after("8:00"),
)
against_cloak = group(
    "detect",
    fortify(MISSILE_TURRET, by=earliest_enemy(DARK_TEMPLAR), when=dark_templar_likely),
    fortify(MISSILE_TURRET, when=enemy_has((TEMPLAR_ARCHIVES, DARK_TEMPLAR))),
    fortify(MISSILE_TURRET, at=MINERALS, when=enemy_has(DARK_TEMPLAR) | enemy_has(SHUTTLE)),
    fortify(MISSILE_TURRET, one_by_the_minerals, at=MAIN, when=enemy_has(DARK_TEMPLAR)),
    fortify(MISSILE_TURRET, by=earliest_enemy(LURKER), when=enemy_plays(LURKER_RUSH)),
    group(
        "scan",
        get(COMSAT_STATION, per_base().between(1, 8)),
        when=enemy_threatens("cloak", within="1:30") & workers(16),
    ),
    get(SCIENCE_VESSEL, when=enemy_has((DARK_TEMPLAR, ARBITER)) & workers(34)),
    get(SCIENCE_VESSEL, when=enemy_has(LURKER) & workers(34) & army_supply(30)),
    get(
        SCIENCE_VESSEL,
        when=mines_likely & (vultures_first & started(GOLIATH) & bases(2) | army_supply(30)),
    ),
)
against_air_raids = group(
    "guard the minerals",
    fortify(
        MISSILE_TURRET,
        per_enemy(MUTALISK, 0.3).between(2, 3),
        at=MINERALS,
        by=earliest_enemy(MUTALISK),
        when=mutalisks_likely,
    ),
    fortify(
        MISSILE_TURRET,
        at=MINERALS,
        by=earliest_enemy(MUTALISK),
        when=enemy_has(LAIR) | enemy_is(ZERG) & after("5:30") & workers(22),
        unless=enemy_has(HYDRALISK_DEN),
    ),
    fortify(MISSILE_TURRET, at=MINERALS, by=earliest_enemy(WRAITH), when=wraiths_likely),
)
