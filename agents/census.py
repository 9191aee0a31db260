"""What our side has, has started and has promised. Counted at most once a frame, on demand."""

import numpy as np

from ..beliefs.senses import Rows, Senses, column
from ..game.items import MORPHS_FROM_BUILDING, SHELLS, Item
from ..game.layout import UNIT_DATA, offset_of
from ..game.tech_tree import STANDS_IN_FOR
from ..game.types import UNIT_TYPES, Race, TechType, UnitType, UpgradeType, per_type
from .ledger import Ledger

_TYPE, _BUILD_TYPE = column("type"), column("buildType")
_QUEUE_LENGTH, _QUEUE = column("trainingQueueCount"), column("trainingQueue")
_COMPLETED = offset_of("isCompleted", UNIT_DATA)
_COUNTED = np.array(
    [_TYPE, _BUILD_TYPE, _QUEUE_LENGTH, *range(_QUEUE, _QUEUE + 5), column("isCompleted")]
)
_IS_SHELL = per_type(lambda kind: kind in SHELLS, bool)
_IS_A_MORPH = per_type(lambda kind: kind in MORPHS_FROM_BUILDING, bool)
_TRAINS = per_type(lambda kind: kind.is_building and kind.race is not Race.ZERG, bool)
# A unit in training also exists as an unfinished unit, a little later. Its queue entry counts.
_COUNTS_UNFINISHED = per_type(
    lambda kind: not (kind.maker and _TRAINS[kind.maker]) or kind.is_building, bool
)
_PER_EGG = per_type(lambda kind: 2 if kind.twins else 1)


class Census:
    """A hive also counts as a lair and a hatchery, and a sieged tank as a tank."""

    def __init__(self, senses: Senses, ledger: Ledger) -> None:
        self._senses, self._ledger = senses, ledger
        me = senses.frame.players[senses.me : senses.me + 1]
        self._researched, self._researching = me["hasResearched"][0], me["isResearching"][0]
        self._levels, self._upgrading = me["upgradeLevel"][0], me["isUpgrading"][0]
        self._counted: Rows | None = None
        self._showing: bytes | None = None
        self._done: list[int] = []
        self._started: list[int] = []

    def done(self, kind: UnitType) -> int:
        if self._counted is not self._senses.own_rows:
            self._count()
        return self._done[kind]

    def started(self, kind: UnitType) -> int:
        """Finished or under way."""
        if self._counted is not self._senses.own_rows:
            self._count()
        return self._done[kind] + self._started[kind]

    def total(self, kind: UnitType) -> int:
        """Finished, under way or promised."""
        promised = 0
        for promise in self._ledger.promises.values():
            promised += promise.item.unit is kind
        return self.started(kind) + (2 * promised if kind.twins else promised)

    def researched(self, tech: TechType) -> bool:
        return not tech.researcher or bool(self._researched[tech])

    def can_carry(self, transport: UnitType) -> bool:
        """Whether we have one of those that takes passengers."""
        equipped = transport is not UnitType.OVERLORD or self._levels[UpgradeType.VENTRAL_SACS]
        return bool(equipped and self.done(transport))

    def has(self, item: Item) -> bool:
        """Whether one is finished."""
        if item.unit:
            return self.done(item.unit) > 0
        if isinstance(item.kind, TechType):
            return self.researched(item.kind)
        return bool(self._levels[item.kind] >= item.level)

    def count(self, item: Item) -> int:
        """Finished, under way or promised. For research that is 0 or 1."""
        if item.unit:
            return self.total(item.unit)
        if isinstance(item.kind, TechType):
            begun = self.has(item) or self._researching[item.kind]
        else:
            begun = self._levels[item.kind] + self._upgrading[item.kind] >= item.level
        return int(begun or any(p.item is item for p in self._ledger.promises.values()))

    def _count(self) -> None:
        self._counted = rows = self._senses.own_rows
        showing = rows.take(_COUNTED, axis=1).tobytes()
        if showing == self._showing:
            return
        self._showing, kinds = showing, rows[:, _TYPE]
        finished = rows.view(np.bool_)[:, _COMPLETED]
        # For a frame, a building that starts to morph is unfinished and still of its old type.
        kinds = np.where(_IS_A_MORPH[rows[:, _BUILD_TYPE]], rows[:, _BUILD_TYPE], kinds)
        size = len(UNIT_TYPES)
        done = np.bincount(kinds[finished], minlength=size)
        started = np.bincount(kinds[~finished], minlength=size) * _COUNTS_UNFINISHED
        started += np.bincount(rows[_IS_SHELL[kinds], _BUILD_TYPE], minlength=size) * _PER_EGG
        self._done, self._started = done.tolist(), started.tolist()
        busy = rows[_TRAINS[kinds] & (rows[:, _QUEUE_LENGTH] > 0), _QUEUE_LENGTH : _QUEUE + 5]
        for length, *queue in busy.tolist():
            for kind in queue[:length]:
                self._started[kind] += not UNIT_TYPES[kind].is_addon
        own_done = self._done[:]
        for kind, lesser_kinds in STANDS_IN_FOR.items():
            for lesser in lesser_kinds:
                self._done[lesser] += own_done[kind] + self._started[kind]
