from . import *


class LurkerExpand(ZergPlan):
    """Early lurkers shut the enemy in, while three bases of drones grow. Hydralisks follow."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        pump(DRONE, upto=17, unless=under_attack),
        expand(2, unless=under_attack),
        get(HYDRALISK_DEN, when=started(LAIR) & after("3:40")),
        get(LURKER_ASPECT, when=started(HYDRALISK_DEN)),
        take_gas(9, when=started(LURKER_ASPECT)),
        pump(LURKER, upto=4, when=started(LURKER_ASPECT) & (after("5:00") | pressed)),
        pump(DRONE, upto=24, unless=under_attack),
        get(HATCHERY, 3, at=MAIN),
        pump(LURKER, upto=6, when=have(LURKER_ASPECT)),
        expand(3, when=have(LURKER, 3)),
        pump(DRONE, upto=38, unless=under_attack & unsafe),
        get(GROOVED_SPINES, when=have(LURKER, 4)),
        get(MUSCULAR_AUGMENTS, when=have(GROOVED_SPINES)),
        middle_game,
        pump(LURKER, upto=8, when=have(LURKER_ASPECT)),
        drone_up,
        pump(HYDRALISK, when=have(LURKER_ASPECT)),
        run(LurkerContain),
        attack(when=have(HYDRALISK, 16)),
    )
