from . import *

ground_army = enemy_plays(HYDRA_BUST, LURKER_RUSH, LING_ALL_IN) | enemy_has(HYDRALISK_DEN)


class TwoGateCorsair(ProtossPlan):
    """Zealots press while the natural is taken. Corsairs and cannons then await mutalisks."""

    against = ZERG
    opening = """
        scout: 10
        8 pylon, 9 gate, 12 gate, 12 zealot, 14 zealot, 16 pylon
    """
    rules = (
        pump(PROBE),
        once(ZEALOT, 3),
        pump(ZEALOT, upto=per_enemy(ZERGLING, 0.35), when=unsafe),
        get(ASSIMILATOR, when=workers(15)),
        get(CYBERNETICS_CORE, when=workers(16)),
        once(ZEALOT, 5),
        expand(2, when=have(GATEWAY_UNITS, 4) & safe & started(CYBERNETICS_CORE)),
        group(
            "ready for mutalisks",
            once(CORSAIR, 2),
            fortify(PHOTON_CANNON, 2, at=MINERALS, by=earliest_enemy(MUTALISK), when=bases(2)),
            when=workers(21),
            unless=ground_army,
            until=after("9:00"),
        ),
        get(SINGULARITY_CHARGE, when=have(DRAGOON)),
        get(GROUND_WEAPONS, when=workers(34)),
        middle_game,
        mix({DRAGOON: 3, ZEALOT: 2}, when=have(CYBERNETICS_CORE), unless=mutalisks_likely),
        pump(DRAGOON, when=started(CYBERNETICS_CORE)),
        pump(ZEALOT, unless=started(CYBERNETICS_CORE)),
        attack(when=have(ZEALOT, 3)),
    )
