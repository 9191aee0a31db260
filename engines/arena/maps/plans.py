"""The shipped maps. Sizes and distances follow the SSCAIT pool; the layouts are our own."""

from dataclasses import replace

from ....game.types import UnitType
from .plan import HIGH, Ground, Obstacle, Passage, Plan, Rock, Site, Symmetry

MINERAL = UnitType.MINERAL_FIELD

# A main in the corner, with its natural to the south.
_CORNER = Ground((17, 14), (19, 16), HIGH), Ground((13, 43), (15, 10))
_CORNER_RAMP = Passage((19, 26), (18, 37), 2.75)
_CORNER_CHOKE = Passage((24, 45), (33, 47), 6)
_CORNER_SITES = Site((8, 9), "west", 9), Site((10, 42), "west", 7)

# A main in the corner, with its natural to the east.
_SHELF = Ground((15, 16), (17, 18), HIGH), Ground((47, 10), (12, 12))
_SHELF_WAYS = Passage((28, 14), (39, 13), 2.75), Passage((50, 18), (52, 27), 6)
_SHELF_SITES = Site((8, 9), "west", 9), Site((45, 7), "north", 7)

FLAT = Plan(
    "Open ground without an obstacle",
    (128, 128),
    Symmetry.HALF_TURN,
    (Site((10, 10), "west", 9), Site((10, 42), "west", 7), Site((50, 8), "north")),
)

MEADOW = Plan(
    "Opposite corners and an open middle",
    (128, 112),
    Symmetry.HALF_TURN,
    (
        *_CORNER_SITES,
        Site((10, 72), "west"),
        Site((56, 8), "north", 6, gas=False),
        Site((80, 8), "north"),
        Site((10, 98), "west"),
    ),
    (*_CORNER, Ground((12, 73), (14, 10), HIGH), Ground((12, 102), (14, 12))),
    (
        _CORNER_RAMP,
        _CORNER_CHOKE,
        Passage((22, 72), (31, 68), 4),
        Passage((22, 99), (31, 97), 5),
    ),
    (Rock((64, 56), (7, 9)), Rock((47, 46), (4, 14)), Rock((70, 24), (9, 3))),
)

CAUSEWAY = Plan(
    "A river with two bridges",
    (96, 128),
    Symmetry.HALF_TURN,
    (*_SHELF_SITES, Site((78, 8), "north"), Site((9, 49), "west"), Site((9, 83), "west", 7)),
    (*_SHELF, Ground((81, 9), (14, 12), HIGH), Ground((11, 84), (13, 10))),
    (
        *_SHELF_WAYS,
        Passage((76, 17), (73, 27), 4),
        Passage((20, 85), (29, 86), 5),
        Passage((32, 57), (32, 71), 5),
    ),
    (Rock((20, 64), (42, 3)), Rock((52, 42), (11, 4))),
)

RIDGE = Plan(
    "Side by side, with a hill between",
    (128, 96),
    Symmetry.LEFT_RIGHT,
    (
        *_CORNER_SITES,
        Site((10, 80), "west"),
        Site((49, 8), "north", 7),
        Site((46, 84), "west", 6, gas=False),
    ),
    (*_CORNER, Ground((13, 83), (15, 13), HIGH), Ground((64, 46), (9, 17), HIGH, False)),
    (
        _CORNER_RAMP,
        _CORNER_CHOKE,
        Passage((20, 74), (23, 64), 4),
        Passage((49, 57), (59, 55), 7),
    ),
    (Rock((64, 8), (2, 12)), Rock((44, 44), (3, 9)), Rock((64, 90), (3, 10))),
)

CROSSROADS = Plan(
    "Four corners, with thirds on high ground",
    (128, 128),
    Symmetry.QUARTERS,
    (*_CORNER_SITES, Site((48, 8), "north")),
    (*_CORNER, Ground((50, 9), (11, 11), HIGH)),
    (_CORNER_RAMP, _CORNER_CHOKE, Passage((50, 16), (51, 26), 4)),
    (Rock((64, 64), (6, 6)), Rock((46, 42), (3, 8)), Rock((28, 64), (15, 4))),
)

BASIN = Plan(
    "Four corners round a wide hollow",
    (128, 128),
    Symmetry.QUARTERS,
    (*_SHELF_SITES, Site((9, 48), "west"), Site((46, 51), "west", 6, gas=False)),
    (*_SHELF, Ground((11, 49), (13, 11), HIGH)),
    (*_SHELF_WAYS, Passage((20, 49), (30, 47), 4)),
    (Rock((64, 16), (4, 22)), Rock((36, 54), (2, 6))),
)

ISLES = Plan(
    "Islands: no way by ground",
    (128, 128),
    Symmetry.HALF_TURN,
    (
        Site((10, 10), "west", 9),
        Site((10, 40), "west", 7),
        Site((66, 9), "north"),
        Site((12, 78), "west"),
        Site((12, 110), "west"),
    ),
    (
        Ground((20, 26), (19, 25)),
        Ground((68, 12), (13, 11), HIGH),
        Ground((15, 79), (13, 11), HIGH),
        Ground((16, 112), (14, 12)),
        Ground((64, 64), (12, 12), HIGH),
    ),
    obstacles=(Obstacle(MINERAL, (13, 111), 8),),
    floor=False,
)

GATES = replace(
    MEADOW,
    about="Exits shut by minerals and by a building",
    passages=(
        _CORNER_RAMP,
        Passage((23, 45.5), (34, 45.5), 3),
        Passage((22, 49), (22, 58), 2),
        *MEADOW.passages[2:],
    ),
    obstacles=(
        Obstacle(UnitType.SPECIAL_POWER_GENERATOR, (27, 44)),
        Obstacle(MINERAL, (21, 53), 16),
        Obstacle(MINERAL, (21, 54), 16),
    ),
)

NEEDLE = replace(
    MEADOW,
    about="A ramp too narrow for large units, and a long way round",
    passages=(
        Passage((19.375, 26), (19.375, 37), 0.75),
        Passage((32, 3), (41, 3), 2.75),
        *MEADOW.passages[1:],
    ),
)

EXPANSE = Plan(
    "The largest size",
    (256, 256),
    Symmetry.QUARTERS,
    (
        *_CORNER_SITES,
        Site((56, 8), "north"),
        Site((10, 76), "west"),
        Site((102, 9), "north"),
        Site((10, 110), "west"),
        Site((68, 70), "west"),
        Site((104, 58), "north", 6, gas=False),
        Site((60, 108), "west", 7),
    ),
    (
        *_CORNER,
        Ground((12, 77), (14, 10), HIGH),
        Ground((104, 10), (14, 12), HIGH),
        Ground((72, 71), (14, 12), HIGH),
        Ground((128, 128), (22, 22), HIGH, False),
    ),
    (
        _CORNER_RAMP,
        _CORNER_CHOKE,
        Passage((22, 76), (31, 72), 4),
        Passage((102, 18), (100, 28), 4),
        Passage((74, 63), (74, 54), 4),
        Passage((82, 74), (91, 76), 4),
        Passage((102, 116), (111, 117), 7),
        Passage((116, 102), (117, 111), 7),
    ),
    (Rock((58, 36), (12, 4)), Rock((128, 56), (5, 20)), Rock((40, 104), (4, 14))),
)

PLANS = {
    "meadow": MEADOW,
    "causeway": CAUSEWAY,
    "ridge": RIDGE,
    "crossroads": CROSSROADS,
    "basin": BASIN,
    "isles": ISLES,
    "gates": GATES,
    "needle": NEEDLE,
    "expanse": EXPANSE,
    "flat": FLAT,
}
