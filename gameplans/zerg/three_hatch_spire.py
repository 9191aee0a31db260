from . import *


class ThreeHatchSpire(ZergPlan):
    """Three bases, five mutalisks with scourge, and then hydralisks from five hatcheries."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 13 ling
    """
    reactions = (switch_to("overpool hydra", when=enemy_plays(FOUR_GATE, TEN_TWELVE_GATES)),)
    rules = (
        pump(DRONE, upto=13, unless=under_attack),
        keep_droning,
        expand(3, unless=unsafe | rushed),
        get(LAIR, when=workers(16)),
        get(SPIRE, when=workers(20)),
        once(MUTALISK, 5, when=started(SPIRE)),
        get(HYDRALISK_DEN, when=workers(30)),
        middle_game,
        drone_up,
        pump(HYDRALISK, when=started(HYDRALISK_DEN)),
        pump(ZERGLING, when=needs_army),
        run(WatchExit, unless=at_the_door),
        attack(when=have(MUTALISK, 5) | have(HYDRALISK, 12)),
    )
