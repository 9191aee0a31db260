"""Object permanence for minerals, geysers and neutral buildings, and what they still hold."""

from collections.abc import Callable
from dataclasses import dataclass

from ..game.geometry import Point, Tile, top_left_of
from ..game.terrain import Terrain
from ..game.types import UnitType
from ..traces.journal import STORE, Journal, Kind
from .absence import SECOND_LOOK
from .ground import SeenGround, Watchlist
from .reports import Reading
from .tracking import Saw, Source, Tracker


@dataclass(slots=True, eq=False)
class Neutral:
    id: int
    kind: UnitType
    position: Point
    first_amount: int
    amount: int
    frame: int = 0
    """When it was last read."""
    present: bool = True
    empty_since: int = -1
    note: int = 0

    def __str__(self) -> str:
        return f"{self.kind} #{self.id}"


class Neutrals:
    def __init__(
        self, terrain: Terrain, tracker: Tracker, ground: SeenGround, journal: Journal
    ) -> None:
        self.by_id: dict[int, Neutral] = {}
        self.version = 0
        """Goes up whenever one holds less, or is gone."""
        self.on_change: Callable[[Neutral, int, bool], None] = lambda neutral, note, witnessed: None
        """Told when one is first found used, and when it is gone."""
        self._terrain, self._tracker, self._journal = terrain, tracker, journal
        self._places = Watchlist(ground)
        self._geysers: dict[Tile, Neutral] = {}
        self._checked = -1
        self._unconfirmed = False
        resources = [each for base in terrain.bases for each in base.minerals + base.geysers]
        for each in (*resources, *terrain.blockers):
            neutral = Neutral(each.id, each.kind, each.position, each.amount, each.amount)
            self.by_id[each.id] = neutral
            if each.kind is UnitType.VESPENE_GEYSER:
                self._geysers[each.tile] = neutral
            else:
                self._places.watch(each.id, each.kind, each.position)

    def read(self, reading: Reading, frame: int, source: Source) -> None:
        if reading.kind is UnitType.VESPENE_GEYSER or reading.kind.is_refinery:
            neutral = self._geysers.get(top_left_of(reading.kind, reading.position))
            if neutral is None or reading.resources < 0:
                return
            self.by_id[reading.id] = neutral
        elif (neutral := self.by_id.get(reading.id)) is None:
            return
        if frame < neutral.frame or not neutral.present:
            return
        neutral.frame, neutral.empty_since = frame, -1
        if reading.resources < 0:
            self._remove(neutral, self._saw(neutral, " is no more", frame, source), True)
        elif reading.resources < neutral.amount:
            untouched, neutral.amount = neutral.amount == neutral.first_amount, reading.resources
            self.version += 1
            if untouched:
                words = f" has {reading.resources} of its {neutral.first_amount} left"
                neutral.note = self._saw(neutral, words, frame, source)
                self.on_change(neutral, neutral.note, True)

    def check(self, now: int) -> None:
        """Most of what is in view is our own minerals, so this looks only now and then."""
        if now < self._checked + 72 and not self._unconfirmed:
            return
        self._checked, self._unconfirmed = now, False
        for id, look in self._places.in_view():
            if id in look.ground.occupants:
                continue
            neutral = self.by_id[id]
            if look.frame <= neutral.frame:
                continue
            if neutral.empty_since < 0:
                neutral.empty_since, self._unconfirmed = look.frame, True
            elif look.frame >= neutral.empty_since + SECOND_LOOK:
                source = look.witness_of(neutral.position)
                self._remove(
                    neutral, self._saw(neutral, " is not there", look.frame, source), False
                )

    def _saw(self, neutral: Neutral, words: str, frame: int, source: Source) -> int:
        claim = Saw(str(neutral), words, self._tracker.late(frame))
        return self._tracker.witnessed(source, f"#{neutral.id}", claim, neutral.id)

    def _remove(self, neutral: Neutral, seen: int, witnessed: bool) -> None:
        neutral.present, neutral.amount = False, 0
        self.version += 1
        claim, id = f"{neutral} is gone", neutral.id
        rule = "seen to go" if witnessed else "its place is empty"
        neutral.note = self._journal.note(Kind.BELIEF, STORE, f"#{id}", claim, rule, (seen,), id)
        self._places.drop(id)
        self._terrain.reopen(id, wait=False)
        self.on_change(neutral, neutral.note, witnessed)
