from . import *


class OneRaxExpand(TerranPlan):
    """The natural behind one barracks and a bunker, then tanks from two bases."""

    against = PROTOSS, TERRAN
    opening = """
        scout: 11
        9 depot, 11 rax, 15 cc, 15 depot, 15 marine, 16 gas
    """
    rules = (
        pump(SCV),
        once(MARINE, 4),
        expand(2, unless=rushed | under_attack),
        bunker_at_the_natural,
        pump(SIEGE_TANK, upto=1),
        once(MARINE, 6, when=enemy_is(TERRAN)),
        goliaths_against_vultures,
        get(SIEGE_MODE, when=started(MACHINE_SHOP), unless=vultures_first),
        pump(SIEGE_TANK, upto=3, unless=vultures_first),
        get(FACTORY, 2, when=workers(26) & started(SIEGE_MODE)),
        group("against Terran", tanks_and_goliaths, when=enemy_is(TERRAN)),
        group("against Protoss", tanks_and_vultures, unless=enemy_is(TERRAN)),
        attack(when=have(SIEGE_TANK, 8)),
    )
