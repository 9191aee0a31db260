"""Sensing for all of one player's units at once: who exists, who sees what, and who must wake."""

from collections import Counter, deque
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..game import stats
from ..game.frame import Event, Frame
from ..game.geometry import Point
from ..game.ids import EventType
from ..game.layout import UNIT_DATA, offset_of
from ..game.roles import TANKS, base_type, reach_of
from ..game.types import Order, UnitType, per_type
from .body import Body
from .sighting import Sighting, sighting_of

AWARENESS_PERIOD = 3
"""Frames for which it stands who is near whom. Where they are is fresh on every frame."""
CONTACT_PERIOD = 6
"""Frames between checks for units that a visible enemy has come near."""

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
_STIRS_BY_RISING = np.array([-1, -1, 1, 1, 1, -1, 1, -1], np.int32)
"""A column that matters whichever way it changes is in `_FELT` twice."""
_REACH_SQUARED = per_type(_reach, np.float32) ** 2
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


class _Sightings(dict[int, Sighting]):
    """By row, each read when it is first asked for."""

    def __init__(self, ids: NDArray[np.intp], rows: Rows, frame: int) -> None:
        self._ids, self._rows, self._frame = ids.tolist(), rows.data, frame

    def __missing__(self, row: int) -> Sighting:
        self[row] = seen = sighting_of(self._ids[row], self._rows, row, self._frame)
        return seen


class Look:
    """Where everybody stood on one frame. What nobody asks for is never worked out."""

    def __init__(self, senses: "Senses") -> None:
        self.frame = senses.now
        self.own_ids, self.own_rows = senses.own_ids, senses.own_rows
        self.enemy_ids, self.enemy_rows = senses.enemy_ids, senses.enemy_rows

    def keep_awareness_of(self, earlier: "Look") -> None:
        """Saves working out `aware` again, if nobody has come or gone since."""
        if earlier.own_ids is self.own_ids and earlier.enemy_ids is self.enemy_ids:
            worked_out = vars(earlier)
            if "in_contact" in worked_out and "aware" in worked_out:
                self.aware, self.in_contact = earlier.aware, earlier.in_contact

    @cached_property
    def by_row(self) -> dict[int, Sighting]:
        return _Sightings(self.enemy_ids, self.enemy_rows, self.frame)

    @property
    def sightings(self) -> list[Sighting]:
        """Every visible enemy, in the order of `enemy_ids`."""
        return [self.by_row[row] for row in range(len(self.enemy_ids))]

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
        rows = np.logical_or.reduce(self.aware, axis=1).nonzero()[0]
        return dict(zip(self.own_ids[rows].tolist(), rows.tolist(), strict=True))

    def seen_by(self, unit: int) -> list[Sighting]:
        """Nearest first."""
        row = self.in_contact.get(unit)
        if row is None:
            return []
        order = self.squared_distances[row].argsort()
        sightings = self.by_row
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
        self.locked_patch: dict[int, int] = {}
        """By worker id: the patch that it means to mine. It wakes if it strays to another."""

        self.deaths: Counter[UnitType] = Counter()
        """Ours, over the whole match."""
        self.graves: deque[tuple[int, Point]] = deque(maxlen=16)
        """When and where our workers last died."""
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
        self.vanished_at = -1
        """The last frame on which any did."""
        self.destroyed: list[int] = []
        """Anybody's units that were seen to die."""
        self.hurt: dict[int, int] = {}
        """Hit points and shields that our units lost on this frame."""
        self.stirred: list[int] = []
        """Our units to which something happened that is worth waking for."""

        self._felt_by_id = np.zeros((len(frame.units), len(_FELT)), np.int32)
        self._felt, self._felt_ids = self._felt_by_id[:0], self.own_ids
        self._in_contact: dict[int, int] = {}
        self._nuke_dot_count = frame.data["nukeDotCount"]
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
        for event, id, _ in self.events:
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
            before = _Sightings(self.enemy_ids, self.enemy_rows, self.now - 1)
            self.vanished = [before[row] for row in was]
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
            self.neutrals[id] = None
        elif known and base_type(known.kind) is base_type(body.kind):
            known.kind = body.kind
            self.stirred.append(id)
        else:
            self._drop(id, left)
            self.own[id] = body
            self.born.append(body)

    def _feel(self) -> None:
        """One comparison finds the few units that something happened to."""
        felt = self.own_rows.take(_FELT, axis=1)
        felt *= _STIRS_BY_RISING
        if self.born or self.lost:
            self._felt_by_id[self._felt_ids] = self._felt
            if self.born:
                born = [body.id for body in self.born]
                self._felt_by_id[born] = self.table[born][:, _FELT] * _STIRS_BY_RISING
            self._felt, self._felt_ids = self._felt_by_id[self.own_ids], self.own_ids
        before, self._felt, self.hurt = self._felt, felt, {}
        for at in dict.fromkeys((felt > before).nonzero()[0].tolist()):
            self._compare(self.own_ids.item(at), felt[at].tolist(), before[at].tolist())

    def _compare(self, id: int, now: list[int], before: list[int]) -> None:
        """Both are in the order of `_FELT`."""
        body = self.own[id]
        if (loss := now[0] + now[1] - before[0] - before[1]) > 0:
            self.hurt[id] = loss
        fired = now[2] + now[3] > before[2] + before[3] and _SHOOTS_AND_MOVES[body.kind]
        if fired:
            self.fired_at[id] = self.now
        strays = body.order in _SEEKING_MINERALS and now[4] != self.locked_patch.get(id)
        if loss > 0 or fired or strays or now[6] & _IDLE_BIT > before[6] & _IDLE_BIT:
            self.stirred.append(id)

    def _look(self) -> None:
        earlier, look = self.look, Look(self)
        self.look = look
        if self.enemies and self.now % AWARENESS_PERIOD:
            look.keep_awareness_of(earlier)
        if self.appeared or self.now % CONTACT_PERIOD == 0:
            self.stirred += [id for id in look.in_contact if id not in self._in_contact]
            self._in_contact = look.in_contact
        if self.appeared:
            witnesses = dict(zip(self.enemies, look.witnesses, strict=True))
            self.stirred += [witnesses[id] for id in self.appeared if id in witnesses]
