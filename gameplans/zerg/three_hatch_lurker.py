from . import *


class ThreeHatchLurker(ZergPlan):
    """Lurkers and fast zerglings strike before the tanks come. Defilers follow, on four bases."""

    against = TERRAN
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 10 gas, 12 ling
    """
    reactions = (
        switch_to("two hatch muta", when=enemy_has(FACTORY), unless=started(LURKER_ASPECT)),
    )
    rules = (
        pump(DRONE, upto=13, unless=under_attack),
        get(LAIR),
        get(HYDRALISK_DEN, by="4:00", when=started(LAIR)),
        get(LURKER_ASPECT, when=started(HYDRALISK_DEN)),
        pump(DRONE, upto=22, unless=under_attack),
        expand(2, unless=under_attack),
        take_gas(9, when=started(LURKER_ASPECT)),
        expand(3, unless=pressed & unsafe),
        get(METABOLIC_BOOST, when=started(LURKER_ASPECT)),
        pump(LURKER, upto=7, when=started(LURKER_ASPECT) & after("5:00")),
        keep_droning,
        once(ZERGLING, 18, when=have(LURKER_ASPECT)),
        middle_game,
        drone_up,
        mix({LURKER: 1, HYDRALISK: 1, ZERGLING: 4}, when=have(LURKER_ASPECT)),
        pump(ZERGLING, when=needs_army, unless=vultures),
        run(WatchExit, unless=at_the_door),
        attack(all_in=True, when=have(LURKER, 6), until=enemy_has(SIEGE_MODE) | after("9:00")),
        attack(when=have(LURKER, 6)),
    )
