from . import *

pool_first = early_pool | enemy_plays(OVERPOOL) & ~enemy_bases(2) & ~have(MECH)
no_early_pool = (enemy_plays(TWELVE_POOL, TWELVE_HATCH) | after("2:35")) & ~pool_first
mutalisks_first = ever(enemy_has(SPIRE) & ~enemy_has(HYDRALISK_DEN))
zerg_ground_army = enemy_has((HYDRALISK_DEN, LURKER)) & ~enemy_has(MUTALISK, 5)


class GoliathExpand(TerranPlan):
    """A bunker and a tank hold the natural, and goliaths with tanks attack before defilers come."""

    against = ZERG
    opening = """
        scout: 10
        9 rax, 9 depot, 11 marine
    """
    reactions = (
        against_an_unseen_pool,
        switch_to(
            "two rax academy", when=early_pool & before("3:30") | fast_zerglings & before("4:00")
        ),
        switch_to("sunken break", when=enemy_plays(TWELVE_HATCH), unless=started(FACTORY)),
    )
    rules = (
        pump(SCV, upto=42),
        pump(MARINE, upto=2),
        fortify(
            BUNKER,
            at=NATURAL,
            when=have(MARINE, 2) & (no_early_pool | bases(2)),
            until=have(MECH, 12),
        ),
        get(REFINERY, when=workers(12)),
        pump(MARINE, upto=4),
        get(FACTORY, when=started(REFINERY)),
        minerals_for_the_natural,
        pump(
            VULTURE,
            upto=per_enemy(ZERGLING, 0.25),
            when=enemy_has(ZERGLING, 10),
            until=have(MECH, 5),
        ),
        expand(2, when=started(FACTORY), unless=rushed),
        group(
            "outrange lurkers and hydralisks",
            pump(SIEGE_TANK, upto=1),
            get(SIEGE_MODE, when=started(SIEGE_TANK)),
            fortify(MISSILE_TURRET, by="5:45"),
            pump(SIEGE_TANK, upto=3, when=zerg_ground_army),
            when=started(FACTORY),
            unless=mutalisks_first & ~have(GOLIATH, 6),
        ),
        get(ARMORY, when=started(COMMAND_CENTER, 2)),
        get(FACTORY, 2, when=started(COMMAND_CENTER, 2)),
        pump(GOLIATH, upto=4, when=started(ARMORY)),
        get(REFINERY, 2, when=bases(2) & started(FACTORY, 2)),
        pump(MARINE, upto=8, when=mutalisks_likely & bases(2), until=have(GOLIATH, 4)),
        group(
            "an army before a third base",
            cancel(COMMAND_CENTER, keep=2, until=minerals(450) & supply(80) | after("11:30")),
            pump(SIEGE_TANK, upto=per_own(GOLIATH, 0.25).between(1, 4)),
            pump(SIEGE_TANK, upto=per_enemy((HYDRALISK, LURKER), 0.4).between(0, 10)),
            pump(GOLIATH, upto=16),
            get(FACTORY, 3, when=workers(30)),
            get(VEHICLE_WEAPONS, when=started(FACTORY, 3)),
            get(FACTORY, 4, when=workers(34)),
            get(COMSAT_STATION, by="8:00"),
            get(FACTORY, 5, when=workers(38)),
            when=bases(2) & started(GOLIATH),
        ),
        pump(SCV, when=started(COMMAND_CENTER, 3)),
        pump(VULTURE, upto=per_own(GOLIATH, 0.5), when=minerals(300) & have(GOLIATH, 8)),
        middle_game,
        mix({GOLIATH: 1, SIEGE_TANK: 1}, when=started(ARMORY) & zerg_ground_army),
        mix({GOLIATH: 3, SIEGE_TANK: 1}, when=started(ARMORY), unless=zerg_ground_army),
        pump(VULTURE, upto=per_own(GOLIATH), when=minerals(200)),
        run(RaidExpansions, when=army_is_out & have(VULTURE, 3)),
        run(TankPush, wariness=0.5, when=have(SIEGE_MODE) | have(MECH, 8)),
        attack(all_in=True, when=have((GOLIATH, SIEGE_TANK), 15)),
        attack(when=have((GOLIATH, SIEGE_TANK), 8)),
    )
