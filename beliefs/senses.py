"""Sensing for all of one player's units at once: who exists, who sees what, and who must wake."""

from collections import Counter, deque
from math import dist

import numpy as np
from numpy.typing import NDArray

from ..game import stats
from ..game.frame import Frame
from ..game.geometry import Point
from ..game.ids import EventType
from ..game.layout import UNIT_DATA, offset_of
from ..game.roles import TANKS, base_type, reach_of
from ..game.types import Order, UnitType, per_type
from .body import Body
from .sighting import Sighting, sighting_of

AWARENESS_PERIOD = 6
"""Frames for which it stands who is near whom. Where they are is fresh on every frame."""

Rows = NDArray[np.int32]
"""Units' `UnitData`, a row of 32-bit words each. Index columns with `column`."""


def column(field: str) -> int:
    return offset_of(field, UNIT_DATA) // 4


def _reach(kind: UnitType) -> int:
    """A unit is aware of what it sees, and of what its side sees within its weapon's range."""
    reach = reach_of(UnitType.SIEGED_TANK if kind in TANKS else kind, stats.NO_UPGRADES)
    return max(kind.sight, reach + 32) + 96


_TYPE, _X, _Y = column("type"), column("positionX"), column("positionY")
_HP, _SHIELDS = column("hitPoints"), column("shields")
_ORDER_TARGET = column("orderTarget")
_TRANSPORT, _COOLDOWN = column("transport"), column("groundWeaponCooldown")
_IDLE, _IDLE_BIT = column("isIdle"), 1 << 8 * (offset_of("isIdle", UNIT_DATA) % 4)
_FELT = np.array(
    [_HP, _SHIELDS, _COOLDOWN, _COOLDOWN + 1, _ORDER_TARGET, _ORDER_TARGET, _IDLE, _IDLE]
)
"""A column that matters whichever way it changes is here twice."""
_STIRS_BY_RISING = per_type(
    lambda kind: (-1, -1, 0, 0, 1, -1, 1, -1) if kind.is_worker else (-1, -1, 1, 1, 0, 0, 1, -1)
)
"""1 for a column that matters if it rises, and -1 if it falls. Mining raises a cooldown too."""
_REACH_SQUARED = per_type(_reach) ** 2
_MAX_HP = per_type(lambda kind: kind.max_hp)
_SHOOTS_AND_MOVES = per_type(
    lambda kind: (
        kind.can_move and any(w and w.range > 32 for w in (kind.ground_weapon, kind.air_weapon))
    ),
    bool,
).tolist()
_SEEKING_MINERALS = {Order.MOVE_TO_MINERALS, Order.WAIT_FOR_MINERALS, Order.MINING_MINERALS}
_DISCOVER, _EVADE = int(EventType.UNIT_DISCOVER), int(EventType.UNIT_EVADE)
_DESTROY, _COMPLETE = int(EventType.UNIT_DESTROY), int(EventType.UNIT_COMPLETE)
_MORPH, _RENEGADE = int(EventType.UNIT_MORPH), int(EventType.UNIT_RENEGADE)
_NOWHERE = 30_000


class Awareness:
    """Who is near whom. Each enemy goes to the units in range or, failing that, to the nearest."""

    def __init__(self, senses: "Senses") -> None:
        self.own_ids, self.enemy_ids = senses.own_ids, senses.enemy_ids
        self.in_contact: dict[int, int] = {}
        """Our units that are aware of an enemy, and their rows."""
        self.witnesses = [-1] * len(self.enemy_ids)
        """For each visible enemy, the id of our nearest unit, which reports it; or -1."""
        if len(self.own_ids) and self.witnesses:
            self._measure(senses.own_rows, senses.enemy_rows)

    def _measure(self, own_rows: Rows, enemy_rows: Rows) -> None:
        dx = own_rows[:, _X, None] - enemy_rows[:, _X]
        dy = own_rows[:, _Y, None] - enemy_rows[:, _Y]
        dx *= dx
        dy *= dy
        dx += dy
        self.squared_distances: NDArray[np.int32] = dx
        """[own][enemy], between centres."""
        self.aware = aware = dx <= _REACH_SQUARED.take(own_rows[:, _TYPE : _TYPE + 1])
        nearest, ids = dx.argmin(0), self.own_ids.tolist()
        aware[nearest, np.arange(len(nearest))] = True
        self.witnesses = [ids[row] for row in nearest.tolist()]
        rows = np.logical_or.reduce(aware, 1).nonzero()[0]
        self.in_contact = {ids[row]: row for row in rows.tolist()}


