"""Sensing for all of one player's units at once: who exists, who sees what, and who must wake."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..game import stats
from ..game.frame import Event, Frame
from ..game.geometry import Point
from ..game.ids import EventType
from ..game.layout import UNIT_DATA, offset_of
from ..game.types import Order, UnitType, per_type
from .body import Body
from .sighting import Sighting, sightings_of

LOOK_PERIOD = 3
"""Frames between looks at enemy positions. A unit that appears or hides is noticed at once."""

Rows = NDArray[np.int32]
"""Units' `UnitData`, a row of 32-bit words each. Index columns with `column`."""


def column(field: str) -> int:
    return offset_of(field, UNIT_DATA) // 4


def _reach(kind: UnitType) -> int:
    """A unit is aware of what it sees, and of what its side sees within its weapon's range."""
    weapons = [weapon.range for weapon in (kind.ground_weapon, kind.air_weapon) if weapon]
    if kind is UnitType.SIEGE_TANK:
        return _reach(UnitType.SIEGED_TANK)
    return max(kind.sight, *weapons, 0) + 96


_TYPE, _X, _Y = column("type"), column("positionX"), column("positionY")
_HP, _SHIELDS = column("hitPoints"), column("shields")
_ORDER, _ORDER_TARGET = column("order"), column("orderTarget")
_TRANSPORT, _COOLDOWN = column("transport"), column("groundWeaponCooldown")
_IDLE = offset_of("isIdle", UNIT_DATA)
_REACH_SQUARED = per_type(_reach, np.float32) ** 2
_MAX_HP = per_type(lambda kind: kind.max_hp)
_SHOOTS_AND_MOVES = per_type(
    lambda kind: (
        kind.can_move and any(w and w.range > 32 for w in (kind.ground_weapon, kind.air_weapon))
    ),
    bool,
)
_SEEKS_MINERALS = np.isin(
    np.arange(len(Order)), (Order.MOVE_TO_MINERALS, Order.WAIT_FOR_MINERALS, Order.MINING_MINERALS)
)
_DISCOVER, _EVADE = int(EventType.UNIT_DISCOVER), int(EventType.UNIT_EVADE)
_DESTROY, _COMPLETE = int(EventType.UNIT_DESTROY), int(EventType.UNIT_COMPLETE)
_MORPH, _RENEGADE = int(EventType.UNIT_MORPH), int(EventType.UNIT_RENEGADE)
_NOWHERE = 30_000


class Look:
    """Where everybody stood on one frame. What nobody asks for is never worked out."""

    def __init__(self, senses: "Senses") -> None:
        self.frame = senses.now
        self.own_ids, self.own_rows = senses.own_ids, senses.own_rows
        self.enemy_ids, self.enemy_rows = senses.enemy_ids, senses.enemy_rows

    @cached_property
    def sightings(self) -> list[Sighting]:
        """Every visible enemy, in the order of `enemy_ids`."""
        return sightings_of(self.enemy_ids.tolist(), self.enemy_rows, self.frame)

    @cached_property
    def squared_distances(self) -> NDArray[np.float32]:
        """[own][enemy], between centres."""
        own = self.own_rows[:, _X : _Y + 1].astype(np.float32)
        enemy = self.enemy_rows[:, _X : _Y + 1].astype(np.float32)
        dx, dy = own[:, :1] - enemy[:, 0], own[:, 1:] - enemy[:, 1]
        dx *= dx
        dy *= dy
        dx += dy
        return dx

    @cached_property
    def witnesses(self) -> list[int]:
        """For each visible enemy, the id of our nearest unit, which reports it; or -1."""
        if not len(self.own_ids):
            return [-1] * len(self.enemy_ids)
        return self.own_ids[self.squared_distances.argmin(axis=0)].tolist()

    @cached_property
    def aware(self) -> NDArray[np.bool_]:
        """[own][enemy]: each enemy goes to the units in range or, failing that, to the nearest."""
        distances = self.squared_distances
        aware = distances <= _REACH_SQUARED[self.own_rows[:, _TYPE], None]
        if distances.size:
            aware[distances.argmin(axis=0), np.arange(distances.shape[1])] = True
        return aware

    @cached_property
    def in_contact(self) -> dict[int, int]:
        """Our units that are aware of an enemy, and their rows."""
        if not len(self.enemy_ids):
            return {}
        rows = np.flatnonzero(self.aware.any(axis=1))
        return dict(zip(self.own_ids[rows].tolist(), rows.tolist(), strict=True))

    def seen_by(self, unit: int) -> list[Sighting]:
        """Nearest first."""
        row = self.in_contact.get(unit)
        if row is None:
            return []
        order = self.squared_distances[row].argsort()
        sightings = self.sightings
        return [sightings[at] for at in order[self.aware[row][order]].tolist()]

    def nearest_own(self, x: int, y: int) -> int:
        """The id of our unit nearest to a point, or -1."""
        if not len(self.own_ids):
            return -1
        dx, dy = self.own_rows[:, _X] - x, self.own_rows[:, _Y] - y
        return int(self.own_ids[(dx * dx + dy * dy).argmin()])


