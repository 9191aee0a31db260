"""What Protoss's plans against Terran share: the opening, and the answer to early infantry."""

from . import *

factory_push = enemy_plays(TWO_FACTORY, FAKE_DOUBLE, ACADEMY_RUSH) & ~have(DRAGOON, 5)
infantry = enemy_has(MARINE, 8) | enemy_has(MEDIC) | enemy_has(BARRACKS, 2)
one_base = after("3:50") & ~enemy_bases(2) & ~enemy_has(FACTORY)
infantry_push = one_base & (enemy_has(BUNKER) | infantry) | enemy_plays(ACADEMY_RUSH)

RANGE_OPENING = """
    scout: 10
    8 pylon, 10 gate, 12 gas, 13 core, 15 pylon, 17 dragoon, range
"""

meet_their_infantry = group(
    "meet their infantry",
    pump(PROBE, upto=26),
    get(FORGE),
    fortify(PHOTON_CANNON, 4, at=NATURAL),
    when=bases(2) & infantry_push,
    until=after("7:00"),
)
take_the_natural = group(
    "take the natural",
    pump(DRAGOON, upto=2),
    group("meet the push", pump(DRAGOON), get(GATEWAY, 2), when=factory_push),
    expand(2, unless=rushed | in_danger | factory_push),
    get(GATEWAY, 2, when=bases(2)),
)
