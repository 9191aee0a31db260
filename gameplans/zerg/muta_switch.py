from . import *
from .against_protoss import mutalisks_behind_sunkens


class MutaSwitch(ZergPlan):
    """A forge expand that masses dragoons holds hydralisks, and has nothing at its minerals."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    rules = (
        cancel(HYDRALISK_DEN, until=have((SPIRE, HYDRALISK_DEN))),
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        get(SPIRE, at=HIDDEN),
        pump(DRONE, upto=24, unless=at_the_door & unsafe),
        mutalisks_behind_sunkens,
        run(WatchExit, unless=at_the_door),
        attack(when=have(MUTALISK, 11) & have(ZERGLING, 24) | supply(110)),
    )
