"""The gone flag: a hidden unit is not where it was once its place is seen empty, twice."""

from ..game.types import Order, TechType, UnitType
from .enemy_unit import EnemyUnit, Status
from .facts import Facts
from .ground import Look, SeenGround, Watchlist
from .tracking import Saw, Tracker

SECOND_LOOK = 8
"""Tiles and units come into view on different frames, so looks must be this far apart."""
_INSIDE_A_REFINERY = 120
_GAS_ORDERS = (Order.MOVE_TO_GAS, Order.WAIT_FOR_GAS, Order.HARVEST_GAS)
_HIDDEN = (Status.REMEMBERED, Status.BURROWED)


class Absences:
    def __init__(self, tracker: Tracker, ground: SeenGround, facts: Facts) -> None:
        self._tracker, self._facts = tracker, facts
        self._places = Watchlist(ground)

    def follow(self, unit: EnemyUnit) -> None:
        if unit.status in _HIDDEN and unit.carrier < 0:
            self._places.watch(unit.id, unit.kind, unit.last.position)
        else:
            self._places.drop(unit.id)

    def check(self) -> None:
        for id, look in self._places.in_view():
            unit = self._tracker.ever[id]
            if look.frame > unit.last.frame and id not in look.ground.occupants:
                self._seen_empty(unit, look)

    def _seen_empty(self, unit: EnemyUnit, look: Look) -> None:
        last = unit.last
        if last.order in _GAS_ORDERS and look.frame < last.frame + _INSIDE_A_REFINERY:
            return
        if self._can_hide(unit) and not look.detects(last.position):
            unit.empty_since = -1
        elif unit.empty_since < 0:
            unit.empty_since = look.frame
        elif look.frame >= unit.empty_since + self._wait(unit):
            tracker = self._tracker
            claim = Saw(last, " is not there", tracker.late(look.frame))
            source = look.witness_of(last.position)
            tracker.find_absent(unit, tracker.witnessed(source, f"#{unit.id}", claim, unit.id))

    def _wait(self, unit: EnemyUnit) -> int:
        """Detection is rechecked only every 31 frames or so."""
        return 40 if self._can_hide(unit) else SECOND_LOOK

    def _can_hide(self, unit: EnemyUnit) -> bool:
        kind = unit.kind
        if unit.status is Status.BURROWED or kind is UnitType.LURKER:
            return True
        if kind.can_burrow:
            return self._facts.get(TechType.BURROWING) is not None
        return kind.always_cloaked or unit.last.cloaked
