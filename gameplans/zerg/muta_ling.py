from . import *
from .against_protoss import mutalisks_behind_sunkens


class MutaLing(ZergPlan):
    """All gas becomes mutalisks, behind sunken colonies. Zerglings take the spare minerals."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    reactions = (switch_to("lair hydra", when=enemy_plays(FORGE_EXPAND), unless=started(SPIRE)),)
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        get(SPIRE, at=HIDDEN),
        pump(DRONE, upto=22, unless=at_the_door & unsafe),
        mutalisks_behind_sunkens,
        run(WatchExit, unless=at_the_door),
        attack(when=have(MUTALISK, 11) & have(ZERGLING, 24) | supply(110)),
    )
