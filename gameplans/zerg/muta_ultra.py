from . import *


class MutaUltra(ZergPlan):
    """Mutalisks from three hatcheries, and straight on to ultralisks and zerglings."""

    against = TERRAN
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 13 ling
    """
    reactions = (switch_to("three hatch lurker", when=enemy_plays(ACADEMY_RUSH)),)
    rules = (
        pump(DRONE, upto=13, unless=under_attack),
        keep_droning,
        expand(3, unless=unsafe | rushed),
        get(LAIR, when=workers(15)),
        get(SPIRE, when=workers(20)),
        once(MUTALISK, 9, when=started(SPIRE) & workers(28)),
        get(CARAPACE, when=workers(36)),
        middle_game,
        drone_up,
        pump(MUTALISK, upto=11, when=started(SPIRE)),
        get(ULTRALISK_CAVERN, when=workers(40) & started(CARAPACE)),
        mix({ULTRALISK: 1, ZERGLING: 6}, when=have(ULTRALISK_CAVERN)),
        pump(ZERGLING, when=needs_army & ~vultures | workers(35)),
        run(WatchExit, unless=at_the_door),
        run(RaidExpansions, when=have(ZERGLING, 30)),
        attack(when=have(MUTALISK, 7)),
    )
