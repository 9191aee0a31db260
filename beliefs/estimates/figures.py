"""The latest round's results, and the counts and bounds that are read from them."""

from collections import Counter
from math import ceil, floor

from ...game.clock import MINUTE
from ...game.items import MORPHS_FROM_UNIT, for_sale, item, value
from ...game.types import BASICS, Race, UnitType
from ..enemy_unit import Status
from ..estimate import NOTHING, Estimate
from ..knowledge import Knowledge
from . import army
from .books import Books
from .economy import AT_THE_START
from .fitted import Fitted
from .production import PRODUCERS, producer_of
from .tech import LIKELY, SUSPECTED
from .timing import soonest

U = UnitType

_MAY_CHANGE_UNSEEN = (U.HIGH_TEMPLAR, U.DARK_TEMPLAR, *(kind.maker for kind in MORPHS_FROM_UNIT))
_SPENT_A_PRODUCER = 0.3
"""Minerals and gas a frame that keep one busy."""
_BEST_MINER = 0.055
"""A frame."""
_MOST_SUPPLY = 400


class Figures:
    """With `guessing` off, every best guess is only what has been seen."""

    def __init__(self, known: Knowledge, guessing: bool) -> None:
        self.chances: dict[UnitType, float] = {}
        self.books: Books | None = None
        self.economy = AT_THE_START
        self.spare = 0.0
        self.mix: dict[UnitType, float] = {}
        self.least_producers: dict[UnitType, tuple[int, tuple[int, ...]]] = {}
        self._known, self._guessing = known, guessing
        self._made: dict[UnitType, float] = {}
        """The dead included, so that sightings and deaths between rounds count at once."""
        self._tally_at, self._tally = -1, (Counter[UnitType](), Counter[UnitType]())

    def reckon(self, books: Books, fitted: Fitted) -> None:
        """Shares out the money that `economy` has mined and nothing seen accounts for."""
        known, economy = self._known, self.economy
        unseen_tech = sum(
            chance * (kind.minerals + kind.gas)
            for kind, chance in self.chances.items()
            if not kind.supply_provided
            and ((fact := known.facts.get(kind)) is None or fact.inferred)
        )
        self.spare = army.spare_money(books, economy, unseen_tech)
        self.mix = army.mix(known, self.chances)
        unseen = army.unseen_value(self.spare, books, economy.income, fitted)
        alive, dead = self._seen()
        used = 2 * economy.workers + sum(k.supply * n for k, n in alive.items() if not k.is_worker)
        wanted = sum(unseen * share / value(kind) * kind.supply for kind, share in self.mix.items())
        added = min(wanted, max(_MOST_SUPPLY - used, 0))
        unseen *= added / wanted if wanted else 0
        self._made = {
            kind: alive[kind] + dead[kind] + max(unseen * share / value(kind) - army.SLACK, 0)
            for kind, share in self.mix.items()
        }
        if books.race is Race.ZERG:
            self._made[U.OVERLORD] = dead[U.OVERLORD] + max(min((used + added) / 16 + 0.6, 25), 1)
        self._made[BASICS[books.race].worker] = economy.workers + economy.workers_lost

    def chance(self, kind: UnitType) -> float:
        guess = self.chances.get(kind, 0.0)
        if guess == 1:  # Certain in the last round, which may have been retracted since.
            guess = 0.0
        if fact := self._known.facts.get(kind):
            return 1.0 if fact.certain else max(guess, SUSPECTED)
        if kind.is_building or not self.books or kind.race is not self.books.race:
            return guess
        able = army.ability(self._known, self.chances, kind) if for_sale(kind) else 0
        return able * (0.9 if kind in self.mix else 0.4)

    def likely(self, kind: UnitType) -> bool:
        return self.chance(kind) >= LIKELY

    def counts(self) -> dict[UnitType, float]:
        kinds = {*self._seen()[0], *self._made}
        if self._known.race in BASICS:
            kinds.add(BASICS[self._known.race].worker)
        counts = {kind: self._best(kind) for kind in sorted(kinds) if not kind.is_building}
        return {kind: count for kind, count in counts.items() if count}

    def feared(self) -> dict[UnitType, float]:
        """Fighters beyond the best guess, that money which nothing accounts for may have bought."""
        if not (self.books and self._guessing):
            return {}
        money = army.feared_value(self.spare, self.books, self.economy.income)
        return {kind: money * share / value(kind) for kind, share in self.mix.items() if money}

    def count(self, kind: UnitType) -> Estimate:
        kind, known = army.counted_as(kind), self._known
        low = seen = self._seen()[0][kind]
        best = self._best(kind)
        if kind.is_worker and kind.race is known.race:
            return self._workers(seen, best, kind is U.DRONE)
        if kind in _MAY_CHANGE_UNSEEN:
            low = sum(unit.kind is kind and unit.age < 480 for unit in known.tracker.units.values())
        if not self._could_have(kind) or not for_sale(kind):
            return Estimate(low, best, best)
        if kind is U.OVERLORD:
            return Estimate(max(low, floor(best / 2)), best, ceil(1.5 * best + 2))
        if known.clock.frame < soonest(item(kind)) and not best:
            return NOTHING
        money = self.mined.high
        if self.books:
            unspent = max(1.3 * self.spare - self.books.army_seen, 0)
            money = unspent + 400 + self.economy.income * MINUTE / 2
        most = min(seen + ceil(money / max(value(kind), 25)), _MOST_SUPPLY // max(kind.supply, 1))
        return Estimate(low, best, max(most, ceil(best)))

    @property
    def workers(self) -> Estimate:
        if self._known.race in BASICS:
            return self.count(BASICS[self._known.race].worker)
        return self._workers(0, self.economy.workers * self._guessing, False)

    @property
    def income(self) -> Estimate:
        best, workers = self.economy.income * MINUTE, self.workers
        if not self.books:
            return Estimate(0, best, workers.high * _BEST_MINER * MINUTE)
        low = best * min(workers.low / max(workers.best, 1), 0.7) - 150
        return Estimate(max(low, 0), best, max(workers.high * _BEST_MINER * MINUTE * 0.85, best))

    @property
    def mined(self) -> Estimate:
        economy, now = self.economy, self._known.clock.frame
        best = economy.minerals + economy.gas + economy.income * (now - economy.frame)
        if not self.books:
            return Estimate(0, best, self.workers.high * _BEST_MINER * now)
        return Estimate(max(0.7 * best - 60, 0), best, 1.45 * best + 100)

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
            busy = affordable * sum(s for each, s in self.mix.items() if producer_of(each) is maker)
            busy *= min(self.spare / max(self.mined.best, 1) * 2, 1)
        best = max(low, busy * self.chance(maker))
        most = ceil(max(best, affordable) * 1.5 + 2) if self._could_have(maker) else best
        return Estimate(low, best, most)

    def _could_have(self, kind: UnitType) -> bool:
        return kind.race is self._known.race or self._known.race not in BASICS

    def _seen(self) -> tuple[Counter[UnitType], Counter[UnitType]]:
        """Complete units that have been seen: (alive, dead)."""
        tracker = self._known.tracker
        if self._tally_at != tracker.version:
            alive, dead = Counter[UnitType](), Counter[UnitType]()
            for id, unit in tracker.ever.items():
                if unit.status is Status.DEAD:
                    dead[army.counted_as(unit.kind)] += 1
                elif id in tracker.units and (unit.last.completed or not unit.kind.is_building):
                    alive[army.counted_as(unit.kind)] += 1
            self._tally_at, self._tally = tracker.version, (alive, dead)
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
                self.likely(kind) and (fact.inferred if fact else not known.facts.get(kind))
            )
        # A drone out of sight may have become a building.
        least = alive[kind] * (0.8 if kind is U.DRONE else 1)
        if kind.is_worker and kind.race is known.race and kind not in self._made:
            return max(least, self.economy.workers)
        return max(least, self._made.get(kind, 0) - dead[kind])

    def _workers(self, seen: int, best: float, morphs: bool) -> Estimate:
        """The less of the guess has been seen, the wider the bounds."""
        guessed = max(best - seen, 0)
        low = (0.55 * seen - 1 if morphs else seen) + 0.2 * guessed
        high = best + 0.55 * guessed + (0.25 if morphs else 0.12) * best + 1
        if not self._guessing:
            high = 6 + self._known.clock.frame / 150
        return Estimate(min(max(floor(low), 0), best), best, max(min(ceil(high), 200), best))
