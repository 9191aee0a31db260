from . import *

greedy = enemy_is(TERRAN) & (enemy_bases(2) | enemy_plays(CC_FIRST, ONE_RAX_EXPAND))


class TwoHatchMuta(ZergPlan):
    """The natural first and early mutalisks, which cover a third base. Hydralisks follow."""

    against = PROTOSS, TERRAN
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 10 gas, 12 ling
    """
    reactions = (
        switch_to("three hatch lurker", when=infantry, unless=started(SPIRE) | enemy_has(FACTORY)),
        switch_to("bunker break", when=greedy, unless=infantry | started(SPIRE) | after("3:30")),
    )
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        get(SPIRE, at=HIDDEN),
        take_gas(8, when=started(SPIRE)),
        once(MUTALISK, 7),
        expand(2, unless=under_attack),
        expand(3, when=started(SPIRE) & workers(22), unless=needs_army),
        middle_game,
        keep_droning,
        pump(MUTALISK, upto=11, unless=infantry | enemy_has(GOLIATH, 5)),
        drone_up,
        pump(HYDRALISK, upto=3, when=workers(40)),
        pump(MUTALISK, unless=infantry | enemy_has((GOLIATH, VALKYRIE, CORSAIR), 5)),
        mix({HYDRALISK: 2, ZERGLING: 1}, when=workers(30)),
        pump(ZERGLING, when=needs_army, unless=vultures),
        run(WatchExit, unless=at_the_door),
        attack(when=have((HYDRALISK, MUTALISK, LURKER), 18)),
    )
