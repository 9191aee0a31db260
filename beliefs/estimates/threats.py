"""When each kind of danger can reach our base."""

from math import dist
from typing import NamedTuple

from ...game.clock import clock
from ...game.economy import NEVER, earliest_frames
from ...game.ids import PLAYABLE_RACES
from ...game.items import Item, item
from ...game.tech_tree import TECH_TREE
from ...game.types import BASICS
from ...game.types import TechType as T
from ...game.types import UnitType as U
from ...game.types import UpgradeType as Up
from ..knowledge import Knowledge
from ..subjects import Clue
from .army import ability, counted_as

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


def assess(known: Knowledge, name: str, chances: dict[U, float]) -> tuple[Threat, tuple[int, ...]]:
    """The threat, and the notes that bear on it."""
    facts = known.facts
    races = [known.race] if known.race in PLAYABLE_RACES else PLAYABLE_RACES
    earliest, probability, because = NEVER, 0.0, []
    for kind, research, liking in THREATS[name]:
        if kind.race not in races:
            continue
        parts = [item(kind), *([item(research)] if research else [])]
        ready = max(_ready(known, part, {}) for part in parts)
        earliest = min(earliest, ready + _journey(known, kind))
        shown = [facts.get(part) for part in parts]
        if all(shown):
            chance = 1.0 if all(fact and fact.certain for fact in shown) else 0.6
        else:
            needs = [need.unit for need in TECH_TREE.predecessors(parts[-1]) if need.unit]
            buildings = min((chances.get(need, 1) for need in needs if need.is_building), default=1)
            started = ability(known, chances, kind, finished=False)
            chance = liking * min(buildings, started) / len(races)
            shown += [facts.get(need) for need in needs if not need.is_refinery]
        probability = max(probability, chance)
        because += [fact.note for fact in shown if fact and fact.by_frame]
    if name in _CLUES and (clue := facts.get(_CLUES[name])):
        probability = max(probability, 1.0 if clue.certain else 0.6)
        because.append(clue.note)
    bearers = [kind for kind, research, _ in THREATS[name] if not research or facts.get(research)]
    for unit in known.tracker.ever.values():
        if counted_as(unit.kind) in bearers:
            away = max(dist(unit.last.position, known.home.centre) - _HOME_REACH, 0)
            earliest = min(
                earliest, unit.last.frame + int(away / _top_speed(counted_as(unit.kind)))
            )
    return Threat(name, earliest, probability), tuple(dict.fromkeys(because))


def _ready(known: Knowledge, wanted: Item, done: dict[Item, int]) -> int:
    """The soonest that the first can be complete.

    A building seen unfinished is taken to be the first of its kind, and an enemy whose geysers at
    home were seen untouched to have had no gas.
    """
    if wanted not in done:
        ready = earliest_frames(wanted.race)[wanted]
        if wanted.unit and not wanted.unit.is_depot and wanted.unit.is_building:
            ready = max(ready, _unfinished_until(known, wanted.unit))
        if wanted.unit is not BASICS[wanted.race].depot:
            needs = [_ready(known, need, done) for need in TECH_TREE.predecessors(wanted)]
            ready = max(ready, max(needs, default=0) + wanted.frames)
        fact = known.facts.get(wanted)
        done[wanted] = min(ready, fact.by_frame + wanted.frames) if fact else ready
        if wanted.unit is BASICS[wanted.race].depot:
            done[wanted] = 0
    return done[wanted]


def _unfinished_until(known: Knowledge, kind: U) -> int:
    fact, start = known.facts.get(kind), known.bases.start
    if fact and not fact.inferred:
        return min(
            (u.unfinished_at for u in known.tracker.ever.values() if u.kind is kind), default=0
        )
    if kind.is_refinery and not fact and start and start.geysers:
        seen = min(known.ground.last_seen.item(geyser.tile) for geyser in start.geysers)
        return seen + item(kind).frames
    return 0


def _top_speed(kind: U) -> float:
    return max(kind.speed * 1.5, 3.4) if kind in _CAN_HURRY else kind.speed


_CAN_HURRY = (U.ZERGLING, U.MARINE, U.FIREBAT, U.ZEALOT, U.OVERLORD, U.SHUTTLE, U.SCOUT)


def _journey(known: Knowledge, kind: U) -> int:
    """From the nearest place that it can have started, or nothing if it may have a proxy."""
    if known.facts.get(Clue.PROXY):
        return 0
    home = known.home.centre
    starts = [start.centre for start in known.bases.possible_starts]
    away = min((dist(start, home) for start in starts), default=0)
    return int(max(away - 2 * _HOME_REACH, 0) / _top_speed(kind))
