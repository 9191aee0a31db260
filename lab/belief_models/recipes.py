"""The builds from which hypotheses are simulated: an opener, and what follows it.

A step is "SUPPLY ITEM", with "@natural", "@field" or "@us" for where it goes. The n-th mention of
an item in a follow-up asks for n of them in all. Supply, and whatever an item needs, are bought as
they are needed.
"""

from typing import NamedTuple

from ...game.types import Race


class FollowUp(NamedTuple):
    steps: str
    mix: str
    """Unit types, each with its share of the money."""
    workers: int
    """At which it stops, on the bases that its steps take."""
    attack: int
    """The price of the army with which it first attacks. 0 is never."""
    expands: int
    """The second at which it takes a further base. 0 is never."""


class Opener(NamedTuple):
    weight: float
    steps: str
    follow_ups: str
    """Their names, divided by commas."""


_F, _O = FollowUp, Opener
_ZERG_TECH = "two-hatch mutalisks, three-hatch mutalisks, hydralisks, lurkers, zerglings"
_GAS_FIRST = "one-hatch mutalisks, speedlings, one-hatch mutalisks, two-hatch mutalisks"
_AFTER_CORE = "four gates, dragoons and an expansion, dark templar, robotics, corsairs, observers"
_AFTER_NEXUS = "dragoons and an expansion, corsairs, dark templar, zealots and templar"
_AFTER_FACTORY = "two factories, siege expand, vultures, fake double, wraiths, goliaths, tanks"

OPENERS: dict[Race, dict[str, Opener]] = {
    Race.ZERG: {
        "worker rush": _O(0.3, "5 drone @us", "nothing"),
        "4 pool": _O(
            0.8,
            "4 pool, 4 ling, 4 ling, 4 ling",
            "zerglings on no drones, zergling flood, zerglings on no drones, zerglings",
        ),
        "4 pool on three drones": _O(0.7, "4 pool, 3 ling, 3 ling, 3 ling", "three drones"),
        "5 pool": _O(
            0.7,
            "5 pool, 6 ling, 7 ling, 8 ling",
            "zergling flood, zerglings on no drones, zerglings",
        ),
        "9 pool": _O(
            1.5,
            "9 pool, 9 overlord, 9 ling, 9 ling, 9 ling",
            "one-hatch mutalisks, zergling flood, zerglings, " + _ZERG_TECH,
        ),
        "9 pool and gas": _O(1, "9 pool, 9 extractor, 8 overlord, 9 ling, 9 ling", _GAS_FIRST),
        "overpool and gas": _O(1, "9 overlord, 9 pool, 10 extractor, 11 ling, 11 ling", _GAS_FIRST),
        "gas and 12 pool": _O(1, "9 overlord, 11 extractor, 11 pool", "one-hatch mutalisks"),
        "overpool": _O(
            1.5, "9 overlord, 9 pool, 11 ling, 11 ling", "one-hatch mutalisks, " + _ZERG_TECH
        ),
        "12 pool": _O(
            1, "9 overlord, 12 pool, 12 extractor, 12 hatchery @natural, 11 ling", _ZERG_TECH
        ),
        "12 hatch": _O(5, "9 overlord, 12 hatchery @natural, 11 pool", _ZERG_TECH + ", speedlings"),
        "no army": _O(0.2, "9 overlord", "mining"),
        "no opening": _O(0.1, "", "idling"),
    },
    Race.PROTOSS: {
        "worker rush": _O(0.3, "5 probe @us", "nothing"),
        "proxy gates": _O(
            0.8,
            "7 pylon @field, 9 gate @field, 9 gate @field, 11 zealot",
            "zealot flood, zealot flood, four gates",
        ),
        "cannon rush": _O(
            0.4,
            "8 pylon, 9 forge, 10 pylon @us, 11 cannon @us, 12 cannon @us",
            "zealot flood, four gates",
        ),
        "9/9 gates": _O(
            1,
            "8 pylon, 9 gate, 9 gate, 11 zealot, 13 zealot, 13 zealot",
            "zealot flood, zealot flood, four gates",
        ),
        "10/12 gates": _O(
            2,
            "8 pylon, 10 gate, 13 gate, 13 zealot, 16 zealot, 16 zealot",
            "zealot flood, " + _AFTER_CORE,
        ),
        "one-gate core": _O(
            3, "8 pylon, 10 gate, 12 assimilator, 13 core, 17 dragoon", _AFTER_CORE
        ),
        "zealot and core": _O(
            2, "8 pylon, 10 gate, 13 zealot, 16 assimilator, 17 core", _AFTER_CORE
        ),
        "gas steal": _O(0.2, "8 pylon, 10 gate, 11 assimilator @us, 13 zealot", _AFTER_CORE),
        "forge expand": _O(
            2.5,
            "8 pylon @natural, 10 forge @natural, 13 cannon @natural, "
            "14 cannon @natural, 17 nexus @natural, 18 gate @natural",
            _AFTER_NEXUS + ", four gates",
        ),
        "cannons at home": _O(0.6, "8 pylon, 10 forge, 12 cannon, 13 cannon, 15 gate", _AFTER_CORE),
        "nexus first": _O(0.8, "8 pylon, 13 nexus @natural, 14 gate", _AFTER_NEXUS),
        "no army": _O(0.2, "8 pylon", "mining"),
        "no opening": _O(0.1, "", "idling"),
    },
    Race.TERRAN: {
        "worker rush": _O(0.4, "5 scv @us", "nothing"),
        "BBS": _O(0.9, "8 rax, 8 rax, 9 depot, 10 marine", "marine flood, marine flood, academy"),
        "proxy BBS": _O(0.5, "8 rax @field, 8 rax @field, 9 depot, 10 marine", "marine flood"),
        "proxy barracks": _O(0.4, "9 depot, 10 rax @field, 12 refinery", _AFTER_FACTORY),
        "bunker rush": _O(0.4, "8 rax, 9 depot, 11 marine, 12 bunker @us", "marine flood, academy"),
        "two barracks": _O(
            2, "9 depot, 11 rax, 13 rax, 14 marine", "academy, academy, marine flood, bio"
        ),
        "factory": _O(4, "9 depot, 11 rax, 12 refinery, 15 marine, 16 factory", _AFTER_FACTORY),
        "one-barracks expand": _O(
            2, "9 depot, 11 rax, 15 marine, 17 cc @natural", "bio, bio, siege expand, goliaths"
        ),
        "command center first": _O(0.7, "9 depot, 14 cc @natural, 15 rax", "bio, siege expand"),
        "no army": _O(0.2, "9 depot", "mining"),
        "no opening": _O(0.1, "", "idling"),
    },
}

