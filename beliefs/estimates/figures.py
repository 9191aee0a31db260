"""The latest round's results, and the counts and bounds that are read from them."""

from collections import Counter
from math import ceil, floor

import numpy as np

from ...game.clock import MINUTE
from ...game.items import MORPHS_FROM_UNIT, for_sale, item, value
from ...game.roles import base_type, is_army
from ...game.types import BASICS, Race, UnitType
from ..enemy_unit import Status
from ..estimate import NOTHING, Estimate
from ..knowledge import Knowledge
from .army import Unseen
from .economy import AT_THE_START, Economy
from .library import kinds_of
from .network import Floats
from .observations import Observations
from .odds import LEAST_IF_SUSPECTED, LIKELY
from .production import PRODUCERS, producer_of
from .timing import soonest

U = UnitType

_MAY_CHANGE_UNSEEN = (U.HIGH_TEMPLAR, U.DARK_TEMPLAR, *(kind.maker for kind in MORPHS_FROM_UNIT))
_SPENT_A_PRODUCER = 0.3
"""Minerals and gas a frame that keep one busy."""
_BEST_MINER = 0.055
"""A frame."""
_MOST_SUPPLY = 400
_MARGIN = 0.12
"""Fitted bounds are widened by this share, for opponents unlike those that they were fitted to."""
_JUST_SEEN = 240
_FEWEST_WORKERS = 3
"""Those of a 4 pool."""
_TRACE = 0.05
"""Fewer of a type than this are left out of an army."""
_WORKERS, _MINED, _INCOME = range(3)
_DEAD = Status.DEAD


def _is_in_the_army(kind: UnitType) -> bool:
    return kind.supply > 0 and not kind.is_worker and kind is not U.NUCLEAR_MISSILE


