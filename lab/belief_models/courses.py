"""The true course of one player's game, from the truth behind the fog or from a simulation."""

from collections import defaultdict
from math import dist

import numpy as np

from ...beliefs.bases import AT_THE_SITE
from ...beliefs.estimates.attacks import AT_OUR_BASE, WORTH, AttackLog, our_front
from ...beliefs.estimates.library import NOT_AT_ALL
from ...beliefs.estimates.observations import WEIGHED
from ...beliefs.estimates.threats import THREATS, UNDER_WAY
from ...beliefs.subjects import Clue
from ...beliefs.timings import Dated, Place, place_of
from ...game.items import ITEMS, Item, for_sale, item
from ...game.roles import base_type
from ...game.terrain import Base, Terrain
from ...game.truth import TRUTH_PERIOD, Truth
from ...game.types import UNIT_TYPES, Race, TechType, UnitType

_RESEARCH = [each for each in ITEMS if each.unit is None]
_WORTH = np.array(WORTH)
_WORKS = np.array([kind.is_worker for kind in UNIT_TYPES])
_ARRIVALS_UNTIL = 10_000


class Course:
    """It is `Timings`, so the recognisers say which builds it truly was."""

    def __init__(self, race: Race, name: str = "") -> None:
        self.race, self.name = race, name
        self.length = 0
        self.bought: defaultdict[Item, list[tuple[int, Place]]] = defaultdict(list)
        """When and where each was started, in order. Twins have an entry each."""
        self.arrived: defaultdict[UnitType, list[int]] = defaultdict(list)
        self.expansions: list[int] = []
        """The frames on which its further bases were complete."""
        self.attacks: list[int] = []
        self.economy: list[tuple[int, int, float]] = []
        """Rows of frame, workers alive and minerals mined."""
        self.workers_lost: list[int] = []

    def starts(self, wanted: Item, place: Place = Place.ANYWHERE) -> list[Dated]:
        return sorted(Dated(frame) for frame, at in self.bought.get(wanted, ()) if at & place)

    def arrivals(self, kind: UnitType) -> list[Dated]:
        return [Dated(frame) for frame in self.arrived.get(kind, ())]

    def absent_until(self, kind: UnitType) -> Dated | None:
        if kind.race is not self.race:
            return None
        return next(iter(self.starts(item(kind))), Dated(self.length))

    def clue(self, clue: Clue) -> None:
        return None

    def builds(self) -> dict[str, bool]:
        """Returns whether it is each of the builds that have a probability."""
        return {
            b.name: b.race in (None, self.race) and b.evidence(self) is not None for b in WEIGHED
        }

    def threat_from(self, name: str) -> int:
        """Returns the frame by which all of one of the threat's bearers had been started."""
        return min(
            max(min((at for at, _ in self.bought.get(p, ())), default=NOT_AT_ALL) for p in parts)
            for parts in THREATS[name]
        )

    def has_threat(self, name: str, frame: int) -> bool:
        return self.threat_from(name) < min(frame + UNDER_WAY, NOT_AT_ALL)

    def next_attack(self, frame: int) -> int | None:
        return next((start for start in self.attacks if start > frame), None)


class TrueCourse(Course):
    """The enemy's course, put together from the truths of a game in order."""

    def __init__(self, terrain: Terrain, home: Base) -> None:
        super().__init__(Race.UNKNOWN)
        self._terrain, self._home = terrain, home
        self._front = np.array([complex(*place) for place in our_front(terrain, home)])
        self._starts: list[Base] = []
        self._met: set[tuple[int, int]] = set()
        self._came: set[int] = set()
        self._sites: set[Base] = set()
        self._workers: set[int] = set()
        self._research = b""
        self._log = AttackLog()
        self.attacks = self._log.starts

    def add(self, truth: Truth) -> None:
        rows, player = truth.enemy_units, truth.enemy_player[0]
        self.length = frame = int(player["frame"])
        ids, types = rows["engine_id"].tolist(), rows["type"].tolist()
        if not self._starts:
            self._find_start(rows[["type", "x", "y"]].tolist())
        for at, key in enumerate(zip(ids, types, strict=True)):
            if key not in self._met:
                self._add_unit(frame, key[0], *rows[["type", "x", "y", "completed"]][at].item())
                self._met.add(key)
        self._add_research(frame, player)
        active = rows["completed"] & ~rows["loaded"]
        places = rows["x"] + 1j * rows["y"]
        here = active & (
            abs(places[:, None] - self._front).min(axis=1, initial=np.inf) < AT_OUR_BASE
        )
        self._log.add(frame, float(_WORTH[rows["type"][here]].sum()))
        if frame < _ARRIVALS_UNTIL:
            for id, kind in rows[["engine_id", "type"]][here].tolist():
                if id not in self._came:
                    self._came.add(id)
                    self.arrived[base_type(UNIT_TYPES[kind])].append(frame)
        workers = set(rows["engine_id"][rows["completed"] & _WORKS[rows["type"]]].tolist())
        self.workers_lost += [frame] * len(self._workers.difference(ids))
        self._workers = workers
        self.economy.append((frame, len(workers), int(player["gathered_minerals"]) - 50))

    def _find_start(self, rows: list[tuple[int, int, int]]) -> None:
        for kind, x, y in rows:
            if UNIT_TYPES[kind].is_depot:
                start = min(self._terrain.starts, key=lambda base: dist(base.centre, (x, y)))
                self.race, self._starts, self._sites = UNIT_TYPES[kind].race, [start], {start}
                return

    def _add_unit(self, frame: int, id: int, type_id: int, x: int, y: int, completed: bool) -> None:
        kind = base_type(UNIT_TYPES[type_id])
        if not for_sale(kind) or (kind != type_id and (id, kind) in self._met):
            return
        wanted = item(kind)
        # What comes out of an egg or a cocoon is still incomplete for a moment.
        hatched = kind.race is Race.ZERG and not kind.is_building
        started = frame - TRUTH_PERIOD // 2 - wanted.frames * (completed or hatched)
        self.bought[wanted].append(
            (started, place_of((x, y), self._terrain, self._home, self._starts))
        )
        if kind.is_depot:
            site = min(self._terrain.bases, key=lambda base: dist(base.centre, (x, y)))
            if site not in self._sites and dist(site.centre, (x, y)) < AT_THE_SITE:
                self._sites.add(site)
                self.expansions.append(started + wanted.frames)

    def _add_research(self, frame: int, player: np.void) -> None:
        researched, levels = player["researched"], player["upgrade_level"]
        if (state := researched.tobytes() + levels.tobytes()) != self._research:
            self._research = state
            for each in _RESEARCH:
                done = researched if isinstance(each.kind, TechType) else levels
                if done[each.kind] >= each.level and not self.bought.get(each):
                    self.bought[each].append((frame - each.frames, Place.THEIR_MAIN))