FOLLOW_UPS: dict[str, FollowUp] = {
    "nothing": _F("", "", 6, 0, 0),
    "idling": _F("", "", 4, 0, 0),
    "mining": _F("", "", 26, 0, 330),
    "zerglings on no drones": _F("", "ling 1", 4, 100, 0),
    "three drones": _F("", "ling 1", 3, 100, 0),
    "zergling flood": _F("", "ling 1", 7, 100, 0),
    "zerglings": _F("12 extractor, 13 hatchery @natural, 14 ling-speed", "ling 1", 14, 300, 480),
    "speedlings": _F(
        "9 extractor, 10 ling, 11 ling-speed, 14 hatchery @natural", "ling 1", 11, 150, 420
    ),
    "one-hatch mutalisks": _F(
        "9 extractor, 10 lair, 10 ling, 11 ling, 12 ling-speed, 13 spire, 16 muta",
        "muta 4, ling 1",
        12,
        300,
        460,
    ),
    "two-hatch mutalisks": _F(
        "12 hatchery @natural, 12 extractor, 12 ling, 13 lair, 18 spire, 22 extractor, 26 muta",
        "muta 4, ling 1",
        24,
        800,
        420,
    ),
    "three-hatch mutalisks": _F(
        "12 hatchery @natural, 13 ling, 14 hatchery, 14 extractor, 18 lair, 27 spire, "
        "28 extractor, 35 muta",
        "muta 3, ling 1, hydra 1",
        31,
        1100,
        430,
    ),
    "hydralisks": _F(
        "12 hatchery @natural, 13 ling, 14 hatchery, 14 extractor, 18 den, 22 hydra-speed",
        "hydra 6, ling 1",
        23,
        900,
        450,
    ),
    "lurkers": _F(
        "12 extractor, 13 hatchery @natural, 14 ling, 15 lair, 19 den, 21 lurker-aspect, "
        "24 hydra, 26 lurker",
        "lurker 3, hydra 1, ling 1",
        21,
        800,
        450,
    ),
    "zealot flood": _F("18 gate, 20 gate, 30 gate", "zealot 1", 15, 200, 0),
    "four gates": _F(
        "18 core, 19 range, 22 gate, 26 gate, 30 gate, 31 gate",
        "dragoon 8, zealot 1",
        23,
        1000,
        450,
    ),
    "dragoons and an expansion": _F(
        "18 core, 20 dragoon, 21 range, 25 nexus @natural, 27 gate, 29 gate, 40 gate, 45 robo, "
        "55 observer",
        "dragoon 6, zealot 1",
        42,
        1600,
        560,
    ),
    "dark templar": _F(
        "18 core, 20 dragoon, 21 citadel, 25 gate, 25 gate, 26 archives, 30 dt, 30 dt, "
        "36 nexus @natural",
        "dragoon 3, zealot 2, dt 1",
        36,
        550,
        600,
    ),
    "robotics": _F(
        "18 core, 20 dragoon, 21 range, 25 robo, 28 gate, 28 gate, 33 support-bay, 35 shuttle, "
        "38 reaver, 42 observer, 48 nexus @natural",
        "dragoon 6, reaver 1, zealot 1",
        36,
        1500,
        640,
    ),
    "observers": _F(
        "18 core, 20 dragoon, 21 range, 25 gate, 26 gate, 31 robo, 34 gate, 40 observer, "
        "44 nexus @natural",
        "dragoon 8, zealot 1",
        38,
        1200,
        600,
    ),
    "corsairs": _F(
        "18 core, 21 stargate, 24 corsair, 27 nexus @natural, 29 citadel, 32 gate, 33 gate, "
        "36 zealot-speed, 40 gate, 56 archives",
        "zealot 5, corsair 1, dragoon 2, ht 1",
        40,
        1200,
        600,
    ),
    "zealots and templar": _F(
        "20 core, 24 gate, 25 gate, 28 citadel, 32 zealot-speed, 36 gate, 38 archives, 48 storm",
        "zealot 5, dragoon 2, ht 1, archon 1",
        42,
        1500,
        560,
    ),
    "marine flood": _F("16 rax, 16 rax, 26 rax", "marine 1", 14, 200, 0),
    "academy": _F(
        "14 rax, 14 rax, 18 refinery, 20 academy, 26 stim, 27 medic, 34 rax",
        "marine 7, medic 1, firebat 1",
        23,
        800,
        400,
    ),
    "bio": _F(
        "20 cc @natural, 22 rax, 22 rax, 23 refinery, 26 academy, 30 ebay, 33 stim, 36 rax, "
        "40 comsat, 50 factory, 60 starport, 70 vessel",
        "marine 8, medic 1.5, tank 1.5",
        40,
        1300,
        620,
    ),
    "two factories": _F(
        "16 factory, 19 factory, 21 vulture, 23 shop, 27 mines, 32 vulture-speed",
        "vulture 3, tank 2, marine 0.5",
        24,
        450,
        390,
    ),
    "vultures": _F(
        "17 factory, 19 vulture, 22 factory, 23 vulture, 26 shop, 29 vulture-speed, 31 mines",
        "vulture 1",
        28,
        250,
        340,
    ),
    "tanks": _F(
        "17 factory, 20 shop, 23 tank, 25 siege, 29 factory, 33 ebay",
        "tank 4, marine 1, vulture 1",
        25,
        1800,
        480,
    ),
    "siege expand": _F(
        "17 factory, 20 shop, 22 cc @natural, 24 tank, 25 siege, 29 ebay, 34 factory, 45 armory, "
        "50 factory",
        "tank 5, vulture 3, goliath 1",
        42,
        2200,
        560,
    ),
    "fake double": _F(
        "17 marine, 17 marine, 18 marine, 20 marine, 21 shop, 22 marine, 23 tank, 25 mines, "
        "26 marine, 29 cc @natural, 36 factory, 38 factory",
        "tank 4, vulture 3",
        40,
        550,
        580,
    ),
    "wraiths": _F(
        "17 factory, 21 starport, 22 starport, 23 vulture, 26 wraith, 28 tower, 32 wraith-cloak",
        "wraith 5, tank 1, marine 1",
        23,
        500,
        420,
    ),
    "goliaths": _F(
        "17 factory, 20 vulture, 22 armory, 24 cc @natural, 27 factory, 29 goliath, 36 factory",
        "goliath 4, tank 1, vulture 1",
        38,
        1200,
        600,
    ),
}

