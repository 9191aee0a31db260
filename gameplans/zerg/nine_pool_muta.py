from . import *
from .mirror import air_war, second_geyser


class NinePoolMuta(ZergPlan):
    """Fast zerglings, and mutalisks from one hatchery on a dozen drones. Overlords scout."""

    against = ZERG
    opening = """
        scout: 30
        9 pool, 9 gas, 8 overlord, drone, 3 x ling, lair
    """
    reactions = (
        get(LAIR, when=started(SUNKEN_COLONY), unless=under_attack | rushed | in_danger),
        get(
            SPIRE,
            when=started(LAIR) & started(SUNKEN_COLONY),
            unless=in_danger & (under_attack | enemy_plays(LING_ALL_IN)),
        ),
    )
    rules = (
        pump(DRONE, upto=9, unless=under_attack),
        get(SPIRE),
        get(OVERLORD, 3, when=started(SPIRE)),
        air_war,
        second_geyser,
        middle_game,
        pump(ZERGLING, when=at_the_door | minerals(300)),
        hold(until=have(SUNKEN_COLONY) | late_pool | after("3:00")),
        attack(when=have(ZERGLING, 6)),
    )
