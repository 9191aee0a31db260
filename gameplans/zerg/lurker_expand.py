from . import *


class LurkerExpand(ZergPlan):
    """Early lurkers shut the enemy in, while four bases of drones grow. Hydralisks follow."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    rules = (
        pump(DRONE, upto=15, unless=under_attack),
        get(LAIR),
        get(HYDRALISK_DEN, by="4:05", when=started(LAIR)),
        get(LURKER_ASPECT, when=started(HYDRALISK_DEN)),
        pump(LURKER, upto=4, when=started(LURKER_ASPECT) & (after("5:00") | pressed)),
        expand(2, unless=under_attack),
        pump(LURKER, upto=7, when=started(LURKER, 2) & workers(28)),
        keep_droning,
        expand(3, when=started(LAIR), unless=pressed),
        pump(DRONE, upto=50, when=started(LURKER, 2), unless=enemy_has(OBSERVER) | at_the_door),
        expand(3, when=enemy_bases(2) | have(LURKER, 2), unless=at_the_door),
        expand(4, when=have(LURKER, 2) & workers(36), unless=enemy_has(OBSERVER) | at_the_door),
        middle_game,
        fortify(SUNKEN_COLONY, 2, at=OUTLYING, when=workers(40)),
        drone_up,
        mix({HYDRALISK: 6, LURKER: 1}, when=have(LURKER_ASPECT)),
        pump(ZERGLING, when=needs_army),
        run(LurkerContain),
        run(WatchExit, unless=at_the_door),
        attack(when=supply(140)),
    )
