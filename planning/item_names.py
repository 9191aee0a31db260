"""Items by the names that players use."""

import re
from functools import cache

from ..game.errors import InputError
from ..game.ids import PLAYABLE_RACES
from ..game.items import ITEMS, Item, for_sale, item
from ..game.names import TECH_SPELLINGS, UNIT_SPELLINGS, UPGRADE_SPELLINGS, Names
from ..game.types import BASICS, Race, UnitType, UpgradeType

U, Up = UnitType, UpgradeType

_UNITS = {name: item(kind) for name, kind in UNIT_SPELLINGS.items() if for_sale(kind)}
_PLURALS = {
    (name[:-1] + "ies" if name.endswith("y") else name + "es" if name[-1] in "hsx" else name): each
    for name, each in _UNITS.items()
} | {f"{name}s": each for name, each in _UNITS.items()}
_RESEARCH = {
    name: item(kind)
    for spellings in (TECH_SPELLINGS, UPGRADE_SPELLINGS)
    for name, kind in spellings.items()
    if for_sale(kind)
}
_BY_RACE = {
    Race.ZERG: {
        "speed": Up.METABOLIC_BOOST, "melee": Up.ZERG_MELEE_ATTACKS,
        "missile": Up.ZERG_MISSILE_ATTACKS,
        "creep": U.CREEP_COLONY, "ol": U.OVERLORD,
    },
    Race.TERRAN: {"range": Up.U_238_SHELLS, "bay": U.ENGINEERING_BAY, "scanner": U.COMSAT_STATION},
    Race.PROTOSS: {"range": Up.SINGULARITY_CHARGE, "speed": Up.LEG_ENHANCEMENTS},
}  # fmt: skip

ANY_ITEM: Names[Item] = Names("item", _PLURALS | _RESEARCH | _UNITS)
_LEVEL = re.compile(r"(.+?) ?(?:level ?|\+)?(\d)", re.IGNORECASE)
_DEPOT_WORDS = ("expand", "expansion", "expo", "natural", "nat")


@cache
def _names(race: Race) -> Names[Item]:
    basics = BASICS[race]
    jobs = {"worker": basics.worker, "workers": basics.worker, "gas": basics.refinery}
    jobs |= {"supply": basics.supply} | dict.fromkeys(_DEPOT_WORDS, basics.depot)
    spelled = _PLURALS | _RESEARCH | _UNITS
    ours = {name: each for name, each in spelled.items() if each.race is race}
    ours |= {name.removeprefix(f"{race} "): each for name, each in ours.items()}
    return Names("item", ours | {n: item(kind) for n, kind in (jobs | _BY_RACE[race]).items()})


def split_level(text: str, race: Race) -> tuple[str, int | None]:
    """`carapace 2` is a name and a level, where `u 238` may be all name."""
    split = None if _names(race).get(text) else _LEVEL.fullmatch(text[:200].strip())
    return (split[1], int(split[2])) if split else (text, None)


def item_named(name: str, race: Race) -> Item:
    """Words such as `gas` and `range` mean what they do to a player of that race."""
    if (
        not _names(race).get(name)
        and (other := ANY_ITEM.get(name))
        and other.race in PLAYABLE_RACES
    ):
        raise InputError(f"{other.kind} is for {other.race}, not {race}")
    return _names(race)[name]


ITEM_BY_OWN_NAME = {str(each): each for each in ITEMS}
"""For files that the bot wrote itself."""
