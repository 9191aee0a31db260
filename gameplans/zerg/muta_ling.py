from . import *
from .against_protoss import mutalisks_behind_sunkens

one_base = after("3:45") & ~enemy_bases(2) & ~enemy_plays(FORGE_EXPAND)
dragoons_from_one_base = one_base & enemy_has((CYBERNETICS_CORE, FORGE)) & have(HATCHERY, 2)
"""They would break the sunken colonies before mutalisks could stop them."""


class MutaLing(ZergPlan):
    """All gas becomes mutalisks, behind sunken colonies. Zerglings take the spare minerals."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    reactions = (
        switch_to("lair hydra", when=enemy_plays(FORGE_EXPAND), unless=started(SPIRE)),
        switch_to("lurker expand", when=dragoons_from_one_base, unless=started(SPIRE)),
    )
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        get(SPIRE, at=HIDDEN),
        pump(DRONE, upto=22, unless=at_the_door & unsafe),
        mutalisks_behind_sunkens,
        run(WatchExit, unless=at_the_door),
        attack(when=have(MUTALISK, 11) & have(ZERGLING, 24) | supply(110)),
    )
