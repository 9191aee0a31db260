"""What Terran game plans share: the order of their defences, and the middle and late game."""

from ...managers.macro.planner import Planner
from ...managers.plays.terran import GuardOutposts, MineField, TankLine, TankPush
from ...managers.plays.terran.blockade import blockade
from ..conditions import cite
from ..plan import GamePlan
from ..words import *
from .defences import *

DEFAULTS = {
    PROTOSS: "six factory",
    TERRAN: "one factory expand",
    ZERG: "goliath expand",
    RANDOM: "terran safe start",
}


@condition
def contained(me: Planner) -> bool:
    """Tanks or vultures wait outside our natural, so no further base could be held."""
    return cite(me, *(unit.note for unit in blockade(me)[:4]))


minerals_for_the_natural = gas_workers(
    1, when=started(FACTORY) & gas(100), until=started(COMMAND_CENTER, 2) | rushed | after("4:30")
)
has_gas_for_more = have(REFINERY, 3) | ~started(FACTORY, 5) | minerals(900) & ~started(FACTORY, 7)
counters = group(
    "counter their army",
    pump(GOLIATH, upto=per_enemy((CARRIER, BATTLECRUISER), 4)),
    pump(GOLIATH, upto=per_enemy((WRAITH, MUTALISK, SCOUT, GUARDIAN)), when=started(FACTORY, 2)),
    pump(GOLIATH, upto=per_enemy(ARBITER, 3).between(3, 6), when=enemy_has(ARBITER)),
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
        get(COMSAT_STATION, per_base().between(1, 3), when=workers(36) & army_supply(20)),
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
        no_comsats_under_fire,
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
