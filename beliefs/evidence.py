"""Turns sightings and signs into the premises that inference starts from."""

from ..game.geometry import TILE, Point
from ..game.ids import PLAYABLE_RACES
from ..game.items import Item
from ..game.terrain import Base, Terrain
from ..game.types import Order, Race, TechType, UnitType, UpgradeType
from .enemy_unit import EnemyUnit, started_by
from .facts import Facts, Premise
from .neutrals import Neutral
from .reports import Sign
from .sighting import Sighting
from .subjects import Clue, Thing, frames_to_make

U = UnitType

_CLOAKS = {U.WRAITH: TechType.CLOAKING_FIELD, U.GHOST: TechType.PERSONNEL_CLOAKING}
_FAST_ZEALOT = (U.ZEALOT.speed * 1.3) ** 2
_ORDERS: dict[int, Thing] = {
    Order.SIEGING: TechType.TANK_SIEGE_MODE,
    Order.PLACE_MINE: TechType.SPIDER_MINES,
}


class Evidence:
    def __init__(self, terrain: Terrain, home: Base, race: Race, facts: Facts) -> None:
        self.announced = race
        self._terrain, self._facts = terrain, facts
        self._starts = [start for start in terrain.starts if start is not home]
        self._cut_off: dict[int, bool] = {}
        self._island_blocks = {
            each.id for base in terrain.bases if base.is_island for each in base.first_blockers
        }

    @property
    def race(self) -> Race:
        """Only Protoss can own another race's units, so one Protoss unit settles it."""
        if self.announced in PLAYABLE_RACES:
            return self.announced
        known = [race for race in PLAYABLE_RACES if self._facts.get(race)]
        return known[-1] if known else Race.UNKNOWN

    def from_sighting(self, unit: EnemyUnit, seen: Sighting, note: int) -> None:
        kind = seen.kind

        def shows(thing: Thing, rule: str, in_sight: bool = False) -> None:
            premise = Premise(seen.frame - frames_to_make(thing), rule, (note,), in_sight)
            self._facts.assume(thing, unit.id, premise)

        if unit.captured:
            if kind is U.INFESTED_COMMAND_CENTER:
                shows(kind, "seen", True)
            else:
                shows(TechType.MIND_CONTROL, "it was ours")
                shows(Race.PROTOSS, "it was ours")
            return
        if self.announced in PLAYABLE_RACES and kind.race not in (self.announced, Race.NONE):
            # Another race's unit may be a hallucination of one of ours.
            doubt = Premise(started_by(seen), "seen", (note,), True, certain=False)
            self._facts.assume(kind, unit.id, doubt)
            return
        if self.announced not in PLAYABLE_RACES and kind.race in PLAYABLE_RACES:
            self._facts.assume(kind.race, unit.id, Premise(0, "its race", (note,), True))
        self._facts.assume(kind, unit.id, Premise(started_by(seen), "seen", (note,), True))
        if seen.lifted:
            shows(Clue.LIFTED_BUILDING, "seen", True)
        elif not kind.flies and not kind.is_spell and self._is_cut_off(seen.position):
            shows(Clue.ON_ISLAND, "seen", True)
            if kind.can_lift:
                shows(Clue.LIFTED_BUILDING, "it can have flown there")
        if kind.is_building:
            return
        if kind.can_burrow and (seen.burrowed or seen.order == Order.BURROWING):
            if kind is not U.LURKER:
                shows(TechType.BURROWING, "burrowed")
        elif seen.cloaked and kind in _CLOAKS:
            shows(_CLOAKS[kind], "cloaked")
        elif seen.cloaked and kind.race is Race.PROTOSS and not kind.always_cloaked:
            shows(U.ARBITER, "cloaked")
        elif kind is U.ZEALOT and seen.velocity_x**2 + seen.velocity_y**2 > _FAST_ZEALOT:
            shows(UpgradeType.LEG_ENHANCEMENTS, "fast")
        elif seen.order in _ORDERS:
            shows(_ORDERS[seen.order], "in use")

    def from_sign(self, sign: Sign, frame: int, note: int) -> None:
        started = frame - frames_to_make(sign.shows)
        seen = not isinstance(sign.shows, UnitType)
        self._facts.assume(sign.shows, sign, Premise(started, "its effect", (note,), seen))
        if self.announced not in PLAYABLE_RACES and isinstance(sign.shows, U | TechType | Item):
            self._facts.assume(sign.shows.race, sign, Premise(0, "its race", (note,)))

    def from_neutral(self, neutral: Neutral, note: int, witnessed: bool, now: int) -> None:
        if neutral.id in self._island_blocks and not neutral.present and not witnessed:
            premise = Premise(now, "not by us", (note,), True)
            self._facts.assume(Clue.ISLAND_MINED, neutral, premise)

    def from_used_geyser(self, geyser: Neutral, note: int) -> None:
        self._facts.assume(
            Clue.GAS_MINED, geyser, Premise(geyser.frame, "not by us", (note,), True)
        )

    def _is_cut_off(self, place: Point) -> bool:
        """No enemy start has a way here on foot, even with every blocker cleared."""
        terrain = self._terrain
        area = terrain.area_at(place)
        if area is None or not self._starts:
            return False
        if area.index not in self._cut_off:
            self._cut_off[area.index] = all(
                terrain.blockers_between(area.centre, start.centre) is None
                for start in self._starts
            )
        if not self._cut_off[area.index]:
            return False
        x, y = place[0] // TILE, place[1] // TILE
        around = terrain.area_grid[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2]
        return bool(((around == area.index) | (around < 0)).all())
