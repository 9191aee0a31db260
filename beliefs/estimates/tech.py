"""The chance that each building has been started, from the clock and from where we have looked."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...game.economy import earliest_frames
from ...game.items import ITEMS, Item, item
from ...game.tech_tree import TECH_TREE, prerequisites
from ...game.terrain import Base
from ...game.types import Race, UnitType
from ..knowledge import Knowledge
from .fitted import Fitted
from .habits import Habits
from .timing import share_by

LIKELY = 0.75
SUSPECTED = 0.55
"""The least chance of something that a rule with exceptions has given."""

_SEEN_LAG = 900
"""Roughly the frames from a unit's birth to the first sight of it."""
_SHARES = np.array([0.75, 0.2, 0.05])
"""Of its buildings, those in the main base, in the natural, and elsewhere."""
_STEPS = np.linspace(0, 1, 25)


def buildings_of(race: Race) -> list[Item]:
    """Prerequisites first."""
    buildings = [
        each for each in ITEMS if each.race is race and each.unit and each.unit.is_building
    ]
    return sorted(buildings, key=lambda each: len(prerequisites(each)))


class TechGuesser:
    def __init__(self, known: Knowledge, habits: Sequence[Habits]) -> None:
        self._known, self._habits = known, habits

    def chances(self, race: Race, now: int, fitted: Fitted) -> dict[UnitType, float]:
        facts = self._known.facts
        buildings = buildings_of(race)
        times = _STEPS * now
        medians = np.array([self._median(each, fitted) for each in buildings])
        started = share_by(times, medians[:, None], fitted.building_spread)
        started -= share_by(self._soonest(buildings, race), medians, fitted.building_spread)[
            :, None
        ]
        started = started.clip(0)
        middles = (times[1:] + times[:-1]) / 2
        anywhere = self._unseen_since(middles)
        chances: dict[UnitType, float] = {}
        for wanted, curve in zip(buildings, started, strict=True):
            kind = wanted.unit
            assert kind
            fact = facts.get(kind)
            if fact and fact.certain:
                chances[kind] = 1.0
                continue
            unseen = self._unseen_at_its_place(kind, middles)
            hidden = float(np.diff(curve) @ (anywhere if unseen is None else unseen))
            chance = hidden / (hidden + 1 - float(curve[-1]))
            needs = [need.unit for need in TECH_TREE.predecessors(wanted) if need.unit]
            chance = min([chance, *(chances[need] for need in needs)])
            chances[kind] = max(chance, SUSPECTED) if fact else chance
        return chances

    def _soonest(self, buildings: list[Item], race: Race) -> NDArray[np.float64]:
        earliest = earliest_frames(race)
        return np.array([max(earliest[each] - each.frames, 0) for each in buildings], float)

    def _median(self, wanted: Item, fitted: Fitted) -> float:
        """The race's usual time, moved by this enemy's pace so far and by its habits."""
        usual = median = fitted.building_times[str(wanted)]
        for need in TECH_TREE.predecessors(wanted):
            fact, its_usual = self._known.facts.get(need), fitted.building_times.get(str(need), 0)
            if fact and 0 < fact.by_frame < its_usual:
                median = min(median, usual * (fact.by_frame / its_usual) ** 0.7)
        for habits in self._habits:
            if implied := _implied_start(wanted, habits):
                median *= min(implied / median, 1) ** habits.weight
        return median

    def unseen_share(self, base: Base, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """The share of a base's building ground that has not been seen since each time."""
        seen = np.sort(self._known.ground.last_seen.take(self._known.bases.yard(base)))
        return seen.searchsorted(times) / len(seen) if len(seen) else np.ones(len(times))

    def _unseen_since(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        start = self._known.bases.start
        if start is None:
            return np.ones(len(times))
        natural = self._known.terrain.natural_of(start) or start
        shares = [self.unseen_share(base, times) for base in (start, natural)]
        return _SHARES @ np.array([*shares, np.ones(len(times))])

    def _unseen_at_its_place(
        self, kind: UnitType, times: NDArray[np.float64]
    ) -> NDArray[np.float64] | None:
        """A refinery, an add-on or a morph can only be where its geyser or its maker is."""
        known, start = self._known, self._known.bases.start
        if start and kind.is_refinery and start.geysers:
            seen = [known.ground.last_seen[x + 1, y] for x, y in (g.tile for g in start.geysers)]
        elif start and kind in (UnitType.LAIR, UnitType.HIVE):
            seen = [
                max(
                    (depot.last.frame for depot in known.bases.depots.get(start, {}).values()),
                    default=-1,
                )
            ]
        elif kind.is_addon:
            units = known.tracker.units.values()
            seen = [unit.last.frame for unit in units if unit.kind is kind.maker]
        else:
            return None
        return np.where(times > min(seen), 1, 0.2) if seen else None


def _implied_start(wanted: Item, habits: Habits) -> float:
    """When the building must have been started, to go by what showed up in past games."""
    starts = []
    for kind, frame in habits.first_seen.items():
        if kind is wanted.unit:
            starts.append(frame)
        elif (
            kind.maker
            and kind.minerals > 1
            and kind is not UnitType.SIEGED_TANK
            and wanted in prerequisites(item(kind))
        ):
            starts.append(frame - _SEEN_LAG - item(kind).frames - wanted.frames)
    return max(min(starts), 1000) if starts else 0
