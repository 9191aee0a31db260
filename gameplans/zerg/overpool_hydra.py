from . import *


class OverpoolHydra(ZergPlan):
    """A safe pool, three bases of drones, and then waves of hydralisks."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, ling
    """
    rules = (
        pump(DRONE, upto=13, unless=under_attack),
        keep_droning,
        expand(2, unless=under_attack),
        expand(3, when=enemy_bases(2) | workers(18), unless=unsafe | rushed),
        get(EXTRACTOR, when=workers(16)),
        get(HYDRALISK_DEN, when=workers(20) | unsafe & workers(14)),
        get(MUSCULAR_AUGMENTS, when=started(HYDRALISK_DEN)),
        middle_game,
        drone_up,
        pump(HYDRALISK, when=started(HYDRALISK_DEN)),
        pump(ZERGLING, when=needs_army),
        run(WatchExit, unless=at_the_door),
        attack(when=have(HYDRALISK, 14) & have(GROOVED_SPINES)),
    )
