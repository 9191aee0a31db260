"""Turns what our units sense into reports, one a frame for each unit that has news."""

from collections import defaultdict
from math import dist
from typing import Any

import numpy as np

from ..game.geometry import TILE, Point
from ..game.layout import UNIT_DATA, offset_of
from ..game.types import UNIT_TYPES, Order, UnitType
from .reports import Death, Departure, Reading, Report
from .senses import Senses, column
from .sighting import Sighting
from .signs import SignReader
from .survey import Surveyor

MOVE_PERIOD = 12
"""Frames between reports of an enemy that moves or is hurt."""
REPEAT_PERIOD = 48
"""Frames between reports of one that does not, which make up for lost reports."""
GROUND_PERIOD = 24
READING_PERIOD = 240

_X, _Y, _TYPE = column("positionX"), column("positionY"), column("type")
_RESOURCES, _DESTINATION = column("resources"), column("targetPositionX")
_FLAGS = [offset_of(flag, UNIT_DATA) // 4 for flag in ("isBurrowed", "isCloaked", "isLifted")]
_WATCHED = np.array([_X, _Y, column("hitPoints"), *_FLAGS])
_COOLDOWNS = [
    column(name) for name in ("groundWeaponCooldown", "airWeaponCooldown", "spellCooldown")
]
_LONGEST_RANGE = 14 * 32
_HARDEST_BLOW = 130
_BOARDING_REACH = 96


class Reporter:
    def __init__(self, senses: Senses) -> None:
        self.senses = senses
        self.split_ground = False
        """Whether each unit reports its own tiles, as it must when their links differ."""
        self._signs, self._surveyor = SignReader(senses), Surveyor(senses)
        self._news: defaultdict[int, defaultdict[str, list[Any]]] = defaultdict()
        self._news.default_factory = lambda: defaultdict(list)
        self._told = np.zeros((len(senses.table), len(_WATCHED)), np.int32)
        self._were_ours: set[int] = set()
        self._neutrals: dict[int, Reading] = {}
        """Those in view, as last reported."""
        self._ids_before, self._rows_before = senses.enemy_ids, senses.enemy_rows

    def collect(self) -> list[Report]:
        """Call once a frame, after `Senses.update`."""
        senses = self.senses
        now = senses.now
        for body in senses.born:
            self._were_ours.add(body.id)
        if senses.vanished:
            self._tell_vanished()
        if senses.enemies and (senses.appeared or now % MOVE_PERIOD == 0):
            self._tell_seen()
        if senses.destroyed or now % GROUND_PERIOD == 9 or now == 0:
            self._tell_readings()
        for witness, sign in self._signs.read():
            self._news[witness]["signs"].append(sign)
        self._ids_before, self._rows_before = senses.enemy_ids, senses.enemy_rows

        reports = []
        if self._news:
            for witness, news in self._news.items():
                parts: Any = {part: tuple(entries) for part, entries in news.items()}
                reports.append(Report(witness, now, **parts))
            self._news.clear()
        if now % GROUND_PERIOD == 18 or now == 0:
            surveys = self._surveyor.survey(self.split_ground)
            reports += [Report(witness, now, ground=ground) for witness, ground in surveys]
        return [report for report in reports if report.witness >= 0] if reports else reports

    def _tell_seen(self) -> None:
        senses = self.senses
        look, ids = senses.look, senses.enemy_ids
        if senses.now % MOVE_PERIOD:
            order = list(senses.enemies)
            due = [order.index(id) for id in senses.appeared if id in senses.enemies]
        else:
            watched = senses.enemy_rows.take(_WATCHED, axis=1)
            changed = np.logical_or.reduce(watched != self._told.take(ids, 0), 1)
            self._told[ids] = watched
            turns = watched[:, 0] // TILE + senses.now // MOVE_PERIOD  # By place, and never by id.
            changed |= turns % (REPEAT_PERIOD // MOVE_PERIOD) == 0
            for id in senses.appeared:
                changed |= ids == id
            due = changed.nonzero()[0].tolist()
        witnesses = senses.awareness.witnesses
        for at in due:
            news, sighting = self._news[witnesses[at]], look.sighting(at)
            news["seen"].append(sighting)
            if sighting.id in self._were_ours and not sighting.kind.is_refinery:
                news["captured"].append(sighting.id)

    def _tell_vanished(self) -> None:
        senses = self.senses
        for last in senses.vanished:
            self._neutrals.pop(last.id, None)
            news = self._news[senses.look.nearest_own(*last.position)]
            if last.id in senses.destroyed:
                news["died"].append(Death(last, self._unprovoked(last)))
            elif last.id in senses.neutrals or last.id in senses.own:
                news["died"].append(Death(last))
            else:
                news["vanished"].append(Departure(last, self._destination(last), self._ride(last)))

    def _unprovoked(self, last: Sighting) -> bool:
        senses = self.senses
        if last.kind.is_building or last.hp + last.shields <= _HARDEST_BLOW or senses.lost:
            return False
        rows = senses.own_rows
        near = (abs(rows[:, _X : _Y + 1] - last.position) < _LONGEST_RANGE).all(axis=1)
        slow_shooters = np.isin(rows[near, _TYPE], (UnitType.SCARAB, UnitType.SPIDER_MINE))
        return not (rows[near][:, _COOLDOWNS].any() or slow_shooters.any() or senses.destroyed[1:])

    def _destination(self, last: Sighting) -> Point | None:
        if not last.detected or not (last.kind.can_move or last.lifted):
            return None
        row = self._rows_before[(self._ids_before == last.id).argmax()]
        x, y = row[_DESTINATION : _DESTINATION + 2].tolist()
        return (x, y) if 0 < x < 8192 and 0 < y < 8192 else None

    def _ride(self, last: Sighting) -> int:
        """A transport that fetches a unit names it; one that is boarded is named by it."""
        if last.kind.space_required > 8 or not last.detected:
            return -1
        senses = self.senses
        for id in senses.enemies if last.order != Order.ENTER_TRANSPORT else (last.order_target,):
            if id in senses.enemies and UNIT_TYPES[senses.table[id, _TYPE]].space_provided:
                row = senses.table[id]
                called = id == last.order_target or row[column("orderTarget")] == last.id
                if called and dist(row[_X : _Y + 1].tolist(), last.position) < _BOARDING_REACH:
                    return id
        return -1

    def _tell_readings(self) -> None:
        senses, known = self.senses, self._neutrals
        for id in senses.destroyed:
            if reading := known.pop(id, None):
                self._tell_reading(reading._replace(resources=-1))
        if senses.now % GROUND_PERIOD != 9 and senses.now:
            return
        kinds = senses.enemy_rows[:, _TYPE].tolist()
        refineries = (UnitType.REFINERY, UnitType.EXTRACTOR, UnitType.ASSIMILATOR)
        ids = [id for id, kind in zip(senses.enemies, kinds, strict=False) if kind in refineries]
        ids += senses.neutrals
        self._neutrals = in_view = {id: known[id] for id in ids if id in known}
        if senses.now % READING_PERIOD != 9:
            ids = [id for id in ids if id not in known]
        if not ids:
            return
        rows = senses.table[ids][:, [_TYPE, _X, _Y, _RESOURCES]].tolist()
        for id, (kind, x, y, resources) in zip(ids, rows, strict=True):
            reading = Reading(id, UNIT_TYPES[kind], (x, y), resources)
            if reading != known.get(id):
                in_view[id] = reading
                self._tell_reading(reading)

    def _tell_reading(self, reading: Reading) -> None:
        self._news[self.senses.look.nearest_own(*reading.position)]["readings"].append(reading)
