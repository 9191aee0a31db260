"""How near a store's beliefs come to the truth behind the fog."""

from collections import Counter, defaultdict, deque
from math import dist
from typing import Any

from ..beliefs.estimates.production import PRODUCERS, producer_of
from ..beliefs.store import BeliefStore, EnemyUnit, Estimate, Status
from ..game.clock import MINUTE
from ..game.items import SHELLS
from ..game.truth import Truth
from ..game.types import MELEE_TYPES, UNIT_TYPES, UnitType

U = UnitType

NEAR = 160
"""A unit within this many pixels of where it was last seen is still there."""
BUILDINGS = tuple(kind for kind in MELEE_TYPES if kind.is_building)
_UNCOUNTED = (U.LARVA, *SHELLS, U.SCARAB, U.INTERCEPTOR, U.SPIDER_MINE, U.NUCLEAR_MISSILE)
MOBILE = frozenset(MELEE_TYPES).difference(BUILDINGS, _UNCOUNTED)


def belief_line(store: BeliefStore, frame: int) -> dict[str, Any]:
    """One line of `observe --beliefs`, with BWAPI's type names. See docs/beliefs.md."""
    return {
        "frame": frame,
        "certain": [kind.bwapi_name for kind in _certain(store)],
        "likely": [kind.bwapi_name for kind in _likely(store)],
        "counts": {kind.bwapi_name: round(n, 2) for kind, n in _counts(store).items()},
        "units": [
            {"id": unit.id, "still_there": unit.still_there, "estimate": list(unit.position)}
            for unit in store.units.values()
        ],
    }


def _certain(store: BeliefStore) -> list[UnitType]:
    return [kind for kind in BUILDINGS if (fact := store.has_existed(kind)) and fact.certain]


def _likely(store: BeliefStore) -> list[UnitType]:
    return [kind for kind in BUILDINGS if store.likely(kind)]


def _counts(store: BeliefStore) -> dict[UnitType, float]:
    return {kind: count for kind, count in store.counts().items() if kind in MOBILE}


class Scorer:
    """Belief accuracy, pooled over samples. Call `add` whenever the engine has a truth.

    To pool several games, call `next_game` between them.
    """

    def __init__(self) -> None:
        self._totals: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        self.next_game()

    def next_game(self) -> None:
        self._started: set[UnitType] = set()
        self._made: defaultdict[UnitType | None, set[int]] = defaultdict(set)
        self._mined: deque[tuple[int, int]] = deque()

    def add(self, store: BeliefStore, truth: Truth) -> None:
        columns = ["id", "type", "x", "y", "completed", "visible"]
        rows = truth.enemy_units[columns].tolist()
        frame = int(truth.enemy_player["frame"][0])
        for id, kind in ((row[0], UNIT_TYPES[row[1]]) for row in rows):
            if kind.is_building:
                self._started.add(kind)
                self._made[producer_of(kind)].add(id)
        for tier, kinds in (("certain", _certain(store)), ("likely", _likely(store))):
            right = len(self._started.intersection(kinds))
            self._tally(f"{tier}_recall", right, len(self._started))
            self._tally(f"{tier}_precision", right, len(kinds))
        complete = Counter(UNIT_TYPES[row[1]] for row in rows if row[4])
        complete[U.SIEGE_TANK] += complete.pop(U.SIEGED_TANK, 0)
        self._add_counts(store, {kind: n for kind, n in complete.items() if kind in MOBILE and n})
        alive = {row[0]: row for row in rows}
        for unit in store.knowledge.tracker.ever.values():
            self._add_place(unit, alive.get(unit.id), unit.id in store.units)
        self._add_economy(store, truth, frame)

    def results(self) -> dict[str, float]:
        """The figures that had something to measure."""
        totals = self._totals.items()
        return {name: round(part / whole, 4) for name, (part, whole) in totals if whole}

    def _tally(self, name: str, part: float, whole: float = 1) -> None:
        total = self._totals[name]
        total[0] += part
        total[1] += whole

    def _bounded(self, name: str, estimate: Estimate, actual: float) -> None:
        self._tally(f"{name}_in_bounds", estimate.low <= actual <= estimate.high)

    def _add_counts(self, store: BeliefStore, actual: dict[UnitType, int]) -> None:
        believed = _counts(store)
        for kind in sorted({*actual, *believed}):
            number = actual.get(kind, 0)
            error = abs(believed.get(kind, 0) - number)
            self._tally("count_error", error, number)
            if kind.is_worker:
                self._tally("worker_error", error, number)
            self._bounded("workers" if kind.is_worker else "army", store.count(kind), number)

    def _add_place(self, unit: EnemyUnit, row: tuple[int, ...] | None, held: bool) -> None:
        if unit.status is Status.VISIBLE or (row and row[5]):
            return
        there = row is not None and dist(row[2:4], unit.last.position) <= NEAR
        claimed = held and unit.still_there
        self._tally("phantom", claimed and not there, claimed)
        self._tally("kept", claimed and there, there)
        if row and row[1] in MOBILE:
            self._tally("position_px", dist(row[2:4], unit.position))

    def _add_economy(self, store: BeliefStore, truth: Truth, frame: int) -> None:
        player = truth.enemy_player[0]
        mined = int(player["gathered_minerals"]) - 50 + int(player["gathered_gas"])
        self._tally("mined_error", abs(store.mined.best - mined), mined)
        self._bounded("mined", store.mined, mined)
        self._mined.append((frame, mined))
        if frame - self._mined[0][0] >= MINUTE / 2:
            then, before = self._mined.popleft()
            self._bounded("income", store.income, (mined - before) / (frame - then) * MINUTE)
        for maker in PRODUCERS:
            estimate, actual = store.producers(maker), len(self._made[maker])
            if actual or estimate.best:
                self._bounded("producers", estimate, actual)
        for id, visible in truth.own_units[["id", "visible_to_enemy"]].tolist():
            when = store.seen_by_enemy(id).certainly
            if when is not None and frame - when < 24:
                self._tally("seen_by_enemy_precision", visible)
