from ...managers.plays.terran import RollingPush
from . import *

ready = have(SIEGE_TANK, 8) & have(MECH, 16) & have(SPIDER_MINES)
has_gas_to_spare = ever(started(FACTORY, 4) & gas(200) | started(FACTORY, 6))


class SixFactory(TerranPlan):
    """The natural behind one barracks, and tanks and vultures from two bases before arbiters."""

    against = PROTOSS
    opening = """
        scout: 11
        9 depot, 11 rax, 15 cc, 15 gas, marine, 16 depot
    """
    rules = (
        pump(SCV),
        once(MARINE, 4),
        expand(2, unless=rushed | under_attack),
        get(FACTORY),
        bunker_at_the_natural,
        get(SIEGE_MODE, when=started(MACHINE_SHOP)),
        pump(SIEGE_TANK, upto=2),
        get(FACTORY, 2, when=started(FACTORY) & workers(22)),
        get(REFINERY, 2, when=bases(2) & started(FACTORY, 2) & workers(26)),
        once(MARINE, 8, when=started(FACTORY, 2), until=have(SIEGE_TANK, 3)),
        fortify(MISSILE_TURRET, by="6:15", when=started(SIEGE_MODE), unless=enemy_plays(FOUR_GATE)),
        group(
            "fear tech from one base",
            against_dropped_dark_templar,
            until=enemy_bases(2) | enemy_has(DRAGOON, 6),
        ),
        group(
            "an army before a third base",
            cancel(COMMAND_CENTER, keep=2, until=minerals(500) | after("9:45")),
            cancel(ARMORY, until=has_gas_to_spare),
            get(MACHINE_SHOP, 2),
            pump(SIEGE_TANK, upto=3),
            get(FACTORY, 3),
            get(SPIDER_MINES, when=started(SIEGE_TANK, 3)),
            pump(SIEGE_TANK, upto=5),
            get(FACTORY, 4, when=workers(36)),
            get(ION_THRUSTERS, when=started(VULTURE, 3)),
            get(SCV, 44),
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
        run(RaidExpansions, when=army_is_out & have(VULTURE, 18)),
        run(RollingPush, when=have(SIEGE_MODE)),
        hold(when=enemy_has(DRAGOON), until=ready | supply(130)),
        attack(all_in=True, when=ready, until=after("10:45") & ~army_is_out),
        attack(when=ready),
    )