class Figures:
    """With `guessing` off, every best guess is only what has been seen."""

    def __init__(self, known: Knowledge, guessing: bool) -> None:
        self.chances: dict[UnitType, float] = {}
        self.economy = AT_THE_START
        self.least_producers: dict[UnitType, tuple[int, tuple[int, ...]]] = {}
        self._known, self._guessing = known, guessing
        self._race: Race | None = None
        """The race that the last round was for, if it was known."""
        self._fitted = np.zeros((3, 3))
        """[workers, mined, income][low, best, high]"""
        self._made: dict[UnitType, float] = {}
        """The dead included, so that sightings and deaths between rounds count at once."""
        self._most: dict[UnitType, float] = {}
        self._mix: dict[UnitType, float] = {}
        self._army_made = self._army_feared = 0.0
        self._tally_at, self._tally = -1, (Counter[UnitType](), Counter[UnitType]())
        self._armies: dict[float, dict[UnitType, float]] = {}
        """By fear, until the next round or sighting."""

    def take(self, seen: Observations, economy: Economy, fitted: Floats, unseen: Unseen) -> None:
        """Takes a round's results. `fitted` is `army.economy_figures`."""
        kinds, tallies = kinds_of(seen.race), seen.tallies
        self._race, self.economy, self._fitted = seen.race, economy, fitted
        self._armies = {}
        shown = tallies.alive + tallies.dead
        supplies = np.array([kind.supply for kind in kinds.all]) * kinds.is_unit
        room = max(_MOST_SUPPLY - 2 * fitted[_WORKERS, 1] - tallies.alive @ supplies, 0)
        counts = unseen.counts[:, 0] * min(room / max(unseen.counts[:, 0] @ supplies, 1), 1)
        made = zip(kinds.all, (shown + counts).tolist(), kinds.is_unit, strict=True)
        self._made = {kind: count for kind, count, is_unit in made if is_unit and count}
        self._made[kinds.all[kinds.worker]] = float(
            fitted[_WORKERS, 1] + tallies.dead[kinds.worker]
        )
        self._most = dict(zip(kinds.all, unseen.counts[:, -1].tolist(), strict=True))
        self._mix = {k: n for k, n in zip(kinds.all, unseen.mix.tolist(), strict=True) if n}
        most = float(room / max(unseen.mix @ supplies, 1e-6))
        self._army_made = float(shown @ kinds.army_values) + min(unseen.value, most)
        self._army_feared = min(unseen.feared_value, most) - min(unseen.value, most)

    def forget_race(self, economy: Economy) -> None:
        """For a round in which the enemy's race is unknown."""
        self._race, self.economy, self._armies = None, economy, {}
        self.chances, self._made, self._most, self._mix = {}, {}, {}, {}

    def chance(self, kind: UnitType) -> float:
        guess = self.chances.get(kind, 0.0)
        if guess == 1:  # Certain in the last round, which may have been retracted since.
            guess = 0.0
        if fact := self._known.facts.get(kind):
            return 1.0 if fact.certain else max(guess, LEAST_IF_SUSPECTED)
        return guess

    def counts(self) -> dict[UnitType, float]:
        kinds = {*self._seen()[0], *self._made}
        if self._known.race in BASICS:
            kinds.add(BASICS[self._known.race].worker)
        counts = {kind: self._best(kind) for kind in sorted(kinds) if not kind.is_building}
        return {kind: count for kind, count in counts.items() if count}

    def army(self, fear: float) -> dict[UnitType, float]:
        """Returns what was seen, and the unseen army's value shared out by its likely mix.

        The likeliest count of each type would add up to too little, as each is so often 0.
        """
        alive, dead = self._seen()
        if fear not in self._armies:
            self._armies[fear] = self._army(alive, dead, fear)
        return self._armies[fear].copy()

    def _army(
        self, alive: Counter[UnitType], dead: Counter[UnitType], fear: float
    ) -> dict[UnitType, float]:
        army = {k: float(n) for k, n in alive.items() if _is_in_the_army(k)}
        shown = sum(value(k) * n for seen in (alive, dead) for k, n in seen.items() if is_army(k))
        money = max(self._army_made - shown, 0) + fear * self._army_feared
        for kind, each in self._mix.items() if money else ():
            army[kind] = army.get(kind, 0) + money * each
        for kind in self._made:
            if _is_in_the_army(kind) and not is_army(kind):
                army[kind] = self._best(kind)
        return {kind: army[kind] for kind in sorted(army) if army[kind] >= _TRACE}

    def count(self, kind: UnitType) -> Estimate:
        kind, known = base_type(kind), self._known
        low = seen = self._seen()[0][kind]
        best = self._best(kind)
        if kind.is_worker and kind.race is known.race:
            return self._workers(seen, best, kind is U.DRONE)
        if kind in _MAY_CHANGE_UNSEEN:
            low = sum(unit.kind is kind and unit.age < 480 for unit in known.tracker.units.values())
        if not self._could_have(kind) or not for_sale(kind):
            return Estimate(low, best, best)
        if known.clock.frame < soonest(item(kind)) and not best:
            return NOTHING
        if kind in self._most and not kind.is_building:
            more = (1 + _MARGIN) * self._most[kind] + 1
        else:
            more = self.mined.high / max(value(kind), 25)
        most = min(seen + ceil(more), _MOST_SUPPLY // max(kind.supply, 1))
        return Estimate(low, best, max(most, ceil(best)))

    @property
    def workers(self) -> Estimate:
        if self._known.race in BASICS:
            return self.count(BASICS[self._known.race].worker)
        return self._workers(0, self.economy.workers * self._guessing, False)

    @property
    def income(self) -> Estimate:
        if self._race is None:
            return Estimate(
                0, self.economy.income * MINUTE, self.workers.high * _BEST_MINER * MINUTE
            )
        low, best, high = self._fitted[_INCOME].tolist()
        low = max((1 - 2 * _MARGIN) * low - 100, 0) if self._is_scouted() else 0
        return Estimate(low, best, (1 + 2 * _MARGIN) * high + 50)

    @property
    def mined(self) -> Estimate:
        economy, now = self.economy, self._known.clock.frame
        since = economy.income * (now - economy.frame)
        if self._race is None:
            return Estimate(0, economy.minerals + since, self.workers.high * _BEST_MINER * now)
        low, best, high = self._fitted[_MINED].tolist()
        slack = 50 + _BEST_MINER * now  # One miner more or less is much to a rush.
        low = max((1 - _MARGIN) * low - slack, 0) if self._is_scouted() else 0
        return Estimate(low, best + since, (1 + _MARGIN) * (high + since) + slack)

    def producers(self, kind: UnitType) -> Estimate:
        maker = producer_of(kind)
        if maker is None or maker not in PRODUCERS:
            return self.count(maker) if maker else NOTHING
        fact = self._known.facts.get(maker)
        low = max(self.least_producers.get(maker, (0,))[0], int(bool(fact and fact.certain)))
        affordable = self.economy.income / _SPENT_A_PRODUCER
        if maker is U.HATCHERY:
            busy = max(0.7 * affordable, self.economy.bases)
        elif maker.is_depot:
            busy = self.economy.bases
        else:
            busy = affordable * sum(
                n * value(k) for k, n in self._mix.items() if producer_of(k) is maker
            )
            busy *= min(3 * self._army_made / max(self.mined.best, 1), 1)
        best = max(low, busy * self.chance(maker))
        most = ceil(max(best, affordable) * 1.5 + 2) if self._could_have(maker) else best
        return Estimate(low, best, most)

    def _is_scouted(self) -> bool:
        """Until a building or a fighter is seen, it may have bought nothing and left its mines."""
        alive, dead = self._seen()
        return any(not kind.is_worker and kind is not U.OVERLORD for kind in (*alive, *dead))

    def _could_have(self, kind: UnitType) -> bool:
        return kind.race is self._known.race or self._known.race not in BASICS

    def _seen(self) -> tuple[Counter[UnitType], Counter[UnitType]]:
        """Complete units that have been seen: (alive, dead)."""
        tracker = self._known.tracker
        if self._tally_at != tracker.version:
            dead = Counter([base_type(u.kind) for u in tracker.ever.values() if u.status is _DEAD])
            whole = [
                u for u in tracker.units.values() if u.last.completed or not u.kind.is_building
            ]
            alive = Counter([base_type(unit.kind) for unit in whole])
            self._tally_at, self._tally = tracker.version, (alive, dead)
            self._armies = {}
        return self._tally

    def _best(self, kind: UnitType) -> float:
        known, (alive, dead) = self._known, self._seen()
        if not self._guessing:
            return alive[kind]
        if kind.is_building:
            if seen := [unit for unit in known.tracker.units.values() if unit.kind is kind]:
                return sum(unit.completed for unit in seen)
            fact = known.exists(kind)
            return float(
                self.chance(kind) >= LIKELY
                and (fact.inferred if fact else not known.facts.get(kind))
            )
        # A drone out of sight may have become a building.
        least = alive[kind] * (0.8 if kind is U.DRONE else 1)
        if kind.is_worker and kind.race is known.race and kind not in self._made:
            return max(least, self.economy.workers)
        return max(least, self._made.get(kind, 0) - dead[kind])

    def _workers(self, seen: int, best: float, morphs: bool) -> Estimate:
        """Until the race is known, the bounds are those of the slowest and the fastest opening."""
        units = self._known.tracker.units.values()
        just_seen = sum(u.kind.is_worker and u.last.completed and u.age < _JUST_SEEN for u in units)
        low = 0.5 * seen if morphs else max(0.85 * seen, just_seen)
        high = 6 + self._known.clock.frame / 150
        if self._race is not None:
            fitted_low, fitted_best, fitted_high = self._fitted[_WORKERS].tolist()
            usual = (1 - _MARGIN) * fitted_low + min(best - fitted_best, 0)
            low = max(low, usual if self._is_scouted() else min(usual, _FEWEST_WORKERS))
            high = (1 + _MARGIN) * max(fitted_high, best)
        return Estimate(min(max(floor(low), 0), best), best, max(min(ceil(high), 200), best))
