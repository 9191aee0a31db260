from ...managers.plays.terran import RollingPush
from . import *

ready = have(SIEGE_TANK, 8) & have(MECH, 16) & have(SPIDER_MINES)
may_raid = have(ION_THRUSTERS) & have(VULTURE, 8) & have(SIEGE_TANK, 6)
has_gas_to_spare = ever(started(FACTORY, 4) & gas(200) | started(FACTORY, 6))


class SixFactory(TerranPlan):
    """The natural behind one barracks, and tanks and vultures from two bases before arbiters."""

    against = PROTOSS
    opening = """
        scout: 11
        9 depot, 11 rax, 15 cc, 15 gas, marine, 16 depot
    """
    rules = (
        group(
            "shell those who outrange the bunker",
            get(SIEGE_MODE),
            pump(SIEGE_TANK, upto=3),
            gas_workers(1, when=gas(200) & ~minerals(200), until=started(FACTORY, 3)),
            when=started(MACHINE_SHOP) & enemy_has(DRAGOON),
            until=have(SIEGE_TANK, 3),
        ),
        pump(SCV),
        once(MARINE, 4),
        expand(2, unless=rushed | under_attack),
        get(FACTORY),
        bunker_at_the_natural,
        get(SIEGE_MODE, when=started(MACHINE_SHOP)),
        pump(SIEGE_TANK, upto=2),
        group(
            "guard the first tanks",
            get(BUNKER, 2, at=NATURAL, when=have(BUNKER), unless=has_lost_a_bunker),
            once(MARINE, 8),
            when=ever(have(SIEGE_MODE) & enemy_has(DRAGOON, 5) & before("6:30")),
            until=have(SIEGE_TANK, 3),
        ),
        get(FACTORY, 2, when=started(FACTORY) & workers(22)),
        get(REFINERY, 2, when=bases(2) & started(FACTORY, 2) & workers(26)),
        fortify(MISSILE_TURRET, by="6:15", when=started(SIEGE_MODE), unless=enemy_plays(FOUR_GATE)),
        group(
            "shoot down a ferry",
            turret_at_the_back_door,
            when=after("6:00") & have(SIEGE_MODE),
            until=have(SIEGE_TANK, 9),
        ),
        group(
            "fear tech from one base",
            against_dropped_dark_templar,
            until=enemy_bases(2) | enemy_has(DRAGOON, 6) | enemy_plays(FOUR_GATE),
        ),
        group(
            "an army before a third base",
            cancel(COMMAND_CENTER, keep=2, until=minerals(500) | after("9:45")),
            cancel(ARMORY, until=has_gas_to_spare),
            get(MACHINE_SHOP, 2),
            pump(SIEGE_TANK, upto=3),
            get(SCV, 46),
            get(FACTORY, 3),
            get(SPIDER_MINES, when=started(SIEGE_TANK, 3)),
            pump(SIEGE_TANK, upto=5),
            get(FACTORY, 4, when=workers(36)),
            get(ION_THRUSTERS, when=started(VULTURE, 3)),
            get(VEHICLE_WEAPONS, when=has_gas_to_spare),
            get(COMSAT_STATION, by="9:30"),
            pump(SIEGE_TANK, upto=per_own(VULTURE, 0.5).between(9, 14)),
            pump(VULTURE, upto=26),
            get(FACTORY, 6, when=workers(42)),
            when=bases(2) & started(SIEGE_MODE),
            until=enemy_has(FLEET_BEACON),
        ),
        middle_game,
        mix({SIEGE_TANK: 1, VULTURE: 2}),
        run(RaidExpansions, when=may_raid, until=have(VULTURE, 30)),
        run(RaidExpansions, worth=600, when=ever(have(VULTURE, 30)) & have(VULTURE, 20)),
        run(RollingPush, when=have(SIEGE_MODE)),
        hold(when=enemy_has(DRAGOON), until=ready | supply(130)),
        attack(all_in=True, when=ready, until=after("10:45") & ~army_is_out),
        attack(when=ready),
    )