EXTRAS: dict[Race, dict[str, tuple[float, int]]] = {
    Race.ZERG: {
        "sunken": (0.7, 300), "spore": (0.25, 420), "evo": (0.8, 480), "lair": (1, 420),
        "den": (0.8, 540), "spire": (0.7, 600), "nest": (0.8, 720), "hive": (0.8, 850),
        "lurker": (0.4, 700), "scourge": (0.3, 560),
        "ventral-sacs": (0.08, 800), "defiler": (0.5, 1050), "ultra": (0.3, 1100),
    },
    Race.PROTOSS: {
        "forge": (0.85, 430), "cannon": (0.6, 520), "core": (1, 360), "robo": (0.8, 540),
        "observer": (0.8, 600), "citadel": (0.85, 600), "archives": (0.7, 740),
        "stargate": (0.4, 850), "shuttle": (0.3, 700), "battery": (0.1, 330),
        "storm": (0.4, 820), "reaver": (0.15, 680), "arbiter": (0.2, 1050), "carrier": (0.12, 1050),
    },
    Race.TERRAN: {
        "bunker": (0.45, 230), "ebay": (0.9, 380), "turret": (0.8, 450), "academy": (0.9, 480),
        "comsat": (0.9, 560), "factory": (0.9, 480), "tank": (0.8, 560), "armory": (0.7, 580),
        "siege": (0.8, 570), "goliath": (0.4, 640),
        "starport": (0.8, 660), "vessel": (0.6, 850), "dropship": (0.25, 780), "bc": (0.1, 1150),
    },
}  # fmt: skip
"""What any build may add: the share of games in which it does, and the usual second."""