class Senses:
    """Made on frame 0 of a match, and updated once on every frame, that one included."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.me, self.foe = frame.self_id, frame.enemy_id
        self.now = 0
        self.table: Rows = frame.units.view(np.int32).reshape(len(frame.units), -1)
        """The live rows of all unit slots."""

        self.own: dict[int, Body] = {}
        self.enemies: dict[int, None] = {}
        """Visible now. Like `neutrals`, a set that keeps its order."""
        self.neutrals: dict[int, None] = {}
        self.own_ids = self.enemy_ids = np.empty(0, np.intp)
        self.own_rows = self.enemy_rows = self.table[:0].copy()
        """Copies, made anew on each frame, so they may be kept."""
        self.look = Look(self)
        self.levels: stats.Levels = stats.NO_UPGRADES
        self.enemy_levels: stats.Levels = stats.NO_UPGRADES
        """The highest that have shown on enemy units in view, for those who fight them."""
        self.upgrades_seen = self.building_changes = 0
        """Counters that tell whoever keeps a cache when to drop it."""
        self.locked_patch = np.full(len(frame.units), -1, np.int32)
        """By worker id: the patch that it means to mine. It wakes if it strays to another."""

        self.deaths: Counter[UnitType] = Counter()
        """Ours, over the whole match."""
        self.fired_at = np.full(len(frame.units), -1000, np.int32)
        """By id: when a ranged unit's latest attack began."""

        self.events: list[Event] = []
        self.born: list[Body] = []
        """Our units that appeared on this frame. A morph is a loss and a birth with one id."""
        self.lost: list[Body] = []
        self.appeared: list[int] = []
        """Enemies that came into view, or changed type or completed in view."""
        self.vanished: list[Sighting] = []
        """Enemies that left the view, died or changed owner, as they last looked."""
        self.destroyed: list[int] = []
        """Anybody's units that were seen to die."""
        self.hurt: dict[int, int] = {}
        """Hit points and shields that our units lost on this frame."""
        self.stirred: list[int] = []
        """Our units to which something happened that is worth waking for."""

        self._health = np.zeros(len(frame.units), np.int32)
        self._cooldown = np.zeros(len(frame.units), np.int32)
        self._idle = np.zeros(len(frame.units), np.uint8)
        self._upgrade_levels = frame.players["upgradeLevel"]

    def update(self) -> None:
        self.now = self.frame.number
        self.events = self.frame.events
        self.born, self.lost, self.appeared, self.vanished = [], [], [], []
        self.destroyed, self.stirred = [], []
        if len(self.events) > 1:
            self._follow_events()
        self.own_rows = self.table.take(self.own_ids, axis=0)
        if self.enemies or self.vanished:
            self.enemy_rows = self.table.take(self.enemy_ids, axis=0)
        self._feel()
        if self.now % LOOK_PERIOD == 0 or self.appeared or self.vanished:
            self._look()
        if self.now % 24 == 0:
            self._read_upgrades()

    def own_near(self, place: Point, reach: int) -> list[Body]:
        """Our units within that many pixels on each axis."""
        offsets = np.abs(self.own_rows[:, _X : _Y + 1] - place)
        return [self.own[id] for id in self.own_ids[offsets.max(axis=1) <= reach].tolist()]

    def own_places(self) -> NDArray[np.float32]:
        """In the order of `own_ids`."""
        return self.own_rows[:, _X : _Y + 1].astype(np.float32)

    def wounded(self) -> list[Body]:
        hurt = self.own_rows[:, _HP] < _MAX_HP[self.own_rows[:, _TYPE]]
        return [self.own[id] for id in self.own_ids[hurt].tolist()]

    def passengers(self, carrier: int) -> list[int]:
        return self.own_ids[self.own_rows[:, _TRANSPORT] == carrier].tolist()

    def _read_upgrades(self) -> None:
        ours = tuple(self._upgrade_levels[self.me].tolist())
        theirs = tuple(np.maximum(self._upgrade_levels[self.foe], self.enemy_levels).tolist())
        if ours != self.levels or theirs != self.enemy_levels:
            self.levels, self.enemy_levels = ours, theirs
            self.upgrades_seen += 1

    def _follow_events(self) -> None:
        left: list[int] = []
        for event, id, _ in self.events:
            if event == _DESTROY:
                self.destroyed.append(id)
            if event in (_EVADE, _DESTROY):
                self._drop(id, left)
            elif event in (_DISCOVER, _MORPH, _RENEGADE, _COMPLETE):
                self._admit(id, left)
        self.deaths.update(body.kind for body in self.lost if body.id in self.destroyed)
        if left:
            was = np.isin(self.enemy_ids, left).nonzero()[0]
            ids = self.enemy_ids[was].tolist()
            self.vanished = sightings_of(ids, self.enemy_rows[was], self.now - 1)
        if self.born or self.lost:
            self.building_changes += any(body.kind.is_building for body in self.born + self.lost)
            self.own_ids = np.fromiter(self.own, np.intp, len(self.own))
        if self.appeared or left:
            self.enemy_ids = np.fromiter(self.enemies, np.intp, len(self.enemies))

    def _drop(self, id: int, left: list[int]) -> None:
        if body := self.own.pop(id, None):
            self.locked_patch[id] = -1
            if body in self.born:
                self.born.remove(body)
            else:
                self.lost.append(body)
        elif id in self.enemies:
            del self.enemies[id]
            left.append(id)
        self.neutrals.pop(id, None)

    def _admit(self, id: int, left: list[int]) -> None:
        known = self.own.get(id)
        body = Body(self.frame, id)
        if not body.exists or body.kind >= UnitType.NONE or body.position[0] > _NOWHERE:
            return
        if body.owner == self.foe:
            if id not in self.enemies:
                self._drop(id, left)
                self.enemies[id] = None
            if id not in self.appeared:
                self.appeared.append(id)
        elif body.owner != self.me:
            self._drop(id, left)
            self.neutrals[id] = None
        elif known and _same_unit(known.kind, body.kind):
            known.kind = body.kind
            self.stirred.append(id)
        else:
            self._drop(id, left)
            self.own[id] = body
            self.born.append(body)
            self._health[id] = 0

    def _feel(self) -> None:
        ids, rows = self.own_ids, self.own_rows
        health = rows[:, _HP] + rows[:, _SHIELDS]
        loss = self._health[ids] - health
        idle = rows.view(np.uint8)[:, _IDLE]
        patch = self.locked_patch[ids]
        stirred = _SEEKS_MINERALS[rows[:, _ORDER]] & (rows[:, _ORDER_TARGET] != patch)
        stirred |= loss > 0
        stirred |= idle > self._idle[ids]
        self._health[ids], self._idle[ids] = health, idle
        if self.enemies:
            cooldown = rows[:, _COOLDOWN] + rows[:, _COOLDOWN + 1]
            fired = (cooldown > self._cooldown[ids]) & _SHOOTS_AND_MOVES[rows[:, _TYPE]]
            self.fired_at[ids[fired]] = self.now
            stirred |= fired
            self._cooldown[ids] = cooldown
        at = stirred.nonzero()[0]
        self.hurt = {}
        if len(at):
            for id, lost in zip(ids[at].tolist(), loss[at].tolist(), strict=True):
                self.stirred.append(id)
                if lost > 0:
                    self.hurt[id] = lost

    def _look(self) -> None:
        before = self.look.in_contact
        self.look = look = Look(self)
        self.stirred += [id for id in look.in_contact if id not in before]
        if self.appeared:
            witnesses = dict(zip(self.enemies, look.witnesses, strict=True))
            self.stirred += [witnesses[id] for id in self.appeared if id in witnesses]


def _same_unit(was: UnitType, now: UnitType) -> bool:
    """Sieging changes a tank's type, and nothing about who it is."""
    return was is now or {was, now} == {UnitType.SIEGE_TANK, UnitType.SIEGED_TANK}
