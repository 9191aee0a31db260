from . import *
from .mirror import air_war, second_geyser


class TwelvePoolMuta(ZergPlan):
    """A pool before the natural, and mutalisks from two geysers on up to 24 drones."""

    against = ZERG
    opening = "9 overlord, 12 pool, 11 gas, 11 hatchery, 3 x ling"
    rules = (
        pump(DRONE, upto=10, unless=under_attack),
        pump(ZERGLING, upto=per_enemy(ZERGLING).between(6, 12)),
        get(SPIRE),
        get(METABOLIC_BOOST, when=started(LAIR)),
        air_war,
        second_geyser,
        middle_game,
        pump(ZERGLING, when=at_the_door | minerals(300)),
        attack(when=have(MUTALISK, 4)),
    )
