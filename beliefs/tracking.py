"""Object permanence: each enemy unit ever reported, and what has become of it."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from ..game.clock import clock
from ..game.items import MERGED
from ..game.types import Order, UnitType
from ..traces.journal import STORE, Journal, Kind
from .enemy_unit import Clock, EnemyUnit, Status, UnitClaim, started_by
from .reporting import REPEAT_PERIOD
from .reports import Death, Departure
from .sighting import Sighting
from .subjects import frames_to_make

U = UnitType

LIFETIMES = {U.BROODLING: 1800, U.SCANNER_SWEEP: 162, U.SCARAB: 90, U.NUCLEAR_MISSILE: 420}
SILENCE = 3 * REPEAT_PERIOD
"""A unit that nobody has mentioned for this long is no longer held to be in view."""

_SEEN, _VANISHED, _DIED = range(3)
_DIGGING = (Order.BURROWING, Order.BURROWED)
_GATHERING = frozenset(
    Order[f"{step}_{what}"] for step in ("MOVE_TO", "WAIT_FOR") for what in ("MINERALS", "GAS")
) | {Order.MINING_MINERALS}
_MERGING_REACH, _MERGING_WINDOW = 192, 480
_VISIBLE, _DEAD = Status.VISIBLE, Status.DEAD


class Source(NamedTuple):
    """Who perceived a report, and the way that it came."""

    witness: str
    route: str


class Saw(NamedTuple):
    """The claim of a sighting's note. The note's own frame is when the report arrived."""

    what: object
    words: str = ""
    late_from: int = -1

    def __str__(self) -> str:
        when = f" (at {clock(self.late_from)})" if self.late_from >= 0 else ""
        return f"{self.what}{self.words}{when}"


class Tracker:
    def __init__(self, journal: Journal, clock: Clock, remembers: bool) -> None:
        self.units: dict[int, EnemyUnit] = {}
        """All but the dead."""
        self.ever: dict[int, EnemyUnit] = {}
        self.visible: dict[int, EnemyUnit] = {}
        self.deaths: dict[int, int] = {}
        """The frames of those that were seen to die."""
        self.version = 0
        """Goes up with each new belief."""
        self.void: set[int] = set()
        """Ids whose sightings count for nothing."""
        self.on_evidence: Callable[[EnemyUnit, Sighting, int], None] = lambda *_: None
        """Told of each sighting that is worth a note, stale ones included."""
        self.on_status: Callable[[EnemyUnit], None] = lambda *_: None
        """Told of each new belief about a unit."""
        self._journal, self._clock, self._remembers = journal, clock, remembers
        self._presumed: dict[int, list[tuple[EnemyUnit, int]]] = {}
        self._mortal: dict[int, EnemyUnit] = {}

    def witnessed(self, source: Source, subject: str, claim: Saw, unit: int = -1) -> int:
        return self._journal.note(
            Kind.SIGHTING, source.witness, subject, claim, source.route, (), unit
        )

    def late(self, frame: int) -> int:
        return frame if frame < self._clock.frame - 24 else -1

    def see(self, sighting: Sighting, source: Source, captured: bool = False) -> None:
        unit = self.visible.get(sighting.id)
        if unit and unit.kind is sighting.kind and unit.last[10:15] == sighting[10:15]:
            if sighting.frame * 3 >= unit.news:
                unit.last, unit.position = sighting, sighting.position
                unit.news, unit.heard = sighting.frame * 3, self._clock.frame
                if not sighting.completed:
                    unit.unfinished_at = sighting.frame
                elif sighting.order in _GATHERING:
                    unit.resource = sighting.order_target
        elif unit := self._record(sighting, _SEEN, source, "", captured):
            self._set(unit, _VISIBLE, "in view", (unit.evidence,))

    def lose(self, departure: Departure, source: Source) -> None:
        last = departure.last
        words = f" entered #{departure.carrier}" if departure.carrier >= 0 else " left the view"
        if unit := self._record(last, _VANISHED, source, words):
            unit.destination, unit.carrier = departure.destination, departure.carrier
            self.hide(unit, "object permanence")

    def kill(self, death: Death, source: Source) -> EnemyUnit | None:
        self.deaths[death.last.id] = death.last.frame
        if unit := self._record(death.last, _DIED, source, " died"):
            self._set(unit, _DEAD, "seen to die", (unit.evidence,))
            if unit.kind.space_provided and not unit.kind.is_building:
                for rider in [each for each in self.units.values() if each.carrier == unit.id]:
                    self._presume_dead(rider, "died with its transport", unit)
        return unit

    def find_absent(self, unit: EnemyUnit, look: int) -> None:
        """`look` is the note of its place seen empty."""
        fixed = unit.kind.is_building and not unit.kind.can_lift
        if fixed or unit.kind is U.SPIDER_MINE:
            self._set(unit, _DEAD, "it cannot have left", (look, unit.note))
        else:
            self._set(unit, Status.GONE, "its place is empty", (look, unit.note))

    def forget(self, id: int, rule: str, because: tuple[int, ...]) -> EnemyUnit | None:
        self.void.add(id)
        unit = self.ever.pop(id, None)
        if unit:
            for table in (self.units, self.visible, self._mortal):
                table.pop(id, None)
            claim, because = f"{unit} was never there", (*because, unit.note)
            unit.note = self._journal.note(
                Kind.RETRACTION, STORE, f"#{id}", claim, rule, because, id
            )
            unit.status = _DEAD
            self.version += 1
            self.on_status(unit)
            for other, news in self._presumed.pop(id, ()):
                if other.news == news and other.id in self.ever:
                    self.hide(other, "not dead after all", (unit.note,))
        return unit

    def expire(self) -> None:
        now = self._clock.frame
        for unit in [unit for unit in self.visible.values() if now - unit.heard > SILENCE]:
            self.hide(unit, "no word of it")
        for unit in list(self._mortal.values()):
            if unit.status is not _VISIBLE and now > unit.first_seen + LIFETIMES[unit.kind]:
                self._set(unit, _DEAD, "its time ran out", (unit.note,))

    def _record(
        self, sighting: Sighting, event: int, source: Source, words: str, captured: bool = False
    ) -> EnemyUnit | None:
        """Notes a report on a unit. Returns the unit if this is the latest news of it."""
        id, frame = sighting.id, sighting.frame
        if id in self.void or sighting.kind >= U.NONE:
            return None
        unit = self.ever.get(id)
        if unit is None:
            unit = self.ever[id] = EnemyUnit(sighting, self._clock)
        unit.captured |= captured
        if frame < unit.first.frame:
            unit.first = sighting
        if not sighting.completed:
            unit.unfinished_at = max(unit.unfinished_at, frame)
        note = self.witnessed(source, f"#{id}", Saw(sighting, words, self.late(frame)), id)
        self.on_evidence(unit, sighting, note)
        if frame * 3 + event < unit.news:
            return None
        before = unit.last
        unit.news, unit.heard, unit.evidence = frame * 3 + event, self._clock.frame, note
        unit.kind, unit.last, unit.position = sighting.kind, sighting, sighting.position
        unit.destination, unit.carrier, unit.confidence = None, -1, 1.0
        if sighting.order in _GATHERING:
            unit.resource = sighting.order_target
        elif frame > before.frame + 480:
            unit.resource = -1
        if not sighting.completed:
            ready_by = started_by(sighting) + max(frames_to_make(unit.kind), 1)
            under_way = before.kind is unit.kind and not before.completed and before is not sighting
            unit.ready_by = max(min(ready_by, unit.ready_by) if under_way else ready_by, frame + 1)
        if before.kind is not unit.kind and unit.kind in MERGED:
            self._merge(unit, before)
        return unit

    def _presume_dead(self, unit: EnemyUnit, rule: str, cause: EnemyUnit) -> None:
        """It comes back if it is sighted, or if its cause is retracted."""
        self._presumed.setdefault(cause.id, []).append((unit, unit.news))
        self._set(unit, _DEAD, rule, (cause.evidence, unit.note))

    def _merge(self, archon: EnemyUnit, was: Sighting) -> None:
        """An archon keeps one templar's id. If the other's end was not seen, it stood nearby."""
        partners = [
            unit
            for unit in self.ever.values()
            if unit.kind is was.kind
            and unit.status is not _VISIBLE
            and abs(unit.last.frame - was.frame) < _MERGING_WINDOW
            and dist(unit.last.position, was.position) < _MERGING_REACH
        ]
        if partners and archon.last.frame > was.frame + 2 * REPEAT_PERIOD:
            partner = min(partners, key=lambda unit: dist(unit.last.position, was.position))
            if partner.status is not _DEAD:
                self._presume_dead(partner, "merged into an archon", archon)

    def hide(self, unit: EnemyUnit, rule: str, because: tuple[int, ...] = ()) -> None:
        last = unit.last
        dug_in = last.burrowed or last.order in _DIGGING or unit.kind is U.SPIDER_MINE
        dug_in |= unit.kind is U.LURKER and not last.detected
        status = Status.BURROWED if dug_in else Status.REMEMBERED
        self._set(unit, status, rule, (*because, unit.evidence))

    def _set(self, unit: EnemyUnit, status: Status, rule: str, because: tuple[int, ...]) -> None:
        id = unit.id
        unit.status = status
        self.version += 1
        if status is Status.GONE or status is _DEAD:
            unit.confidence = 0.0
        forgotten = not self._remembers and status is not _VISIBLE
        if status is _DEAD or forgotten:
            self.units.pop(id, None)
            self._mortal.pop(id, None)
        else:
            if not unit.kind.is_spell:
                self.units[id] = unit
            if unit.kind in LIFETIMES:
                self._mortal[id] = unit
        if status is _VISIBLE:
            self.visible[id] = unit
        else:
            self.visible.pop(id, None)
        kind = Kind.RETRACTION if forgotten else Kind.BELIEF
        claim = UnitClaim(unit.last, status)
        unit.note = self._journal.note(kind, STORE, f"#{id}", claim, rule, because, id)
        self.on_status(unit)
