from ...managers.plays.terran import RollingPush
from ..amounts import Amount
from ..conditions import worker_places
from . import *

ready = have(SIEGE_TANK, 8) & have(MECH, 16) & have(SPIDER_MINES)
may_raid = have(SIEGE_TANK, 6) & (have(ION_THRUSTERS) & have(VULTURE, 8) | have(VULTURE, 4) & ahead)
dragoons_likely = enemy_has(DRAGOON) | enemy_has(CYBERNETICS_CORE) & ~rushed
full_crews = Amount("1.4 per place", lambda me: min(int(1.4 * worker_places(me)), 60))
"""A third SCV on a patch adds little, but pays for itself before a third base can be held."""
has_gas_to_spare = ever(started(FACTORY, 4) & gas(200) | started(FACTORY, 6))


class SixFactory(TerranPlan):
    """The natural behind one barracks, and tanks and vultures from two bases before arbiters."""

    against = PROTOSS
    opening = """
        scout: 11
        9 depot, 11 rax, 15 cc, 15 gas, 15 depot, marine
    """
    defences = (
        *TerranPlan.defences,
        group(
            "shell those who outrange the bunker",
            get(MACHINE_SHOP),
            get(SIEGE_MODE),
            pump(SIEGE_TANK, upto=5),
            gas_workers(1, when=gas(200) & ~minerals(200), until=have(SIEGE_TANK, 3)),
            when=started(FACTORY) & dragoons_likely,
            until=have(SIEGE_TANK, 5),
        ),
        pump(SCV, when=bases(2) & started(FACTORY), unless=rushed | under_attack & ~have(BUNKER)),
    )
    rules = (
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
        get(FACTORY, 2, when=started(SIEGE_TANK) & workers(22)),
        cancel(REFINERY, keep=1, until=workers(32) | started(MACHINE_SHOP, 2)),
        get(REFINERY, 2, when=bases(2) & started(FACTORY, 2)),
        gas_workers(6, when=saturated() & have(REFINERY, 2), until=have(REFINERY, 3) | gas(600)),
        fortify(MISSILE_TURRET, by="6:15", when=started(SIEGE_MODE), unless=enemy_plays(FOUR_GATE)),
        group(
            "shoot down a ferry",
            turret_at_the_back_door,
            group("cover the tanks", turret_by_the_tanks, when=after("6:45") | enemy_has(SHUTTLE)),
            when=after("6:00") & have(SIEGE_MODE),
            until=have(SIEGE_TANK, 9),
        ),
        pump(GOLIATH, upto=2, when=enemy_has(SHUTTLE) & have(SIEGE_TANK, 3)),
        group(
            "fear tech from one base",
            against_dropped_dark_templar,
            until=enemy_bases(2) | enemy_has(DRAGOON, 6) | enemy_plays(FOUR_GATE),
        ),
        group(
            "an army before a third base",
            cancel(COMMAND_CENTER, keep=2, until=minerals(500) | army_is_out | after("9:45")),
            cancel(ARMORY, until=has_gas_to_spare | enemy_has(SHUTTLE)),
            get(MACHINE_SHOP, 2),
            pump(SIEGE_TANK, upto=3),
            get(SCV, full_crews),
            get(FACTORY, 3),
            get(SPIDER_MINES, when=started(SIEGE_TANK, 3)),
            pump(SIEGE_TANK, upto=5),
            get(FACTORY, 4, when=workers(36)),
            get(ION_THRUSTERS, when=started(VULTURE, 3)),
            get(VEHICLE_WEAPONS, when=has_gas_to_spare),
            get(COMSAT_STATION, by="9:30"),
            pump(SIEGE_TANK, upto=per_own(VULTURE, 0.5).between(9, 14)),
            pump(SIEGE_TANK, upto=16, when=gas(250) & started(VULTURE, 6)),
            pump(VULTURE, upto=26),
            get(FACTORY, 6, when=workers(42)),
            get(FACTORY, 7, when=workers(50) & minerals(250)),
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
