from . import *
from .mirror import MirrorPlan, mirror_middle_game


class ThreeGateRobo(MirrorPlan):
    """Dragoons hold the ramp until reavers are out. The reavers then hold the natural, and push."""

    opening = """
        scout: 12
        8 pylon, 10 gate, 12 gas, 13 core, 14 pylon, 14 zealot
    """
    reactions = (cancel(GATEWAY, keep=3, unless=workers(30)),)
    rules = (
        pump(PROBE),
        run(HoldRamp, until=have(REAVER, 2) | after("9:00")),
        pump(DRAGOON, upto=2),
        get(SINGULARITY_CHARGE, when=started(DRAGOON)),
        get(ROBOTICS_FACILITY, when=started(DRAGOON, 2)),
        get(OBSERVER, when=started(REAVER, 3) | started(REAVER, 2) & ~enemy_plays(FOUR_GATE)),
        pump(REAVER, upto=7, when=started(ROBOTICS_FACILITY)),
        get(GATEWAY, 2, when=started(ROBOTICS_FACILITY)),
        expand(2, when=have(REAVER, 2) & safe | enemy_bases(2) & have(REAVER)),
        mirror_middle_game,
        get(ROBOTICS_FACILITY, 2, when=have(ASSIMILATOR, 2) & have(DRAGOON, 8)),
        pump(DRAGOON),
        pump(ZEALOT, upto=4, when=minerals(250) & have(CYBERNETICS_CORE)),
        get(GATEWAY, 3, when=have(REAVER)),
        attack(when=have(REAVER, 5) & have(DRAGOON, 14)),
    )
