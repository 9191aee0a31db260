"""The chance that each building has been started, from the clock and from where we have looked."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...game.items import ITEMS, MORPHS_FROM_BUILDING, Item
from ...game.tech_tree import TECH_TREE, prerequisites
from ...game.terrain import Base
from ...game.types import Race, UnitType
from ..knowledge import Knowledge
from .army import is_fighter
from .fitted import Fitted
from .habits import Habits
from .timing import share_by, soonest

U = UnitType

LIKELY = 0.625
SUSPECTED = 0.55
"""The least chance of something that a rule with exceptions has given."""

_WOULD_SHOW = (U.REFINERY, U.EXTRACTOR, U.ASSIMILATOR, U.CYBERNETICS_CORE, U.FACTORY)
"""Buildings that soon show in the army of whoever has them."""
_SHOWS_AFTER, _EACH_FIGHTER_WITHOUT = 2400, 0.8
_SHARES = np.array([0.75, 0.2, 0.05])
"""Of its buildings, those in the main base, in the natural, and elsewhere."""
_STEPS = np.linspace(0, 1, 25)


@cache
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
        laws = np.array([self._law(each, fitted) for each in buildings])
        medians, spreads, ceilings = laws.T[..., None]
        started = ceilings * share_by(times, medians, spreads)
        started[times < np.array([[soonest(each) - each.frames] for each in buildings])] = 0
        middles = (times[1:] + times[:-1]) / 2
        anywhere = self._unseen_since(middles)
        unfinished = self._unfinished_until()
        chances: dict[UnitType, float] = {}
        for wanted, curve in zip(buildings, started, strict=True):
            kind = wanted.unit
            assert kind
            fact = facts.get(kind)
            if fact and fact.certain:
                chances[kind] = 1.0
                continue
            needs = [need.unit for need in TECH_TREE.predecessors(wanted) if need.unit]
            if (wait := max((unfinished.get(need, 0) for need in needs), default=0)) > 0:
                too_soon = np.interp(wait, times, curve)
                curve = (curve - too_soon).clip(0) / (1 - too_soon + 1e-9)
            unseen = self._unseen_at_its_place(kind, middles)
            hidden = float(np.diff(curve) @ (anywhere if unseen is None else unseen))
            if kind in _WOULD_SHOW:
                due = fitted.buildings[str(wanted)][0] + _SHOWS_AFTER
                hidden *= _EACH_FIGHTER_WITHOUT ** self._fighters_first_seen_after(due)
            chance = hidden / (hidden + 1 - float(curve[-1]) + 1e-9)
            chance = min([chance, *(chances[need] for need in needs)])
            chances[kind] = max(chance, SUSPECTED) if fact else chance
        return chances

    def _unfinished_until(self) -> dict[UnitType, int]:
        """What needs a building that we watched go up cannot have been started before then."""
        frames: dict[UnitType, int] = {}
        for unit in self._known.tracker.ever.values():
            kind = unit.kind
            if kind.is_building and (kind in MORPHS_FROM_BUILDING or not kind.supply_provided):
                frames[kind] = min(frames.get(kind, unit.unfinished_at), unit.unfinished_at)
        return frames

    def _fighters_first_seen_after(self, frame: float) -> float:
        """In units of one supply."""
        units = self._known.tracker.ever.values()
        return sum(u.kind.supply for u in units if is_fighter(u.kind) and u.first_seen > frame) / 2

    def _law(self, wanted: Item, fitted: Fitted) -> tuple[float, float, float]:
        """The race's usual timing, moved towards this enemy's habits."""
        median, spread, ceiling = fitted.buildings[str(wanted)]
        for habits in self._habits:
            if implied := habits.implied_starts.get(wanted):
                median *= min(implied / median, 1) ** habits.weight
                ceiling += (1 - ceiling) * habits.weight
        return median, spread, ceiling

    def _unseen_share(self, base: Base, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """The share of a base's building ground that has not been seen since each time."""
        seen = np.sort(self._known.ground.last_seen.take(self._known.bases.yard(base)))
        return seen.searchsorted(times) / len(seen) if len(seen) else np.ones(len(times))

    def _unseen_since(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        start = self._known.bases.start
        if start is None:
            return np.ones(len(times))
        natural = self._known.terrain.natural_of(start) or start
        shares = [self._unseen_share(base, times) for base in (start, natural)]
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
