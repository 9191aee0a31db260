"""Names as people type them: case, spaces and underscores do not matter."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Generic, TypeVar

from .errors import InputError
from .types import MELEE_TYPES, Race, TechType, UnitType, UpgradeType

T = TypeVar("T")


def normalise(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


class Names(Generic[T]):
    """Looks things up by name; a wrong name gets the nearest ones."""

    def __init__(self, what: str, things: Mapping[str, T]) -> None:
        self.what = what
        self._things = {normalise(name): thing for name, thing in things.items()}
        self._spelling = {normalise(name): name for name in things}

    def get(self, name: str) -> T | None:
        return self._things.get(normalise(name))

    def __getitem__(self, name: str) -> T:
        key = normalise(name)
        if key in self._things:
            return self._things[key]
        near = get_close_matches(key[:80], self._things, cutoff=0.5)
        if near:
            hint = "did you mean " + " or ".join(self._spelling[key] for key in near) + "?"
        else:
            hint = "the choices include " + ", ".join(list(self._spelling.values())[:12])
        raise InputError(f"unknown {self.what} {name[:80]!r}; {hint}")


def _spellings(kinds: list[T], nicknames: Mapping[str, str]) -> dict[str, T]:
    names = {str(kind): kind for kind in kinds}
    names |= {vars(kind)["bwapi_name"]: kind for kind in kinds}
    return names | {
        nick: names[name] for name, nicks in nicknames.items() for nick in nicks.split()
    }


_UNIT_NICKNAMES = {
    "zergling": "ling", "hydralisk": "hydra", "mutalisk": "muta", "ultralisk": "ultra",
    "overlord": "ovie ovi lord", "hatchery": "hatch", "spawning pool": "pool",
    "hydralisk den": "den hydra-den", "evolution chamber": "evo", "creep colony": "colony",
    "sunken colony": "sunken sunk", "spore colony": "spore", "ultralisk cavern": "cavern",
    "defiler mound": "mound", "nydus canal": "nydus", "queens nest": "nest",
    "marine": "rine", "firebat": "bat", "siege tank": "tank", "science vessel": "vessel",
    "battlecruiser": "bc", "spider mine": "mine", "nuclear missile": "nuke",
    "command center": "cc command-centre", "supply depot": "depot", "barracks": "rax",
    "factory": "fact fac", "starport": "port", "engineering bay": "ebay", "armory": "armoury",
    "missile turret": "turret", "comsat station": "comsat", "machine shop": "shop",
    "control tower": "tower", "science facility": "facility", "nuclear silo": "silo",
    "zealot": "lot", "dragoon": "goon", "high templar": "ht templar", "dark templar": "dt",
    "observer": "obs", "corsair": "sair", "gateway": "gate", "cybernetics core": "core cyber",
    "photon cannon": "cannon", "robotics facility": "robo", "citadel of adun": "citadel",
    "templar archives": "archives", "robotics support bay": "support-bay",
    "shield battery": "battery", "arbiter tribunal": "tribunal", "fleet beacon": "beacon",
}  # fmt: skip
_TECH_NICKNAMES = {
    "stim packs": "stim", "tank siege mode": "siege siege-mode", "spider mines": "mines",
    "psionic storm": "storm", "burrowing": "burrow", "cloaking field": "wraith-cloak",
    "personnel cloaking": "ghost-cloak", "emp shockwave": "emp", "yamato gun": "yamato",
    "stasis field": "stasis", "dark swarm": "swarm", "scanner sweep": "scan",
}  # fmt: skip
_UPGRADE_NICKNAMES = {
    "metabolic boost": "ling-speed zergling-speed", "adrenal glands": "adrenal",
    "muscular augments": "hydra-speed", "grooved spines": "hydra-range",
    "pneumatized carapace": "overlord-speed", "ventral sacs": "overlord-drop",
    "u 238 shells": "marine-range", "ion thrusters": "vulture-speed",
    "charon boosters": "goliath-range", "singularity charge": "goon-range dragoon-range",
    "leg enhancements": "zealot-speed legs",
}  # fmt: skip

UNIT_SPELLINGS = _spellings(list(MELEE_TYPES), _UNIT_NICKNAMES)
TECH_SPELLINGS = _spellings([t for t in TechType if t.race <= Race.PROTOSS], _TECH_NICKNAMES)
UPGRADE_SPELLINGS = _spellings([u for u in UpgradeType if u.researcher], _UPGRADE_NICKNAMES)

UNIT_NAMES: Names[UnitType] = Names(
    "unit", {f"{name}s": kind for name, kind in UNIT_SPELLINGS.items()} | UNIT_SPELLINGS
)
TECH_NAMES: Names[TechType] = Names("tech", TECH_SPELLINGS)
UPGRADE_NAMES: Names[UpgradeType] = Names("upgrade", UPGRADE_SPELLINGS)
RACE_NAMES: Names[Race] = Names(
    "race", {str(race): race for race in (Race.ZERG, Race.TERRAN, Race.PROTOSS, Race.RANDOM)}
)