class Look:
    """Where everybody stood on one frame. An enemy that nobody asks for is never read."""

    def __init__(self, senses: "Senses") -> None:
        self.frame = senses.now
        self.own_ids, self.own_rows = senses.own_ids, senses.own_rows
        self.enemy_ids, self.enemy_rows = senses.enemy_ids, senses.enemy_rows
        self.awareness, self.in_contact = senses.awareness, senses.awareness.in_contact
        self._read: dict[int, Sighting] = {}

    def sighting(self, row: int) -> Sighting:
        """Returns the enemy at that place in `enemy_ids`."""
        if not (seen := self._read.get(row)):
            id = self.enemy_ids.item(row)
            seen = self._read[row] = sighting_of(id, self.enemy_rows, row, self.frame)
        return seen

    @property
    def sightings(self) -> list[Sighting]:
        """Every visible enemy, in the order of `enemy_ids`."""
        return [self.sighting(row) for row in range(len(self.enemy_ids))]

    def seen_by(self, unit: int) -> list[Sighting]:
        """Nearest first."""
        row = self.in_contact.get(unit)
        if row is None:
            return []
        known, rows = self._read.get, self.awareness.aware[row].nonzero()[0].tolist()
        sightings = [known(at) or self.sighting(at) for at in rows]
        if len(rows) > 1:
            here = self.own_rows.item(row, _X), self.own_rows.item(row, _Y)
            sightings.sort(key=lambda seen: dist(seen.position, here))
        return sightings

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
        """Visible now: a set that keeps its order."""
        self.neutrals: dict[int, UnitType] = {}
        """Visible now, each with the type that it appeared as."""
        self.own_ids = self.enemy_ids = np.empty(0, np.intp)
        self.own_rows = self.enemy_rows = self.table[:0].copy()
        """Copies, made anew on each frame, so they may be kept."""
        self.awareness = Awareness(self)
        self.look = Look(self)
        self.levels: stats.Levels = stats.NO_UPGRADES
        self.enemy_levels: stats.Levels = stats.NO_UPGRADES
        """The highest that have shown on enemy units in view, for those who fight them."""
        self.upgrades_seen = self.building_changes = 0
        """Counters that tell whoever keeps a cache when to drop it."""
        self.locked_patch: dict[int, int] = {}
        """By worker id: the patch that it means to mine. It wakes if it strays to another."""

        self.deaths: Counter[UnitType] = Counter()
        """Ours, over the whole match."""
        self.graves: deque[tuple[int, Point]] = deque(maxlen=16)
        """When and where our workers last died."""
        self.fired_at = np.full(len(frame.units), -1000, np.int32)
        """By id: when a ranged unit's latest attack began."""

        self.eventful_at = -1
        """The last frame with an event besides the one that every frame has."""
        self.born: list[Body] = []
        """Our units that appeared on this frame. A morph is a loss and a birth with one id."""
        self.lost: list[Body] = []
        self.appeared: list[int] = []
        """Enemies that came into view, or changed type or completed in view."""
        self.vanished: list[Sighting] = []
        """Enemies that left the view, died or changed owner, as they last looked."""
        self.vanished_at = -1
        """The last frame on which any did."""
        self.destroyed: list[int] = []
        """Anybody's units that were seen to die."""
        self.hurt: dict[int, int] = {}
        """Hit points and shields that our units lost on this frame."""
        self.stirred: list[int] = []
        """Our units to which something happened that is worth waking for."""
        self.fired: list[int] = []
        """Our ranged units that began an attack on this frame."""

        self._felt_by_id = np.zeros((len(frame.units), len(_FELT)), np.int32)
        self._felt = self._signs = np.empty(0, np.int32)
        self._felt_ids = self._nerves = self.own_ids
        self._words = self.table.reshape(-1)
        self._nuke_dot_count = frame.data["nukeDotCount"]
        self._upgrade_levels = frame.players["upgradeLevel"]

    def update(self) -> None:
        self.now = self.frame.number
        self.born, self.lost, self.appeared, self.vanished = [], [], [], []
        self.destroyed, self.stirred, self.fired = [], [], []
        if self.frame.event_count > 1:
            self.eventful_at = self.now
            self._follow_events()
        self.own_rows = self.table.take(self.own_ids, 0)
        if self.enemies or self.vanished:
            self.enemy_rows = self.table.take(self.enemy_ids, 0)
        self._feel()
        known = self.awareness
        came_or_went = known.own_ids is not self.own_ids or known.enemy_ids is not self.enemy_ids
        if came_or_went or (self.enemies and self.now % AWARENESS_PERIOD == 0):
            self._notice()
        self.look = Look(self)
        if self.now % 24 == 0:
            self._read_upgrades()

    def own_near(self, place: Point, reach: int) -> list[Body]:
        """Our units within that many pixels on each axis."""
        rows = self.own_rows
        offsets = np.maximum(abs(rows[:, _X] - place[0]), abs(rows[:, _Y] - place[1]))
        return [self.own[id] for id in self.own_ids[offsets <= reach].tolist()]

    def own_places(self) -> NDArray[np.float32]:
        """In the order of `own_ids`."""
        return self.own_rows[:, _X : _Y + 1].astype(np.float32)

    def nuke_dots(self) -> list[Point]:
        """Returns the places in view at which a nuclear missile is aimed, ours included."""
        count = self._nuke_dot_count.item()
        return self.frame.data["nukeDots"][:count].tolist() if count else []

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
        for event, id, _ in self.frame.events:
            if event == _DESTROY:
                self.destroyed.append(id)
            if event in (_EVADE, _DESTROY):
                self._drop(id, left)
            elif event in (_DISCOVER, _MORPH, _RENEGADE, _COMPLETE):
                self._admit(id, left)
        for body in self.lost:
            if body.id in self.destroyed:
                self.deaths[body.kind] += 1
                if body.kind.is_worker:
                    self.graves.append((self.frame.number, body.position))
        if left:
            was = [at for at, id in enumerate(self.enemy_ids.tolist()) if id in left]
            self.vanished = [self.look.sighting(row) for row in was]
            self.vanished_at = self.now
        if self.born or self.lost:
            self.building_changes += any(body.kind.is_building for body in self.born + self.lost)
            self.own_ids = np.fromiter(self.own, np.intp, len(self.own))
        if self.appeared or left:
            self.enemy_ids = np.fromiter(self.enemies, np.intp, len(self.enemies))

    def _drop(self, id: int, left: list[int]) -> None:
        if body := self.own.pop(id, None):
            self.locked_patch.pop(id, None)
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
            self.neutrals[id] = body.kind
        elif known and base_type(known.kind) is base_type(body.kind):
            known.kind = body.kind
            self.stirred.append(id)
        else:
            self._drop(id, left)
            self.own[id] = body
            self.born.append(body)

    def _feel(self) -> None:
        """One comparison finds the few units that something happened to."""
        if self.born or self.lost:
            self._feel_anew()
        before, felt = self._felt, self._words.take(self._nerves)
        felt *= self._signs
        self._felt, self.hurt, size = felt, {}, len(_FELT)
        last = -1
        for changed in (felt > before).nonzero()[0].tolist():
            if (row := changed // size) != last:
                last, its = row, slice(row * size, (row + 1) * size)
                self._compare(self.own_ids.item(row), felt[its].tolist(), before[its].tolist())

    def _feel_anew(self) -> None:
        """Lays out what is felt as one flat array, for the units that we have now."""
        self._felt_by_id[self._felt_ids] = self._felt.reshape(-1, len(_FELT))
        for body in self.born:
            self._felt_by_id[body.id] = (
                self.table[body.id].take(_FELT) * _STIRS_BY_RISING[body.kind]
            )
        self._felt_ids = ids = self.own_ids
        self._felt = self._felt_by_id.take(ids, 0).ravel()
        self._nerves = (ids[:, None] * self.table.shape[1] + _FELT).ravel()
        self._signs = _STIRS_BY_RISING.take(self.own_rows[:, _TYPE], 0).ravel()

    def _compare(self, id: int, now: list[int], before: list[int]) -> None:
        """Both are in the order of `_FELT`."""
        body = self.own[id]
        if (loss := now[0] + now[1] - before[0] - before[1]) > 0:
            self.hurt[id] = loss
        fired = now[2] + now[3] > before[2] + before[3] and _SHOOTS_AND_MOVES[body.kind]
        if fired:
            self.fired_at[id] = self.now
            self.fired.append(id)
        strays = now[4] != self.locked_patch.get(id) and body.order in _SEEKING_MINERALS
        if loss > 0 or strays or now[6] & _IDLE_BIT > before[6] & _IDLE_BIT:
            self.stirred.append(id)

    def _notice(self) -> None:
        """Stirs the units that an enemy has come near, and the witnesses of those that appeared."""
        earlier = self.awareness.in_contact
        self.awareness = awareness = Awareness(self)
        self.stirred += [id for id in awareness.in_contact if id not in earlier]
        if self.appeared:
            witnesses = dict(zip(self.enemies, awareness.witnesses, strict=True))
            self.stirred += [witnesses[id] for id in self.appeared if id in witnesses]
