"""Chooses what a flock of flyers shoots next: the most worth for its time, less the fire drawn."""

from __future__ import annotations

from dataclasses import dataclass
from heapq import nlargest
from math import ceil, dist, inf, tau
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...agents.units.duels import LIFTED, Duel, Duels
from ...beliefs.clusters import EnemyClusters, presence
from ...beliefs.store import EnemyUnit
from ...game.clock import SECOND
from ...game.geometry import TILE, Point, tile_of
from ...game.items import SHELLS, value
from ...game.roles import FIGHTS
from ...game.terrain import Base
from ...game.types import Order

if TYPE_CHECKING:
    from .harass import Harass

Floats = NDArray[np.floating]
_SIDES = np.exp(1j * tau * np.arange(12) / 12).astype(np.complex64)
"""The directions that are tried. Places are complex numbers here."""
_ON_THE_WAY = np.array([0.2, 0.45, 0.7, 1], np.float32)
_FOLLOWS_FOR = 12
"""Frames that a gun walks towards the flock while it is in reach."""
_COMES_WITHIN = 60
"""The same, over a whole fight."""
_AHEAD = np.array([2 * TILE, 4 * TILE, 7 * TILE], np.float32)
_BERTH = TILE
_WORKERS_A_BASE = 17
_DETOUR = 400  # Guessed: pixels of flight that a hit point of fire a frame is worth.


class Prey(NamedTuple):
    unit: EnemyUnit | None
    """None for a mineral line that is out of sight."""
    place: Point
    spot: Point
    """Where to shoot it from."""
    entry: Point
    """Where to fly in from."""
    is_far: bool

    def __str__(self) -> str:
        return f"{self.unit or 'the workers'} at {self.place}, from {self.spot}"


class _Candidate(NamedTuple):
    unit: EnemyUnit | None
    place: Point
    gain: float
    """The worth of one volley at it."""
    volleys: float
    """How many it is good for, with its neighbours."""
    silenced: float = 0
    """The fire a frame that one volley puts out."""


class AirDefence:
    """The enemy's guns that can hit the play's flyers, by what it believes."""

    def __init__(self, me: Harass, flock: int) -> None:
        self.duels = duels = me.model.service(Duels).of(me.kinds[0])
        self._size = np.array(me.terrain.size) * TILE
        guns = [(u, d) for u in EnemyClusters.of(me).forces if (d := duels[u.kind]).threat]
        self._places = np.array([complex(*unit.position) for unit, _ in guns], np.complex64)
        self._fire = np.array([duel.threat * presence(unit) for unit, duel in guns], np.float32)
        self._health = np.array([(u.hp + u.shields) * presence(u) for u, _ in guns], np.float32)
        self._speed = np.array([duel.their_speed for _, duel in guns], np.float32)
        self._reach = np.array([d.threat_reach + d.half_width for _, d in guns], np.float32)
        self._reach += self._speed * _FOLLOWS_FOR
        walkers = [b for b in me.model.senses.own.values() if FIGHTS[b.kind] and not b.kind.flies]
        if guns and walkers:  # Guns that face our army shoot at that too.
            at = np.array([complex(*body.position) for body in walkers], np.complex64)
            worth = np.array([value(body.kind) for body in walkers], np.float32)
            facing = (abs(self._places[:, None] - at) < self._reach[:, None] + TILE) @ worth
            ours = flock * value(me.kinds[0])
            self._fire *= ours / (ours + 2 * facing)

    def fire_at(self, places: NDArray[np.complex64], berth: int = 0) -> Floats:
        """Returns the damage a frame that a flyer would take at each place."""
        return self._cover(places, berth) @ self._fire

    def power_at(self, places: NDArray[np.complex64]) -> Floats:
        """Returns the fire times the health of the guns that would join a fight at each place."""
        cover = self._cover(places, self._speed * _COMES_WITHIN)
        return (cover @ self._fire) * (cover @ self._health)

    def _cover(self, places: NDArray[np.complex64], berth: int | Floats) -> Floats:
        inside = self._reach + berth - abs(places[..., None] - self._places)
        return np.clip(inside / (2 * TILE) + 0.5, 0, 1)

    def is_near(self, place: Point, margin: int = 3 * TILE) -> bool:
        return bool((abs(self._places - complex(*place)) < self._reach + margin).any())

    def is_off_the_map(self, places: NDArray[np.complex64]) -> NDArray[np.bool_]:
        (wide, high), x, y = self._size, places.real, places.imag
        return (x < 0) | (y < 0) | (x > wide) | (y > high)

    def steer(self, start: Point, goal: Point, heading: Point | None = None) -> Point:
        """Returns the end of a short flight towards the goal that keeps out of the fire.

        Where the way is barred, `heading` keeps it going round the same side.
        """
        ways = complex(*start) + _SIDES[:, None] * _AHEAD
        costs = _DETOUR * self.fire_at(ways, _BERTH).sum(axis=1) + abs(ways[:, -1] - complex(*goal))
        costs += 1e5 * self.is_off_the_map(ways[:, 0])
        if heading:
            costs += 0.6 * abs(ways[:, -1] - complex(*heading))
        return _point(ways[costs.argmin(), -1])


