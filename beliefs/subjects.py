"""What inference can be about: anything in the tech tree, a race, or a clue."""

from enum import StrEnum
from functools import lru_cache

from ..game.items import Item, for_sale, item
from ..game.types import Race, TechType, UnitType, UpgradeType


class Clue(StrEnum):
    """What is true of the enemy without being something that it can buy."""

    ON_ISLAND = "presence on an island"
    ISLAND_MINED = "mined-out island block"
    GAS_MINED = "gas missing from a geyser"
    LIFTED_BUILDING = "lifted building"
    TRANSPORT = "transport"
    UNSEEN_ATTACKER = "damage from nothing visible"
    CLOAKED_ATTACKER = "cloaked attacker"
    OPENED_AT_HOME = "opening built at home"
    EMPTY_MAIN = "too empty a main"
    PROXY = "proxy"


Thing = UnitType | TechType | UpgradeType | Item | Race | str
"""A string is a `Clue`, or one of the user's own."""


@lru_cache(maxsize=None, typed=True)
def subject_of(thing: Thing) -> str:
    """Its name in the journal. BWAPI's numbers overlap between kinds, so beliefs go by name."""
    if isinstance(thing, UpgradeType) and len(thing.minerals) > 1:
        return f"{thing} 1"
    return str(thing)


@lru_cache(maxsize=None, typed=True)
def frames_to_make(thing: Thing) -> int:
    """0 for what cannot be bought."""
    if isinstance(thing, UnitType | TechType | UpgradeType) and for_sale(thing):
        return item(thing).frames
    return thing.frames if isinstance(thing, Item) else 0
