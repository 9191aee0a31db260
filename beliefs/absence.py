"""The gone flag: a hidden unit is not where it was once its place is seen empty, twice."""

from dataclasses import dataclass

from ..game.types import Order, UnitType
from .enemy_unit import EnemyUnit, Status
from .ground import Look, SeenGround, Watchlist
from .tracking import Saw, Tracker

SECOND_LOOK = 8
"""Tiles and units come into view on different frames, so looks must be this far apart."""
_SECOND_DETECTION = 40
"""The engine rechecks detection only every 31 frames or so."""
_INSIDE_A_REFINERY = 120
_GAS_ORDERS = (Order.MOVE_TO_GAS, Order.WAIT_FOR_GAS, Order.HARVEST_GAS)


@dataclass(slots=True)
class _Search:
    """The looks at a unit's place since its last sighting."""

    news: int
    first_look: int = -1
    first_detection: int = -1
    missed: int = 0
    """The note of its place seen empty."""
    conclusive: bool = False


class Absences:
    def __init__(self, tracker: Tracker, ground: SeenGround) -> None:
        self._tracker = tracker
        self._places = Watchlist(ground)
        self._searches: dict[int, _Search] = {}
        self._burrow_known = False

    def follow(self, unit: EnemyUnit) -> None:
        """Call when the belief about a unit changes."""
        if unit.status in (Status.VISIBLE, Status.DEAD) or unit.carrier >= 0:
            self._places.drop(unit.id)
            self._searches.pop(unit.id, None)
        elif unit.id not in self._searches or self._searches[unit.id].news != unit.news:
            self._places.watch(unit.id, unit.kind, unit.last.position)
            self._searches[unit.id] = _Search(unit.news)

    def check(self) -> None:
        for id, look in self._places.in_view():
            unit = self._tracker.ever[id]
            grace = _INSIDE_A_REFINERY if unit.last.order in _GAS_ORDERS else 0
            if look.frame > unit.last.frame + grace and id not in look.ground.occupants:
                self._seen_empty(unit, self._searches[id], look)

    def reconsider(self, burrow_known: bool, note: int) -> None:
        """Whether an empty place means gone depends on whether the enemy can burrow."""
        if burrow_known != self._burrow_known:
            self._burrow_known = burrow_known
            for id, search in list(self._searches.items()):
                unit = self._tracker.ever[id]
                if search.missed and not search.conclusive and not _always_hides(unit):
                    if burrow_known:
                        self._tracker.hide(unit, "it may have burrowed", (note,))
                    else:
                        self._tracker.find_absent(unit, search.missed)

    def _seen_empty(self, unit: EnemyUnit, search: _Search, look: Look) -> None:
        hides = _always_hides(unit)
        if search.first_look < 0:
            search.first_look = look.frame
        if hides or unit.kind.can_burrow:
            if not look.detects(unit.last.position):
                search.first_detection = -1
            elif search.first_detection < 0:
                search.first_detection = look.frame
            search.conclusive = 0 <= search.first_detection <= look.frame - _SECOND_DETECTION
        else:
            search.conclusive = look.frame >= search.first_look + SECOND_LOOK
        twice = not hides and look.frame >= search.first_look + SECOND_LOOK
        if search.conclusive or (twice and not search.missed):
            tracker = self._tracker
            claim = Saw(unit.last, " is not there", tracker.late(look.frame))
            source = look.witness_of(unit.last.position)
            search.missed = tracker.witnessed(source, f"#{unit.id}", claim, unit.id)
            if search.conclusive:
                self._places.drop(unit.id)
            if unit.status is not Status.GONE and (search.conclusive or not self._burrow_known):
                tracker.find_absent(unit, search.missed)


def _always_hides(unit: EnemyUnit) -> bool:
    kind = unit.kind
    cloaked = kind.always_cloaked or unit.last.cloaked
    return cloaked or unit.status is Status.BURROWED or kind is UnitType.LURKER