@dataclass(frozen=True)
class PreyChoice:
    """Worths are in minerals and gas, or times the prey's price."""

    worker: float = 1.9
    outguns_from: float = 1.6
    """How many times the guns' power it needs, to think of wiping them out."""
    stay: int = 25 * SECOND
    """Frames of a gun's fire that its death then spares the flock."""
    building: float = 0.25
    near_home: float = 1.4
    """The bonus for a fighter that is nearer to our start than to theirs."""
    price_of_harm: float = 1.5
    """What a lost hit point costs, times its part of the flyer's price. The hurt must rest."""
    bounces: float = 1.3
    """The bonus for prey in a crowd."""
    stays: float = 0.7
    """The chance that a worker, or a fast unit on the move, is there for the next volley."""
    runs_from: float = 4.9
    """The speed from which a unit on the move leads the flock on a long chase."""
    loyalty: float = 1.4
    """Multiplies the present prey's score, and divides its harm: turning away draws fire too."""
    fresh: int = 4 * SECOND
    """Frames after which a unit that has not been seen is no prey."""
    unseen_for: int = 12 * SECOND
    """Frames after which a mineral line is taken to be full of workers again."""
    expands_in: int = 100 * SECOND
    has_expanded: float = 0.5
    """The chance that the enemy mines at one of its next bases, unseen for that many frames."""
    far: int = 13 * TILE
    """Pixels beyond which it can choose the side that it comes from."""
    most: int = 20
    """Prey that are weighed at a time."""

    def best(
        self, me: Harass, start: Point, flock: int, guns: AirDefence, last: Prey | None
    ) -> Prey | None:
        """Returns None if nothing is worth the fire."""
        kind = me.kinds[0]
        assert kind.ground_weapon
        reload, reach = kind.ground_weapon.cooldown, kind.ground_weapon.range
        if not (listed := self._candidates(me, start, flock, guns)):
            return None
        places = np.array([complex(*each.place) for each in listed], np.complex64)[:, None]
        gain, volleys, silenced = np.array([each[2:] for each in listed], np.float32).T[:, :, None]
        here = np.complex64(complex(*start))
        spots, entries = places + _SIDES * (reach + TILE // 2), places + _SIDES * (self.far - TILE)
        is_far = abs(places - here) > self.far
        starts = np.where(is_far, entries, here)
        fire = guns.fire_at(starts[..., None] + (spots - starts)[..., None] * _ON_THE_WAY)
        way_in = abs(spots - starts) / kind.speed
        harm = fire[..., -1] * reload * volleys + fire.mean(axis=2) * way_in
        kept = [row for row, each in enumerate(listed) if last and _is_the_same(each, last)]
        harm[kept] /= np.where(is_far[kept], 1, self.loyalty)
        power = flock**2 * kind.max_hp * kind.ground_weapon.damage / reload
        outguns = np.clip(power / (guns.power_at(spots) + 1) / self.outguns_from - 1, 0, 1)
        spared = outguns * silenced * self.stay * volleys
        net = gain * volleys + (spared - harm) * self.price_of_harm * value(kind) / kind.max_hp
        scores = net / (way_in + abs(starts - here) / kind.speed + volleys * reload)
        scores[guns.is_off_the_map(spots)] = 0
        scores[kept] *= self.loyalty
        row, side = divmod(int(scores.argmax()), len(_SIDES))
        if scores[row, side] <= 0:
            return None
        unit, place, *_ = listed[row]
        spot, entry = _point(spots.item(row, side)), _point(entries.item(row, side))
        return Prey(unit, place, spot, entry, bool(is_far[row, 0]))

    def _candidates(
        self, me: Harass, start: Point, flock: int, guns: AirDefence
    ) -> list[_Candidate]:
        store, home, theirs = me.store, me.our_bases.home.centre, me.store.enemy_start
        found: list[_Candidate] = []
        for unit in store.units.values():
            kind, seen = unit.kind, unit.last
            duel = guns.duels[kind + LIFTED * seen.lifted]
            in_sight = unit.age < self.fresh if kind.can_move else unit.still_there
            in_sight &= unit.age < self.fresh / 4 or not (kind.can_move and duel.threat)
            if not (duel.worth and value(kind) and in_sight and seen.detected) or kind in SHELLS:
                continue
            worth = self._worth(unit, duel)
            if (
                FIGHTS[kind]
                and theirs
                and dist(seen.position, home) < dist(seen.position, theirs.centre)
            ):
                worth *= self.near_home
            shots = flock - _mended_in_a_reload(me, unit) / duel.damage if duel.threat else flock
            if shots < 1:
                continue
            needed = ceil((unit.hp / duel.damage + unit.shields / duel.shield_damage) / shots) or 1
            volleys = max(needed, 4 * kind.is_worker)
            gain = worth / needed * self._holds_still(unit, needed)
            silenced = duel.threat / needed * (dist(unit.position, start) < self.far)
            found.append(_Candidate(unit, unit.position, gain, min(volleys, 8), silenced))

        def promise(each: _Candidate) -> float:
            return (each.gain + self.stay * each.silenced) / (dist(each.place, start) + 10 * TILE)

        found = nlargest(self.most, found, key=promise)
        worker = me.model.basics.worker
        worth = self.worker * value(worker) * self.bounces * min(flock / 6, 1) ** 2
        for base in store.enemy_bases() or [base for base in [theirs] if base]:
            if me.now - store.last_seen.item(tile_of(base.mineral_centre)) > self.unseen_for:
                found.append(_Candidate(None, base.mineral_centre, worth, 4))
        for base in next_expansions(me)[:2]:
            if me.now - store.last_seen.item(tile_of(base.mineral_centre)) > self.expands_in:
                found.append(_Candidate(None, base.mineral_centre, worth * self.has_expanded, 4))
        return found

    def _holds_still(self, unit: EnemyUnit, volleys: int) -> float:
        """Returns the chance that it is still in reach for the last volley."""
        is_passing = unit.kind.speed >= self.runs_from and unit.last.order == Order.MOVE
        return self.stays ** min(volleys - 1, 3) if unit.kind.is_worker or is_passing else 1

    def _worth(self, unit: EnemyUnit, duel: Duel) -> float:
        kind = unit.kind
        if kind.is_building:
            return value(kind) * (1 if duel.threat else self.building)
        return value(kind) * self.bounces * (self.worker if kind.is_worker else 1)


def next_expansions(me: Harass) -> list[Base]:
    """Returns the free bases nearest to an enemy whose workers would fill the bases we know."""
    store, terrain = me.store, me.terrain
    start, held = store.enemy_start, store.enemy_bases()
    if not start or store.workers.best < _WORKERS_A_BASE * len(held):
        return []
    free = (base for base in terrain.bases if base not in held and base not in me.our_bases.depots)
    walks = {base: terrain.distance(start.centre, base.centre) for base in free}
    return sorted((base for base in walks if walks[base] < inf), key=walks.__getitem__)


def _mended_in_a_reload(me: Harass, gun: EnemyUnit) -> float:
    """Returns the hit points that SCVs put back into a gun between two volleys."""
    kind, weapon = gun.kind, me.kinds[0].ground_weapon
    if not (kind.is_building and weapon):
        return 0
    seen = (unit.last for unit in me.store.visible.values())
    menders = sum(each.order == Order.REPAIR and each.order_target == gun.id for each in seen)
    return menders * weapon.cooldown * kind.max_hp / kind.build_time


def _is_the_same(candidate: _Candidate, prey: Prey) -> bool:
    return candidate.unit is prey.unit if candidate.unit else candidate.place == prey.place


def _point(place: complex) -> Point:
    return int(place.real), int(place.imag)
