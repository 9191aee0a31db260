"""What Terran game plans share: answers to rushes and tricks, and the middle and late game."""

from ...beliefs.clusters import EnemyClusters
from ...game.geometry import TILE
from ...managers.macro.planner import Planner
from ...managers.plays.terran import GuardOutposts, MineField, TankLine, TankPush
from ...managers.plays.terran.blockade import blockade
from ..conditions import cite
from ..plan import GamePlan
from ..words import *

DEFAULTS = {
    PROTOSS: "six factory",
    TERRAN: "one factory expand",
    ZERG: "goliath expand",
    RANDOM: "terran safe start",
}

BIO = (MARINE, FIREBAT, MEDIC)
MECH = (SIEGE_TANK, VULTURE, GOLIATH)


@condition
def contained(me: Planner) -> bool:
    """Tanks or vultures wait outside our natural, so no further base could be held."""
    return cite(me, *(unit.note for unit in blockade(me)[:4]))


@condition
def a_hall_is_shelled(me: Planner) -> bool:
    """Their tanks cover one of our halls, and would shoot each add-on as it is started."""
    known = EnemyClusters.of(me)
    return any(known.is_shelled(base.centre, 4 * TILE) for base in me.our_bases.depots)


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
    fortify(MISSILE_TURRET, at=MAIN, by="6:45", unless=enemy_plays(FOUR_GATE)),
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
    fortify(MISSILE_TURRET, by=earliest_enemy(LURKER), when=enemy_plays(LURKER_RUSH)),
    group(
        "scan",
        get(COMSAT_STATION),
        get(COMSAT_STATION, per_base(), unless=a_hall_is_shelled),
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

minerals_for_the_natural = gas_workers(
    1, when=started(FACTORY) & gas(100), until=started(COMMAND_CENTER, 2) | rushed | after("4:30")
)
has_gas_for_more = have(REFINERY, 3) | ~started(FACTORY, 5) | minerals(900) & ~started(FACTORY, 7)
counters = group(
    "counter their army",
    pump(GOLIATH, upto=per_enemy((CARRIER, BATTLECRUISER), 4)),
    pump(GOLIATH, upto=per_enemy((WRAITH, MUTALISK, SCOUT, GUARDIAN)), when=started(FACTORY, 2)),
    get(CHARON_BOOSTERS, when=have(GOLIATH, 3)),
    pump(SIEGE_TANK, upto=per_enemy(LURKER).between(2, 8), when=enemy_has(LURKER)),
    pump(FIREBAT, upto=per_enemy(ZERGLING, 0.15).between(0, 4), when=have(ACADEMY) & have(BIO, 8)),
)
bio_upgrades = group(
    "upgrade infantry",
    get(STIM_PACKS),
    get(U_238_SHELLS, when=have(STIM_PACKS)),
    get(INFANTRY_WEAPONS, when=workers(26)),
    get(INFANTRY_ARMOR, when=have(INFANTRY_WEAPONS)),
    pump(SCIENCE_VESSEL, upto=per_base(1.5), when=workers(38)),
    get(IRRADIATE, when=started(SCIENCE_VESSEL) & enemy_is(ZERG)),
    group(
        "to the top level",
        get(ENGINEERING_BAY, 2),
        get(INFANTRY_WEAPONS, 2),
        get(INFANTRY_ARMOR, 2),
        get(INFANTRY_WEAPONS, 3, when=have(INFANTRY_WEAPONS, 2)),
        get(INFANTRY_ARMOR, 3, when=have(INFANTRY_ARMOR, 2)),
        when=have(SCIENCE_FACILITY),
    ),
    when=ever(have(BIO, 12)),
)
mech_upgrades = group(
    "upgrade vehicles",
    get(VEHICLE_WEAPONS),
    get(EMP_SHOCKWAVE, when=have(SCIENCE_VESSEL) & enemy_has((ARBITER, HIGH_TEMPLAR))),
    get(SCIENCE_VESSEL, 2, when=enemy_has((ARBITER, HIGH_TEMPLAR)) & army_supply(60)),
    group(
        "from two armouries",
        get(ARMORY, 2),
        get(VEHICLE_PLATING),
        get(SCIENCE_VESSEL),
        get(VEHICLE_WEAPONS, 2),
        get(VEHICLE_PLATING, 2, when=have(VEHICLE_PLATING)),
        get(VEHICLE_WEAPONS, 3, when=have(VEHICLE_WEAPONS, 2)),
        get(VEHICLE_PLATING, 3, when=have(VEHICLE_PLATING, 2)),
        when=have(REFINERY, 3) & army_supply(56),
    ),
    when=ever(have(MECH, 8) & workers(36)),
)
middle_game = group(
    "middle game",
    add_producers(when=minerals(450) & has_gas_for_more),
    get(FACTORY, 2, when=started(MACHINE_SHOP) & minerals(300), unless=have(BIO, 10)),
    counters,
    get(COMMAND_CENTER, 2, at=MAIN, when=minerals(500) & workers(18) & unsafe, unless=under_attack),
    expand(2, when=after("8:00") | army_supply(30) & safe, unless=in_danger),
    take_gas(15, when=bases(2), unless=gas(300)),
    take_gas(11, when=bases(2) & started(FACTORY, 2), unless=gas(150)),
    take_gas(8, when=bases(3) & minerals(400), unless=gas(300)),
    get(SIEGE_MODE, when=started(SIEGE_TANK), unless=vultures_first & ~have(MECH, 8)),
    get(SPIDER_MINES, when=have(VULTURE, 3), unless=enemy_is(TERRAN) & ~have(VULTURE, 6)),
    get(ION_THRUSTERS, when=have(VULTURE, 4), unless=enemy_is(TERRAN) & ~have(VULTURE, 8)),
    get(MACHINE_SHOP, per_own(FACTORY, 0.45).between(1, 4), when=started(SIEGE_TANK)),
    get(MACHINE_SHOP, per_own(FACTORY, 0.7), when=have(SIEGE_TANK, 4) & gas(400)),
    group(
        "take more bases",
        expand(3, when=army_supply(20) & safe, unless=vultures_first & ~army_supply(36)),
        expand(3, when=after("10:00") | have(SIEGE_TANK, 7)),
        expand(4, when=workers(52) & army_supply(64)),
        when=workers(36),
        unless=in_danger | contained,
    ),
    group(
        "upgrade",
        get(
            COMSAT_STATION,
            per_base().between(1, 3),
            when=workers(36) & army_supply(20),
            unless=a_hall_is_shelled,
        ),
        bio_upgrades,
        mech_upgrades,
        fortify(MISSILE_TURRET, at=OUTLYING, when=army_supply(70)),
        unless=in_danger,
    ),
)
goliaths_against_vultures = group(
    "mass goliaths",
    pump(SIEGE_TANK, upto=2, until=have(ARMORY)),
    get(ARMORY),
    get(FACTORY, 2),
    get(REFINERY, 2, when=bases(2) & started(ARMORY)),
    pump(GOLIATH, upto=6, when=started(ARMORY)),
    get(SIEGE_MODE, when=enemy_has(SIEGE_TANK) & have(GOLIATH, 6)),
    get(FACTORY, 3, when=bases(2)),
    pump(GOLIATH, upto=20, when=started(ARMORY)),
    get(CHARON_BOOSTERS, when=enemy_has(WRAITH) & have(GOLIATH, 4)),
    get(FACTORY, 4, when=bases(2) & have(GOLIATH, 2)),
    when=vultures_first,
    until=have(GOLIATH, 16) | after("10:00"),
)
"""They get out before tanks join the mines at our door. A few tanks of ours would be too slow."""
tanks_and_goliaths = group(
    "tanks and goliaths",
    get(MACHINE_SHOP, 2, when=have(FACTORY, 2), unless=vultures_first),
    pump(SIEGE_TANK, upto=6),
    get(ARMORY, when=started(FACTORY, 2)),
    pump(GOLIATH, upto=2, when=started(ARMORY)),
    middle_game,
    mix({SIEGE_TANK: 2, GOLIATH: 3}, when=vultures_first),
    mix({SIEGE_TANK: 4, GOLIATH: 1}, when=have(ARMORY), unless=vultures_first),
    pump(SIEGE_TANK),
    pump(VULTURE, upto=per_own(SIEGE_TANK) + 1, when=minerals(250)),
    run(RaidExpansions, when=have(VULTURE, 6), unless=contained),
    hold(
        when=enemy_has(SPIDER_MINE) & started(STARPORT), until=have(SCIENCE_VESSEL) | after("11:00")
    ),
    attack(when=have(SIEGE_TANK, 8) | vultures_first & have(GOLIATH, 7)),
)
"""The army against Terran."""
tanks_and_vultures = group(
    "tanks and vultures",
    fortify(
        MISSILE_TURRET,
        by=earliest_enemy(DARK_TEMPLAR),
        when=started(SIEGE_MODE),
        unless=enemy_plays(FOUR_GATE, NEXUS_FIRST, ROBOTICS),
    ),
    pump(SIEGE_TANK, upto=4),
    against_dropped_dark_templar,
    middle_game,
    pump(SIEGE_TANK, upto=8),
    mix({SIEGE_TANK: 2, VULTURE: 3}),
    run(RaidExpansions, when=have(ION_THRUSTERS) & have(VULTURE, 6), unless=contained),
    attack(all_in=True, when=have(SIEGE_TANK, 10), unless=unsafe),
)
"""The army against Protoss."""


class TerranPlan(GamePlan):
    race = TERRAN
    defences = (
        against_early_pools,
        against_a_stream_of_zerglings,
        against_fast_zerglings,
        against_many_marines,
        against_rushes,
        against_many_zealots,
        against_cannon_rushes,
        against_all_ins,
        army_first(when=safety_below(0.75) & workers(18)),
        against_cloak,
        against_air_raids,
    )
    late_game = (
        middle_game,
        reach_islands(get(DROPSHIP, 2)),
        pump(
            WRAITH, when=(enemy_unreachable | enemy_cannot_shoot_up & army_supply(24)) & workers(20)
        ),
        group(
            "battlecruisers",
            get(STARPORT, 2),
            get(CONTROL_TOWER, 2),
            pump(BATTLECRUISER, upto=8),
            get(YAMATO_GUN),
            when=ever(bases(4) & gas(600) & (enemy_is(TERRAN) | supply(185) & gas(1200))),
        ),
        pump(VULTURE, when=minerals(400) & have(FACTORY), unless=supply(160)),
        pump(VULTURE, upto=per_own(SIEGE_TANK) + 2, when=minerals(400) & have(FACTORY)),
        pump(MARINE, when=minerals(400) & have(BARRACKS), unless=started(FACTORY)),
        add_producers(when=ever(have(MECH, 5) | have(BIO, 10)) & has_gas_for_more),
        expand(when=minerals(600), unless=in_danger | contained & ~minerals(1500)),
        run(GuardOutposts, when=have(MECH, 8), unless=enemy_is(PROTOSS) & ~have(SIEGE_TANK, 14)),
        run(MineField, when=have(SPIDER_MINES), unless=enemy_is(PROTOSS) & army_is_out),
        run(TankPush, when=have(SIEGE_MODE) | have(MECH, 8)),
        run(TankLine),
        attack(when=supply(160)),
    )


RACE_PLAN = TerranPlan
