"""When each kind of danger can reach our base."""

from math import dist
from typing import NamedTuple

from ...game.clock import clock
from ...game.economy import NEVER
from ...game.ids import PLAYABLE_RACES
from ...game.items import Item, item
from ...game.stats import SPEED_UPGRADES
from ...game.tech_tree import TECH_TREE, prerequisites
from ...game.types import BASICS
from ...game.types import TechType as T
from ...game.types import UnitType as U
from ...game.types import UpgradeType as Up
from ..enemy_unit import EnemyUnit
from ..knowledge import Knowledge
from ..subjects import Clue
from .army import counted_as
from .timing import soonest

THREATS: dict[str, tuple[tuple[U, T | Up | None, float], ...]] = {
    "rush": ((U.ZERGLING, None, 0.9), (U.MARINE, None, 0.9), (U.ZEALOT, None, 0.8)),
    "cloak": (
        (U.DARK_TEMPLAR, None, 0.7),
        (U.ARBITER, None, 0.8),
        (U.LURKER, None, 0.35),
        (U.WRAITH, T.CLOAKING_FIELD, 0.3),
        (U.GHOST, T.PERSONNEL_CLOAKING, 0.5),
    ),
    "air": (
        (U.MUTALISK, None, 0.85),
        (U.WRAITH, None, 0.5),
        (U.VALKYRIE, None, 0.1),
        (U.BATTLECRUISER, None, 0.9),
        (U.CORSAIR, None, 0.7),
        (U.SCOUT, None, 0.1),
        (U.CARRIER, None, 0.8),
    ),
    "drop": ((U.DROPSHIP, None, 0.3), (U.SHUTTLE, None, 0.4), (U.OVERLORD, Up.VENTRAL_SACS, 0.1)),
    "siege": (
        (U.SIEGE_TANK, T.TANK_SIEGE_MODE, 0.8),
        (U.REAVER, None, 0.8),
        (U.GUARDIAN, None, 0.8),
    ),
    "splash": (
        (U.FIREBAT, None, 0.3),
        (U.SIEGE_TANK, T.TANK_SIEGE_MODE, 0.8),
        (U.HIGH_TEMPLAR, T.PSIONIC_STORM, 0.6),
        (U.ARCHON, None, 0.6),
        (U.REAVER, None, 0.8),
        (U.LURKER, None, 0.35),
    ),
}
"""Each threat's bearers: a unit, the research that it needs, and a guess at how often an enemy
with the buildings for it goes on to make it."""
_CLUES = {"cloak": Clue.CLOAKED_ATTACKER, "drop": Clue.TRANSPORT}
_CAN_HURRY = (U.MARINE, U.FIREBAT, *SPEED_UPGRADES)
_FIRST_FEW = 8
_HOME_REACH = 20 * 32
"""A threat has arrived when it is this near our main depot."""


class Threat(NamedTuple):
    name: str
    earliest: int
    """The frame before which it cannot reach our main base. `NEVER` if the race has none."""
    probability: float
    """That the enemy has it, or has it under way."""
    note: int = 0

    def __str__(self) -> str:
        if self.earliest >= NEVER:
            return f"no {self.name} threat"
        return f"{self.name} threat: {self.probability:.0%}, from {clock(self.earliest)}"


class Assessor:
    """Works out the threats from what is known at one moment."""

    def __init__(self, known: Knowledge, chances: dict[U, float]) -> None:
        self._known, self._chances = known, chances
        self._readiness: dict[Item, int] = {}
        self._seen: dict[U, list[EnemyUnit]] = {}
        for unit in known.tracker.ever.values():
            self._seen.setdefault(counted_as(unit.kind), []).append(unit)

    def assess(self, name: str) -> tuple[Threat, tuple[int, ...]]:
        """The threat, and the notes that bear on it."""
        known, facts = self._known, self._known.facts
        races = [known.race] if known.race in PLAYABLE_RACES else PLAYABLE_RACES
        earliest, probability, because = NEVER, 0.0, []
        for kind, research, liking in THREATS[name]:
            if kind.race not in races:
                continue
            parts = [item(kind), *([item(research)] if research else [])]
            ready = max(map(self._ready, parts))
            earliest = min(earliest, max(ready, self._first_arrival(kind)))
            shown = [facts.get(part) for part in parts]
            if all(shown):
                chance = 1.0 if all(fact and fact.certain for fact in shown) else 0.6
            else:
                needs = [need.unit for need in prerequisites(parts[-1]) if need.unit]
                needs = [need for need in needs if need.is_building]
                chance = liking * min(self._chances.get(need, 0) for need in needs)
                shown += map(facts.get, needs[-2:])
            probability = max(probability, chance)
            because += [fact.note for fact in shown if fact and fact.by_frame]
        if name in _CLUES and (clue := facts.get(_CLUES[name])):
            probability = max(probability, 1.0 if clue.certain else 0.6)
            because.append(clue.note)
        return Threat(name, earliest, probability), tuple(dict.fromkeys(because))

    def _first_arrival(self, kind: U) -> int:
        """Of a new one from the nearest possible start, or from a proxy, or of one already seen."""
        known, home = self._known, self._known.home.centre
        speed = max(kind.speed * 1.5, 3.4) if kind in _CAN_HURRY else kind.speed
        away = min((dist(start.centre, home) for start in known.bases.possible_starts), default=0)
        journey = 0 if known.facts.get(Clue.PROXY) else max(away - 2 * _HOME_REACH, 0)
        arrival = self._ready(item(kind)) + journey / speed
        for unit in self._seen.get(kind, ())[:_FIRST_FEW]:
            for seen in (unit.first, unit.last):
                if seen.kind is unit.kind:
                    journey = max(dist(seen.position, home) - _HOME_REACH, 0)
                    arrival = min(arrival, seen.frame + journey / speed)
        return int(arrival)

    def _ready(self, wanted: Item) -> int:
        """The soonest that the first can be complete.

        A building seen unfinished is taken to be the first of its kind, and an enemy whose geysers
        at home were seen untouched to have had no gas.
        """
        if wanted.unit is BASICS[wanted.race].depot:
            return 0
        if wanted not in self._readiness:
            needs = max(map(self._ready, TECH_TREE.predecessors(wanted)), default=0)
            ready = max(soonest(wanted), needs + wanted.frames, self._unfinished_until(wanted))
            fact = self._known.facts.get(wanted)
            self._readiness[wanted] = min(ready, fact.by_frame + wanted.frames) if fact else ready
        return self._readiness[wanted]

    def _unfinished_until(self, wanted: Item) -> int:
        kind, known = wanted.unit, self._known
        if kind is None or not kind.is_building:
            return 0
        if kind in self._seen:
            return min(unit.unfinished_at for unit in self._seen[kind])
        start = known.bases.start
        if kind.is_refinery and start and start.geysers and not known.facts.get(kind):
            return (
                min(known.ground.last_seen.item(each.tile) for each in start.geysers)
                + wanted.frames
            )
        return 0
